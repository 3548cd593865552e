"""Entries and events as they are stored, and the hash that chains them."""

import json
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Any, NamedTuple


class Entry(NamedTuple):
    number: int
    timeline: str
    kind: str
    version: int
    command: str
    # The rest of its answer, as JSON, so that a repeated key can give the same one.
    remarks: str | None
    author: str
    recorded_at: str
    why: str | None
    release: str
    key: str | None
    # A digest of what was asked under that key.
    request: str | None
    # Gathers records that are looked up together, such as the ticks of one schedule.
    topic: str | None
    # 1 when a later entry of the same transaction is needed to complete this one.
    pending: int
    parent: int | None
    # For an entry on a line: the first of the unbroken run of such entries that it ends.
    stretch: int | None
    # The first version of this entry, if it was decided again or cut short.
    origin: int | None
    # Where its timeline stands after it, and whose standing `undo` and `redo` would take up.
    head: int
    undo: int | None
    redo: int | None
    day: int
    first_position: int
    last_position: int
    hash: str

    @property
    def on_a_line(self) -> bool:
        return self.stretch is not None

    @property
    def first_version(self) -> int:
        return self.origin or self.number

    @property
    def answer(self) -> dict[str, Any]:
        return dict(json.loads(self.remarks or "{}"))

    @property
    def positions(self) -> range:
        return range(self.first_position, self.last_position + 1)


class EventRow(NamedTuple):
    position: int
    entry: int
    kind: str
    version: int
    body: str


class ChainedHash:
    """The hash of an entry, its events and the hash of the entry before it."""

    def __init__(self, previous_hash: str, entry: Entry) -> None:
        self._digest = sha256(previous_hash.encode())
        self._digest.update(json.dumps(entry[:-1], separators=(",", ":")).encode())

    def add(self, events: Iterable[Sequence[Any]]) -> None:
        """Take in more events, each in the shape of an `EventRow`."""
        update = self._digest.update
        for position, number, kind, version, body in events:
            update(f"\n{position} {number} {kind} {version} {body}".encode())

    def __str__(self) -> str:
        return self._digest.hexdigest()
