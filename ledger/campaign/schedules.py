"""Schedules. `now` stands in for the real time."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import datetime
from typing import Unpack

from ledger import scheduler
from ledger.campaign import actions
from ledger.campaign.base import Base
from ledger.engine import schedule_records
from ledger.engine.receipts import How, Receipt
from ledger.values import real_time
from ledger.values.errors import Refused
from ledger.values.markup import in_markdown
from ledger.values.messages import say


class Schedules(Base):
    def add_schedule(
        self, plan: scheduler.plans.SchedulePlan, now: datetime | None = None, **how: Unpack[How]
    ) -> Receipt:
        """Add a schedule to the timeline in use."""
        return actions.schedules.AddSchedule(**dict(plan)).carry_out(self._engine, how, now)

    def set_schedule(
        self,
        name: str,
        changes: Mapping[str, object],
        now: datetime | None = None,
        **how: Unpack[How],
    ) -> Receipt:
        """Change fields of its `SchedulePlan`. None puts one back to its default."""
        action = actions.schedules.SetSchedule(name=name, changes=list(changes.items()))
        return action.carry_out(self._engine, how, now)

    def pause_schedule(self, name: str, now: datetime | None = None, **how: Unpack[How]) -> Receipt:
        """Pause a schedule. Ticks that fall in the pause are never applied."""
        return actions.schedules.PauseSchedule(name=name).carry_out(self._engine, how, now)

    def resume_schedule(
        self, name: str, now: datetime | None = None, **how: Unpack[How]
    ) -> Receipt:
        """Resume a paused or halted schedule."""
        return actions.schedules.ResumeSchedule(name=name).carry_out(self._engine, how, now)

    def extend_schedule(
        self, name: str, by: str, now: datetime | None = None, **how: Unpack[How]
    ) -> Receipt:
        """Move the deadline of this turn only, as by "3d"."""
        return actions.schedules.ExtendSchedule(name=name, by=by).carry_out(self._engine, how, now)

    def remove_schedule(self, name: str, **how: Unpack[How]) -> Receipt:
        """Remove a schedule. What it did stays done."""
        return actions.schedules.RemoveSchedule(name=name).carry_out(self._engine, how)

    def schedules(
        self, now: datetime | None = None, ahead: int = 3
    ) -> list[scheduler.listing.ScheduleSheet]:
        """The schedules, with their past runs and so many runs ahead."""
        return scheduler.listing.schedule_sheets(self._engine, now or real_time.now(), ahead)

    def schedule_warnings(self, now: datetime | None = None) -> list[str]:
        """A sentence for each schedule that is due and not run, or that waits for the GM."""
        if not self._engine.log.newest_on(schedule_records.SCHEDULES):
            # `status` need not load the scheduler.
            return []
        return scheduler.listing.schedule_warnings(self._engine, now or real_time.now())

    def run_schedules(
        self, now: datetime | None = None, options: scheduler.passes.RunOptions | None = None
    ) -> scheduler.passes.Pass:
        """Apply what is due. `ledger.models.Worker` does so for many, or for ever."""
        # The summaries are for the whole table, whatever the one who runs them reads.
        with self.speaking(None):
            done = scheduler.passes.pass_over(
                self._engine, options or scheduler.passes.RunOptions(), now
            )
        done.deliver()
        return done

    def set_webhook(self, schedule: str, address: str | None) -> None:
        """Keep a Discord webhook's address on this computer, or with None forget it."""
        log, host = self._engine.log, scheduler.host
        found = scheduler.schedules.schedule_named(log, schedule)
        if address is not None and (variable := found.plan.webhook_env):
            raise Refused(
                say("{plan} posts to the address in {variable}.", found.plan.name, variable),
                say("Empty its webhook-env first, with {`schedule set`}."),
            )
        checked = None if address is None else host.discords_own(address)
        host.remember(host.webhook_file(log, found), checked)

    def send_test_post(self, schedule: str) -> None:
        """Post a line to a schedule's webhook, or raise `Unavailable` with the cause."""
        log = self._engine.log
        found = scheduler.schedules.schedule_named(log, schedule)
        if not (webhook := scheduler.host.webhook_of(log, found)):
            raise Refused(
                say("{plan} has no webhook.", found.plan.name),
                say("{`schedule webhook`} gives it one."),
            )
        sentence = scheduler.sentences.sentence_of(found.plan)
        with self.speaking(None):
            text = self.word(say("This is a test from Warledger. {sentence}", sentence))
        scheduler.webhooks.post(webhook, in_markdown(text))

    def keeps_time(self) -> bool:
        """Whether `serve` applies its schedules on this computer without being told to."""
        return scheduler.host.is_remembered(scheduler.host.time_keeping_file(self._engine.log))

    def keep_time(self, on: bool) -> None:
        """Have `serve` do so from its next start, or no longer. A copy of the campaign does not."""
        file = scheduler.host.time_keeping_file(self._engine.log)
        scheduler.host.remember(file, f"{self.label}\n" if on else None)
