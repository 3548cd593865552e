"""One unit through time, as a viewer may see it: its history, and its figures month by month."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import dropwhile, groupby
from typing import Any

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.events.payday import WagesPaid
from ledger.events.units import UnitTransferred
from ledger.reports.history import HistoryLine, history_of
from ledger.reports.outlooks import MetUnit, met_unit
from ledger.reports.status import UnitSheet, unit_sheet
from ledger.values.calendar import Day
from ledger.values.errors import NotFound
from projections.visibility import Viewer, is_told_all, seen
from projections.world import Sighting, World

_CHARTED = ("men", "morale", "condition", "wages")
_MOST_POINTS = 120


@dataclass(frozen=True, kw_only=True)
class CareerLine:
    entry: int | None
    date: str
    text: str
    alarming: bool
    changes: dict[str, tuple[Any, Any]]
    battle: int | None
    why: str | None


@dataclass(frozen=True, kw_only=True)
class Career:
    # Of another faction's unit there is only the sighting.
    sheet: UnitSheet | None
    met: MetUnit | None
    history: list[CareerLine]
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


def _told(lines: list[HistoryLine], viewer: Viewer) -> Iterator[CareerLine]:
    """Equal wages in a row become one line."""
    for _, run in groupby(lines, lambda e: e.text if isinstance(e.data, WagesPaid) else id(e)):
        line, *alike = run
        paydays = f" on each of {len(alike) + 1} paydays, up to {alike[-1].date}." if alike else ""
        yield CareerLine(
            entry=line.entry,
            date=line.date,
            text=line.text[:-1] + paydays if alike else line.text,
            alarming=line.alarming,
            changes=line.changes,
            battle=getattr(line.data, "battle", None),
            why=line.why if viewer.is_gm else None,
        )


def _seen_by(viewer: Viewer, world: World, lines: list[HistoryLine]) -> Iterator[HistoryLine]:
    """What may be known only in outline is told so, and without what it changed."""
    for line in lines:
        if is_told_all(viewer, world, line.data) and not line.data.dice():
            yield line
        elif text := seen(viewer, world, line.data):
            whole = is_told_all(viewer, world, line.data)
            yield replace(line, text=text, changes=line.changes if whole else {})


def career_of(engine: Engine, point: Point, unit: int, viewer: Viewer) -> Career:
    world = engine.worlds.at(point)
    known = seen(viewer, world, world.units[unit]) if unit in world.units else None
    if known is None:
        raise NotFound(f"No such unit is known on {world.date}.")
    if isinstance(known, Sighting):
        return Career(
            sheet=None, met=met_unit(world, viewer, unit, known), history=[], months=[], series={}
        )
    sheet, history = unit_sheet(world, known), history_of(engine, point, unit)
    lines = history.events
    own = [line for line in history.events if not line.inherited]
    transfers = [line for line in own if isinstance(line.data, UnitTransferred)]
    if transfers and not viewer.is_gm:
        # A unit that changed sides brings its figures along, but not its past.
        lines = list(dropwhile(lambda line: line is not transfers[-1], lines))
    lines = lines if viewer.is_gm else list(_seen_by(viewer, world, lines))
    first = next((line.data.day for line in lines if not line.inherited), world.day)
    months = _by_month(world, own, first)
    charted = list(months)[:: -(len(months) // _MOST_POINTS + 1)][::-1]
    return Career(
        sheet=sheet,
        met=None,
        history=list(_told(lines, viewer)),
        months=charted,
        series={name: [months[month][name] for month in charted] for name in _CHARTED},
    )
