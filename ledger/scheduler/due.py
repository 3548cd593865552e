"""What a schedule has to do now, if anything."""

from datetime import datetime, timedelta
from enum import Enum, auto
from itertools import takewhile

from ledger.engine.engine import Engine
from ledger.rules.clock import awaited
from ledger.scheduler.deadlines import Deadline, deadline_of, is_ready, is_waiting, to_remind
from ledger.scheduler.schedules import WAITING, Schedule

# How late a tick may be and still count as on time, for a schedule that catches up nothing.
ON_TIME = timedelta(hours=1)


def missing_orders(engine: Engine, schedule: Schedule) -> list[str]:
    """The factions whose orders a schedule waits for. None, once the GM has moved the clock."""
    waits = schedule.state == WAITING and is_waiting(engine, schedule)
    return awaited(engine.world(schedule.timeline)) if waits else []


class Due(Enum):
    TICK = auto()
    EARLY_TURN = auto()
    REST_OF_A_TICK = auto()
    END_OF_GRACE = auto()
    REMINDER = auto()


def _is_time_for(tick: datetime, deadline: Deadline | None, now: datetime) -> bool:
    put_off = deadline and deadline.is_next and not deadline.has_overtaken(tick)
    return (deadline.due if deadline and put_off else tick) <= now


def what_is_due(engine: Engine, schedule: Schedule, now: datetime) -> Due | None:
    if schedule.state not in ("active", WAITING):
        return None
    deadline = deadline_of(engine, schedule, now)
    if schedule.unfinished:
        if not missing_orders(engine, schedule):
            return Due.REST_OF_A_TICK
        if deadline and deadline.grace_ends and deadline.grace_ends <= now:
            return Due.END_OF_GRACE
    elif _is_time_for(next(schedule.pending_times()), deadline, now):
        return Due.TICK
    if deadline and not schedule.unfinished and is_ready(engine, schedule, deadline):
        return Due.EARLY_TURN
    return Due.REMINDER if deadline and to_remind(engine, schedule, deadline, now) else None


def is_due(engine: Engine, schedule: Schedule, now: datetime) -> bool:
    return what_is_due(engine, schedule, now) is not None


def ticks_to_skip(schedule: Schedule, deadline: Deadline | None, now: datetime) -> list[datetime]:
    """The due ticks that the last turn has overtaken, or that its catch-up policy passes over."""
    overtaken = (
        list(takewhile(deadline.has_overtaken, schedule.pending_times())) if deadline else []
    )
    if overtaken or schedule.plan.catch_up == "all":
        return overtaken
    due = list(takewhile(lambda at: at <= now, schedule.pending_times()))
    latest = max(due[-1], deadline.due) if deadline and deadline.is_next else due[-1]
    too_late = schedule.plan.catch_up == "none" and now - latest > ON_TIME
    return due if too_late else due[:-1]
