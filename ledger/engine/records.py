"""What the log records besides game commands. Records lie on no line, and are never rewound."""

from typing import Literal

from ledger.values.calendar import Day
from ledger.values.stored import Catalogue, Stored

MAIN = "main"

# The kind of the entry that notes a correction on its line.
NOTE = "correction"

# Topics.
NAMES = "names"
SWITCHES = "switches"
LINKS = "links"
PUBLICATIONS = "publications"


class Record(Stored):
    def spelt(self) -> str:
        return self.kind


class Undone(Record):
    kind = "undo"


class Redone(Record):
    kind = "redo"


class Rewound(Record):
    kind = "rewind"

    point: str

    def spelt(self) -> str:
        return f"rewind {self.point}"


class Tagged(Record):
    kind = "tag"

    name: str
    entry: int
    day: Day
    # For the tag of a published report: what it covered, and for whom.
    report: dict[str, bool | int | str] | None = None

    def spelt(self) -> str:
        return f"tag {self.name}"


class Forked(Record):
    kind = "timeline fork"

    name: str
    source: str

    def spelt(self) -> str:
        return f"timeline fork {self.name}"


class Switched(Record):
    kind = "timeline switch"

    name: str

    def spelt(self) -> str:
        return f"timeline switch {self.name}"


class BatchEnded(Record):
    """Makes the entries of one run a single step for `undo`."""

    kind = "run"

    source: str

    def spelt(self) -> str:
        return f"run {self.source}"


class Corrected(Record):
    kind = "correct"

    change: str

    def spelt(self) -> str:
        return f"correct: {self.change}"


class Merged(Record):
    """Like a correction, it moves its timeline's head to the end of a line just written."""

    kind = "timeline merge"

    source: str
    # The source's head at the time.
    source_head: int

    def spelt(self) -> str:
        return f"timeline merge {self.source}"


class Archived(Record):
    kind = "timeline archive"

    name: str

    def spelt(self) -> str:
        return f"timeline archive {self.name}"


class NothingToDo(Record):
    """Holds the key of a command that changed nothing, so that it stays spent."""

    kind = "nothing to do"

    asked: str

    def spelt(self) -> str:
        return f"{self.asked} (nothing to do)"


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

    @property
    def keeps_deadlines(self) -> bool:
        return bool(self.grace_seconds or self.remind_seconds or self.when_ready)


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


class Reminded(ScheduleRecord):
    kind = "reminder"

    schedule: int
    turn: int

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
    # For a schedule that keeps deadlines: the real time at which it last resolved a turn.
    turn_opened: str | None = None

    def spelt(self) -> str:
        return f"tick of {self.name} due {self.due}: {self.outcome}"


class PostFailed(ScheduleRecord):
    """A run's summary that did not reach its webhook, or may not have."""

    kind = "post failed"

    schedule: int
    # The last entry of that run.
    entry: int
    # Only ever shown. It holds no part of the webhook's address.
    cause: str

    def spelt(self) -> str:
        return f"post of {self.name} failed: {self.cause}"


class LinkRecord(Record):
    # The faction's name at the time. With none it is the spectators' link.
    name: str | None = None

    def spelt(self) -> str:
        return f"{self.kind} {self.name or '--public'}"


class Invited(LinkRecord):
    kind = "players invite"

    token_hash: str
    faction: int | None = None
    # The entry that added the faction, since a rewind frees its id for another.
    founded: int | None = None
    # The invitations that it ends.
    replaces: tuple[int, ...] = ()


class Revoked(LinkRecord):
    kind = "players revoke"

    invitations: tuple[int, ...]


class Published(Record):
    """Players see the campaign as its timeline stood when this was written."""

    kind = "players publish"


class SheetKept(Record):
    """A player's own words, which outlast whatever becomes of their orders."""

    kind = "player's sheet"

    name: str
    turn: int
    text: str
    act: Literal["drafted", "sent", "withdrawn"]
    # The entry that took it in, or out.
    entry: int | None = None

    def spelt(self) -> str:
        return f"sheet of {self.name} for {self.turn} {self.act}"


RECORDS: Catalogue[Record] = Catalogue(
    [
        *(Undone, Redone, Rewound, Tagged, Forked, Switched, BatchEnded, Corrected, NothingToDo),
        *(Merged, Archived),
        *(ScheduleAdded, SchedulePaused, ScheduleResumed, ScheduleRemoved, Ticked, PostFailed),
        *(ScheduleExtended, Reminded, Invited, Revoked, Published, SheetKept),
    ]
)
