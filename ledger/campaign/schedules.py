"""Schedules. `now` stands in for the real time."""

from __future__ import annotations

from datetime import UTC, datetime
from typing import Unpack

from ledger import scheduler
from ledger.campaign.base import Base
from ledger.engine import records
from ledger.engine.receipts import How, Receipt


class Schedules(Base):
    def add_schedule(
        self, plan: scheduler.managing.SchedulePlan, now: datetime | None = None, **how: Unpack[How]
    ) -> Receipt:
        """Add a schedule to the timeline in use."""
        return self._engine.write(
            ("schedule", plan),
            lambda writer: scheduler.managing.add(writer, plan, _or_now(now)),
            **how,
        )

    def pause_schedule(self, name: str, now: datetime | None = None, **how: Unpack[How]) -> Receipt:
        """Pause a schedule. Ticks that fall in the pause are never applied."""
        return self._change_schedule(name, records.SchedulePaused, now, how)

    def resume_schedule(
        self, name: str, now: datetime | None = None, **how: Unpack[How]
    ) -> Receipt:
        """Resume a paused or halted schedule."""
        return self._change_schedule(name, records.ScheduleResumed, now, how)

    def extend_schedule(
        self, name: str, by: str, now: datetime | None = None, **how: Unpack[How]
    ) -> Receipt:
        """Move the deadline of this turn only, as by "3d"."""
        engine, extend = self._engine, scheduler.managing.extend
        request = (records.ScheduleExtended.kind, name, by)
        return engine.write(
            request, lambda writer: extend(engine, writer, name, by, _or_now(now)), **how
        )

    def deadline(self, now: datetime | None = None) -> scheduler.managing.TurnDeadline | None:
        """When this turn's orders are due, if a schedule waits for them."""
        return scheduler.managing.next_deadline(self._engine, _or_now(now))

    def remove_schedule(self, name: str, **how: Unpack[How]) -> Receipt:
        """Remove a schedule. What it did stays done."""
        return self._change_schedule(name, records.ScheduleRemoved, None, how)

    def _change_schedule(
        self, name: str, kind: type[records.ScheduleChanged], now: datetime | None, how: How
    ) -> Receipt:
        request = (kind.kind, name)
        return self._engine.write(
            request,
            lambda writer: scheduler.managing.change(writer, name, kind, _or_now(now)),
            **how,
        )

    def schedules(
        self, now: datetime | None = None, ahead: int = 3
    ) -> list[scheduler.managing.ScheduleSheet]:
        """The schedules, with their past runs and so many runs ahead."""
        return scheduler.managing.schedule_sheets(self._engine, _or_now(now), ahead)

    def run_schedules(
        self, now: datetime | None = None, options: scheduler.passes.RunOptions | None = None
    ) -> scheduler.passes.Pass:
        """Apply what is due. `ledger.models.Worker` does so for many, or for ever."""
        done = scheduler.passes.pass_over(
            self._engine, options or scheduler.passes.RunOptions(), now
        )
        done.deliver()
        return done


def _or_now(moment: datetime | None) -> datetime:
    return moment or datetime.now(UTC)
