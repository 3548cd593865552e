"""A campaign as one SQLite file."""

import os
import sqlite3
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from hashlib import sha256
from operator import iconcat
from pathlib import Path
from typing import Any

from sqlalchemy import Engine, NullPool, Table, create_engine

from ledger.store.backend import Backend, Staleness, replaced_meanwhile
from ledger.store.schema import campaign
from ledger.store.sqlite_driver import Driver, error_code
from ledger.store.sqlite_files import require_no_side_files, state_of
from ledger.store.waiting import Stopping, never
from ledger.values.errors import Damaged, LedgerError, NotFound, Refused, Unavailable
from ledger.values.messages import say
from ledger.values.paths import OWNERS_ALONE, close_to_others, new_file

# Many rows to a statement go in twice as fast. Every SQLite allows this many variables.
_VARIABLES = 500


class SQLite(Backend):
    # The error may have come from the very call that puts the commit on disk.
    visible_means_durable = False
    index_triggers = tuple(
        f"CREATE TRIGGER subjects_watch_{change} AFTER {change} ON subjects "
        "BEGIN UPDATE campaign SET indexed = 0 WHERE indexed; END"
        for change in ("update", "delete")
    )

    def __init__(self, path: Path, stopping: Stopping = never) -> None:
        # Absolute, so that it stays the same file if the program changes its working folder.
        self.path = path.absolute()
        self.label = str(path)
        self._stopping = stopping

    def _connect(self) -> Driver:
        if not self.path.is_file():
            raise self.missing()
        return Driver(self.path, self.label, self._stopping)

    def engine(self) -> Engine:
        return create_engine(
            "sqlite://", creator=self._connect, poolclass=NullPool, isolation_level="AUTOCOMMIT"
        )

    def prepare(self, driver: Driver) -> None:
        # The rollback journal keeps the campaign in one file. With it, a commit is the journal's
        # deletion, which only EXTRA makes proof against a power cut.
        for pragma in (
            "trusted_schema = OFF",
            "synchronous = EXTRA",
            "fullfsync = ON",
            "cache_size = -8000",
        ):
            driver.execute(f"PRAGMA {pragma}")

    def staleness(self, driver: Driver) -> Staleness:
        return driver.staleness()

    def is_disconnected(self, driver: Driver) -> bool:
        return False

    def _names(self, driver: Driver, kind: str) -> set[str]:
        query = "SELECT name FROM sqlite_master WHERE type = ?"
        return {name for (name,) in driver.execute(query, (kind,))}

    def tables(self, driver: Driver) -> set[str]:
        return self._names(driver, "table")

    def triggers(self, driver: Driver) -> set[str]:
        return self._names(driver, "trigger")

    def _writable(self) -> bool:
        # The mode is looked at too, so that a protected file is safe from the superuser.
        return os.access(self.path, os.W_OK) and bool(self.path.stat().st_mode & 0o222)

    def begin(self, driver: Driver, *, wait: bool) -> None:
        if not self._writable():
            raise self._read_only() if state_of(self.path) else self.missing()
        driver.begin_writing(wait=wait)

    def begin_snapshot(self, driver: Driver) -> None:
        driver.execute("BEGIN")

    def commit(self, driver: Driver) -> None:
        driver.commit_writing()

    def may_have_committed(self, driver: Driver, transaction: int | None) -> bool:
        return True

    def in_transaction(self, driver: Driver) -> bool:
        return driver.in_transaction

    def insert(self, driver: Any, table: Table, rows: Sequence[tuple[Any, ...]]) -> None:
        width = len(table.columns)
        marks, each = f"({', '.join('?' * width)})", _VARIABLES // width
        if whole := len(rows) - len(rows) % each:
            flat, several = reduce(iconcat, rows[:whole], list[Any]()), ", ".join([marks] * each)
            packed = (flat[at : at + each * width] for at in range(0, len(flat), each * width))
            driver.executemany(f"INSERT INTO {table.name} VALUES {several}", packed)
        if rest := rows[whole:]:
            driver.executemany(f"INSERT INTO {table.name} VALUES {marks}", rest)

    def _read_only(self) -> Unavailable:
        return Unavailable(
            say("{label} is read-only.", self.label),
            say("Make it and its folder writable, or work on a copy."),
        )

    def explain(self, error: BaseException) -> LedgerError | None:
        if isinstance(error, OverflowError):
            return Refused(say("A number is too large to be stored."))
        if not isinstance(error, sqlite3.Error) or isinstance(error, sqlite3.ProgrammingError):
            return None
        if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY_DBMOVED:
            return replaced_meanwhile(self.label)
        match error_code(error):
            case sqlite3.SQLITE_BUSY:
                return Unavailable(say("Another program is writing to {label}.", self.label))
            case sqlite3.SQLITE_READONLY:
                return self._read_only()
            case sqlite3.SQLITE_FULL:
                return Unavailable(
                    say("The disk of {label} is full.", self.label),
                    say("Free some space and retry."),
                )
            case sqlite3.SQLITE_IOERR | sqlite3.SQLITE_CANTOPEN:
                return Unavailable(
                    say("{label} cannot be read or written ({error}).", self.label, error),
                    say("Check its permissions and its disk."),
                )
            case sqlite3.SQLITE_NOTADB:
                return self.missing()
        return Damaged(say("SQLite says of {label}: {error}", self.label, error))

    def missing(self) -> LedgerError:
        if self.path.exists():
            return Refused(
                say("{label} is not a Warledger campaign.", self.label),
                say("Name one with {--campaign}; if this was one, try {`warledger recover`}."),
            )
        return NotFound(
            say("There is no campaign at {label}.", self.label),
            say("Start one with {`warledger init --start DATE`}, or name one with {--campaign}."),
        )

    def backup_folder(self, within: Path | None) -> Path:
        if within is None:
            return Path(f"{self.label}.backups")
        # Many campaigns are called campaign.db.
        place = sha256(os.fsencode(self.path.resolve())).hexdigest()[:8]
        return within / f"{self.path.name}-{place}.backups"

    @contextmanager
    def reserved(self, was_created: Callable[[], bool]) -> Iterator[None]:
        require_no_side_files(self.path)
        with new_file(Path(self.label), OWNERS_ALONE):
            pass
        try:
            yield
        finally:
            if not was_created():
                self.path.unlink(missing_ok=True)

    def close_to_others(self, driver: Driver, tables: Collection[str]) -> None:
        # A cache that is made anew is no reason to undo what its owner has shared on purpose.
        if campaign.name in tables:
            for path in (self.path, *self.backup_folder(None).glob("*.db")):
                close_to_others(path)

    def physical_faults(self, driver: Driver) -> list[str]:
        found = driver.execute("PRAGMA integrity_check(3)").fetchall()
        return [" ".join(fault.split()) for (fault,) in found if fault != "ok"]
