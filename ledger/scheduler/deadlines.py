"""When the turn that a schedule waits for is due, and when it stops waiting."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import dropwhile, islice, pairwise

from ledger.engine.engine import Engine
from ledger.engine.reading import record_of
from ledger.engine.records import Reminded, ScheduleAdded
from ledger.rules.clock import awaited
from ledger.rules.rulebook import Rulebook
from ledger.scheduler.schedules import WAITING, Schedule
from ledger.scheduler.timing import times_after
from ledger.values import limits
from ledger.values.calendar import Calendar, Date, Day

# Enough to meet the shortest month.
_GAPS_COMPARED = 12


@dataclass(frozen=True, kw_only=True)
class Deadline:
    turn: int
    due: datetime
    # None if it waits for as long as it takes.
    grace_ends: datetime | None
    # Whether the tick that is next, or that waits, is the one that ends the year.
    is_next: bool
    # When the last turn was resolved. None for a schedule that catches up like any other.
    opened: datetime | None

    def has_overtaken(self, tick: datetime) -> bool:
        """Such a tick is skipped, so that no two turns are resolved back to back."""
        return self.opened is not None and tick <= self.opened


def _period(plan: ScheduleAdded, after: datetime) -> timedelta:
    ticks = islice(times_after(plan, after), _GAPS_COMPARED + 1)
    return min(later - earlier for earlier, later in pairwise(ticks))


def _ticks_within_the_year(plan: ScheduleAdded, calendar: Calendar, today: Day) -> int:
    new_year = calendar.day(Date(min(calendar.date(today).year + 1, limits.LAST_YEAR), 1, 1))
    if plan.days:
        return max(0, new_year - today - 1) // plan.days
    months = len(list(calendar.month_starts(today, new_year)))
    return max(0, months - 1) // (plan.months or len(calendar.months))


def _turn_opened(engine: Engine, schedule: Schedule, now: datetime) -> datetime | None:
    """When the last turn was resolved, by the schedule or since then by the GM."""
    calendar, head = engine.reader.calendar, engine.points.head(schedule.timeline)
    seen = schedule.last_entry or engine.log.entry(schedule.id)
    year = calendar.date(head.day).year
    eve = calendar.day(Date(year, 1, 1)) - 1
    if seen.day <= eve and (by_hand := engine.log.first_after(engine.log.line(head), eve)):
        at = datetime.fromisoformat(engine.log.entry(by_hand.first_version).recorded_at)
        if at <= now:
            return at.replace(microsecond=0)
    return datetime.fromisoformat(schedule.turn_opened) if schedule.turn_opened else None


def is_waiting(engine: Engine, schedule: Schedule) -> bool:
    """Whether the clock still stands where a tick stopped for orders."""
    stopped, tick = schedule.last_entry, schedule.last_tick
    if not (stopped and tick and tick.outcome == WAITING):
        return False
    return engine.points.head(schedule.timeline).day == stopped.day


def deadline_of(engine: Engine, schedule: Schedule, now: datetime) -> Deadline | None:
    plan, calendar = schedule.plan, engine.reader.calendar
    if not plan.wait_for_orders:
        return None
    today, before = engine.points.head(schedule.timeline).day, 0
    opened = _turn_opened(engine, schedule, now) if plan.keeps_deadlines else None
    if schedule.last_tick and is_waiting(engine, schedule):
        due = datetime.fromisoformat(schedule.last_tick.due)
    else:
        before = _ticks_within_the_year(plan, calendar, today)
        ticks = dropwhile(lambda tick: opened and tick <= opened, schedule.pending_times())
        due = next(islice(ticks, before, None))
    grace = timedelta(seconds=plan.grace_seconds or 0)
    if grace and opened:
        due = max(due, opened + _period(plan, opened) - grace)
    turn = calendar.date(today).year
    due += timedelta(seconds=schedule.extensions[turn])
    grace_ends = due + grace if grace else None
    return Deadline(turn=turn, due=due, grace_ends=grace_ends, is_next=not before, opened=opened)


def is_ready(engine: Engine, schedule: Schedule, deadline: Deadline) -> bool:
    """Whether the turn may go before its time. One that the GM has taken back may not."""
    if not (schedule.plan.when_ready and deadline.is_next):
        return False
    last = schedule.last_entry
    if last and engine.reader.calendar.date(last.day).year > deadline.turn:
        return False
    world = engine.world(schedule.timeline)
    return not awaited(world) and any(game.has_orders(world) for game in Rulebook.of(world))


def to_remind(engine: Engine, schedule: Schedule, deadline: Deadline, now: datetime) -> list[str]:
    """Who is missing, if it is time to say so. From the deadline on, the tick itself says it."""
    ahead = timedelta(seconds=schedule.plan.remind_seconds or 0)
    if not deadline.due - ahead <= now < deadline.due:
        return []
    last = engine.log.newest_on(schedule.reminders_topic)
    if last and record_of(last, Reminded).turn == deadline.turn:
        return []
    return awaited(engine.world(schedule.timeline))
