"""A game's own part of the audits: what the core cannot tell from the units' rolls."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ledger.events.base import Event
from ledger.events.battles import Side
from projections.world import Battle, World


class Headcount(NamedTuple):
    """How many men a body now has, and why that may have changed."""

    # "unit", or a game's word for men on no unit's roll, such as "garrison".
    kind: str
    # The unit, or the region or the faction that has them.
    thing: int
    faction: int | None
    men: int
    # None leaves it to the core, which knows its own events.
    cause: str | None = None
    battle: int | None = None


@dataclass(frozen=True, kw_only=True)
class Combatant:
    """A unit's or a garrison's part in a battle."""

    # The unit, or the garrison's region.
    thing: int
    side: Side | None
    fought: int
    # Its weight when the enemy's losses are shared out.
    felled: int = 0
    # Of a garrison. A unit's are in its own event.
    losses: int = 0


class Auditor:
    """It is shown a line's events in order, but for wages."""

    def combatants(self, world: World, battle: Battle) -> Iterable[Combatant]:
        """For a battle of its game that is about to be recorded, if it knows better than the core.

        The core takes all of a unit's fit men to have fought, and asks each step whom it `felled`.
        """
        return ()

    def headcounts(self, world: World, event: Event) -> Iterable[Headcount]:
        """Of the bodies that an event, which has just been folded, may have changed."""
        return ()


@dataclass(frozen=True)
class EventView:
    """A table of a game for SQL, made from the log and not from one world."""

    # With spaces between them.
    columns: str
    types: tuple[type[Event], ...]
    # Given the last world, and the line's events of those types, each after its entry's number.
    rows: Callable[[World, Iterable[tuple[int, Event]]], Iterable[Mapping[str, Any]]]
