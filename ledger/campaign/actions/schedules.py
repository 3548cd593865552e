"""Adding and changing schedules."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Annotated, Any, ClassVar

from ledger.campaign import Campaign
from ledger.campaign.actions.action import Action
from ledger.campaign.receipts import receipt_reply
from ledger.campaign.replies import Reply
from ledger.engine import schedule_records as records
from ledger.engine.engine import Engine
from ledger.engine.receipts import How, Receipt
from ledger.engine.writer import Written
from ledger.rules.fields import doc
from ledger.rules.layout import Layout
from ledger.scheduler import host, listing, managing
from ledger.scheduler.plans import SchedulePlan
from ledger.scheduler.schedules import schedules_in
from ledger.values import real_time
from ledger.values.errors import blaming
from ledger.values.messages import say

# What a key is tied to, and what is written, given the engine, a writer and `now`.
Work = tuple[object, Callable[..., Written]]


class _Managing(Action):
    positional: ClassVar[tuple[str, ...]] = ("name",)

    name: Annotated[str, doc("The schedule.")]

    @abstractmethod
    def work(self) -> Work: ...

    def carry_out(self, engine: Engine, how: How, now: datetime | None = None) -> Receipt:
        (request, act), now = self.work(), now or real_time.now()
        with real_time.standing_at(now):
            return engine.write(request, lambda writer: act(engine, writer, now=now), **how)

    def _recording(self, record: type[records.ScheduleChanged]) -> Work:
        return (record.kind, self.name), partial(managing.change, name=self.name, kind=record)


def _with_how_it_stands(receipt: Receipt, headline: str, *closing: str) -> Reply:
    def tell(out: Layout) -> None:
        if lines := listing.told(receipt.remarks):
            for line in (headline, *lines, *closing):
                out.line(line)

    return receipt_reply(receipt, tell)


class AddSchedule(SchedulePlan, _Managing):
    """Add a schedule to the timeline in use."""

    kind = "schedule add"
    positional = ("name",)

    def work(self) -> Work:
        # A key that was spent when the zone was UTC by default must still match.
        asked = self.model_copy(update={"timezone": self.timezone or "UTC"})
        return ("schedule", asked), partial(managing.add, plan=self)

    def reply(self, receipt: Receipt, of: Campaign) -> Reply:
        running = say("It ticks while {`schedule run`} or {`serve --schedules`} is running.")
        return _with_how_it_stands(receipt, say("Added the schedule {name}.", self.name), running)


class SetSchedule(_Managing):
    """Change a schedule. The open turn keeps its deadline.

    The fields are the flags of `schedule add`, as in on="Friday 21:00" grace=3d publish=no.
    An empty value puts one back to its default.
    """

    kind = "schedule set"
    positional = ("name", "changes")

    changes: Annotated[Sequence[tuple[str, Any]], doc("What is to change.", "FIELD=VALUE")]

    def work(self) -> Work:
        name, changes = self.name, dict(self.changes)
        return (records.ScheduleSet.kind, name, changes), partial(
            managing.amend, name=name, changes=changes
        )

    def reply(self, receipt: Receipt, of: Campaign) -> Reply:
        return _with_how_it_stands(receipt, say("Changed {name}.", self.name))


class PauseSchedule(_Managing):
    """Pause a schedule. Ticks that fall in the pause are never applied."""

    kind = "schedule pause"

    def work(self) -> Work:
        return self._recording(records.SchedulePaused)

    def sentence(self, receipt: Receipt) -> str:
        return say("Paused {name}.", self.name)


class ResumeSchedule(_Managing):
    """Resume a paused or halted schedule."""

    kind = "schedule resume"

    def work(self) -> Work:
        return self._recording(records.ScheduleResumed)

    def reply(self, receipt: Receipt, of: Campaign) -> Reply:
        return _with_how_it_stands(receipt, say("Resumed {name}.", self.name))


class RemoveSchedule(_Managing):
    """Remove a schedule. What it did stays done."""

    kind = "schedule remove"

    def work(self) -> Work:
        return self._recording(records.ScheduleRemoved)

    def carry_out(self, engine: Engine, how: How, now: datetime | None = None) -> Receipt:
        before, receipt = schedules_in(engine.log), super().carry_out(engine, how, now)
        # Within a batch the removal may yet be rolled back.
        if engine.batched is None:
            left = {each.id for each in schedules_in(engine.log)}
            for gone in (each for each in before if each.id not in left):
                with suppress(OSError):
                    host.webhook_file(engine.log, gone).unlink()
        return receipt

    def sentence(self, receipt: Receipt) -> str:
        return say("Removed {name}.", self.name)


class ExtendSchedule(_Managing):
    """Move the deadline of this turn only, as by 3d."""

    kind = "schedule extend"
    positional = ("name", "by")
    labels = {"by": "How much later?"}

    by: Annotated[str, doc("How much later.", "INTERVAL")]

    def work(self) -> Work:
        name, by = self.name, self.by
        return (records.ScheduleExtended.kind, name, by), blaming("by")(
            partial(managing.extend, name=name, by=by)
        )

    def sentence(self, receipt: Receipt) -> str:
        return str(listing.TurnDeadline(**receipt.remarks["deadline"]))
