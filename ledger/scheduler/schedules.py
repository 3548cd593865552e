"""The state of each schedule, read from its records in the log. There is no job store."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from ledger.engine.reading import record_of
from ledger.engine.records import (
    ScheduleAdded,
    ScheduleChanged,
    ScheduleExtended,
    SchedulePaused,
    ScheduleRecord,
    ScheduleRemoved,
    Ticked,
)
from ledger.scheduler.timing import times_after
from ledger.store.log import Log
from ledger.store.rows import Entry
from ledger.values.errors import unknown
from ledger.values.names import folded

SCHEDULES = "schedules"
HALTED = "halted"
WAITING = "waiting for orders"


@dataclass
class Schedule:
    id: int
    timeline: str
    plan: ScheduleAdded
    paused_at: datetime | None = None
    # Ticks that fell within a pause are never due.
    pauses: list[tuple[datetime, datetime]] = field(default_factory=list)
    resumed_in: int = 0
    # By how many seconds the deadline of each turn has been moved.
    extensions: Counter[int] = field(default_factory=Counter)
    last_entry: Entry | None = None
    last_tick: Ticked | None = None
    # When the last turn was resolved. Each tick's record hands it on to the next.
    turn_opened: str | None = None

    @property
    def topic(self) -> str:
        return f"ticks:{self.id}"

    @property
    def failed_posts_topic(self) -> str:
        return f"failed posts:{self.id}"

    @property
    def reminders_topic(self) -> str:
        return f"reminders:{self.id}"

    @property
    def unfinished(self) -> bool:
        return self.last_tick is not None and self.last_tick.outcome in (HALTED, WAITING)

    @property
    def state(self) -> str:
        if self.paused_at:
            return "paused"
        if self.last_tick and self.last_tick.outcome == WAITING:
            return WAITING
        halted = self.unfinished and self.last_entry and self.last_entry.number > self.resumed_in
        return HALTED if halted else "active"

    def pending_times(self) -> Iterator[datetime]:
        """The times of the ticks that have no record yet, past and future."""
        settled = datetime.fromisoformat(self.last_tick.due if self.last_tick else self.plan.since)
        for paused, resumed in self.pauses:
            for moment in times_after(self.plan, settled):
                if moment > paused:
                    break
                yield moment
            settled = max(settled, resumed)
        yield from times_after(self.plan, settled)

    def apply(self, entry: Entry, record: ScheduleChanged) -> None:
        at = datetime.fromisoformat(record.at)
        if isinstance(record, SchedulePaused):
            self.paused_at = at
            return
        if self.paused_at:
            self.pauses.append((self.paused_at, at))
        self.paused_at, self.resumed_in = None, entry.number


def schedules_in(log: Log) -> list[Schedule]:
    schedules: dict[int, Schedule] = {}
    for entry in log.on_topic(SCHEDULES):
        match record_of(entry, ScheduleRecord):
            case ScheduleAdded() as plan:
                schedules[entry.number] = Schedule(entry.number, entry.timeline, plan)
            case ScheduleRemoved() as removal:
                del schedules[removal.schedule]
            case ScheduleExtended() as extension:
                schedules[extension.schedule].extensions[extension.turn] += extension.seconds
            case ScheduleChanged() as change:
                schedules[change.schedule].apply(entry, change)
    for schedule in schedules.values():
        if last := log.newest_on(schedule.topic):
            schedule.last_entry, schedule.last_tick = last, record_of(last, Ticked)
            schedule.turn_opened = schedule.last_tick.turn_opened
    return list(schedules.values())


def schedule_named(log: Log, name: str) -> Schedule:
    schedules = schedules_in(log)
    for schedule in schedules:
        if folded(schedule.plan.name) == folded(name):
            return schedule
    names = (schedule.plan.name for schedule in schedules)
    raise unknown("schedule", name, names, "`schedule list` shows them all.")
