"""One unit through time, as a viewer may see it: its history, and its figures month by month."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import dropwhile

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.events.base import Event, Names
from ledger.events.payday import WagesPaid
from ledger.events.units import UnitTransferred
from ledger.questions.outlooks import MetUnit, met_unit
from ledger.questions.past.history import History, HistoryLine, history_of
from ledger.questions.status import UnitSheet, unit_sheet
from ledger.values.calendar import Day
from ledger.values.errors import NotFound
from ledger.values.messages import say
from projections.visibility import Viewer, is_own, is_told_all, seen
from projections.world import Sighting, World

_CHARTED = ("men", "morale", "condition", "wages")
_MOST_POINTS = 120


class Withheld(Event):
    """A player's `data`. Even an event that is told whole has more in it than its sentence."""

    def subjects(self) -> tuple[int, ...]:
        return ()

    def tell(self, names: Names) -> str:
        return ""


@dataclass(frozen=True, kw_only=True)
class Career:
    # Of another faction's unit there is only the sighting.
    sheet: UnitSheet | None
    met: MetUnit | None
    history: list[HistoryLine]
    months: list[str]
    series: dict[str, list[float]]


def _by_month(world: World, lines: list[HistoryLine], first: Day) -> dict[str, dict[str, float]]:
    """Each month from the first day's as it ended, with the wages paid in it."""
    calendar, months = world.calendar, {}
    values, waiting = dict.fromkeys(_CHARTED, 0.0), lines[::-1]
    day = first
    while day <= world.day:
        end, values["wages"] = calendar.next_month_start(day), 0
        while waiting and waiting[-1].data.day < end:
            line = waiting.pop()
            values |= {name: line.changes[name][1] for name in _CHARTED if name in line.changes}
            if isinstance(line.data, WagesPaid) and line.data.day >= first:
                values["wages"] -= line.data.amount
        months[calendar.text(day).rpartition("-")[0]], day = dict(values), end
    return months


def history_seen(viewer: Viewer, world: World, lines: list[HistoryLine]) -> Iterator[HistoryLine]:
    """A faction's part of its unit's history. An outline is told without what it changed."""
    transfers = [e for e in lines if isinstance(e.data, UnitTransferred) and not e.inherited]
    # A unit that changed sides brings its figures along, but not its past.
    for line in dropwhile(lambda line: transfers and line is not transfers[-1], lines):
        event, whole = line.data, is_told_all(viewer, world, line.data)
        line = replace(line, data=Withheld(day=event.day), author="", why=None, was_entry=None)
        if whole and not event.dice():
            yield line
        elif text := seen(viewer, world, event):
            yield (
                replace(line, text=text) if whole else replace(line, text=text, type="", changes={})
            )


def history_for(
    viewer: Viewer, engine: Engine, point: Point, unit: int | str, own: bool
) -> History:
    """Only a unit's is kept for each reader. Of the rest, a player reads in the reports."""
    world = engine.worlds.at(point)
    if not (isinstance(unit, int) and unit in world.units and is_own(viewer, world, unit)):
        raise NotFound(say("No unit of yours has that id."))
    found = history_of(engine, point, unit, own)
    return replace(found, events=list(history_seen(viewer, world, found.events)), corrections=[])


def career_of(engine: Engine, point: Point, unit: int, viewer: Viewer) -> Career:
    world = engine.worlds.at(point)
    known = seen(viewer, world, world.units[unit]) if unit in world.units else None
    if known is None:
        raise NotFound(say("No such unit is known on {date}.", world.date))
    if isinstance(known, Sighting):
        return Career(
            sheet=None, met=met_unit(world, viewer, unit, known), history=[], months=[], series={}
        )
    sheet, history = unit_sheet(world, known, viewer), history_of(engine, point, unit)
    lines = history.events
    own = [line for line in history.events if not line.inherited]
    lines = lines if viewer.is_gm else list(history_seen(viewer, world, lines))
    first = next((line.data.day for line in lines if not line.inherited), world.day)
    months = _by_month(world, own, first)
    charted = list(months)[:: -(len(months) // _MOST_POINTS + 1)][::-1]
    return Career(
        sheet=sheet,
        met=None,
        history=lines,
        months=charted,
        series={name: [months[month][name] for month in charted] for name in _CHARTED},
    )
