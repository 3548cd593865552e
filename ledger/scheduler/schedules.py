"""The state of each schedule, read from its records in the log. There is no job store."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from ledger.engine.reading import record_of
from ledger.engine.schedule_records import (
    SCHEDULES,
    ScheduleAdded,
    ScheduleChanged,
    ScheduleExtended,
    SchedulePaused,
    ScheduleRecord,
    ScheduleRemoved,
    ScheduleSet,
    Ticked,
    ticks_of,
)
from ledger.scheduler.timing import is_whole_days, times_after
from ledger.store.log import Log
from ledger.store.rows import Entry
from ledger.values.calendar import Calendar, Day
from ledger.values.errors import unknown
from ledger.values.messages import say
from ledger.values.names import folded

HALTED = "halted"
WAITING = "waiting for orders"
# No clock changes by more.
_CLOCK_CHANGE = timedelta(hours=2)


class Pause(NamedTuple):
    began: datetime
    ended: datetime


Change = Pause | ScheduleExtended | ScheduleSet


@dataclass
class Schedule:
    added: Entry
    plan: ScheduleAdded
    paused_at: datetime | None = None
    resumed_in: int = 0
    # What has been done to it, each with its entry. A pause has that of its end.
    changes: list[tuple[Entry, Change]] = field(default_factory=list)
    last_entry: Entry | None = None
    last_tick: Ticked | None = None

    @property
    def id(self) -> int:
        return self.added.number

    @property
    def timeline(self) -> str:
        return self.added.timeline

    @property
    def pauses(self) -> list[Pause]:
        return [change for _, change in self.changes if isinstance(change, Pause)]

    @property
    def topic(self) -> str:
        return ticks_of(self.id)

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

    @property
    def has_new_plan(self) -> bool:
        """Whether it was changed since its last tick, and may owe a deadline of the old plan."""
        changes = self.changes_since(self.last_entry or self.added)
        return any(isinstance(change, ScheduleSet) for change in changes)

    def changes_since(self, entry: Entry) -> list[Change]:
        return [change for own, change in self.changes if own.number > entry.number]

    def heading_for(self, calendar: Calendar, today: Day) -> Day | None:
        """The target of a tick that has stopped, unless the GM has gone back from it or past it."""
        if not (self.last_entry and self.last_tick and self.last_tick.target):
            return None
        target = calendar.parse(self.last_tick.target)
        return target if self.last_entry.day <= today < target else None

    def pending_times(self) -> Iterator[datetime]:
        """The times of the ticks that have no record yet, past and future, outside its pauses."""
        settled = datetime.fromisoformat(self.plan.since)
        if self.last_tick:
            # Format 2 counted whole days in hours, so its last tick may lie just before its time.
            slack = _CLOCK_CHANGE if is_whole_days(self.plan.every_seconds) else timedelta()
            settled = max(settled, datetime.fromisoformat(self.last_tick.due) + slack)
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
            self.changes.append((entry, Pause(self.paused_at, at)))
        self.paused_at, self.resumed_in = None, entry.number


def schedules_in(log: Log) -> list[Schedule]:
    schedules: dict[int, Schedule] = {}
    for entry in log.on_topic(SCHEDULES):
        match record_of(entry, ScheduleRecord):
            case ScheduleSet() as plan:
                schedules[plan.schedule].plan = plan
                schedules[plan.schedule].changes.append((entry, plan))
            case ScheduleAdded() as plan:
                schedules[entry.number] = Schedule(entry, plan)
            case ScheduleRemoved() as removal:
                del schedules[removal.schedule]
            case ScheduleExtended() as extension:
                schedules[extension.schedule].changes.append((entry, extension))
            case ScheduleChanged() as change:
                schedules[change.schedule].apply(entry, change)
    for schedule in schedules.values():
        if last := log.newest_on(schedule.topic):
            schedule.last_entry, schedule.last_tick = last, record_of(last, Ticked)
    return list(schedules.values())


def schedule_named(log: Log, name: str) -> Schedule:
    schedules = schedules_in(log)
    for schedule in schedules:
        if folded(schedule.plan.name) == folded(name):
            return schedule
    names = (schedule.plan.name for schedule in schedules)
    raise unknown(say("schedule"), name, names, say("{`schedule list`} shows them all."))
