"""Applying what is due. Each tick is decided under the write lock, and commits with its events."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime

from ledger.engine.engine import Engine
from ledger.engine.links import publish
from ledger.engine.records import MAIN, Reminded, Ticked
from ledger.engine.writer import EntryWriter, Written
from ledger.rules.clock import Advance, awaited
from ledger.rules.rulebook import Rulebook
from ledger.rules.upkeep.payday import Shortfall
from ledger.scheduler.deadlines import deadline_of
from ledger.scheduler.due import Due, is_due, ticks_to_skip, what_is_due
from ledger.scheduler.managing import step_of
from ledger.scheduler.schedules import HALTED, WAITING, Schedule, schedules_in
from ledger.scheduler.timing import local_time, shown_time, stamp
from ledger.store.waiting import Stopping, never
from ledger.values import limits
from ledger.values.errors import Damaged, LedgerError, Unconfirmed
from ledger.values.wording import counted, listed
from projections.narration import Happening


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
    # Who was reminded that the turn is due, and who had to hold for want of a sheet.
    reminded: list[str] = field(default_factory=list)
    held: list[str] = field(default_factory=list)
    # When the turn that it reminds of is due, or when its wait ends.
    until: str | None = None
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
        return " ".join([f"{done} The date is {self.date}.{lacks}{waits}", *self.about_orders()])

    def about_orders(self) -> Iterator[str]:
        if self.held:
            yield f"No orders came from {listed(self.held)}, whose armies held."
        if self.waiting_for:
            until = f", until {shown_time(self.until)}" if self.until else ""
            yield f"The turn waits for the orders of {listed(self.waiting_for)}{until}."
        elif self.reminded and self.until:
            due = shown_time(self.until)
            yield f"Orders are due by {due}. Still missing: {listed(self.reminded)}."


def _record(
    writer: EntryWriter, schedule: Schedule, key: str, **fields: object
) -> tuple[Written, Ticked]:
    # The lock already keeps workers apart; the unique key would stop them if it ever did not.
    own = {"name": schedule.plan.name, "schedule": schedule.id, "turn_opened": schedule.turn_opened}
    tick = Ticked.model_validate(own | fields)
    writer = replace(writer, key=f"tick:{schedule.id}:{key}")
    return writer.note(tick, topic=schedule.topic), tick


def _advance(
    writer: EntryWriter,
    schedule: Schedule,
    advance: Advance,
    now: datetime,
    *,
    key: str,
    due: str,
    ticks: int,
) -> tuple[Written, Ticked]:
    calendar, year = writer.reader.calendar, writer.world().year
    target = calendar.text(advance.target(writer.world()))
    advanced = writer.midway().play(advance)
    if schedule.plan.publish:
        publish(writer.midway())
    outcome = {"outcome": "applied"}
    if advanced.remarks.get("stopped"):
        outcome = {
            "outcome": HALTED if advanced.remarks["shortfalls"] else WAITING,
            "target": target,
        }
    if schedule.plan.keeps_deadlines and writer.world().year > year:
        outcome["turn_opened"] = stamp(now)
    noted, tick = _record(writer, schedule, key, due=due, ticks=ticks, **outcome)
    return replace(advanced, entry=advanced.entry or noted.entry), tick


def _continue_halted_tick(
    writer: EntryWriter, schedule: Schedule, now: datetime, **stops: bool
) -> tuple[Written, Ticked]:
    """Advance to a halted tick's target, unless the GM has rewound before the halt or passed it."""
    halt, entry = schedule.last_tick, schedule.last_entry
    if not (halt and halt.target and entry):
        raise Damaged(f"a halted tick of {schedule.plan.name} has no target")
    key = f"after:{entry.number}"
    if entry.day <= writer.head().day < writer.reader.calendar.parse(halt.target):
        stops = schedule.plan.model_dump(include={"stop_on_shortfall", "wait_for_orders"}) | stops
        rest = Advance(to=halt.target, **stops)
        return _advance(writer, schedule, rest, now, key=key, due=halt.due, ticks=0)
    return _record(writer, schedule, key, due=halt.due, ticks=0, outcome="settled by the GM")


def _end_the_grace(
    writer: EntryWriter, schedule: Schedule, now: datetime
) -> tuple[Written, Ticked]:
    world = writer.world()
    missing = awaited(world)
    for command in [each for game in Rulebook.of(world) for each in game.orders_in_default(world)]:
        writer.midway().play(command)
    written, tick = _continue_halted_tick(writer, schedule, now, wait_for_orders=False)
    return replace(written, remarks=written.remarks | {"held": missing}), tick


def _remind(writer: EntryWriter, schedule: Schedule, turn: int) -> Written:
    record = Reminded(name=schedule.plan.name, schedule=schedule.id, turn=turn)
    remarks = {"reminded": awaited(writer.world())}
    return writer.note(record, remarks=remarks, topic=schedule.reminders_topic)


def _do_what_is_due(
    engine: Engine, schedule: Schedule, now: datetime, why: str | None
) -> tuple[Written, Ticked | None] | None:
    writer = replace(
        engine.writer(schedule.timeline, why=why), author=f"schedule {schedule.plan.name}"
    )
    step, deadline = step_of(schedule.plan), deadline_of(engine, schedule, now)
    if deadline and deadline.opened:
        schedule.turn_opened = stamp(deadline.opened)
    match what_is_due(engine, schedule, now):
        case None:
            return None
        case Due.REMINDER:
            return _remind(writer, schedule, writer.world().year), None
        case Due.END_OF_GRACE:
            return _end_the_grace(writer, schedule, now)
        case Due.REST_OF_A_TICK:
            return _continue_halted_tick(writer, schedule, now)
        case Due.EARLY_TURN:
            # It uses up no tick, or a quick table would push its deadlines far into the future.
            key = f"after:{schedule.last_entry.number if schedule.last_entry else schedule.id}"
            due = stamp(max(now, datetime.fromisoformat(schedule.plan.since)))
            return _advance(writer, schedule, step, now, key=key, due=due, ticks=1)
    if missed := ticks_to_skip(schedule, deadline, now):
        due = stamp(missed[-1])
        return _record(writer, schedule, due, due=due, ticks=len(missed), outcome="skipped")
    due = stamp(next(schedule.pending_times()))
    return _advance(writer, schedule, step, now, key=due, due=due, ticks=1)


def _take_a_step(engine: Engine, id: int, now: datetime, why: str | None, run: ScheduleRun) -> None:
    with engine.log.writing():
        # Read again under the lock: another worker may have been here first.
        schedule = _schedule_with(engine, id)
        if not (schedule and (step := _do_what_is_due(engine, schedule, now, why))):
            return
        after = _schedule_with(engine, id) if schedule.plan.wait_for_orders else None
        deadline = deadline_of(engine, after, now) if after else None
    written, tick = step
    _add_to_run(run, engine, written, tick)
    until = deadline and (deadline.grace_ends if run.waiting_for else deadline.due)
    run.until = local_time(until, schedule.plan) if until else None


def _schedule_with(engine: Engine, id: int) -> Schedule | None:
    return next((each for each in schedules_in(engine.log) if each.id == id), None)


def _add_to_run(run: ScheduleRun, engine: Engine, written: Written, tick: Ticked | None) -> None:
    if tick and tick.outcome == "skipped":
        run.skipped += tick.ticks
    elif tick:
        run.ticks += tick.ticks
    run.halted = tick is not None and tick.outcome == HALTED
    run.waiting_for = written.remarks.get("waiting_for", [])
    run.reminded = written.remarks.get("reminded", [])
    run.held += written.remarks.get("held", [])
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
            _take_a_step(engine, schedule.id, now, why, run)
        except LedgerError as error:
            run.error, run.unconfirmed = str(error), isinstance(error, Unconfirmed)
            failed.add(schedule.id)
    return [run for run in runs.values() if run.entry or run.error]
