"""Adding, pausing, resuming, removing and listing schedules."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice, takewhile
from typing import Annotated, Literal, NamedTuple

from ledger.engine.engine import Engine
from ledger.engine.reading import record_of
from ledger.engine.records import (
    PostFailed,
    ScheduleAdded,
    ScheduleChanged,
    ScheduleExtended,
    SchedulePaused,
    ScheduleResumed,
    Ticked,
)
from ledger.engine.writer import EntryWriter, Written
from ledger.rules.clock import Advance
from ledger.rules.fields import Declared, added, doc
from ledger.scheduler.deadlines import deadline_of
from ledger.scheduler.schedules import SCHEDULES, Schedule, schedule_named, schedules_in
from ledger.scheduler.timing import (
    interval_seconds,
    interval_text,
    local_time,
    parse_time,
    shown_time,
    stamp,
    times_after,
    zone_named,
)
from ledger.values import limits
from ledger.values.calendar import Calendar
from ledger.values.errors import Refused
from ledger.values.names import Name, folded
from ledger.values.numbers import Positive
from ledger.values.wording import counted


class SchedulePlan(Declared):
    """Add a schedule to the timeline in use."""

    positional = ("name",)

    name: Annotated[Name, doc("Its name.")]
    cron: Annotated[Name | None, doc('When, as in "0 18 * * sun".', "EXPR")] = None
    every: Annotated[Name | None, doc("Or how often: 90m, 12h, 3d, 1w.", "INTERVAL")] = None
    timezone: Annotated[Name, doc("Whose clock, as in Europe/Berlin.", "ZONE")] = "UTC"
    since: Annotated[str | None, doc("Tick after this. By default, now.", "ISO-TIME")] = None
    days: Annotated[Positive | None, doc("Game days for each tick.")] = None
    months: Annotated[Positive | None, doc("Game months for each tick.")] = None
    years: Annotated[Positive | None, doc("Game years for each tick.")] = None
    catch_up: Annotated[Literal["all", "latest", "none"], doc("Which missed ticks to apply.")] = (
        "all"
    )
    stop_on_shortfall: Annotated[bool, doc("Halt before a payday that cannot be met.")] = False
    wait_for_orders: Annotated[bool, doc("Stop at a year's end until every order sheet is in.")] = (
        False
    )
    webhook_env: Annotated[
        str | None, doc("The environment variable with a webhook's address.", "VARIABLE")
    ] = None
    private_summaries: Annotated[bool, doc("Post desertions, shortfalls and rolls too.")] = False
    # Each of these three waits for orders by itself.
    grace: Annotated[
        Name | None, added("Wait only so long. A faction with no sheet then holds.", "INTERVAL")
    ] = None
    remind: Annotated[
        Name | None, added("Post who is missing, so long before the deadline.", "INTERVAL")
    ] = None
    when_ready: Annotated[bool | None, added("Resolve the turn as soon as all sheets are in.")] = (
        None
    )
    publish: Annotated[bool | None, added("Show the players each tick.")] = None
    post_map: Annotated[bool | None, added("Post the public map with each summary.")] = None


def step_of(plan: ScheduleAdded) -> Advance:
    return Advance(**plan.model_dump(include=set(Advance.model_fields)))


def _validated_record(plan: SchedulePlan, now: datetime) -> ScheduleAdded:
    if (plan.cron is None) == (plan.every is None):
        raise Refused("Say when it ticks with exactly one of --cron and --every.")
    if sum(span is not None for span in (plan.days, plan.months, plan.years)) != 1:
        raise Refused("Say how far a tick goes with exactly one of --days, --months and --years.")
    if plan.post_map and not plan.webhook_env:
        raise Refused("--post-map needs a webhook. Add --webhook-env.")
    if plan.webhook_env is not None and not re.fullmatch(r"[A-Za-z_]\w{0,99}", plan.webhook_env):
        # It is not repeated here, since it is most likely the secret address itself.
        raise Refused(
            "--webhook-env takes the name of an environment variable, such as WAR_WEBHOOK. "
            "Put the address in that variable: a campaign never stores it."
        )
    zone = zone_named(plan.timezone)
    has_deadlines = bool(plan.grace or plan.remind or plan.when_ready)
    return ScheduleAdded(
        **plan.model_dump(
            exclude={"every", "since", "timezone", "grace", "remind", "wait_for_orders"}
        ),
        wait_for_orders=plan.wait_for_orders or has_deadlines,
        grace_seconds=interval_seconds(plan.grace) if plan.grace else None,
        remind_seconds=interval_seconds(plan.remind) if plan.remind else None,
        timezone=zone.key,
        every_seconds=interval_seconds(plan.every) if plan.every else None,
        since=stamp(parse_time(plan.since, zone) if plan.since else now),
    )


def _is_longer_than_a_year(plan: ScheduleAdded, calendar: Calendar) -> bool:
    days = sum(month.days for month in calendar.months)
    return (
        (plan.days or 0) > days
        or (plan.months or 0) > len(calendar.months)
        or (plan.years or 0) > 1
    )


def add(writer: EntryWriter, plan: SchedulePlan, now: datetime) -> Written:
    record = _validated_record(plan, now)
    if any(folded(each.plan.name) == folded(plan.name) for each in schedules_in(writer.reader.log)):
        raise Refused(f'The schedule "{plan.name}" exists already. Choose another name.')
    step_of(record).target(writer.world())
    if record.keeps_deadlines and _is_longer_than_a_year(record, writer.reader.calendar):
        raise Refused("A deadline is for one turn, so a tick can go a year at most.")
    past = takewhile(
        lambda at: at <= now, times_after(record, datetime.fromisoformat(record.since))
    )
    due = sum(1 for _ in islice(past, limits.TICKS_IN_ONE_RUN + 1))
    if due > limits.TICKS_IN_ONE_RUN:
        raise Refused(
            f"More than {limits.TICKS_IN_ONE_RUN:,} ticks would be due at once. "
            "Choose a later --since."
        )
    coming = next(times_after(record, max(now, datetime.fromisoformat(record.since))))
    remarks = {"schedule": record.name, "due": due, "next": local_time(coming, record)}
    return writer.note(record, remarks=remarks, topic=SCHEDULES)


def change(writer: EntryWriter, name: str, kind: type[ScheduleChanged], now: datetime) -> Written:
    schedule = schedule_named(writer.reader.log, name)
    name = schedule.plan.name
    if (kind, schedule.state) in ((SchedulePaused, "paused"), (ScheduleResumed, "active")):
        return writer.nothing(f"{kind.kind} {name}", {"schedule": name})
    record = kind(name=name, schedule=schedule.id, at=stamp(now))
    return writer.note(record, remarks={"schedule": name}, topic=SCHEDULES)


@dataclass(frozen=True, kw_only=True)
class TurnDeadline:
    schedule: str
    turn: int
    due: str
    # None if it waits for as long as it takes.
    grace_ends: str | None
    when_ready: bool

    def __str__(self) -> str:
        due, *ends = (shown_time(each) for each in (self.due, self.grace_ends) if each)
        grace = f", and the grace ends at {ends[0]}" if ends else ""
        early = " It is resolved as soon as all are in." * self.when_ready
        return f"Orders for {self.turn} are due by {due}{grace}.{early}"


def _deadline(engine: Engine, schedule: Schedule, now: datetime) -> TurnDeadline | None:
    if schedule.paused_at or not (deadline := deadline_of(engine, schedule, now)):
        return None
    plan = schedule.plan
    return TurnDeadline(
        schedule=plan.name,
        turn=deadline.turn,
        due=local_time(deadline.due, plan),
        grace_ends=local_time(deadline.grace_ends, plan) if deadline.grace_ends else None,
        when_ready=bool(plan.when_ready),
    )


def next_deadline(engine: Engine, now: datetime) -> TurnDeadline | None:
    """Of the timeline in use."""
    own = (each for each in schedules_in(engine.log) if each.timeline == engine.timeline)
    found = filter(None, (_deadline(engine, each, now) for each in own))
    return min(found, key=lambda each: datetime.fromisoformat(each.due), default=None)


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


def extend(engine: Engine, writer: EntryWriter, name: str, by: str, now: datetime) -> Written:
    schedule = schedule_named(engine.log, name)
    name, seconds = schedule.plan.name, interval_seconds(by)
    if not (before := _deadline(engine, schedule, now)):
        cause = "is paused" if schedule.paused_at else "does not wait for orders"
        raise Refused(f"{name} {cause}, so it has no deadline to move.")
    schedule.extensions[before.turn] += seconds
    if schedule.extensions[before.turn] > limits.DAYS_OF_EXTENSION * 86_400:
        raise Refused(f"A deadline moves by {limits.DAYS_OF_EXTENSION:,} days at most. Pause it.")
    record = ScheduleExtended(
        name=name, schedule=schedule.id, at=stamp(now), turn=before.turn, seconds=seconds
    )
    after = _deadline(engine, schedule, now)
    return writer.note(record, remarks={"schedule": name, "deadline": vars(after)}, topic=SCHEDULES)


@dataclass(frozen=True, kw_only=True)
class PastRun:
    entry: int
    due: str
    ran_at: str
    outcome: str
    ticks: int
    date: str


@dataclass(frozen=True, kw_only=True)
class FailedPost:
    # The last entry of the run that it would have told of.
    entry: int
    failed_at: str
    cause: str


@dataclass(frozen=True, kw_only=True)
class ScheduleSheet:
    id: int
    name: str
    timeline: str
    state: str
    when: str
    timezone: str
    step: str
    catch_up: str
    stop_on_shortfall: bool
    wait_for_orders: bool
    webhook_env: str | None
    private_summaries: bool
    # Ticks whose time has come, and that wait for `schedule run`.
    due: int
    next_runs: list[str]
    past_runs: list[PastRun]
    failed_posts: list[FailedPost] = field(default_factory=list)
    grace: str | None = None
    remind: str | None = None
    publish: bool = False
    post_map: bool = False
    deadline: TurnDeadline | None = None


def _past_runs(engine: Engine, schedule: Schedule) -> list[PastRun]:
    return [
        PastRun(
            entry=entry.number,
            due=local_time(datetime.fromisoformat(tick.due), schedule.plan),
            ran_at=local_time(datetime.fromisoformat(entry.recorded_at), schedule.plan),
            outcome=tick.outcome,
            ticks=tick.ticks,
            date=engine.reader.calendar.text(entry.day),
        )
        for entry in engine.log.on_topic(schedule.topic)
        for tick in [record_of(entry, Ticked)]
    ]


def _failed_posts(engine: Engine, schedule: Schedule) -> list[FailedPost]:
    return [
        FailedPost(
            entry=failure.entry,
            failed_at=local_time(datetime.fromisoformat(entry.recorded_at), schedule.plan),
            cause=failure.cause,
        )
        for entry in engine.log.on_topic(schedule.failed_posts_topic)
        for failure in [record_of(entry, PostFailed)]
    ]


def _describe(engine: Engine, schedule: Schedule, now: datetime, ahead: int) -> ScheduleSheet:
    plan = schedule.plan
    cutoff = schedule.paused_at or now
    due = takewhile(lambda at: at <= cutoff, schedule.pending_times())
    coming = times_after(plan, max(now, datetime.fromisoformat(plan.since)))
    ((span, count),) = plan.model_dump(
        include={"days", "months", "years"}, exclude_none=True
    ).items()
    return ScheduleSheet(
        id=schedule.id,
        name=plan.name,
        timeline=schedule.timeline,
        state=schedule.state,
        publish=bool(schedule.plan.publish),
        post_map=bool(schedule.plan.post_map),
        when=plan.cron or f"every {interval_text(plan.every_seconds or 0)}",
        timezone=plan.timezone,
        step=counted(count, span.removesuffix("s")),
        catch_up=plan.catch_up,
        stop_on_shortfall=plan.stop_on_shortfall,
        wait_for_orders=plan.wait_for_orders,
        webhook_env=plan.webhook_env,
        private_summaries=plan.private_summaries,
        due=sum(1 for _ in islice(due, limits.TICKS_IN_ONE_RUN)),
        next_runs=[]
        if schedule.paused_at
        else [local_time(at, plan) for at in islice(coming, ahead)],
        past_runs=_past_runs(engine, schedule),
        failed_posts=_failed_posts(engine, schedule),
        grace=interval_text(plan.grace_seconds) if plan.grace_seconds else None,
        remind=interval_text(plan.remind_seconds) if plan.remind_seconds else None,
        deadline=_deadline(engine, schedule, now),
    )


def schedule_sheets(engine: Engine, now: datetime, ahead: int) -> list[ScheduleSheet]:
    return [_describe(engine, schedule, now, ahead) for schedule in schedules_in(engine.log)]
