"""A turn's one deadline: fixed as the turn opens, and moved only by an extension or a pause."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice, takewhile

from ledger.engine.engine import Engine
from ledger.engine.schedule_records import ScheduleAdded, ScheduleExtended, ScheduleSet
from ledger.rules.rulebook import Rulebook
from ledger.scheduler.openings import TurnOpening, has_links, opening_of, time_of
from ledger.scheduler.schedules import WAITING, Pause, Schedule
from ledger.scheduler.timing import YEARS, later, period, times_after
from ledger.store.rows import Entry
from ledger.values import limits
from ledger.values.calendar import Calendar, Date, Day

_SECOND = timedelta(seconds=1)


@dataclass(frozen=True, kw_only=True)
class Deadline:
    turn: int
    # It does not run while the opening is unpublished.
    opening: TurnOpening
    due: datetime
    # Whether a tick has found sheets missing, and so begun the grace.
    is_missed: bool
    # None if there is no grace. Until one has begun, the earliest that it can end.
    grace_ends: datetime | None
    # Whether the tick that is next, or that waits, is the one that ends the year.
    is_next: bool


def has_sheets(engine: Engine, schedule: Schedule) -> bool:
    world = engine.world(schedule.timeline)
    return any(game.has_orders(world) for game in Rulebook.of(world))


def has_players(engine: Engine, schedule: Schedule) -> bool:
    met_before = schedule.last_tick is not None and bool(schedule.last_tick.has_players)
    return met_before or has_links(engine.log, schedule) or has_sheets(engine, schedule)


def _nth(times: Iterator[datetime], skipped: int) -> datetime:
    first = next(times)
    return max(takewhile(lambda at: at.year in YEARS, islice(times, skipped)), default=first)


def _first_from(plan: ScheduleAdded, moment: datetime) -> datetime:
    return next(times_after(plan, max(moment - _SECOND, datetime.fromisoformat(plan.since))))


def _ticks_within_the_year(plan: ScheduleAdded, calendar: Calendar, today: Day) -> int:
    new_year = calendar.day(Date(min(calendar.date(today).year + 1, limits.LAST_YEAR), 1, 1))
    if plan.days:
        return max(0, new_year - today - 1) // plan.days
    months = len(list(calendar.month_starts(today, new_year)))
    return max(0, months - 1) // (plan.months or len(calendar.months))


def _as_fixed(schedule: Schedule, calendar: Calendar, opening: Entry) -> datetime:
    """The first time that is half a period ahead, and by which the year can have passed."""
    plan, opened = schedule.plan, time_of(opening)
    since = datetime.fromisoformat(plan.since)
    if opening == schedule.added and since < opened:
        # The GM has said that it has been running.
        return _first_from(plan, since)
    start = max(opened, since)
    years_end = _nth(times_after(plan, start), _ticks_within_the_year(plan, calendar, opening.day))
    return max(years_end, _first_from(plan, opened + period(plan, start) / 2))


def _as_moved(schedule: Schedule, opening: Entry, turn: int, due: datetime) -> datetime:
    for change in schedule.changes_since(opening):
        match change:
            case Pause(began, ended) if began < due <= ended:
                due = _first_from(schedule.plan, ended + (due - max(began, time_of(opening))))
            case ScheduleExtended() if change.turn != turn:
                pass
            case ScheduleExtended(deadline=str(fixed)) | ScheduleSet(deadline=str(fixed)):
                due = datetime.fromisoformat(fixed)
            case ScheduleExtended():
                due = later(due, change.seconds, schedule.plan)
    return due


def deadline_of(engine: Engine, schedule: Schedule, now: datetime) -> Deadline | None:
    """None for upkeep that has no players, and waits for none."""
    plan, calendar, tick = schedule.plan, engine.reader.calendar, schedule.last_tick
    if not (plan.wait_for_orders or has_players(engine, schedule)):
        return None
    standing = engine.points.standing(schedule.timeline)
    today = standing.day
    turn, ticks_before = calendar.date(today).year, _ticks_within_the_year(plan, calendar, today)
    opening = opening_of(engine, schedule, standing, now)
    due = _as_moved(schedule, opening.entry, turn, _as_fixed(schedule, calendar, opening.entry))

    heading_for = schedule.heading_for(calendar, today)
    is_next = not ticks_before if heading_for is None else calendar.date(heading_for).year > turn
    missed = None
    if tick and schedule.last_entry and heading_for is not None and is_next:
        if tick.outcome == WAITING and due <= datetime.fromisoformat(tick.due):
            missed = time_of(schedule.last_entry)
        due = max(due, datetime.fromisoformat(tick.due))
    elif ticks_before or not schedule.has_new_plan:
        # Where ticks were skipped, the year cannot end sooner than those that are left.
        due = max(due, _nth(schedule.pending_times(), ticks_before))

    begins = missed or max(due, now.replace(microsecond=0))
    paused = (ended - began for began, ended in schedule.pauses if missed and began >= missed)
    grace = sum(paused, timedelta(seconds=plan.grace_seconds or 0))
    return Deadline(
        turn=turn,
        opening=opening,
        due=due,
        is_missed=missed is not None,
        grace_ends=begins + grace if plan.grace_seconds else None,
        is_next=is_next,
    )
