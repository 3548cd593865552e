"""Applying what is due. Each tick is decided under the write lock, and commits with its events."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from itertools import takewhile

from ledger.engine.engine import Engine
from ledger.engine.records import MAIN, Ticked
from ledger.engine.writer import EntryWriter, Written
from ledger.rules.clock import Advance, awaited
from ledger.rules.upkeep.payday import Shortfall
from ledger.scheduler.managing import step_of
from ledger.scheduler.schedules import HALTED, WAITING, Schedule, schedules_in
from ledger.scheduler.timing import stamp
from ledger.store.waiting import Stopping, never
from ledger.values import limits
from ledger.values.errors import Damaged, LedgerError, Unconfirmed
from ledger.values.wording import counted, listed
from projections.narration import Happening

# How late a tick may be and still count as on time, for a schedule that catches up nothing.
GRACE = timedelta(hours=1)


@dataclass(kw_only=True)
class ScheduleRun:
    """What one pass did for one schedule."""

    schedule: str
    timeline: str
    webhook_env: str | None
    private_summaries: bool
    ticks: int = 0
    skipped: int = 0
    halted: bool = False
    entry: int | None = None
    date: str | None = None
    shortfalls: list[Shortfall] = field(default_factory=list)
    waiting_for: list[str] = field(default_factory=list)
    events: list[Happening] = field(default_factory=list)
    error: str | None = None
    # Whether the tick that met the error may have been written all the same.
    unconfirmed: bool = False

    def summary(self) -> str:
        timeline = "" if self.timeline == MAIN else f" on {self.timeline}"
        skipped = f" and skipped {self.skipped:,}" if self.skipped else ""
        done = f"{self.schedule} applied {counted(self.ticks, 'tick')}{skipped}{timeline}."
        lacks = "".join(f" {each}" for each in self.shortfalls)
        waits = " It has halted until `schedule resume`." if self.halted else ""
        if self.waiting_for:
            waits += f" It waits for the orders of {listed(self.waiting_for)}."
        return f"{done} The date is {self.date}.{lacks}{waits}"


def missing_orders(engine: Engine, schedule: Schedule) -> list[str]:
    """The factions whose orders a schedule waits for. None, once the GM has moved the clock."""
    if schedule.state != WAITING or not schedule.last_entry:
        return []
    world = engine.world(schedule.timeline)
    return awaited(world) if world.day == schedule.last_entry.day else []


def is_due(engine: Engine, schedule: Schedule, now: datetime) -> bool:
    if schedule.state == WAITING:
        return not missing_orders(engine, schedule)
    return schedule.state == "active" and (
        schedule.unfinished or next(schedule.pending_times()) <= now
    )


def _ticks_to_skip(schedule: Schedule, now: datetime) -> list[datetime]:
    """The due ticks that its catch-up policy passes over."""
    if schedule.plan.catch_up == "all":
        return []
    due = list(takewhile(lambda at: at <= now, schedule.pending_times()))
    too_late = schedule.plan.catch_up == "none" and now - due[-1] > GRACE
    return due if too_late else due[:-1]


def _record(
    writer: EntryWriter, schedule: Schedule, key: str, **fields: object
) -> tuple[Written, Ticked]:
    # The lock already keeps workers apart; the unique key would stop them if it ever did not.
    tick = Ticked.model_validate({"name": schedule.plan.name, "schedule": schedule.id, **fields})
    writer = replace(writer, key=f"tick:{schedule.id}:{key}")
    return writer.note(tick, topic=schedule.topic), tick


def _advance(
    writer: EntryWriter, schedule: Schedule, advance: Advance, key: str, due: str, ticks: int
) -> tuple[Written, Ticked]:
    target = writer.reader.calendar.text(advance.target(writer.world()))
    advanced = writer.midway().play(advance)
    outcome = {"outcome": "applied"}
    if advanced.remarks.get("stopped"):
        outcome = {
            "outcome": HALTED if advanced.remarks["shortfalls"] else WAITING,
            "target": target,
        }
    noted, tick = _record(writer, schedule, key, due=due, ticks=ticks, **outcome)
    return replace(advanced, entry=advanced.entry or noted.entry), tick


def _continue_halted_tick(writer: EntryWriter, schedule: Schedule) -> tuple[Written, Ticked]:
    """Advance to a halted tick's target, unless the GM has rewound before the halt or passed it."""
    halt, entry = schedule.last_tick, schedule.last_entry
    if not (halt and halt.target and entry):
        raise Damaged(f"a halted tick of {schedule.plan.name} has no target")
    key = f"after:{entry.number}"
    if entry.day <= writer.head().day < writer.reader.calendar.parse(halt.target):
        stops = schedule.plan.model_dump(include={"stop_on_shortfall", "wait_for_orders"})
        rest = Advance(to=halt.target, **stops)
        return _advance(writer, schedule, rest, key, halt.due, ticks=0)
    return _record(writer, schedule, key, due=halt.due, ticks=0, outcome="settled by the GM")


def _apply_next_tick(
    engine: Engine, schedule_id: int, now: datetime, why: str | None
) -> tuple[Written, Ticked] | None:
    with engine.log.writing():
        # Read again under the lock: another worker may have been here first.
        schedule = next((each for each in schedules_in(engine.log) if each.id == schedule_id), None)
        if schedule is None or not is_due(engine, schedule, now):
            return None
        writer = replace(
            engine.writer(schedule.timeline, why=why), author=f"schedule {schedule.plan.name}"
        )
        if schedule.unfinished:
            return _continue_halted_tick(writer, schedule)
        if missed := _ticks_to_skip(schedule, now):
            due = stamp(missed[-1])
            return _record(writer, schedule, due, due=due, ticks=len(missed), outcome="skipped")
        due = stamp(next(schedule.pending_times()))
        return _advance(writer, schedule, step_of(schedule.plan), due, due, ticks=1)


def _add_to_run(run: ScheduleRun, engine: Engine, written: Written, tick: Ticked) -> None:
    if tick.outcome == "skipped":
        run.skipped += tick.ticks
    else:
        run.ticks += tick.ticks
    run.halted = tick.outcome == HALTED
    run.waiting_for = written.remarks.get("waiting_for", [])
    run.shortfalls = [Shortfall(**each) for each in written.remarks.get("shortfalls", [])]
    run.events += (happening for told in written.told for happening in told.happenings())
    if written.entry:
        run.entry, run.date = written.entry.number, engine.reader.calendar.text(written.entry.day)


def catch_up(
    engine: Engine,
    now: datetime,
    *,
    why: str | None = None,
    stopping: Stopping = never,
) -> list[ScheduleRun]:
    """Apply all that is due, in the order in which it fell due. A failing tick stays due."""
    runs: dict[int, ScheduleRun] = {}
    failed: set[int] = set()
    for _ in range(limits.TICKS_IN_ONE_RUN):
        try:
            schedules = (each for each in schedules_in(engine.log) if each.id not in failed)
            due = [each for each in schedules if is_due(engine, each, now)]
        except LedgerError as error:
            if not runs:
                raise
            # Raising would hide the ticks that have been written.
            last = next(reversed(runs.values()))
            last.error = last.error or str(error)
            break
        if not due or stopping():
            break
        schedule = min(due, key=lambda each: (not each.unfinished, next(each.pending_times())))
        run = runs.setdefault(
            schedule.id,
            ScheduleRun(
                schedule=schedule.plan.name,
                timeline=schedule.timeline,
                webhook_env=schedule.plan.webhook_env,
                private_summaries=schedule.plan.private_summaries,
            ),
        )
        try:
            if step := _apply_next_tick(engine, schedule.id, now, why):
                _add_to_run(run, engine, *step)
        except LedgerError as error:
            run.error, run.unconfirmed = str(error), isinstance(error, Unconfirmed)
            failed.add(schedule.id)
    return [run for run in runs.values() if run.entry or run.error]
