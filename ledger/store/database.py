"""The connection to a campaign's database, and its transactions.

Only writes take a transaction. The log never changes, so a reader that has pinned an entry
can go on in short statements, keep no writer waiting, and reconnect between any two.
"""

import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, ClassVar, TypeVar

from sqlalchemy import ClauseElement, Connection, Table, bindparam, event, select
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import DBAPIError

from ledger.store.backend import Backend, Staleness
from ledger.store.rows import Entry
from ledger.store.schema import entries
from ledger.store.statements import Statements
from ledger.values.errors import Damaged, LedgerError, Unavailable, Unconfirmed
from ledger.values.messages import command_line, say

T = TypeVar("T")

# How long to keep asking what became of a commit that got no answer.
CONFIRM_SECONDS = 15.0
_CONFIRM_PAUSE = 0.2
_ROWS_AT_ONCE = 5_000
_HASH_OF = select(entries.c.hash).where(entries.c.number == bindparam("number"))


@dataclass
class Commit:
    """A transaction that appended entries, from the moment before its COMMIT is sent."""

    campaign: str
    # The number of its last entry.
    entry: int
    # False while the entries are only perhaps written.
    certain: bool = False


class Database:
    # This process's newest commit of entries, to any campaign. It is set before COMMIT and taken
    # back only once that is known to have failed, so no interruption can hide a write.
    last_commit: ClassVar[Commit | None] = None

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self.depth = 0
        # The last entry that the open transaction has appended. The log sets it.
        self.appended: Entry | None = None
        self.may_have_appended = False
        # Set when the contents may be another campaign's. The log clears it once it has looked.
        self.needs_check = False
        self._closed_with: LedgerError | None = None
        self._engine = backend.engine()
        event.listen(self._engine, "handle_error", self._explain, retval=True)
        self._statements = Statements(self._engine.dialect, backend.schema)
        self._connection: Connection | None = None
        self._driver: Any = None
        self._connect()

    @property
    def connection(self) -> Connection:
        """SQLAlchemy's own, for Alembic and DDL. Only a transaction chooses its schema."""
        return self._connection or self._connect()

    @property
    def is_closed(self) -> bool:
        return self._closed_with is not None

    def _connect(self) -> Connection:
        if self._closed_with:
            raise self._closed_with.with_traceback(None)
        try:
            self._connection = connection = self._engine.connect()
        except DBAPIError as error:
            # A server that goes away during SQLAlchemy's first queries gets past `handle_error`.
            raise self.backend.explain(error.orig or error) or error from error
        self._driver, self.needs_check = connection.connection.driver_connection, True
        try:
            with self._explaining():
                self.backend.prepare(self._driver)
        except BaseException:
            self._disconnect()
            raise
        return connection

    def _disconnect(self) -> None:
        connection, self._connection, self._driver = self._connection, None, None
        if connection:
            # A plain close would first roll back, over a connection that may be dead.
            connection.invalidate()
            connection.close()

    def close(self, because: LedgerError | None = None) -> None:
        """Any later use raises `because`."""
        self._closed_with = because or Unavailable(
            say("{label} has been closed.", self.backend.label), say("Open it again.")
        )
        self._disconnect()

    def refresh(self) -> None:
        """Between transactions: stop relying on a file that another program may have changed."""
        staleness = self.backend.staleness(self._driver) if self._driver else Staleness.RECONNECT
        self.needs_check |= staleness is not Staleness.UNCHANGED
        if staleness is Staleness.RECONNECT:
            self._disconnect()

    def _explain(self, context: ExceptionContext) -> BaseException | None:
        # SQLAlchemy would swap the driver unseen, on Ctrl-C too. Reconnecting is left to us.
        context.is_disconnect = False
        return self.backend.explain(context.original_exception)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if explained := self.backend.explain(error):
                raise explained from error
            raise

    def _call(self, action: Callable[[Any], T]) -> T:
        """Act on the driver. Outside a transaction, a lost connection is made again, once."""
        if self._driver:
            try:
                return action(self._driver)
            except Exception as error:
                if not self.backend.is_disconnected(self._driver):
                    if explained := self.backend.explain(error):
                        raise explained from error
                    raise
                if self.depth:
                    raise Unavailable(
                        say(
                            "The connection to {label} was lost ({first_line}) before this was "
                            "written.",
                            *(self.backend.label, _first_line(error)),
                        ),
                        say("Repeat it."),
                    ) from error
            self._disconnect()
        elif self.depth:
            raise _transaction_ended()
        self._connect()
        with self._explaining():
            return action(self._driver)

    def _execute(self, sql: str) -> None:
        self._call(lambda driver: driver.execute(sql))

    def close_to_others(self, tables: Collection[str]) -> None:
        self._call(lambda driver: self.backend.close_to_others(driver, tables))

    def tables(self) -> set[str]:
        return self._call(self.backend.tables)

    def triggers(self) -> set[str]:
        return self._call(self.backend.triggers)

    def physical_faults(self) -> list[str]:
        return self._call(self.backend.physical_faults)

    def run(self, statement: ClauseElement, **parameters: object) -> None:
        """Change something, within a transaction."""
        self._require_transaction()
        self.rows(statement, **parameters)

    def rows(self, query: ClauseElement, **parameters: object) -> Sequence[Any]:
        """The result, as the driver's own tuples."""
        sql, values = self._statements.for_driver(query, parameters)

        def fetch(driver: Any) -> Sequence[Any]:
            cursor = driver.execute(sql, values)
            return cursor.fetchall() if cursor.description else []

        return self._call(fetch)

    def row(self, query: ClauseElement, **parameters: object) -> Any:
        return next(iter(self.rows(query, **parameters)), None)

    def insert(self, table: Table, rows: Iterable[tuple[Any, ...]]) -> None:
        waiting = iter(rows)
        while chunk := list(islice(waiting, _ROWS_AT_ONCE)):
            self._require_transaction()
            self._call(partial(self.backend.insert, table=table, rows=chunk))

    def _in_transaction(self) -> bool:
        return self._driver is not None and self.backend.in_transaction(self._driver)

    def _require_transaction(self) -> None:
        """A full disk, say, ends one unasked. What followed would then commit on its own."""
        if not self._in_transaction():
            raise _transaction_ended()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Read several tables as they stood at one moment."""
        try:
            self._call(self.backend.begin_snapshot)
            self.depth = 1
            yield
        finally:
            self._end_transaction()

    @contextmanager
    def transaction(self, *, keep: bool = True, wait: bool = True) -> Iterator[None]:
        """All or nothing, under the write lock. Transactions nest."""
        if self.depth:
            with self._savepoint(keep):
                yield
            return
        self.refresh()
        try:
            transaction = self._call(lambda driver: self.backend.begin(driver, wait=wait))
            self.depth, self.appended = 1, None
            yield
            if keep:
                self._commit(transaction)
        finally:
            self._end_transaction()

    @contextmanager
    def _savepoint(self, keep: bool) -> Iterator[None]:
        self._require_transaction()
        name = f"level_{self.depth}"
        self._execute(f"SAVEPOINT {name}")
        self.depth += 1
        try:
            yield
        except BaseException:
            with suppress(LedgerError):
                self._release(name, keep=False)
            raise
        else:
            self._release(name, keep)
        finally:
            self.depth -= 1

    def _release(self, savepoint: str, keep: bool) -> None:
        self._require_transaction()
        if not keep:
            self._execute(f"ROLLBACK TO {savepoint}")
        self._execute(f"RELEASE {savepoint}")

    def _end_transaction(self) -> None:
        """Roll back whatever is still open. Hanging up does that too."""
        self.depth = 0
        if self._in_transaction():
            try:
                with self._explaining():
                    self._driver.execute("ROLLBACK")
            except LedgerError:
                self._disconnect()

    def _commit(self, transaction: int | None) -> None:
        self._require_transaction()
        if (entry := self.appended) is None:
            self._call(self.backend.commit)
            return
        commit = Commit(self.backend.label, entry.number)
        before = Database.last_commit, self.may_have_appended
        try:
            Database.last_commit, self.may_have_appended = commit, True
            self._call(self.backend.commit)
        except BaseException as error:
            written = not self._in_transaction() and self._was_written(transaction, entry, error)
            if written is False:
                Database.last_commit, self.may_have_appended = before
                raise
            if not isinstance(error, LedgerError):
                commit.certain = bool(written)
                raise
            if not (written and self.backend.visible_means_durable):
                raise _unconfirmed(self.backend.label, entry, error) from error
        commit.certain = True

    def _was_written(
        self, transaction: int | None, entry: Entry, error: BaseException
    ) -> bool | None:
        """Look, over a new connection, for what a commit left. None if that cannot be known."""
        self.depth = 0
        # Whoever pressed Ctrl-C is not kept waiting.
        deadline = time.monotonic() + (CONFIRM_SECONDS if isinstance(error, LedgerError) else 0)
        while True:
            self._disconnect()
            try:
                # The hash alone could be that of the same command, given twice in one second.
                return self._call(
                    lambda driver: self.backend.may_have_committed(driver, transaction)
                ) and self.row(_HASH_OF, number=entry.number) == (entry.hash,)
            except Damaged:
                # A new campaign has no tables unless its first commit went through.
                return None if self.tables() else False
            except LedgerError:
                if time.monotonic() >= deadline:
                    return None
            time.sleep(_CONFIRM_PAUSE)


def _first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".")


def _transaction_ended() -> Unavailable:
    return Unavailable(
        say("An earlier failure ended this transaction."), say("Nothing was written.")
    )


def _unconfirmed(label: str, entry: Entry, error: LedgerError) -> Unconfirmed:
    cause = _first_line(error.__cause__ or error)
    return Unconfirmed(
        say(
            "Entry {number} was perhaps written: {label} did not confirm it ({cause}).",
            *(entry.number, label, cause),
        ),
        say(
            "Before you repeat this, see whether {entry} shows it. "
            "A command that had a {--key} is safe to repeat with the same key.",
            command_line(f"warledger entry {entry.number}"),
        ),
    )
