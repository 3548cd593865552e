"""A campaign as one PostgreSQL schema.

Behind a pooler, each transaction may run in another server session. So nothing is ever set for
the session: a query names its schema, and a transaction makes its own settings.
"""

import os
import re
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sqlalchemy import Engine, NullPool, Table, create_engine
from sqlalchemy.exc import ArgumentError

from ledger.store.backend import Backend, Staleness
from ledger.store.postgres_urls import read_url, unreadable_url
from ledger.store.waiting import Stopping, locked_too_long, never, require_time_to_wait
from ledger.values import limits
from ledger.values.errors import Damaged, LedgerError, NotFound, Refused, Unavailable
from ledger.values.messages import say

try:
    import psycopg
    from psycopg import errors, sql
    from psycopg.pq import TransactionStatus
except ImportError as error:
    raise Refused(
        say('PostgreSQL needs the extra "postgres".'),
        say('In a clone, run: pip install ".[postgres]"'),
    ) from error

# A URL may set its own. With these, a server that has gone silent is given up within a minute.
_CONNECTION_DEFAULTS = {
    "connect_timeout": 10,
    "keepalives_idle": 20,
    "keepalives_interval": 10,
    "keepalives_count": 4,
    "tcp_user_timeout": 60_000,
}
_LOCK_ATTEMPT = "500ms"
_LONGEST_FOLDER_NAME = 200


def _quoted(name: str) -> str:
    return sql.Identifier(name).as_string()


class PostgreSQL(Backend):
    schema: str
    visible_means_durable = True
    index_triggers = (
        "CREATE OR REPLACE FUNCTION distrust_index() RETURNS trigger LANGUAGE plpgsql "
        "SET search_path FROM CURRENT AS $$ BEGIN UPDATE campaign SET indexed = false; "
        "RETURN NULL; END $$",
        "CREATE TRIGGER subjects_watch AFTER UPDATE OR DELETE OR TRUNCATE ON subjects "
        "FOR EACH STATEMENT EXECUTE FUNCTION distrust_index()",
    )

    def __init__(self, text: str, stopping: Stopping = never) -> None:
        self._url, self.schema, self.label = read_url(text)
        self._stopping = stopping
        self._role = self._url.username or "ROLE"
        self._database = self._url.database or self._role
        self._creating = False
        self._lock = int.from_bytes(sha256(self.schema.encode()).digest()[:8], signed=True)
        self._choose_schema = f"SET LOCAL search_path = {_quoted(self.schema)}"

    def engine(self) -> Engine:
        defaults: dict[str, object] = {**_CONNECTION_DEFAULTS}
        if "," in ",".join(self._url.normalized_query.get("host", ())):
            # The first host that answers may be a standby.
            defaults["target_session_attrs"] = "read-write"
        options = {name: value for name, value in defaults.items() if name not in self._url.query}
        try:
            return create_engine(
                self._url,
                poolclass=NullPool,
                isolation_level="AUTOCOMMIT",
                # No column is an hstore, and looking that type up takes a transaction.
                use_native_hstore=False,
                connect_args={"client_encoding": "utf8", "prepare_threshold": None, **options},
            )
        except (ArgumentError, ValueError):
            raise unreadable_url() from None

    def prepare(self, driver: Any) -> None:
        self._role, self._database, process, usable = driver.execute(
            "SELECT current_user, current_database(), pg_backend_pid(),"
            " (SELECT has_schema_privilege(oid, 'USAGE') FROM pg_namespace WHERE nspname = %s)",
            (self.schema,),
        ).fetchone()
        if usable is False:
            rights = "USAGE, CREATE" if self._creating else "USAGE"
            raise self._needs_grant(f"{rights} ON SCHEMA {_quoted(self.schema)}")
        # Prepared statements are faster, but collide behind a pooler, which makes up a process id.
        if process == driver.info.backend_pid:
            driver.prepare_threshold = 5

    def staleness(self, driver: Any) -> Staleness:
        # Only a query can tell whether the schema has been dropped and filled again.
        return Staleness.CHECK_CONTENTS

    def is_disconnected(self, driver: Any) -> bool:
        return bool(driver.closed)

    def tables(self, driver: Any) -> set[str]:
        query = "SELECT tablename FROM pg_tables WHERE schemaname = %s"
        return {name for (name,) in driver.execute(query, (self.schema,))}

    def triggers(self, driver: Any) -> set[str]:
        query = (
            "SELECT tgname FROM pg_trigger JOIN pg_class ON pg_class.oid = tgrelid"
            " JOIN pg_namespace ON pg_namespace.oid = relnamespace"
            " WHERE nspname = %s AND tgenabled <> 'D'"
        )
        return {name for (name,) in driver.execute(query, (self.schema,))}

    def begin(self, driver: Any, *, wait: bool) -> int:
        began = time.monotonic()
        while (transaction := self._try_to_begin(driver, wait)) is None:
            driver.execute("ROLLBACK")
            if not wait:
                raise Unavailable(say("Another program is writing to {label}.", self.label))
            require_time_to_wait(self.label, began, self._stopping)
        if self._creating:
            self._require_unicode(driver)
            self._create_schema(driver)
        return transaction

    def _try_to_begin(self, driver: Any, wait: bool) -> int | None:
        """The transaction's id, or None if the lock is taken. It is all one round trip."""
        statements = (
            # So that what is read after the wait for the lock is the newest.
            "BEGIN ISOLATION LEVEL READ COMMITTED",
            self._choose_schema,
            f"SET LOCAL lock_timeout = '{_LOCK_ATTEMPT if wait else '1ms'}'",
            f"SELECT pg_advisory_xact_lock('{self._lock}'::bigint)",
            f"SET LOCAL lock_timeout = '{limits.LOCK_WAIT_SECONDS}s'",
            # A commit must be on disk when it returns; a stricter setting is left alone.
            "SELECT txid_current(), CASE current_setting('synchronous_commit') WHEN 'off'"
            " THEN set_config('synchronous_commit', 'on', true) END",
        )
        try:
            cursor = driver.execute("; ".join(statements), prepare=False)
        except errors.LockNotAvailable:
            return None
        return int(cursor.set_result(-1).fetchone()[0])

    def begin_snapshot(self, driver: Any) -> None:
        driver.execute(f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {self._choose_schema}")

    def commit(self, driver: Any) -> None:
        if driver.info.transaction_status == TransactionStatus.INERROR:
            # COMMIT would roll back, and report no error.
            raise Unavailable(
                say("A statement failed at {label}.", self.label), say("Nothing was written.")
            )
        driver.execute("COMMIT", prepare=False)

    def may_have_committed(self, driver: Any, transaction: int | None) -> bool:
        try:
            (status,) = driver.execute("SELECT txid_status(%s::bigint)", (transaction,)).fetchone()
        except errors.InvalidParameterValue:
            # The server crashed before anything of it was on disk, so its id is in the future.
            return False
        if status == "in progress":
            raise Unavailable(say("The commit at {label} has not ended yet.", self.label))
        return bool(status != "aborted")

    def _require_unicode(self, driver: Any) -> None:
        (encoding,) = driver.execute("SHOW server_encoding").fetchone()
        if encoding != "UTF8":
            raise Refused(
                say(
                    "The database of {label} is in {encoding}, which cannot hold every name.",
                    *(self.label, encoding),
                ),
                say("Use one that was created with ENCODING 'UTF8'."),
            )

    def _create_schema(self, driver: Any) -> None:
        # Even IF NOT EXISTS needs a right that the owner of a ready-made schema may lack.
        query = "SELECT 1 FROM pg_namespace WHERE nspname = %s"
        if not driver.execute(query, (self.schema,)).fetchone():
            driver.execute(f"CREATE SCHEMA {_quoted(self.schema)}")

    @contextmanager
    def reserved(self, was_created: Callable[[], bool]) -> Iterator[None]:
        # The schema is made in the first transaction, and so goes with its rollback.
        self._creating = True
        try:
            yield
        finally:
            self._creating = False

    def close_to_others(self, driver: Any, tables: Collection[str]) -> None:
        """A host may grant all that is new in a schema to roles that it serves over HTTP."""
        query = (
            "SELECT DISTINCT relname, rolname FROM pg_class"
            " JOIN pg_namespace ON pg_namespace.oid = relnamespace, aclexplode(relacl) AS granted"
            " LEFT JOIN pg_roles ON pg_roles.oid = granted.grantee"
            " WHERE nspname = %s AND relname = ANY(%s) AND granted.grantee <> relowner"
        )
        for table, role in driver.execute(query, (self.schema, list(tables))).fetchall():
            whose = _quoted(role) if role else "PUBLIC"
            driver.execute(
                f"REVOKE ALL ON {_quoted(self.schema)}.{_quoted(table)} FROM {whose} CASCADE"
            )

    def in_transaction(self, driver: Any) -> bool:
        status = driver.pgconn.transaction_status
        return status in (TransactionStatus.INTRANS, TransactionStatus.INERROR)

    def insert(self, driver: Any, table: Table, rows: Sequence[tuple[Any, ...]]) -> None:
        statement = sql.SQL("COPY {} FROM STDIN").format(sql.Identifier(self.schema, table.name))
        with driver.cursor() as cursor, cursor.copy(statement) as copy:
            for row in rows:
                copy.write_row(row)

    def explain(self, error: BaseException) -> LedgerError | None:
        if not isinstance(error, psycopg.Error):
            return None
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        if isinstance(error, errors.LockNotAvailable):
            return locked_too_long(self.label)
        if isinstance(error, errors.InsufficientPrivilege):
            return self._denied(cause)
        if "CONNECT privilege" in str(error):
            return self._needs_grant(say("CONNECT ON DATABASE {quoted}", _quoted(self._database)))
        if isinstance(error, errors.DataCorrupted | errors.IndexCorrupted | errors.UndefinedTable):
            return Damaged(say("PostgreSQL says of {label}: {cause}", self.label, cause))
        return Unavailable(say("PostgreSQL at {label} says: {cause}.", self.label, cause))

    def _denied(self, cause: str) -> Unavailable:
        """Only the message says what was denied, and the server may be set to another language."""
        schema = _quoted(self.schema)
        grants = {
            "database": f"CREATE ON DATABASE {_quoted(self._database)}",
            "schema": say("USAGE, CREATE ON SCHEMA {schema}", schema),
            "table": f"SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA {schema}",
        }
        if denied := re.match("permission denied for (database|schema|table) ", cause):
            return self._needs_grant(grants[denied[1]])
        return Unavailable(
            say("PostgreSQL at {label} says: {cause}.", self.label, cause),
            say(
                "Connect as the role that owns the campaign's tables, or have it granted: "
                "GRANT that_role TO {quoted};",
                _quoted(self._role),
            ),
        )

    def _needs_grant(self, grant: str) -> Unavailable:
        return Unavailable(
            say("The role {role} lacks a right at {label}.", self._role, self.label),
            say("Have the owner run: GRANT {grant} TO {quoted};", grant, _quoted(self._role)),
        )

    def missing(self) -> LedgerError:
        return NotFound(
            say("There is no campaign at {label}.", self.label),
            say(
                "Start one with {`warledger init --start DATE`}, "
                "or choose its schema with ?schema=NAME."
            ),
        )

    def backup_folder(self, within: Path | None) -> Path:
        url, query = self._url, self._url.normalized_query
        host = ",".join(query.get("host", [url.host or "local"]))
        port = ",".join(query.get("port", [str(url.port or 5432)]))
        name = quote(f"{host}-{port}-{url.database}-{self.schema}", safe="")
        if len(name) > _LONGEST_FOLDER_NAME:
            name = f"{name[:_LONGEST_FOLDER_NAME]}-{sha256(name.encode()).hexdigest()[:8]}"
        return (within or _user_data_folder() / "warledger" / "backups") / f"{name}.backups"


def _user_data_folder() -> Path:
    if chosen := os.environ.get("LOCALAPPDATA" if os.name == "nt" else "XDG_DATA_HOME"):
        return Path(chosen)
    try:
        return Path.home() / ".local" / "share"
    except RuntimeError:
        raise Unavailable(
            say("No backup can be made, since this user has no home folder."),
            say("Name a folder in WARLEDGER_BACKUPS."),
        ) from None
