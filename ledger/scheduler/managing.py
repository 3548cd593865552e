"""Adding, pausing, resuming, removing and listing schedules."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice, takewhile
from typing import Literal

from ledger.engine.engine import Engine
from ledger.engine.reading import record_of
from ledger.engine.records import (
    PostFailed,
    ScheduleAdded,
    ScheduleChanged,
    SchedulePaused,
    ScheduleResumed,
    Ticked,
)
from ledger.engine.writer import EntryWriter, Written
from ledger.rules.clock import Advance
from ledger.scheduler.schedules import SCHEDULES, Schedule, schedule_named, schedules_in
from ledger.scheduler.timing import (
    interval_seconds,
    interval_text,
    parse_time,
    stamp,
    times_after,
    zone_named,
)
from ledger.values import limits
from ledger.values.errors import Refused
from ledger.values.model import Model
from ledger.values.names import Name, folded
from ledger.values.numbers import Positive
from ledger.values.wording import counted


class SchedulePlan(Model):
    name: Name
    cron: Name | None = None
    every: Name | None = None
    timezone: Name = "UTC"
    since: str | None = None
    days: Positive | None = None
    months: Positive | None = None
    years: Positive | None = None
    catch_up: Literal["all", "latest", "none"] = "all"
    stop_on_shortfall: bool = False
    wait_for_orders: bool = False
    webhook_env: str | None = None
    private_summaries: bool = False


def step_of(plan: ScheduleAdded) -> Advance:
    return Advance(**plan.model_dump(include=set(Advance.model_fields)))


def _validated_record(plan: SchedulePlan, now: datetime) -> ScheduleAdded:
    if (plan.cron is None) == (plan.every is None):
        raise Refused("Say when it ticks with exactly one of --cron and --every.")
    if sum(span is not None for span in (plan.days, plan.months, plan.years)) != 1:
        raise Refused("Say how far a tick goes with exactly one of --days, --months and --years.")
    if plan.webhook_env is not None and not re.fullmatch(r"[A-Za-z_]\w{0,99}", plan.webhook_env):
        # It is not repeated here, since it is most likely the secret address itself.
        raise Refused(
            "--webhook-env takes the name of an environment variable, such as WAR_WEBHOOK. "
            "Put the address in that variable: a campaign never stores it."
        )
    zone = zone_named(plan.timezone)
    return ScheduleAdded(
        **plan.model_dump(exclude={"every", "since", "timezone"}),
        timezone=zone.key,
        every_seconds=interval_seconds(plan.every) if plan.every else None,
        since=stamp(parse_time(plan.since, zone) if plan.since else now),
    )


def add(writer: EntryWriter, plan: SchedulePlan, now: datetime) -> Written:
    record = _validated_record(plan, now)
    if any(folded(each.plan.name) == folded(plan.name) for each in schedules_in(writer.reader.log)):
        raise Refused(f'The schedule "{plan.name}" exists already. Choose another name.')
    step_of(record).target(writer.world())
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
    remarks = {"schedule": record.name, "due": due, "next": _local_time(coming, record)}
    return writer.note(record, remarks=remarks, topic=SCHEDULES)


def change(writer: EntryWriter, name: str, kind: type[ScheduleChanged], now: datetime) -> Written:
    schedule = schedule_named(writer.reader.log, name)
    name = schedule.plan.name
    if (kind, schedule.state) in ((SchedulePaused, "paused"), (ScheduleResumed, "active")):
        return writer.nothing(f"{kind.kind} {name}", {"schedule": name})
    record = kind(name=name, schedule=schedule.id, at=stamp(now))
    return writer.note(record, remarks={"schedule": name}, topic=SCHEDULES)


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


def _local_time(moment: datetime, plan: ScheduleAdded) -> str:
    return moment.astimezone(zone_named(plan.timezone)).isoformat()


def _past_runs(engine: Engine, schedule: Schedule) -> list[PastRun]:
    return [
        PastRun(
            entry=entry.number,
            due=_local_time(datetime.fromisoformat(tick.due), schedule.plan),
            ran_at=_local_time(datetime.fromisoformat(entry.recorded_at), schedule.plan),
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
            failed_at=_local_time(datetime.fromisoformat(entry.recorded_at), schedule.plan),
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
        else [_local_time(at, plan) for at in islice(coming, ahead)],
        past_runs=_past_runs(engine, schedule),
        failed_posts=_failed_posts(engine, schedule),
    )


def schedule_sheets(engine: Engine, now: datetime, ahead: int) -> list[ScheduleSheet]:
    return [_describe(engine, schedule, now, ahead) for schedule in schedules_in(engine.log)]
