"""What differs between the databases that a campaign can live in.

A `driver` is the connection of sqlite3 or psycopg itself, beneath SQLAlchemy's.
"""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from enum import Enum, auto
from pathlib import Path
from typing import Any

from sqlalchemy import Engine, Table

from ledger.values.errors import Conflict, LedgerError
from ledger.values.messages import say

Location = str | os.PathLike[str]


class Staleness(Enum):
    """How far a connection can be trusted, now that other programs have had their turn."""

    UNCHANGED = auto()
    CHECK_CONTENTS = auto()
    RECONNECT = auto()


def replaced_meanwhile(label: str) -> Conflict:
    return Conflict(
        say("{label} was replaced, moved or removed while in use.", label),
        say("Nothing was written. Look at what is there now, and then repeat this."),
    )


class Backend(ABC):
    # How messages name the campaign. It never holds a password.
    label: str
    # The schema that every statement names, where the database has schemas.
    schema: str | None = None
    # The triggers that clear `campaign.indexed` when the subject index is tampered with.
    index_triggers: Sequence[str]
    # Whether a commit that raised an error, yet can be read back, is surely on disk.
    visible_means_durable: bool

    @abstractmethod
    def engine(self) -> Engine:
        """An engine that leaves it to us to begin and end transactions."""

    @abstractmethod
    def prepare(self, driver: Any) -> None:
        """Set up a new connection."""

    @abstractmethod
    def staleness(self, driver: Any) -> Staleness:
        """Asked between transactions. Whatever the driver has cached in error is dropped."""

    @abstractmethod
    def is_disconnected(self, driver: Any) -> bool: ...

    @abstractmethod
    def tables(self, driver: Any) -> set[str]: ...

    @abstractmethod
    def triggers(self, driver: Any) -> set[str]: ...

    @abstractmethod
    def begin(self, driver: Any, *, wait: bool) -> int | None:
        """Begin a transaction that holds the write lock. Returns its id, if it has one."""

    @abstractmethod
    def begin_snapshot(self, driver: Any) -> None:
        """Begin a transaction that only reads, and sees no later commit."""

    @abstractmethod
    def commit(self, driver: Any) -> None: ...

    @abstractmethod
    def may_have_committed(self, driver: Any, transaction: int | None) -> bool:
        """False if it was surely rolled back. Raises `Unavailable` while it is still open."""

    @abstractmethod
    def in_transaction(self, driver: Any) -> bool: ...

    @abstractmethod
    def insert(self, driver: Any, table: Table, rows: Sequence[tuple[Any, ...]]) -> None:
        """Insert whole rows in the driver's fastest way, within a transaction."""

    @abstractmethod
    def explain(self, error: BaseException) -> LedgerError | None:
        """The driver's error in the GM's terms."""

    @abstractmethod
    def missing(self) -> LedgerError:
        """The error for finding no campaign here."""

    @abstractmethod
    def backup_folder(self, within: Path | None) -> Path:
        """A folder for this campaign's rotating backups and no other's."""

    @abstractmethod
    def reserved(self, was_created: Callable[[], bool]) -> AbstractContextManager[None]:
        """Claim the place of a new campaign, and free it again unless one was created."""

    @abstractmethod
    def close_to_others(self, driver: Any, tables: Collection[str]) -> None:
        """Leave these tables to their owner alone."""

    def physical_faults(self, driver: Any) -> list[str]:
        return []
