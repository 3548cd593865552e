"""Backups. From either database, a backup is a SQLite campaign file that opens as it is."""

import os
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import Any

from sqlalchemy import MetaData, Table, column, select, table

from ledger import store
from ledger.store.caches import make_caches
from ledger.store.database import Database
from ledger.store.schema import campaign
from ledger.store.sqlite import SQLite
from ledger.store.sqlite_files import require_no_side_files
from ledger.values.errors import Unavailable
from ledger.values.limits import KEPT_BACKUPS
from ledger.values.messages import say
from ledger.values.paths import OWNERS_ALONE, make_folder, whole_file

_PAGE = 5_000
_ABANDONED_AFTER_SECONDS = 24 * 3600


def back_up(source: Database, path: Path) -> None:
    """Copy what is committed. A connection of its own lets the caller hold the write lock."""
    require_no_side_files(path)
    with whole_file(path, OWNERS_ALONE) as partial, closing(Database(source.backend)) as reader:
        if isinstance(reader.backend, SQLite):
            _vacuum_into(reader, partial, path)
        else:
            with reader.snapshot():
                _copy_tables(reader, partial)


def _vacuum_into(reader: Database, partial: Path, path: Path) -> None:
    try:
        reader.connection.exec_driver_sql("VACUUM INTO ?", (str(partial.resolve()),))
    except Unavailable as error:
        if error.__cause__ is None:
            # The wait for a lock ended, which is no fault of the path.
            raise
        raise Unavailable(
            say("{path} cannot be written: {cause}.", path, error.__cause__)
        ) from error


def _copy_tables(reader: Database, path: Path) -> None:
    """The tables are reflected, because a backup before a migration has those of an old format."""
    ((revision,),) = reader.rows(select(table("alembic_version", column("version_num"))))
    with closing(Database(SQLite(path))) as copy, copy.transaction():
        store.migrating.migrate(copy, revision)
        tables = MetaData()
        tables.reflect(copy.connection, only=list(copy.tables() - {"alembic_version"}))
        for each in tables.sorted_tables:
            copy.insert(each, _all_rows(reader, each))
        make_caches(copy, indexed=False)


def _all_rows(reader: Database, of: Table) -> Iterator[tuple[Any, ...]]:
    (key,) = of.primary_key
    after, at = 0, of.columns.keys().index(key.name)
    while page := reader.rows(select(of).where(key > after).order_by(key).limit(_PAGE)):
        yield from page
        after = page[-1][at]


def back_up_in_rotation(
    source: Database, occasion: str, within: Path | None = None, keep: int = KEPT_BACKUPS
) -> Path:
    """Add a backup, and only then drop the oldest ones that were made on the same occasion."""
    if within is None and (chosen := os.environ.get("WARLEDGER_BACKUPS")):
        within = Path(chosen)
    folder = source.backend.backup_folder(within)
    ((last_hash,),) = source.rows(select(campaign.c.last_hash))
    state = sha256(str(last_hash).encode()).hexdigest()[:12]
    try:
        make_folder(folder)
        # A run that keeps failing must not push good backups out with copies of one state.
        for same in folder.glob(f"{occasion}-*-{state}.db"):
            # A process that was killed may have left only the empty file that claimed the name.
            if same.stat().st_size:
                return same
        path = folder / f"{occasion}-{datetime.now(UTC):%Y%m%dT%H%M%S.%fZ}-{state}.db"
        back_up(source, path)
        for old in sorted(folder.glob(f"{occasion}-*Z-*.db"))[:-keep]:
            # Windows keeps a file that is open. It goes at a later turn.
            with suppress(FileNotFoundError, PermissionError):
                old.unlink()
        _remove_abandoned(folder)
    except OSError as error:
        raise Unavailable(
            say("No backup can be made in {folder}: {strerror}.", folder, error.strerror),
            say("Name another folder in WARLEDGER_BACKUPS."),
        ) from error
    return path


def _remove_abandoned(folder: Path) -> None:
    """Remove the half-written backups of processes that were killed."""
    for partial in folder.glob("*.partial*"):
        with suppress(FileNotFoundError, PermissionError):
            if time.time() - partial.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                partial.unlink()
