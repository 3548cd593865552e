"""Events of special actions, which the GM judges."""

from ledger.games.last_war.events.orders import SheetEvent
from ledger.plugin.events import GM_ONLY, Names
from ledger.plugin.orders import KeptCommand
from ledger.plugin.values import Model
from ledger.plugin.words import Said, joined, say


class Answer(Model):
    """What the GM has ruled on a special action, while it waits for the turn."""

    # The order in standard spelling.
    line: str
    text: str
    commands: tuple[KeptCommand, ...]


class SpecialEvent(SheetEvent):
    rule = say("the GM judges a special action")

    # The order's place on the sheet, from 1, and its standard spelling.
    priority: int
    text: str

    def matter(self) -> tuple[object, ...]:
        return (self.kind, self.day, self.faction, self.text)


class AnswerPrepared(SpecialEvent):
    audience = GM_ONLY

    answer: str
    commands: tuple[KeptCommand, ...]
    # What those would have done on the day of the answer.
    foreseen: tuple[Said, ...]

    def tell(self, names: Names) -> str:
        answered = self.say(
            'Order {priority} of {faction}, "{text}", will have this answer: "{answer}"', names
        )
        effect = say("As things stand, it would do this: {events}", joined(self.foreseen))
        return joined([answered, effect if self.foreseen else ""])


class AnswerLapsed(SpecialEvent):
    audience = GM_ONLY
    alarming = True

    answer: str
    reason: Said

    def tell(self, names: Names) -> str:
        return self.say(
            'The answer to "{text}" of {faction} has lapsed: {reason}. It was: "{answer}"', names
        )


class AnswerGiven(SpecialEvent):
    """What its commands do follows it."""

    chapter = say("Rulings")

    answer: str

    def tell(self, names: Names) -> str:
        return self.say(
            'The GM answered order {priority} of {faction} for {turn}, "{text}": {answer}', names
        )


class SpecialLeftOpen(SpecialEvent):
    alarming = True

    def tell(self, names: Names) -> str:
        return self.say(
            'Order {priority} of {faction}, "{text}", waits for the GM\'s answer.', names
        )
