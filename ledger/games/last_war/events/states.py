"""Events of factions as states: their standing, their wars and alliances, and their revenue."""

from typing import Literal

from ledger.events.audience import OWN_FACTION, PUBLIC_NEWS, Audience
from ledger.events.base import FactionEvent, Names
from ledger.values.model import Model
from ledger.values.wording import listed

Tie = Literal["war", "alliance", "casus belli", "passage"]


class State(Model):
    """Stability, honour and standing are 0 when ordinary."""

    stability: int = 0
    honour: int = 0
    # With neutrals and with the factions that the GM plays.
    standing: int = 0
    rumours: int = 0
    # None leaves it to the setting `tech`.
    tech: int | None = None
    naval_tech: int | None = None
    race: str | None = None
    # Played by the GM, so nobody waits for its orders.
    npc: bool = False
    slaves: int = 0
    prisoners: int = 0
    prisoner_food: int = 0
    # How much each race holds against it.
    grudges: dict[str, int] = {}


class StateEvent(FactionEvent):
    audience = OWN_FACTION

    state: State


class StateRuled(StateEvent):
    chapter = "Rulings"
    rule = "the GM's ruling"

    ruled: dict[str, str]

    def tell(self, names: Names) -> str:
        values = listed(f"{field} {value}" for field, value in self.ruled.items())
        return f"The GM ruled that {names[self.faction]} has {values}."


class StateChanged(StateEvent):
    chapter = "Name and standing"
    rule = "what a state does changes its name and its stability"

    cause: str
    by: dict[str, int]

    def is_news(self) -> bool:
        """New prisoners are told with their battle, and new slaves with their raid."""
        return any(by < 0 or field not in ("prisoners", "slaves") for field, by in self.by.items())

    def tell(self, names: Names) -> str:
        changes = ", ".join(f"{field.replace('_', ' ')} {by:+,}" for field, by in self.by.items())
        return f"{names[self.faction]}, for {self.cause}: {changes}."


class RevenueAssessed(FactionEvent):
    audience = OWN_FACTION
    rule = "regions, sea routes, piracy and slaves add to each payday's income"

    sources: dict[str, int]

    def tell(self, names: Names) -> str:
        sources = listed(f"{coins:,} from {source}" for source, coins in self.sources.items())
        return f"The monthly revenue of {names[self.faction]} is now {sources}."


class Dealing(FactionEvent):
    other: int

    def subjects(self) -> tuple[int, ...]:
        return (self.faction, self.other)


class WarDeclared(Dealing):
    audience = PUBLIC_NEWS
    chapter = "War and peace"
    alarming = True

    manner: Literal["with a casus belli", "in public", "by surprise", "by the GM's ruling"]

    def tell(self, names: Names) -> str:
        return f"{names[self.faction]} went to war with {names[self.other]}, {self.manner}."


class PeaceMade(Dealing):
    audience = PUBLIC_NEWS
    chapter = "War and peace"

    def tell(self, names: Names) -> str:
        return f"{names[self.faction]} and {names[self.other]} made peace."


class AllianceMade(Dealing):
    audience = PUBLIC_NEWS
    chapter = "War and peace"

    terms: str | None = None

    def tell(self, names: Names) -> str:
        terms = f": {self.terms.rstrip('.')}." if self.terms else "."
        return f"{names[self.faction]} and {names[self.other]} became allies{terms}"


class AllianceEnded(Dealing):
    audience = PUBLIC_NEWS
    chapter = "War and peace"

    def tell(self, names: Names) -> str:
        return f"{names[self.faction]} ended its alliance with {names[self.other]}."


class CasusBelliGained(Dealing):
    audience = OWN_FACTION
    chapter = "War and peace"

    cause: str

    def tell(self, names: Names) -> str:
        return f"{names[self.faction]} has a casus belli against {names[self.other]}: {self.cause}."


class CasusBelliLost(Dealing):
    audience = OWN_FACTION
    chapter = "War and peace"

    def tell(self, names: Names) -> str:
        return f"{names[self.faction]} no longer has a casus belli against {names[self.other]}."


class PassageGranted(Dealing):
    audience = Audience(all="faction other")
    chapter = "War and peace"

    def tell(self, names: Names) -> str:
        return f"{names[self.faction]} lets the armies of {names[self.other]} cross its land."


class PassageRevoked(Dealing):
    audience = Audience(all="faction other")
    chapter = "War and peace"

    def tell(self, names: Names) -> str:
        return f"{names[self.faction]} closed its land to the armies of {names[self.other]}."
