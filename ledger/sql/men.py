"""Every man who came or went, with his cause.

Men are counted after each event, and a line is the difference. So no rule of any game can lose one
unseen, and what an older release stored is counted like the rest.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ledger.engine.engine import Engine
from ledger.engine.reading import Logged, Point
from ledger.engine.worlds import fold_in
from ledger.events import units
from ledger.events.base import Event, UnitEvent
from ledger.events.battles import CasualtiesTaken
from ledger.events.campaign import HouseRuleSet
from ledger.events.fates import MenLost
from ledger.events.house import Effect
from ledger.events.payday import WagesMissed, WagesPaid
from ledger.events.realm import RegionAdded, RegionRuled
from ledger.rules.auditing import Headcount
from ledger.rules.rulebook import Rulebook
from projections.world import World

COLUMNS = (
    "position entry month date faction kind unit_id unit region cause change lost "
    "battle_id battle rule"
)
# These men are still their faction's, in another unit.
REGROUPED = "regrouped"
_CAUSES: dict[str, tuple[type[Event], ...]] = {
    "killed": (CasualtiesTaken,),
    "deserted": (WagesMissed,),
    REGROUPED: (units.UnitSplit, units.UnitDetached, units.UnitAbsorbed, units.UnitMerged),
    "raised": (units.Founded, RegionAdded),
    "recruited": (units.MenRecruited,),
    "disbanded": (units.UnitDisbanded,),
    "changed sides": (units.UnitTransferred,),
    "ruling": (units.UnitRuled, RegionRuled, HouseRuleSet),
    "house rule": (Effect,),
}


def cause_of(event: Event) -> str:
    if isinstance(event, MenLost):
        return event.fate
    return next((cause for cause, types in _CAUSES.items() if isinstance(event, types)), event.kind)


class MenLine(NamedTuple):
    kind: str
    thing: int
    faction: int | None
    change: int
    cause: str
    battle: int | None

    @property
    def lost(self) -> int:
        return 0 if self.cause == REGROUPED else max(0, -self.change)


class MusterRoll:
    """Show it a line's events from the first, each once it is in the world."""

    def __init__(self, games: Rulebook) -> None:
        self.auditors = {game.name: each for game in games if (each := game.auditor())}
        self._counted: dict[tuple[str, int], tuple[int | None, int]] = {}

    def _headcounts(self, world: World, event: Event) -> Iterator[Headcount]:
        for auditor in self.auditors.values():
            yield from auditor.headcounts(world, event)
        if isinstance(event, UnitEvent):
            unit, battle = world.units[event.unit], getattr(event, "battle", None)
            yield Headcount("unit", unit.id, unit.faction, unit.roll, battle=battle)

    def lines(self, world: World, event: Event) -> list[MenLine]:
        lines = list[MenLine]()
        for kind, thing, faction, men, cause, battle in self._headcounts(world, event):
            whose, before = self._counted.get((kind, thing), (faction, 0))
            self._counted[kind, thing] = faction, men
            moves = {faction: men - before} if whose == faction else {whose: -before, faction: men}
            lines += (
                MenLine(kind, thing, owner, change, cause or cause_of(event), battle)
                for owner, change in moves.items()
                if change
            )
        return lines


def all_but_wages(engine: Engine, point: Point) -> Iterator[Logged]:
    """Wages are most of a log, and move nothing but money."""
    kinds = [kind for kind in engine.games.events if not issubclass(WagesPaid, kind)]
    return engine.reader.of_types(point, kinds)


def men_lines(engine: Engine, point: Point) -> Iterator[dict[str, Any]]:
    names, date_of = dict(engine.worlds.at(point).names), engine.reader.date_of
    world, roll = World(games=engine.games), MusterRoll(engine.games)
    for logged in all_but_wages(engine, point):
        fold_in(world, logged)
        event = logged.event
        for line in roll.lines(world, event):
            unit = line.thing if line.thing in world.units else None
            yield {
                "position": logged.position,
                "entry": logged.entry,
                "month": date_of(event.day).rpartition("-")[0],
                "date": date_of(event.day),
                "faction": line.faction and names[line.faction],
                "kind": line.kind,
                "unit_id": unit,
                "unit": unit and names[unit],
                "region": names[line.thing] if line.thing in world.regions else None,
                "cause": line.cause,
                "change": line.change,
                "lost": line.lost,
                "battle_id": line.battle,
                "battle": line.battle and names[line.battle],
                "rule": event.source or None if isinstance(event, Effect) else None,
            }
