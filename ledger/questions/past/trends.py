"""A number that `why` explains, over time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.engine.worlds import SNAPSHOT_EVERY, Fold
from ledger.questions.past.steps import Reason, Step
from ledger.questions.status import faction_sheets, unit_sheet
from ledger.rules.rulebook import Rulebook
from ledger.values.calendar import Calendar, Day
from ledger.values.fixed import divide_up
from ledger.values.wording import is_number
from projections.visibility import Viewer, is_own
from projections.world import World

_MOST_POINTS = 120
# Where each point needs a world of its own.
_MOST_WORLDS = 24
_DAYS_SHOWN_SINGLY = 62


@dataclass(frozen=True)
class Trend:
    """A figure at the end of some days: those of months, or each day of a short span."""

    dates: list[str]
    # None where the reader may not know it.
    values: list[float | None]


def _days(calendar: Calendar, first: Day, last: Day, most: int) -> list[Day]:
    """Those before the last, evenly thinned."""
    days = list(range(first, last))
    if len(days) > _DAYS_SHOWN_SINGLY:
        days = [start - 1 for start in calendar.month_starts(first, last)]
    return days[:: max(1, divide_up(len(days), most))]


def _by_steps(calendar: Calendar, reason: Reason, days: Sequence[Day]) -> Iterator[Any]:
    """Where a step does not begin at the last one's end, something between them is untold."""
    waiting = [(calendar.parse(step.date), step) for step in reversed(reason.steps)]
    latest: Step | None = None
    for day in days:
        while waiting and waiting[-1][0] <= day:
            latest = waiting.pop()[1]
        following = waiting[-1][1].before if waiting else reason.value
        yield latest.after if latest and latest.after == following else None


def _value_in(world: World, id: int, field: str) -> Any:
    if faction := world.factions.get(id):
        return getattr(faction_sheets(world, [faction])[0], field)
    if not (unit := world.units.get(id)):
        return getattr(world.obligation(id), field)
    game, _, name = field.rpartition(".")
    if game:
        return getattr(Rulebook.of(world).profiles[game].of(unit, world.house_rules), name)
    return getattr(unit_sheet(world, unit), "class_" if field == "class" else field)


def _worlds(engine: Engine, point: Point, days: Sequence[Day]) -> Iterator[World]:
    fold: Fold | None = None
    for day in days:
        then = engine.points.end_of_day(point.entry, day)
        if fold and then.position - fold.position < SNAPSHOT_EVERY:
            engine.worlds.follow(fold, engine.reader.spans(then, fold.position))
        else:
            fold = engine.worlds.take(then)
        fold.world.day, fold.position = day, then.position
        yield fold.world


def _has_every_step(reason: Reason) -> bool:
    """A figure that follows from others has their steps, or none, and money only its latest."""
    is_derived = reason.kind == "unit" and "." in reason.field
    is_derived |= reason.formula is not None and reason.kind in ("unit", "faction")
    return not (is_derived or reason.omitted)


def trend_of(engine: Engine, point: Point, reason: Reason, viewer: Viewer) -> Trend | None:
    """It holds only what `why` tells the reader: in its steps, or if asked on an earlier day."""
    if not is_number(reason.value):
        return None
    calendar, start = engine.reader.calendar, engine.reader.start.day
    first = calendar.parse(reason.steps[0].date) if reason.steps and not reason.omitted else start
    if _has_every_step(reason):
        days = _days(calendar, first, point.day, _MOST_POINTS)
        values = list(_by_steps(calendar, reason, days))
    else:
        days = _days(calendar, start if "." in reason.field else first, point.day, _MOST_WORLDS)
        values = [
            _value_in(world, reason.id, reason.field) if is_own(viewer, world, reason.id) else None
            for world in _worlds(engine, point, days)
        ]
    known = [value if is_number(value) else None for value in (*values, reason.value)]
    since = next(at for at, value in enumerate(known) if value is not None)
    dates = [calendar.text(day) for day in (*days, point.day)]
    return Trend(dates[since:], known[since:]) if dates[since + 1 :] else None
