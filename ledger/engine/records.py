"""What the log records besides game commands. Records lie on no line, and are never rewound."""

from typing import Literal

from ledger.engine.letter_records import LETTER_RECORDS
from ledger.engine.record import Record
from ledger.engine.schedule_records import SCHEDULE_RECORDS
from ledger.values.calendar import Day
from ledger.values.messages import joined
from ledger.values.stored import Catalogue
from ledger.values.stored_messages import Said

MAIN = "main"

# The kind of the entry that notes a correction on its line.
NOTE = "correction"

# Topics.
NAMES = "names"
SWITCHES = "switches"
LINKS = "links"
PUBLICATIONS = "publications"
POSTS = "posts"
LANGUAGES = "languages"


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

    change: Said

    def spelt(self) -> str:
        return joined([self.kind, self.change], ": ")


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


class LanguageChosen(Record):
    kind = "language"

    language: str | None = None

    def spelt(self) -> str:
        return f"{self.kind} {self.language or ''}".rstrip()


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
    language: str | None = None


class Revoked(LinkRecord):
    kind = "players revoke"

    invitations: tuple[int, ...]


class Copied(Record):
    """It was restored beside its original, which keeps every link that was made until now."""

    kind = "restored as a copy"


class Published(Record):
    """Players see the campaign as its timeline stood when this was written."""

    kind = "players publish"


class Posted(Record):
    """A webhook was given news of its timeline, from the end of an entry up to its head."""

    kind = "summary posted"

    after: int
    # Whether it was told what only the GM knows.
    private: bool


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
        *(Merged, Archived, LanguageChosen),
        *SCHEDULE_RECORDS,
        *LETTER_RECORDS,
        *(Invited, Revoked, Copied, Published, Posted, SheetKept),
    ]
)
