"""What a schedule writes: a tick with its events, a reminder, or a note of times skipped."""

from dataclasses import dataclass, replace
from datetime import datetime

from ledger.engine import advancing
from ledger.engine.engine import Engine
from ledger.engine.publications import note_post, publish
from ledger.engine.schedule_records import Reminded, Ticked
from ledger.engine.writer import EntryWriter, Standing
from ledger.rules.clock import Advance, awaited
from ledger.rules.rulebook import Rulebook
from ledger.rules.upkeep.payday import Shortfall
from ledger.scheduler.deadlines import Deadline, deadline_of
from ledger.scheduler.due import (
    Due,
    heading_for,
    publishes,
    ticks_to_skip,
    times_passed,
)
from ledger.scheduler.host import webhook_of
from ledger.scheduler.plans import step_of
from ledger.scheduler.runs import ScheduleRun
from ledger.scheduler.schedules import HALTED, WAITING, Schedule
from ledger.scheduler.timing import stamp
from ledger.scheduler.webhooks import address_in
from ledger.store.rows import Entry
from ledger.values.calendar import Day


@dataclass(frozen=True)
class ScheduleStep:
    """One thing that a schedule does, in one transaction. It tells `run` what it has written."""

    engine: Engine
    schedule: Schedule
    now: datetime
    writer: EntryWriter
    run: ScheduleRun
    has_players: bool

    def take(self, due: Due) -> None:
        schedule, tick = self.schedule, self.schedule.last_tick
        deadline = deadline_of(self.engine, schedule, self.now)
        if due is Due.REMINDER and deadline:
            self._remind(deadline)
        elif due is Due.PUBLICATION:
            self._tell_the_players()
            self._record(self.now, "opened the turn")
            self.run.opened = True
        elif due is Due.SETTLEMENT and tick:
            self._record(datetime.fromisoformat(tick.due), "settled by the GM")
        elif not schedule.unfinished and (missed := ticks_to_skip(schedule, deadline, self.now)):
            self._skip(missed)
        elif due in (Due.TURN, Due.END_OF_GRACE) and deadline:
            self._resolve(deadline, by_default=due is Due.END_OF_GRACE)
        elif due is Due.REST_OF_A_TICK and tick:
            self._advance(self._next_advance(), datetime.fromisoformat(tick.due))
        else:
            self._advance(self._next_advance(), next(schedule.pending_times()))

    def _record(
        self,
        due: datetime,
        outcome: str,
        ticks: int = 0,
        target: str | None = None,
        standing: Standing | None = None,
    ) -> None:
        schedule, last = self.schedule, self.schedule.last_entry or self.schedule.added
        tick = Ticked(
            name=schedule.plan.name,
            schedule=schedule.id,
            due=stamp(due),
            outcome=outcome,
            ticks=ticks,
            target=target,
            has_players=self.has_players or None,
        )
        # The lock already keeps workers apart; the unique key would stop them if it ever did not.
        writer = replace(self.writer, key=f"tick:{schedule.id}:after:{last.number}")
        entry = writer.note(tick, standing, topic=schedule.topic).entry
        schedule.last_entry, schedule.last_tick = entry, tick
        self.run.halted = outcome == HALTED
        self._reached(entry)

    def _reached(self, entry: Entry | None) -> None:
        if entry:
            self.run.entry = entry.number
            self.run.date = self.engine.reader.calendar.text(entry.day)

    def _skip(self, times: list[datetime]) -> None:
        self._record(times[-1], "skipped", ticks=len(times))
        self.run.skipped += len(times)

    def _remind(self, deadline: Deadline) -> None:
        schedule, due = self.schedule, stamp(deadline.due)
        name, turn = schedule.plan.name, deadline.turn
        record = Reminded(name=name, schedule=schedule.id, turn=turn, deadline=due)
        self.run.reminded = awaited(self.writer.world())
        self._reached(self.writer.note(record, topic=schedule.reminders_topic).entry)

    def _tell_the_players(self) -> None:
        if publishes(self.engine, self.schedule):
            publish(self.writer.midway())

    def _next_advance(self, to: Day | None = None) -> Advance:
        """A whole step, unless a tick has stopped short of its target."""
        step, to = step_of(self.schedule.plan), heading_for(self.engine, self.schedule) or to
        if to is None:
            return step
        stops = step.model_dump(include={"stop_on_shortfall", "wait_for_orders"})
        return Advance(to=self.engine.reader.calendar.text(to), **stops)

    def _resolve(self, deadline: Deadline, *, by_default: bool) -> None:
        writer, world = self.writer.midway(), self.writer.world()
        before, tomorrow = writer.standing(), world.day + 1
        # An undo may leave the clock where a tick had waited. A whole year from there is too far.
        on_the_eve = world.calendar.date(tomorrow).year > deadline.turn
        advance = self._next_advance(
            tomorrow if on_the_eve and deadline.opening.is_reopening else None
        )
        if by_default:
            missing = awaited(world)
            for command in [
                each for game in Rulebook.of(world) for each in game.orders_in_default(world)
            ]:
                writer.play(command)
            # Those who are still missing have stand-ins.
            self.run.held += (each for each in missing if each not in awaited(writer.world()))
            advance = advance.model_copy(update={"wait_for_orders": False})
        self._advance(
            advance, min(deadline.due, self.now), undo=before.number if by_default else None
        )
        if writer.world().year > deadline.turn and not self.schedule.unfinished:
            self.run.opened = True
            # So that the next turn is a whole one.
            if overtaken := times_passed(self.schedule, self.now):
                self._skip(overtaken)

    def _advance(self, advance: Advance, due: datetime, undo: int | None = None) -> None:
        """With `undo`, all since that entry is one step to take back."""
        writer, run = self.writer.midway(), self.run
        target = writer.reader.calendar.text(advance.target(writer.world()))
        ticks = int(not self.schedule.unfinished)
        before, advanced = writer.head(), advancing.advance(writer, advance)
        self._tell_the_players()
        webhook = webhook_of(self.engine.log, self.schedule)
        if advanced.told and webhook and address_in(webhook):
            note_post(writer, before, private=self.schedule.plan.private_summaries)
        stopped = advanced.remarks.get("stopped")
        run.shortfalls = [Shortfall(**each) for each in advanced.remarks.get("shortfalls", [])]
        self._record(
            due,
            (HALTED if run.shortfalls else WAITING) if stopped else "applied",
            ticks,
            target if stopped else None,
            Standing(writer.head().number, undo) if undo else None,
        )
        run.ticks += ticks
        run.waiting_for, run.reminded = advanced.remarks.get("waiting_for", []), []
        run.events += (happening for told in advanced.told for happening in told.happenings())
        self._reached(advanced.entry)
