"""What the log records about schedules and their ticks."""

from ledger.engine.record import Record
from ledger.values.stored_messages import Said

# The topic of all that adds, changes and removes them.
SCHEDULES = "schedules"


def ticks_of(schedule: int) -> str:
    """The topic of one schedule's ticks."""
    return f"ticks:{schedule}"


class ScheduleRecord(Record):
    name: str

    def spelt(self) -> str:
        return f"{self.kind} {self.name}"


class ScheduleAdded(ScheduleRecord):
    kind = "schedule add"

    cron: str | None = None
    every_seconds: int | None = None
    timezone: str
    since: str
    days: int | None = None
    months: int | None = None
    years: int | None = None
    catch_up: str
    stop_on_shortfall: bool
    wait_for_orders: bool
    webhook_env: str | None = None
    private_summaries: bool
    grace_seconds: int | None = None
    remind_seconds: int | None = None
    when_ready: bool | None = None
    publish: bool | None = None
    post_map: bool | None = None


class ScheduleSet(ScheduleAdded):
    """The whole of a schedule's new plan."""

    kind = "schedule set"

    schedule: int
    # That of the turn which was open, and which keeps it.
    deadline: str | None = None


class ScheduleChanged(ScheduleRecord):
    # The number of the entry that added it.
    schedule: int
    at: str


class SchedulePaused(ScheduleChanged):
    kind = "schedule pause"


class ScheduleResumed(ScheduleChanged):
    kind = "schedule resume"


class ScheduleRemoved(ScheduleChanged):
    kind = "schedule remove"


class ScheduleExtended(ScheduleChanged):
    kind = "schedule extend"

    turn: int
    seconds: int
    # Where that put the deadline. Format 2 did not say.
    deadline: str | None = None


class Reminded(ScheduleRecord):
    kind = "reminder"

    schedule: int
    turn: int
    deadline: str | None = None

    def spelt(self) -> str:
        return f"reminder of {self.name} for the turn of {self.turn}"


class Ticked(ScheduleRecord):
    kind = "tick"

    schedule: int
    # The last of the real times that this record settles, and how many it settles.
    due: str
    ticks: int
    outcome: str
    # For a halted tick, the game date that it was heading for.
    target: str | None = None
    # Only format 2 wrote it.
    turn_opened: str | None = None
    # Whether the schedule has met players. Each tick hands it on, since a turn clears its sheets.
    has_players: bool | None = None

    def spelt(self) -> str:
        return f"tick of {self.name} due {self.due}: {self.outcome}"


class PostFailed(ScheduleRecord):
    """A run's summary that did not reach its webhook, or may not have."""

    kind = "post failed"

    schedule: int
    # The last entry of that run.
    entry: int
    # Only ever shown. It holds no part of the webhook's address.
    cause: Said

    def spelt(self) -> str:
        return f"post of {self.name} failed: {self.cause}"


SCHEDULE_RECORDS = (
    *(ScheduleAdded, SchedulePaused, ScheduleResumed, ScheduleRemoved, Ticked, PostFailed),
    *(ScheduleExtended, Reminded, ScheduleSet),
)
