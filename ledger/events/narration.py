"""The GM's own words to the players."""

from ledger.events.audience import EVERYONE, Audience
from ledger.events.base import Event, Names
from ledger.values.ids import Id


class Words(Event):
    audience = Audience(all="hearer")

    # With none, they are for everyone.
    faction: Id | None = None
    text: str

    @property
    def hearer(self) -> int | str:
        return self.faction or EVERYONE

    def subjects(self) -> tuple[int, ...]:
        return (self.faction,) if self.faction else ()


class WordsTold(Words):
    """What `--tell` gave to one of those whom the events before it happened to."""

    def tell(self, names: Names) -> str:
        if self.faction:
            return self.say("The GM tells {faction}: {text}", names)
        return self.say("The GM tells everyone: {text}", names)


class ParagraphWritten(Words):
    def tell(self, names: Names) -> str:
        if self.faction:
            return self.say("The GM wrote into the report of {faction}: {text}", names)
        return self.say("The GM wrote into every report: {text}", names)
