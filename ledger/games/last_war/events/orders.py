"""Events of order sheets and of the yearly turn."""

from typing import Literal

from ledger.games.last_war.events.postures import Plan
from ledger.games.last_war.terms import DEFEATS, SLOTS
from ledger.plugin.events import GM_ONLY, OWN_FACTION, Event, FactionEvent, Names
from ledger.plugin.values import Id, Model, Roll
from ledger.plugin.words import Said, counted, field_term, joined, listed, say

Defeat = Literal["retreat", "rout", "disaster"]


class Tribute(Model):
    payer: Id
    # Coins in each turn.
    amount: int
    turns: int


class Terms(Model):
    """What a peace is to cost. Two sheets agree when their terms are equal."""

    # Each region, with the faction that gives it up.
    ceded: dict[Id, Id]
    tribute: Tribute | None = None


class Order(Model):
    """One line of a sheet. Which fields it has depends on its action."""

    action: str
    # The order in standard spelling.
    text: str
    army: Id | None = None
    # The faction, character, port, route or second army that it names.
    target: Id | None = None
    regions: tuple[Id, ...] | None = None
    # The stops of a march that lie beyond this turn, of which the last is its goal.
    onward: tuple[Id, ...] | None = None
    units: tuple[Id, ...] | None = None
    # A new army's or unit's name, the words of a public post, or a choice such as "public".
    words: str | None = None
    amount: int | None = None
    plan: Plan | None = None
    troops: str | None = None
    # The name of the army that a new unit is to join.
    into: str | None = None
    # The ids kept for a unit or a route that it makes, and for an army to hold that unit.
    makes: tuple[Id, ...] | None = None
    terms: Terms | None = None
    # Where its army should be standing by then, if the orders before it go well.
    place: Id | None = None
    # Which of the house book's orders it is.
    book_order: str | None = None
    # Whether a peace or an alliance is the other side's offer taken up, and so none of its own.
    accepts: bool | None = None

    def reserved_ids(self) -> tuple[int, ...]:
        """What it will make has its id already. A new army's is its target."""
        return (*filter(None, [self.target]), *(self.makes or ()))


class HeldLine(Model):
    """A line that was not taken with the rest of its sheet."""

    line: int
    text: str
    message: Said


class Reason(Model):
    """Why a faction that plays itself gave an order, which is named by its text."""

    order: str
    reason: Said


class SheetEvent(FactionEvent):
    audience = OWN_FACTION

    turn: int


class OrdersSubmitted(SheetEvent):
    orders: tuple[Order, ...]
    replaces: bool
    held: tuple[HeldLine, ...] | None = None
    # Whether they stand in for a sheet that never came.
    in_default: bool | None = None
    # Whether the faction wrote them by its temper.
    by_itself: bool | None = None
    # The ids kept for orders that a correction has left out, and another may bring back.
    makes: tuple[Id, ...] | None = None
    # The whole sheet as it was written, and what it said to the GM after a "#".
    written: str | None = None
    remarks: tuple[str, ...] | None = None

    def tell(self, names: Names) -> str:
        if self.by_itself:
            return self.say("No sheet came for {faction} in {turn}, so it wrote its own.", names)
        if self.in_default:
            return self.say("{faction} gave no sheet for {turn}, and so holds.", names)
        instead = say(", in place of its last sheet") if self.replaces else ""
        given = counted(len(self.orders), "order", "orders")
        held = (
            say("Not taken: {lines}.", counted(len(self.held), "line", "lines"))
            if self.held
            else ""
        )
        return joined(
            [
                self.say(
                    "{faction} gave {given} for {turn}{instead}.",
                    names,
                    given=given,
                    instead=instead,
                ),
                held,
            ]
        )


class OrdersExplained(SheetEvent):
    audience = GM_ONLY
    rule = say("a faction with a temper and no sheet writes its own")
    detail = True

    reasons: tuple[Reason, ...]

    def tell(self, names: Names) -> str:
        reasons = (say('"{order}": {reason}.', each.order, each.reason) for each in self.reasons)
        return joined([self.say("These were the reasons of {faction} in {turn}.", names), *reasons])


class OrdersWithdrawn(SheetEvent):
    def tell(self, names: Names) -> str:
        return self.say("{faction} withdrew its orders for {turn}.", names)


class LineNotTaken(SheetEvent):
    """The turn is resolved, and a line that was held back was never mended."""

    rule = say("a line with a fault is no order")
    alarming = True

    line: HeldLine

    def matter(self) -> tuple[object, ...]:
        return (self.kind, self.day, self.faction, self.line.text)

    def tell(self, names: Names) -> str:
        return self.say(
            'Line {number} of the sheet of {faction}, "{text}", was not taken. {fault}',
            names,
            number=self.line.line,
            text=self.line.text,
            fault=self.line.message,
        )


class OrderEvent(SheetEvent):
    chapter = say("Orders that came to nothing")

    # Its place on the sheet, from 1.
    priority: int
    text: str


class OrderStruck(OrderEvent):
    rule = say("the GM's ruling")

    def tell(self, names: Names) -> str:
        return self.say('The GM struck out order {priority} of {faction}, "{text}".', names)


class OrderSkipped(OrderEvent):
    rule = say("an order that has become impossible is skipped")
    alarming = True

    reason: Said

    def matter(self) -> tuple[object, ...]:
        return (self.kind, self.day, self.faction, self.text)

    def tell(self, names: Names) -> str:
        return self.say('Order {priority} of {faction}, "{text}", was skipped: {reason}.', names)


class TurnEvent(Event):
    audience = GM_ONLY

    turn: int

    def subjects(self) -> tuple[int, ...]:
        return ()


class TurnBegan(TurnEvent):
    told_by = "turn show"

    detail = True

    def tell(self, names: Names) -> str:
        return say("The turn of {turn} was resolved.", self.turn)


class InitiativeRolled(TurnEvent):
    rule = say("among orders of equal priority, the higher roll goes first")

    # By faction, in the order in which they act.
    rolls: dict[Id, Roll]

    def dice(self) -> tuple[Roll, ...]:
        return tuple(self.rolls.values())

    def tell(self, names: Names) -> str:
        order = listed(
            say("{faction} ({value})", names[faction], roll.value)
            for faction, roll in self.rolls.items()
        )
        return say("Orders of equal priority go in this order: {order}.", order)


class TurnEnded(TurnEvent):
    """The year's sheets, verdicts and passing modifiers are spent."""

    detail = True

    def tell(self, names: Names) -> str:
        return say("The turn of {turn} ended.", self.turn)


class Verdict(Model):
    """How the GM says that a battle is to end. Without a winner, it is a stalemate."""

    winner: Id | None = None
    defeat: Defeat
    losses: dict[Id, int]


class VerdictGiven(Event):
    audience = GM_ONLY
    rule = say("the GM's ruling")

    region: Id
    # None takes back an earlier one.
    verdict: Verdict | None = None

    def subjects(self) -> tuple[int, ...]:
        return (self.region,)

    def tell(self, names: Names) -> str:
        if self.verdict is None:
            return self.say("The GM left this turn's first battle in {region} to the dice.", names)
        if self.verdict.winner is None:
            return self.say(
                "The GM ruled that this turn's first battle in {region} is a stalemate.", names
            )
        return self.say(
            "The GM ruled that {winner} wins this turn's first battle in {region}, "
            "and that it ends in {a_defeat}.",
            names,
            winner=names[self.verdict.winner],
            a_defeat=DEFEATS[self.verdict.defeat],
        )


class Modifier(Model):
    values: dict[str, int]
    sector: str | None = None
    this_turn: bool

    def __str__(self) -> str:
        values = joined(
            [
                say("{name} {value:+}", field_term(name), value)
                for name, value in self.values.items()
            ],
            ", ",
        )
        where = say("in the {sector} sector", SLOTS[self.sector]) if self.sector else ""
        return joined(
            [values or say("no modifier"), where, say("for this turn") if self.this_turn else ""]
        )


class ModifierSet(Event):
    audience = GM_ONLY
    rule = say("the GM's ruling")

    thing: Id
    modifier: Modifier

    def subjects(self) -> tuple[int, ...]:
        return (self.thing,)

    def tell(self, names: Names) -> str:
        return self.say("The GM ruled that {thing} has {modifier}.", names)


class RulingNoted(Event):
    audience = GM_ONLY
    chapter = say("Rulings")
    rule = say("the GM's ruling")

    text: str
    about: tuple[Id, ...]

    def subjects(self) -> tuple[int, ...]:
        return self.about

    def tell(self, names: Names) -> str:
        about = (
            say(" on {about}", listed(names[thing] for thing in self.about)) if self.about else ""
        )
        return say("The GM's ruling{about}: {text}", about, self.text)
