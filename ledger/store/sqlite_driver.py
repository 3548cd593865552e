"""sqlite3's connection, made to wait for locks interruptibly and to watch its file."""

import os
import re
import sqlite3
import time
from contextlib import suppress
from pathlib import Path, PurePath
from typing import Any, Self

from ledger.store.backend import Staleness, replaced_meanwhile
from ledger.store.sqlite_files import journal_of, state_of, wal_of
from ledger.store.waiting import Stopping, require_time_to_wait

# SQLite's own wait is deaf to Ctrl-C, so it is kept short and repeated.
_ATTEMPT_MILLISECONDS = 50


def uri_of(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so that of a Windows share goes into the path."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri())


def error_code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


class _WaitingCursor(sqlite3.Cursor):
    def execute(self, sql: str, parameters: Any = (), /) -> Self:
        began = time.monotonic()
        while True:
            try:
                return super().execute(sql, parameters)
            except sqlite3.OperationalError as error:
                if error_code(error) != sqlite3.SQLITE_BUSY:
                    raise
            driver = self.connection
            assert isinstance(driver, Driver)
            require_time_to_wait(driver.label, began, driver.stopping)


class Driver(sqlite3.Connection):
    def __init__(self, path: Path, label: str, stopping: Stopping) -> None:
        self.path, self.label, self.stopping = path, label, stopping
        self._has_written = False
        self._note_file()
        # mode=rw, because SQLite would otherwise create a file that has just gone missing.
        super().__init__(
            f"{uri_of(path.resolve())}?mode=rw",
            uri=True,
            timeout=_ATTEMPT_MILLISECONDS / 1000,
            isolation_level=None,
            # The war room hands a campaign from thread to thread, to one at a time.
            check_same_thread=False,
        )

    def cursor(self, factory: Any = _WaitingCursor) -> Any:
        return super().cursor(factory)

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        return _WaitingCursor(self).execute(sql, parameters)

    def _note_file(self) -> None:
        self._seen = state_of(self.path)
        self._seen_too_soon = self._seen is None or self._seen.is_recent

    def _drop_cached_pages(self) -> None:
        # SQLite trusts them while the file's change counter stands, and a copy may have the same.
        self.execute("PRAGMA shrink_memory")

    def staleness(self) -> Staleness:
        if (now := state_of(self.path)) is None or now != self._seen:
            return Staleness.RECONNECT
        if not self._seen_too_soon:
            return Staleness.UNCHANGED
        self._seen_too_soon = now.is_recent
        self._drop_cached_pages()
        return Staleness.CHECK_CONTENTS

    def begin_writing(self, *, wait: bool) -> None:
        if not self._has_written:
            self._has_written = True
            # Another program may have left the file in WAL mode, or may still hold it so.
            with suppress(sqlite3.OperationalError):
                super().execute("PRAGMA journal_mode = DELETE").close()
        if wait:
            self.execute("BEGIN IMMEDIATE")
        else:
            self.execute("PRAGMA busy_timeout = 0")
            try:
                super().execute("BEGIN IMMEDIATE")
            finally:
                self.execute(f"PRAGMA busy_timeout = {_ATTEMPT_MILLISECONDS}")
        now = state_of(self.path)
        if not (now and self._seen and now.identity == self._seen.identity):
            raise replaced_meanwhile(self.label)
        if now != self._seen:
            self._drop_cached_pages()
        self._when_locked = now

    def commit_writing(self) -> None:
        now, then = state_of(self.path), self._when_locked
        if now is None or now.identity != then.identity:
            raise replaced_meanwhile(self.label)
        if (now.size, now.modified) != (then.size, then.modified) and not self._sqlite_wrote():
            # It was copied over. Our pages would now corrupt the copy.
            raise replaced_meanwhile(self.label)
        self.execute("COMMIT")
        self._note_file()
        if self._seen and self._seen.identity != then.identity:
            self._seen = None

    def _sqlite_wrote(self) -> bool:
        """Whether SQLite itself may have changed the file since the lock was taken.

        A large transaction writes pages early, but first fills in its journal's blank header.
        """
        with suppress(FileNotFoundError), journal_of(self.path).open("rb") as journal:
            return any(journal.read(8))
        return os.path.lexists(wal_of(self.path))
