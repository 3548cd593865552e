"""Applying what is due. Each tick is decided under the write lock, and commits with its events."""

from dataclasses import replace
from datetime import datetime

from ledger.engine.engine import Engine
from ledger.scheduler.deadlines import has_players
from ledger.scheduler.due import (
    is_due,
    what_is_due,
)
from ledger.scheduler.listing import running_deadline
from ledger.scheduler.runs import ScheduleRun
from ledger.scheduler.schedules import schedules_in
from ledger.scheduler.steps import ScheduleStep
from ledger.scheduler.timing import local_time
from ledger.store.waiting import Stopping, never
from ledger.values import limits
from ledger.values.errors import LedgerError, Unconfirmed


def _take_a_step(
    engine: Engine, id: int, now: datetime, why: str | None, run: ScheduleRun
) -> ScheduleRun:
    """The run with this step in it. If the step fails, the run that was given is unchanged."""
    with engine.log.writing():
        # Read again under the lock: another worker may have been here first.
        schedule = next((each for each in schedules_in(engine.log) if each.id == id), None)
        if not (schedule and (due := what_is_due(engine, schedule, now))):
            return run
        run = replace(run, held=[*run.held], events=[*run.events])
        author = f"schedule {schedule.plan.name}"
        writer = replace(engine.writer(schedule.timeline, why=why), author=author)
        ScheduleStep(engine, schedule, now, writer, run, has_players(engine, schedule)).take(due)
        deadline = running_deadline(engine, schedule, now)
        until = deadline and (deadline.grace_ends if run.waiting_for else deadline.due)
        run.until = local_time(until, schedule.plan) if until else None
    return run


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
            runs[schedule.id] = _take_a_step(engine, schedule.id, now, why, run)
        except LedgerError as error:
            run.error, run.unconfirmed = str(error), isinstance(error, Unconfirmed)
            failed.add(schedule.id)
    return [run for run in runs.values() if run.entry or run.error]
