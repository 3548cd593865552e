"""What a schedule has to do now, if anything."""

from datetime import datetime, timedelta
from enum import Enum, auto
from itertools import takewhile

from ledger.corrections.published import unsaid_by_publishing
from ledger.engine.engine import Engine
from ledger.engine.reading import record_of
from ledger.engine.records import PUBLICATIONS
from ledger.engine.schedule_records import Reminded
from ledger.rules.clock import awaited
from ledger.scheduler.deadlines import Deadline, deadline_of, has_sheets
from ledger.scheduler.openings import time_of
from ledger.scheduler.schedules import WAITING, Schedule
from ledger.scheduler.timing import stamp, times_after
from ledger.values.messages import say

# How late a tick may be and still count as on time, for a schedule that catches up nothing.
ON_TIME = timedelta(hours=1)


class Due(Enum):
    TICK = auto()
    REST_OF_A_TICK = auto()
    # The GM has moved the clock away from where a tick had stopped.
    SETTLEMENT = auto()
    # Of a turn that the GM has reached, and has not shown to the players.
    PUBLICATION = auto()
    TURN = auto()
    END_OF_GRACE = auto()
    REMINDER = auto()


def heading_for(engine: Engine, schedule: Schedule) -> int | None:
    return schedule.heading_for(engine.reader.calendar, engine.points.head(schedule.timeline).day)


def missing_orders(engine: Engine, schedule: Schedule) -> list[str]:
    """The factions whose orders a schedule waits for. None, once the GM has moved the clock."""
    waits = schedule.state == WAITING and heading_for(engine, schedule) is not None
    return awaited(engine.world(schedule.timeline)) if waits else []


def publishes(engine: Engine, schedule: Schedule) -> bool:
    """Until the first link is made there is nobody to show a tick to."""
    return bool(schedule.plan.publish and engine.log.newest_on(PUBLICATIONS))


def would_unsay(engine: Engine, schedule: Schedule) -> bool:
    """Whether its next tick would publish over a published outcome."""
    return bool(schedule.plan.publish and unsaid_by_publishing(engine, schedule.timeline))


def _for_the_turn(
    engine: Engine, schedule: Schedule, deadline: Deadline, now: datetime
) -> Due | None:
    plan, opening = schedule.plan, deadline.opening
    if opening.is_unpublished:
        start = max(time_of(opening.entry), datetime.fromisoformat(plan.since))
        return Due.PUBLICATION if plan.publish and next(times_after(plan, start)) <= now else None
    if now < deadline.due:
        may_go_early = plan.when_ready and not opening.is_reopening and has_sheets(engine, schedule)
        return Due.TURN if may_go_early and not awaited(engine.world(schedule.timeline)) else None
    if not (deadline.is_missed and plan.wait_for_orders and missing_orders(engine, schedule)):
        return Due.TURN
    return Due.END_OF_GRACE if deadline.grace_ends and deadline.grace_ends <= now else None


def _is_time_to_remind(
    engine: Engine, schedule: Schedule, deadline: Deadline, now: datetime
) -> bool:
    """Once for each deadline. From then on, the tick itself says who is missing."""
    ahead = timedelta(seconds=schedule.plan.remind_seconds or 0)
    if deadline.opening.is_unpublished or not deadline.due - ahead <= now < deadline.due:
        return False
    if entry := engine.log.newest_on(schedule.reminders_topic):
        last = record_of(entry, Reminded)
        if last.turn == deadline.turn and last.deadline in (None, stamp(deadline.due)):
            return False
    return bool(awaited(engine.world(schedule.timeline)))


def what_is_due(engine: Engine, schedule: Schedule, now: datetime) -> Due | None:
    if schedule.state not in ("active", WAITING):
        return None
    if schedule.unfinished and heading_for(engine, schedule) is None:
        return Due.SETTLEMENT
    due = Due.TICK if next(schedule.pending_times()) <= now else None
    due = Due.REST_OF_A_TICK if schedule.unfinished else due
    if not (due or schedule.plan.wait_for_orders or schedule.has_new_plan):
        # Most looks end here, with no world loaded.
        return None
    deadline = deadline_of(engine, schedule, now)
    if deadline and deadline.is_next:
        due = _for_the_turn(engine, schedule, deadline, now)
    if due:
        return None if would_unsay(engine, schedule) else due
    return (
        Due.REMINDER if deadline and _is_time_to_remind(engine, schedule, deadline, now) else None
    )


def is_due(engine: Engine, schedule: Schedule, now: datetime) -> bool:
    return what_is_due(engine, schedule, now) is not None


def times_passed(schedule: Schedule, now: datetime) -> list[datetime]:
    return list(takewhile(lambda at: at <= now, schedule.pending_times()))


def ticks_to_skip(schedule: Schedule, deadline: Deadline | None, now: datetime) -> list[datetime]:
    """The due ticks that its catch-up policy passes over."""
    if schedule.plan.catch_up == "all" or not (due := times_passed(schedule, now)):
        return []
    latest = max(due[-1], deadline.due) if deadline and deadline.is_next else due[-1]
    too_late = schedule.plan.catch_up == "none" and now - latest > ON_TIME
    return due if too_late else due[:-1]


def why_it_waits(engine: Engine, schedule: Schedule, now: datetime) -> str | None:
    """What only the GM can settle."""
    name = schedule.plan.name
    if schedule.paused_at:
        return None
    if would_unsay(engine, schedule):
        return say(
            "The schedule {name} waits for you, since its next tick would change an outcome that "
            "has been published. Put it back, or accept the change with {`players publish`}.",
            name,
        )
    deadline = deadline_of(engine, schedule, now)
    if not (deadline and deadline.opening.is_unpublished):
        return None
    closed = say(
        "The players have not been shown {turn}, so the schedule {name} has no deadline.",
        *(deadline.turn, name),
    )
    if schedule.plan.publish:
        return say(
            "{closed} It opens the turn at its next time, and {`players publish`} does so now.",
            closed,
        )
    return say("{closed} It waits until you open the turn with {`players publish`}.", closed)
