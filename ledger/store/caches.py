"""The subject index and the snapshots. Both can be thrown away, so neither is ever migrated."""

import zlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select

from ledger.store.database import Database
from ledger.store.schema import CACHES, campaign, entries, events, snapshots, subjects

BLOCK = 4096
_BLOCKS_AT_ONCE, _PAGE = 64, 2_000

# In the index's own order, so that nothing needs sorting.
_ABOUT = (
    select(events)
    .join_from(subjects, events, events.c.position == subjects.c.position)
    .where(
        subjects.c.block.in_(bindparam("blocks", expanding=True)),
        subjects.c.subject == bindparam("subject"),
        subjects.c.position.between(bindparam("first"), bindparam("last")),
        events.c.kind != bindparam("but"),
    )
    .order_by(subjects.c.block, subjects.c.position)
    .limit(_PAGE)
)
_LATEST_SNAPSHOT = (
    select(snapshots.c.position, snapshots.c.seal, snapshots.c.world, entries.c.hash)
    .join_from(snapshots, events, events.c.position == snapshots.c.position)
    .join(entries, entries.c.number == events.c.entry)
    .where(
        snapshots.c.position.between(bindparam("first"), bindparam("last")),
        snapshots.c.edition == bindparam("edition"),
    )
    .order_by(snapshots.c.position.desc())
    .limit(1)
)
_FORGET_SNAPSHOT = snapshots.delete().where(snapshots.c.position == bindparam("position"))


def caches_exist(tables: Collection[str]) -> bool:
    return all(name in tables for name in CACHES.tables)


def make_caches(database: Database, *, indexed: bool) -> None:
    """Create both caches empty. Pass `indexed` only if the log is empty too."""
    CACHES.drop_all(database.connection)
    CACHES.create_all(database.connection)
    database.close_to_others(CACHES.tables)
    for statement in database.backend.index_triggers:
        database.connection.exec_driver_sql(statement)
    database.run(campaign.update().values(indexed=indexed))


class SubjectIndex:
    """The positions of the events about each unit, faction or other subject."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, subjects_by_position: Iterable[tuple[int, Iterable[int]]]) -> None:
        waiting = iter(subjects_by_position)
        while page := list(islice(waiting, _PAGE)):
            rows = [(at // BLOCK, subject, at) for at, about in page for subject in {*about}]
            self._database.insert(subjects, rows)

    def refill(self, subjects_by_position: Iterable[tuple[int, Iterable[int]]]) -> None:
        self._database.run(subjects.delete())
        self.add(subjects_by_position)
        self._database.run(campaign.update().values(indexed=True))

    def pages_about(
        self, subject: int, positions: range, but: str
    ) -> Iterator[Sequence[Sequence[Any]]]:
        """Its events at these positions, less one kind, each shaped as an `EventRow`."""
        first, last = positions[0], positions[-1]
        while first <= last:
            some = range(first // BLOCK, last // BLOCK + 1)[:_BLOCKS_AT_ONCE]
            page = self._database.rows(
                _ABOUT, blocks=list(some), subject=subject, first=first, last=last, but=but
            )
            yield page
            first = page[-1][0] + 1 if len(page) == _PAGE else some.stop * BLOCK

    def block(self, number: int) -> set[tuple[int, int]]:
        query = select(subjects.c.position, subjects.c.subject).where(subjects.c.block == number)
        return {(position, subject) for position, subject in self._database.rows(query)}


class Snapshot(NamedTuple):
    position: int
    # None where the stored one is damaged.
    world: bytes | None


class Snapshots:
    """Saved worlds. Those of another edition of the projections are ignored."""

    def __init__(self, database: Database, edition: bytes) -> None:
        self._database = database
        self._edition = edition

    @staticmethod
    def pack(world: bytes) -> bytes:
        return zlib.compress(world, 1)

    @staticmethod
    def _checksum(position: int, entry_hash: str, packed: bytes) -> bytes:
        return sha256(f"{position} {entry_hash}".encode() + packed).digest()

    def save(self, position: int, entry_hash: str, packed: bytes) -> None:
        self._database.run(_FORGET_SNAPSHOT, position=position)
        row = (position, self._edition, self._checksum(position, entry_hash, packed), packed)
        self._database.insert(snapshots, [row])

    def within(self, span: range) -> Iterator[Snapshot]:
        """Newest first."""
        last = span.stop - 1
        while row := self._database.row(
            _LATEST_SNAPSHOT, first=span.start, last=last, edition=self._edition
        ):
            position, seal, packed, entry_hash = row
            sound = isinstance(packed, bytes) and seal == self._checksum(
                position, entry_hash, packed
            )
            yield Snapshot(position, zlib.decompress(packed) if sound else None)
            last = position - 1

    def positions(self) -> set[int]:
        query = select(snapshots.c.position).where(snapshots.c.edition == self._edition)
        return {position for (position,) in self._database.rows(query)}

    def discard_other_editions(self) -> None:
        self._database.run(snapshots.delete().where(snapshots.c.edition != self._edition))
