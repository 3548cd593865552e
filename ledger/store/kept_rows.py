"""Rows of a view that took long to work out. Like a snapshot, they can be thrown away."""

import zlib
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import bindparam, select

from ledger.store.database import Database
from ledger.store.schema import entries, events, kept_rows

_PAGE = 24
_WITHIN = (
    select(kept_rows.c.position, kept_rows.c.seal, kept_rows.c.packed, entries.c.hash)
    .join_from(kept_rows, events, events.c.position == kept_rows.c.position)
    .join(entries, entries.c.number == events.c.entry)
    .where(kept_rows.c.position.between(bindparam("first"), bindparam("last")))
    .order_by(kept_rows.c.position)
    .limit(_PAGE)
)


class Batch(NamedTuple):
    """The rows that were complete at one event of a line, and not yet at an earlier one."""

    after: int
    position: int
    entry_hash: str
    packed: bytes

    @classmethod
    def of(cls, after: int, position: int, entry_hash: str, rows: bytes) -> "Batch":
        return cls(after, position, entry_hash, zlib.compress(rows, 1))

    def rows(self) -> bytes:
        return zlib.decompress(self.packed)


class KeptRows:
    """A position has only one line behind it, so a batch holds for every line that passes there."""

    def __init__(self, database: Database, edition: bytes) -> None:
        self._database = database
        self._edition = edition

    def _seal(self, batch: Batch) -> bytes:
        place = f"{batch.after} {batch.position} {batch.entry_hash}".encode()
        return sha256(self._edition + place + batch.packed).digest()

    def along(self, spans: Iterable[range]) -> Iterator[Batch]:
        """From a line's start, for as long as none is missing, damaged or of another edition."""
        after = 0
        for span in spans:
            while page := self._database.rows(
                _WITHIN, first=max(span.start, after + 1), last=span.stop - 1
            ):
                for position, seal, packed, entry_hash in page:
                    batch = Batch(after, position, entry_hash, packed)
                    if not (isinstance(packed, bytes) and seal == self._seal(batch)):
                        return
                    yield batch
                    after = position

    def save(self, batches: Iterable[Batch]) -> None:
        for batch in batches:
            self._database.run(kept_rows.delete().where(kept_rows.c.position == batch.position))
            row = batch.position, self._seal(batch), batch.packed
            self._database.insert(kept_rows, [row])
