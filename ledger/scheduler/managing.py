"""Adding, changing, pausing, resuming, extending and removing schedules."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice, takewhile
from typing import NamedTuple

from ledger.engine.engine import Engine
from ledger.engine.schedule_records import (
    SCHEDULES,
    ScheduleAdded,
    ScheduleChanged,
    ScheduleExtended,
    SchedulePaused,
    ScheduleRecord,
    ScheduleResumed,
    ScheduleSet,
)
from ledger.engine.writer import EntryWriter, Written
from ledger.scheduler.deadlines import deadline_of
from ledger.scheduler.due import why_it_waits
from ledger.scheduler.host import webhook_of
from ledger.scheduler.listing import (
    coming_times,
    next_deadline,
    running_deadline,
    shown_deadline,
    ticks_due,
)
from ledger.scheduler.openings import players_timeline
from ledger.scheduler.plans import SchedulePlan, amended, as_given, step_of, stored
from ledger.scheduler.schedules import Schedule, schedule_named, schedules_in
from ledger.scheduler.sentences import sentence_of, step_size
from ledger.scheduler.timing import interval_seconds, later, local_time, stamp, times_after
from ledger.values import limits
from ledger.values.calendar import Calendar
from ledger.values.errors import Refused, blaming
from ledger.values.messages import say
from ledger.values.names import folded

_TIMES_TOLD = 3


def _is_longer_than_a_year(plan: ScheduleAdded, calendar: Calendar) -> bool:
    days = sum(month.days for month in calendar.months)
    return (
        (plan.days or 0) > days
        or (plan.months or 0) > len(calendar.months)
        or (plan.years or 0) > 1
    )


def _require_workable(writer: EntryWriter, plan: ScheduleAdded, own_id: int | None = None) -> None:
    others = (each.plan.name for each in schedules_in(writer.reader.log) if each.id != own_id)
    if folded(plan.name) in map(folded, others):
        with blaming("name"):
            raise Refused(
                say('The schedule "{plan}" exists already.', plan.name), say("Choose another name.")
            )
    step_of(plan).target(writer.world())
    is_for_one_turn = plan.grace_seconds or plan.remind_seconds or plan.when_ready
    if is_for_one_turn and _is_longer_than_a_year(plan, writer.reader.calendar):
        raise Refused(say("A deadline is for one turn, so a tick can go a year at most."))


def _require_few_due(plan: ScheduleAdded, now: datetime) -> None:
    times = times_after(plan, datetime.fromisoformat(plan.since))
    past = takewhile(lambda at: at <= now, times)
    if next(islice(past, limits.TICKS_IN_ONE_RUN, None), None):
        raise Refused(
            say("More than {limit:,} ticks would be due at once.", limits.TICKS_IN_ONE_RUN),
            say("Choose a later {--since}."),
        )


def _warnings(engine: Engine, schedule: Schedule, now: datetime) -> Iterator[str]:
    plan = schedule.plan
    if reason := why_it_waits(engine, schedule, now):
        yield reason
    posts = plan.remind_seconds or plan.post_map or plan.private_summaries
    if posts and not webhook_of(engine.log, schedule):
        yield say("{plan} has nowhere to post yet. See {`schedule webhook`}.", plan.name)


def _note(engine: Engine, writer: EntryWriter, record: ScheduleRecord, now: datetime) -> Written:
    """Write it, and answer with how the schedule then stands. The answer is stored with it."""
    with engine.log.writing(keep=False):
        writer.note(record, topic=SCHEDULES)
        schedule = schedule_named(engine.log, record.name)
        plan, deadline = schedule.plan, shown_deadline(engine, schedule, now)
        coming = islice(coming_times(engine, schedule, now), _TIMES_TOLD)
        next_runs = [local_time(at, plan) for at in coming]
        remarks = {
            "schedule": plan.name,
            "sentence": sentence_of(plan),
            "timezone": plan.timezone,
            "due": ticks_due(engine, schedule, now),
            "next": next_runs[0],
            "next_runs": [] if schedule.paused_at else next_runs,
            "deadline": deadline and vars(deadline),
        }
        if warnings := list(_warnings(engine, schedule, now)):
            remarks["warnings"] = warnings
    return writer.note(record, remarks=remarks, topic=SCHEDULES)


def add(engine: Engine, writer: EntryWriter, plan: SchedulePlan, now: datetime) -> Written:
    # By default it must not lead the players' links to a what-if.
    record = stored(plan, now, publishes_by_default=writer.timeline == players_timeline(engine.log))
    _require_workable(writer, record)
    _require_few_due(record, now)
    return _note(engine, writer, record, now)


def amend(
    engine: Engine, writer: EntryWriter, name: str, changes: Mapping[str, object], now: datetime
) -> Written:
    """New times count from now. The open turn keeps its deadline, unless the step changes."""
    schedule = schedule_named(engine.log, name)
    writer = replace(writer, timeline=schedule.timeline)
    old, theirs = schedule.plan, schedule.timeline == players_timeline(engine.log)
    new = stored(amended(as_given(old), changes), now, publishes_by_default=theirs)
    if as_given(new) == as_given(old):
        return writer.nothing(f"{ScheduleSet.kind} {old.name}", {"schedule": old.name})
    if new.since != old.since:
        _require_few_due(new, now)
    elif _times_of(new) != _times_of(old):
        new = new.model_copy(update={"since": max(old.since, stamp(now))})
    _require_workable(writer, new, schedule.id)
    kept = deadline_of(engine, schedule, now) if step_size(new) == step_size(old) else None
    due = stamp(kept.due) if kept else None
    record = ScheduleSet(**dict(new), schedule=schedule.id, deadline=due)
    return _note(engine, writer, record, now)


def _times_of(plan: ScheduleAdded) -> object:
    return plan.every_seconds or (plan.cron, plan.timezone)


def change(
    engine: Engine, writer: EntryWriter, name: str, kind: type[ScheduleChanged], now: datetime
) -> Written:
    schedule = schedule_named(engine.log, name)
    name = schedule.plan.name
    if (kind, schedule.state) in ((SchedulePaused, "paused"), (ScheduleResumed, "active")):
        return writer.nothing(f"{kind.kind} {name}", {"schedule": name})
    record = kind(name=name, schedule=schedule.id, at=stamp(now))
    if kind is ScheduleResumed:
        return _note(engine, writer, record, now)
    return writer.note(record, remarks={"schedule": name}, topic=SCHEDULES)


def extend(engine: Engine, writer: EntryWriter, name: str, by: str, now: datetime) -> Written:
    schedule = schedule_named(engine.log, name)
    name, seconds = schedule.plan.name, interval_seconds(by)
    if not (before := running_deadline(engine, schedule, now)):
        cause = (
            say("is paused") if schedule.paused_at else say("has no turn that is open to players")
        )
        raise Refused(say("{name} {cause}, so it has no deadline to move.", name, cause))
    changes = schedule.changes_since(before.opening.entry)
    so_far = sum(each.seconds for each in changes if isinstance(each, ScheduleExtended))
    if timedelta(seconds=so_far + seconds) > timedelta(days=limits.DAYS_OF_EXTENSION):
        raise Refused(
            say("A deadline moves by {limit:,} days at most.", limits.DAYS_OF_EXTENSION),
            say("Pause it."),
        )
    record = ScheduleExtended(
        name=name,
        schedule=schedule.id,
        at=stamp(now),
        turn=before.turn,
        seconds=seconds,
        deadline=stamp(later(before.due, seconds, schedule.plan)),
    )
    return _note(engine, writer, record, now)


class TimeForOrders(NamedTuple):
    due: str | None = None
    grace_ends: str | None = None
    has_passed: bool = False
    is_open: bool = True


def time_for_orders(engine: Engine, turn: int, now: datetime, *, late: bool) -> TimeForOrders:
    """A schedule that waits takes a `late` sheet, a faction's first, until its grace ends."""
    deadline = next_deadline(engine, now)
    if deadline is None or deadline.turn != turn:
        return TimeForOrders()
    plan = next(
        each.plan for each in schedules_in(engine.log) if each.plan.name == deadline.schedule
    )

    def is_past(time: str | None) -> bool:
        return time is not None and now >= datetime.fromisoformat(time)

    closes = deadline.grace_ends if late and plan.wait_for_orders else deadline.due
    return TimeForOrders(
        deadline.due, deadline.grace_ends, is_past(deadline.due), not is_past(closes)
    )
