"""Events of factions as states: their standing, their wars and alliances, and their revenue."""

from typing import Annotated, Literal

from pydantic import Field

from ledger.games.last_war.terms import SOURCES
from ledger.plugin.events import (
    OWN_FACTION,
    PUBLIC_NEWS,
    Audience,
    FactionEvent,
    Names,
    RealmChanged,
)
from ledger.plugin.values import Id, Model
from ledger.plugin.words import (
    Glossary,
    Said,
    field_term,
    joined,
    listed,
    listed_fields,
    say,
)

Tie = Literal["war", "alliance", "casus belli", "passage"]
TemperName = Literal["timid", "steady", "warlike", "none"]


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
    # How it plays in a turn for which it has no sheet.
    temper: Annotated[TemperName, Field(exclude_if=lambda temper: temper == "none")] = "none"
    slaves: int = 0
    prisoners: int = 0
    prisoner_food: int = 0
    # How much each race holds against it.
    grudges: dict[str, int] = {}


class StateEvent(FactionEvent):
    audience = OWN_FACTION

    state: State


class StateRuled(StateEvent):
    chapter = say("Rulings")
    rule = say("the GM's ruling")

    ruled: dict[str, str]

    def tell(self, names: Names) -> str:
        values = listed_fields(self.ruled)
        return self.say("The GM ruled that {faction} has {values}.", names, values=values)


# In the key under which a grudge is stored, before the name of the race.
HATRED = "hatred among "


def _changed(key: str) -> str:
    if key.startswith(HATRED):
        return say("hatred among {race}", key.removeprefix(HATRED))
    return field_term(key.replace("_", " "))


class StateChanged(StateEvent):
    chapter = say("Name and standing")
    rule = say("what a state does changes its name and its stability")

    cause: Said
    by: dict[str, int]

    def is_news(self) -> bool:
        """New prisoners are told with their battle, and new slaves with their raid."""
        return any(by < 0 or field not in ("prisoners", "slaves") for field, by in self.by.items())

    def tell(self, names: Names) -> str:
        changes = joined(
            [say("{field} {by:+,}", _changed(field), by) for field, by in self.by.items()],
            ", ",
        )
        return self.say("{faction}, for {cause}: {changes}.", names, changes=changes)


class StateValueChanged(RealmChanged):
    """The house book changes a state's tech, stability, honour or standing."""


class RevenueAssessed(FactionEvent):
    audience = OWN_FACTION
    rule = say("regions, sea routes, piracy and slaves add to each payday's income")

    sources: dict[str, int]

    def tell(self, names: Names) -> str:
        if not self.sources:
            return self.say("{faction} no longer has revenue from land, sea or slaves.", names)
        sources = listed(
            say("{coins:,} from {source}", coins, SOURCES[source])
            for source, coins in self.sources.items()
        )
        return self.say(
            "The monthly revenue of {faction} is now {sources}.", names, sources=sources
        )


class Dealing(FactionEvent):
    other: Id

    def subjects(self) -> tuple[int, ...]:
        return (self.faction, self.other)


_MANNERS = Glossary(
    say("with a casus belli"), say("in public"), say("by surprise"), say("by the GM's ruling")
)


class WarDeclared(Dealing):
    audience = PUBLIC_NEWS
    chapter = say("War and peace")
    alarming = True

    manner: Literal["with a casus belli", "in public", "by surprise", "by the GM's ruling"]

    def tell(self, names: Names) -> str:
        return self.say(
            "{faction} went to war with {other}, {manner}.", names, manner=_MANNERS[self.manner]
        )


class PeaceMade(Dealing):
    audience = PUBLIC_NEWS
    chapter = say("War and peace")

    def tell(self, names: Names) -> str:
        return self.say("{faction} and {other} made peace.", names)


class AllianceMade(Dealing):
    audience = PUBLIC_NEWS
    chapter = say("War and peace")

    terms: str | None = None

    def tell(self, names: Names) -> str:
        if self.terms:
            return self.say(
                "{faction} and {other} became allies: {terms}.", names, terms=self.terms.rstrip(".")
            )
        return self.say("{faction} and {other} became allies.", names)


class AllianceEnded(Dealing):
    audience = PUBLIC_NEWS
    chapter = say("War and peace")

    def tell(self, names: Names) -> str:
        return self.say("{faction} ended its alliance with {other}.", names)


# What is stored where the GM gives no cause.
_UNEXPLAINED = Glossary(say("the GM's ruling"))


class CasusBelliGained(Dealing):
    audience = OWN_FACTION
    chapter = say("War and peace")

    cause: Said

    def tell(self, names: Names) -> str:
        cause = _UNEXPLAINED[self.cause]
        return self.say("{faction} has a casus belli against {other}: {cause}.", names, cause=cause)


class CasusBelliLost(Dealing):
    audience = OWN_FACTION
    chapter = say("War and peace")

    def tell(self, names: Names) -> str:
        return self.say("{faction} no longer has a casus belli against {other}.", names)


class PassageGranted(Dealing):
    audience = Audience(all="faction other")
    chapter = say("War and peace")

    def tell(self, names: Names) -> str:
        return self.say("{faction} lets the armies of {other} cross its land.", names)


class PassageRevoked(Dealing):
    audience = Audience(all="faction other")
    chapter = say("War and peace")

    def tell(self, names: Names) -> str:
        return self.say("{faction} closed its land to the armies of {other}.", names)
