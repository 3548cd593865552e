"""A SQLite file as the file system sees it, with the journal or write-ahead log beside it."""

import os
import shutil
import struct
import time
from pathlib import Path
from typing import NamedTuple

from ledger.values.errors import Refused, Unavailable
from ledger.values.messages import say

MAGIC = b"SQLite format 3\0"
_COPY_ATTEMPTS = 5
_SECOND = 10**9
# The layouts are those of sqlite.org/fileformat.html.
_WAL_HEADER = struct.Struct(">8xI4x8s8x")
_FRAME_HEADER = struct.Struct(">II8s8x")
_PAGE_SIZES = {2**power for power in range(9, 17)}


class FileState(NamedTuple):
    identity: tuple[int, int]
    size: int
    modified: int
    # Unlike `modified`, no copying program can set this back.
    changed: int

    @property
    def is_recent(self) -> bool:
        """Whether the file system's clock is too coarse to show a further change made now."""
        tick = _SECOND // 20 if self.modified % _SECOND else 2 * _SECOND
        return time.time_ns() - max(self.modified, self.changed) < tick


def state_of(path: Path) -> FileState | None:
    """It never opens the file, since closing it would drop this process's locks on it."""
    try:
        stat = path.stat()
    except OSError:
        return None
    return FileState((stat.st_dev, stat.st_ino), stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)


def _beside(path: Path, ending: str) -> Path:
    return Path(f"{os.path.realpath(path)}{ending}")


def journal_of(path: Path) -> Path:
    """A write that was cut short leaves one, and the next reader rolls it back into the file."""
    return _beside(path, "-journal")


def wal_of(path: Path) -> Path:
    """If another program has put the file in WAL mode, the newest entries may be only here."""
    return _beside(path, "-wal")


def require_no_side_files(path: Path) -> None:
    """SQLite would delete them, or mix them into a new file at this path."""
    for side_file in (journal_of(path), wal_of(path)):
        if os.path.lexists(side_file) and not os.path.lexists(path):
            raise Refused(
                say(
                    "{side_file} is part of a file that was at {path}, "
                    "and may hold its last entries.",
                    *(side_file, path),
                ),
                say("Move it along with that file, or choose another path."),
            )


def copy_with_side_files(path: Path, folder: str) -> Path:
    """Copy without SQLite's help, which a damaged file needs, and not across a write."""
    copy = Path(folder, path.name)
    parts = {path: copy, journal_of(path): journal_of(copy), wal_of(path): wal_of(copy)}
    for _ in range(_COPY_ATTEMPTS):
        before = list(map(state_of, parts))
        for source, target in parts.items():
            try:
                shutil.copyfile(source, target)
            except FileNotFoundError:
                target.unlink(missing_ok=True)
        if before == list(map(state_of, parts)):
            return copy
    raise Unavailable(
        say("{path} keeps changing while it is read.", path),
        say("Stop what writes to it, or use a copy made by {`warledger backup`}."),
    )


def merge_wal(path: Path) -> None:
    """Write the committed pages of a copy's write-ahead log into it.

    SQLite's own checkpoint gives up on a damaged file. The hash chain judges the result.
    """
    if not wal_of(path).exists():
        return
    with wal_of(path).open("rb") as wal, path.open("r+b") as file:
        header = wal.read(_WAL_HEADER.size).ljust(_WAL_HEADER.size, b"\0")
        page_size, salt = _WAL_HEADER.unpack(header)
        frame_size = _FRAME_HEADER.size + page_size
        uncommitted: dict[int, bytes] = {}
        while page_size in _PAGE_SIZES and len(frame := wal.read(frame_size)) == frame_size:
            page, pages_after_commit, frame_salt = _FRAME_HEADER.unpack_from(frame)
            if frame_salt != salt:
                break
            uncommitted[page] = frame[_FRAME_HEADER.size :]
            while pages_after_commit and uncommitted:
                page, content = uncommitted.popitem()
                if 0 < page <= pages_after_commit:
                    file.seek((page - 1) * page_size)
                    file.write(content)
    wal_of(path).unlink()
