"""Reading rows straight from the pages of a damaged SQLite file.

SQLite itself reaches a row only through the pages above it, and those are often what a
truncation takes. Here every leaf is read where it lies, and the hash chain then judges the
rows. The layout is that of sqlite.org/fileformat.html.
"""

import mmap
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ledger.store import schema
from ledger.store.log import Cover
from ledger.store.rows import Entry, EventRow
from ledger.store.sqlite_files import MAGIC, copy_with_side_files, journal_of, merge_wal
from ledger.values.errors import NotFound, Refused
from ledger.values.messages import say

_USUAL_PAGE_SIZE = 4096
_TABLE_LEAF = 13
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_UNREADABLE = (IndexError, KeyError, ValueError)


def _varint(data: bytes | mmap.mmap, at: int) -> tuple[int, int]:
    value = 0
    for offset in range(at, at + 8):
        value = value << 7 | data[offset] & 0x7F
        if data[offset] < 0x80:
            return value, offset + 1
    return value << 8 | data[at + 8], at + 9


def _columns(record: bytes) -> list[Any]:
    header_end, at = _varint(record, 0)
    values: list[Any] = []
    start = header_end
    while at < header_end:
        serial, at = _varint(record, at)
        if serial in _CONSTANTS:
            values.append(_CONSTANTS[serial])
            continue
        size = (serial - 12) // 2 if serial >= 12 else _INTEGER_SIZES[serial]
        raw, start = record[start : start + size], start + size
        if serial < 12:
            values.append(int.from_bytes(raw, signed=True))
        else:
            values.append(raw.decode() if serial % 2 else raw)
    return values


class Salvage:
    def __init__(self, data: mmap.mmap) -> None:
        self._data = data
        has_header = data[: len(MAGIC)] == MAGIC
        stated = int.from_bytes(data[16:18]) if has_header else 0
        sizes = {2**power: 2**power for power in range(9, 16)} | {1: 2**16}
        self._page_size = sizes.get(stated, _USUAL_PAGE_SIZE)
        # Where each row's cell lies, by row id. A table is told by its number of columns.
        self._cells: dict[int, dict[int, int]] = {
            len(table.columns): {} for table in schema.LOG.tables.values()
        }
        free = self._free_pages() if has_header else set()
        for page in range(2, -(-len(data) // self._page_size) + 1):
            if page not in free:
                self._index_cells(self._start_of(page))

    def _start_of(self, page: int) -> int:
        return (page - 1) * self._page_size

    def _integer(self, at: int, size: int = 4) -> int:
        return int.from_bytes(self._data[at : at + size])

    def _free_pages(self) -> set[int]:
        """The pages not in use, which may still hold rows that were rolled back."""
        free: set[int] = set()
        trunk = self._integer(32)
        while trunk and trunk not in free:
            start = self._start_of(trunk)
            leaves = min(self._integer(start + 4), self._page_size // 4 - 2)
            free |= {trunk, *(self._integer(start + 8 + 4 * leaf) for leaf in range(leaves))}
            trunk = self._integer(start)
        return free

    def _index_cells(self, start: int) -> None:
        if self._data[start] != _TABLE_LEAF:
            return
        for nth in range(min(self._integer(start + 3, 2), self._page_size // 2)):
            cell = start + self._integer(start + 8 + 2 * nth, 2)
            with suppress(*_UNREADABLE):
                row = self._row(cell)
                self._cells[len(row)].setdefault(row[0], cell)

    def _row(self, cell: int) -> list[Any]:
        size, at = _varint(self._data, cell)
        row_id, at = _varint(self._data, at)
        if size > len(self._data):
            raise ValueError(say("longer than the file"))
        key, *rest = _columns(self._payload(at, size))
        if key is not None:
            raise ValueError(say("the log's tables keep their key as the row id"))
        return [row_id, *rest]

    def _payload(self, at: int, size: int) -> bytes:
        page_size = self._page_size
        most, least = page_size - 35, (page_size - 12) * 32 // 255 - 23
        if size <= most:
            return self._data[at : at + size]
        local = least + (size - least) % (page_size - 4)
        local = local if local <= most else least
        parts, page = [self._data[at : at + local]], self._integer(at + local)
        for _ in range(local, size, page_size - 4):
            start = self._start_of(page)
            parts.append(self._data[start + 4 : start + page_size])
            page = self._integer(start)
        return b"".join(parts)[:size]

    def cover(self) -> Cover | None:
        cell = self._cells[len(schema.campaign.columns)].get(1)
        return None if cell is None else Cover(*self._row(cell)[1:])

    def entries(self) -> Iterator[tuple[Entry, list[EventRow]]]:
        """From the first entry on, for as long as the next one is there."""
        entries = self._cells[len(schema.entries.columns)]
        events = self._cells[len(schema.events.columns)]
        number = position = 1
        while number in entries:
            entry = Entry(*self._row(entries[number]))
            rows = []
            while isinstance(entry.last_position, int) and position <= entry.last_position:
                if position not in events:
                    return
                rows.append(EventRow(*self._row(events[position])))
                position += 1
            yield entry, rows
            number += 1


@contextmanager
def salvaging(path: Path) -> Iterator[Salvage]:
    """Works on a copy, so that the damaged file stays as it is."""
    if not path.is_file():
        raise NotFound(say("There is no file at {path}.", path))
    with TemporaryDirectory() as folder:
        copy = copy_with_side_files(path, folder)
        merge_wal(copy)
        if journal_of(copy).exists():
            with suppress(sqlite3.Error), closing(sqlite3.connect(copy)) as connection:
                connection.execute("PRAGMA schema_version")
        if not copy.stat().st_size:
            raise Refused(say("{path} is empty.", path), say("Go back to a backup."))
        with copy.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            yield Salvage(data)
