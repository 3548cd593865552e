"""Schedules and their deadlines, as they are shown."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain, islice, takewhile

from ledger.engine.engine import Engine
from ledger.engine.reading import record_of
from ledger.engine.schedule_records import PostFailed, Ticked
from ledger.rules.command import Remarks
from ledger.scheduler import host
from ledger.scheduler.deadlines import Deadline, deadline_of
from ledger.scheduler.due import is_due, why_it_waits
from ledger.scheduler.plans import SchedulePlan, as_given
from ledger.scheduler.schedules import HALTED, Schedule, schedules_in
from ledger.scheduler.sentences import amount_of, sentence_of, step_size
from ledger.scheduler.timing import interval_text, local_time, shown_time, times_after, with_weekday
from ledger.values import limits
from ledger.values.messages import joined, say
from ledger.values.wording import counted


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
        if ends:
            text = say(
                "Orders for {turn} are due by {due}, and the grace ends at {end}.",
                *(self.turn, due, ends[0]),
            )
        else:
            text = say("Orders for {turn} are due by {due}.", self.turn, due)
        return (
            joined([text, say("It is resolved as soon as all are in.")])
            if self.when_ready
            else text
        )


def told(remarks: Remarks) -> list[str]:
    """How a schedule stands, from the answer to a change of it."""
    lines = [remarks["sentence"]] if "sentence" in remarks else []
    if times := remarks.get("next_runs"):
        lines.append(say("Its next times, in the zone {timezone}:", remarks["timezone"]))
        lines += map(with_weekday, times)
    if remarks.get("deadline"):
        lines.append(str(TurnDeadline(**remarks["deadline"])))
    if due := remarks.get("due"):
        lines.append(say("It has {ticks} due.", counted(due, "tick", "ticks")))
    return lines


def running_deadline(engine: Engine, schedule: Schedule, now: datetime) -> Deadline | None:
    deadline = None if schedule.paused_at else deadline_of(engine, schedule, now)
    return deadline if deadline and not deadline.opening.is_unpublished else None


def shown_deadline(engine: Engine, schedule: Schedule, now: datetime) -> TurnDeadline | None:
    if not (deadline := running_deadline(engine, schedule, now)):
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
    found = filter(None, (shown_deadline(engine, each, now) for each in own))
    return min(found, key=lambda each: datetime.fromisoformat(each.due), default=None)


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
    sentence: str
    # What it needs of the GM.
    warning: str | None
    # Whether this computer keeps a webhook's address for it.
    has_webhook: bool
    plan: SchedulePlan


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


def state_and_warning(engine: Engine, schedule: Schedule, now: datetime) -> tuple[str, str | None]:
    name = schedule.plan.name
    if schedule.state == HALTED:
        return HALTED, say(
            "The schedule {name} has halted, and waits for {`schedule resume`}.", name
        )
    if is_due(engine, schedule, now):
        return "overdue", (
            say(
                "The schedule {name} is due, and nothing has run it. "
                "Use {`schedule run`}, or have the server keep time.",
                name,
            )
        )
    if reason := why_it_waits(engine, schedule, now):
        return "waiting for the GM", reason
    return schedule.state, None


def coming_times(engine: Engine, schedule: Schedule, now: datetime) -> Iterator[datetime]:
    """When it will act. The times before a turn's deadline are not among them."""
    plan, deadline = schedule.plan, running_deadline(engine, schedule, now)
    if deadline and deadline.is_next and deadline.due > now:
        since = max(deadline.due, datetime.fromisoformat(plan.since))
        return chain([deadline.due], times_after(plan, since))
    return times_after(plan, max(now, datetime.fromisoformat(plan.since)))


def ticks_due(engine: Engine, schedule: Schedule, now: datetime) -> int:
    cutoff, deadline = schedule.paused_at or now, deadline_of(engine, schedule, now)
    if deadline and deadline.is_next:
        runs = not (deadline.opening.is_unpublished or deadline.is_missed)
        return int(runs and deadline.due <= cutoff)
    due = takewhile(lambda at: at <= cutoff, schedule.pending_times())
    return sum(1 for _ in islice(due, limits.TICKS_IN_ONE_RUN))


def _describe(engine: Engine, schedule: Schedule, now: datetime, ahead: int) -> ScheduleSheet:
    plan, given = schedule.plan, as_given(schedule.plan)
    state, warning = state_and_warning(engine, schedule, now)
    coming = () if schedule.paused_at else islice(coming_times(engine, schedule, now), ahead)
    return ScheduleSheet(
        id=schedule.id,
        name=plan.name,
        timeline=schedule.timeline,
        state=state,
        publish=bool(plan.publish),
        post_map=bool(plan.post_map),
        when=plan.cron or say("every {interval_text}", interval_text(plan.every_seconds or 0)),
        timezone=plan.timezone,
        step=amount_of(*step_size(plan)),
        catch_up=plan.catch_up,
        stop_on_shortfall=plan.stop_on_shortfall,
        wait_for_orders=plan.wait_for_orders,
        webhook_env=plan.webhook_env,
        private_summaries=plan.private_summaries,
        due=ticks_due(engine, schedule, now),
        next_runs=[local_time(at, plan) for at in coming],
        past_runs=_past_runs(engine, schedule),
        failed_posts=_failed_posts(engine, schedule),
        grace=given.grace,
        remind=given.remind,
        deadline=shown_deadline(engine, schedule, now),
        sentence=sentence_of(plan),
        warning=warning,
        has_webhook=host.is_remembered(host.webhook_file(engine.log, schedule)),
        plan=given,
    )


def schedule_sheets(engine: Engine, now: datetime, ahead: int) -> list[ScheduleSheet]:
    return [_describe(engine, schedule, now, ahead) for schedule in schedules_in(engine.log)]


def schedule_warnings(engine: Engine, now: datetime) -> list[str]:
    warnings = (state_and_warning(engine, each, now)[1] for each in schedules_in(engine.log))
    return list(filter(None, warnings))
