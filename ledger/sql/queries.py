"""Read-only SQL over the views.

A query runs in a scratch SQLite database, never in the campaign's own. So it cannot reach the log
or the dice seed, and it reads the same whichever database holds the campaign.
"""

import pickle
import re
import sqlite3
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.sql import query_process
from ledger.sql.narrowing import narrowed
from ledger.sql.views import LogView, views_of, with_fields
from ledger.values import limits
from ledger.values.errors import NotFound, Refused, Unavailable, unknown
from ledger.values.messages import listed, say

Views = Mapping[str, LogView]
# Whatever a double quote may stand in, and then a name in double quotes.
_QUOTED = re.compile(
    r"'[^']*'?|`[^`]*`?|\[[^]]*]?|--[^\n]*|/\*.*?(?:\*/|\Z)" r'|"(?P<name>(?:[^"]|"")*+)"',
    re.DOTALL,
)


@dataclass(frozen=True)
class Answer:
    columns: list[str]
    rows: list[list[Any]]


def is_identifier(column: str) -> bool:
    """Whether its numbers name things, and measure nothing."""
    return column.rpartition("_")[2] in ("id", "entry", "position", "day")


@contextmanager
def _scratch_database(views: Views) -> Iterator[tuple[Path, sqlite3.Connection]]:
    """A temporary file with an empty table for each view."""
    try:
        with TemporaryDirectory(prefix="warledger-") as folder:
            path = Path(folder, "views.db")
            with closing(sqlite3.connect(path, isolation_level=None)) as scratch:
                scratch.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
                for name, view in views.items():
                    columns = ", ".join(f'"{column}"' for column in view.columns.split())
                    scratch.execute(f"CREATE TABLE {name} ({columns})")
                yield path, scratch
    except (OSError, sqlite3.Error) as error:
        raise Unavailable(
            say("The query's scratch database cannot be used: {error}.", error),
            say("Make room in the temporary folder, or name another in TMPDIR."),
        ) from error
    except (ValueError, OverflowError) as error:
        raise Refused(say("The SQL cannot be run: {error}.", error)) from error


def _with_strict_quotes(sql: str) -> str:
    """SQLite takes a "name" that is no column for text. It never does so with a `name`."""

    def requoted(found: re.Match[str]) -> str:
        if found["name"] is None:
            return found[0]
        # The blanks keep it from running into a neighbour in backticks.
        return " `" + found["name"].replace('""', '"').replace("`", "``") + "` "

    return _QUOTED.sub(requoted, sql)


def _joined_by_name(sql: str) -> set[str]:
    """SQLite does not report a view that serves only for a USING or a NATURAL join."""
    words = set(re.findall(r"\w+", sql.lower()))
    return words if words & {"using", "natural"} else set()


def _fitting(row: Sequence[Any]) -> list[Any]:
    """A whole number past SQLite's largest is given as its digits, so that none is lost."""
    return [str(v) if isinstance(v, int) and abs(v) >= 2**63 else v for v in row]


def _fill(
    scratch: sqlite3.Connection, name: str, view: LogView, engine: Engine, point: Point
) -> None:
    # Binding by name would take twice as long.
    columns = view.columns.split()
    insert = f"INSERT INTO {name} VALUES ({', '.join('?' * len(columns))})"
    cells = itemgetter(*columns) if columns[1:] else lambda row: (row[columns[0]],)
    scratch.execute("BEGIN")
    try:
        scratch.executemany(insert, map(cells, view.rows(engine, point)))
    except OverflowError:
        scratch.execute(f"DELETE FROM {name}")
        scratch.executemany(insert, map(_fitting, map(cells, view.rows(engine, point))))
    scratch.execute("COMMIT")


def _run(
    path: Path, views: Views, sql: str, parameters: Sequence[object], seconds: float, *, fetch: bool
) -> dict[str, Any]:
    job = {
        "path": str(path),
        "sql": sql,
        "parameters": parameters,
        "fetch": fetch,
        "seconds": seconds,
        "memory": limits.QUERY_MEMORY_BYTES,
        "longest_value": limits.QUERY_VALUE_BYTES,
        "characters": limits.QUERY_CHARACTERS,
    }
    program = [sys.executable, "-I", "-S", query_process.__file__]
    done = subprocess.run(program, input=pickle.dumps(job), capture_output=True, check=False)
    if done.returncode == query_process.OUT_OF_TIME:
        raise Refused(
            say("The query passed its time limit of {seconds:g} seconds.", seconds),
            say("Narrow it, or allow it more with {--seconds}."),
        )
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise Refused(
            say("The query ended with no answer ({cause}).", cause or say("it was killed")),
            say("Narrow it."),
        )
    result: dict[str, Any] = pickle.loads(done.stdout)
    if result["denied"] in (sqlite3.SQLITE_ATTACH, sqlite3.SQLITE_FUNCTION):
        raise _not_reading("attach or load a file")
    if result["denied"] is not None or not (result["selects"] or "error" in result):
        raise _not_reading("write or change a setting")
    if "error" in result:
        raise _refusal(result["error"], views)
    return result


def query(
    engine: Engine,
    point: Point,
    sql: str,
    parameters: Sequence[object] = (),
    seconds: float = limits.QUERY_SECONDS,
    views: Views | None = None,
) -> Answer:
    if not views:
        every = views_of(engine.games) | narrowed(engine, point, sql, parameters)
        views = with_fields(every, engine.worlds.at(point))
    with _scratch_database(views) as (path, scratch):
        # EXPLAIN compiles the statement without running it, which shows the views that it needs.
        explain = f"EXPLAIN {_with_strict_quotes(sql)}"
        needed = _run(path, views, explain, parameters, seconds, fetch=False)["tables"]
        for name in sorted((needed | _joined_by_name(sql)) & set(views)):
            _fill(scratch, name, views[name], engine, point)
        result = _run(path, views, sql, parameters, seconds, fetch=True)
    return Answer(result["columns"], result["rows"])


def _not_reading(objection: str) -> Refused:
    return Refused(
        say("A query is read-only, and this SQL would {objection}.", objection),
        say("Give one SELECT."),
    )


def _refusal(message: str, views: Views) -> Refused:
    if message == query_process.TOO_LARGE:
        return Refused(say("The answer is too large."), say("Narrow it with WHERE or LIMIT."))
    if message == query_process.OUT_OF_MEMORY:
        return Refused(
            say(
                "The query needs more than the limit of {limit:,} MB of memory.",
                limits.QUERY_MEMORY_BYTES // 2**20,
            ),
            say("Sort or join fewer rows."),
        )
    if (name := message.removeprefix("no such table: ")) != message:
        return unknown(say("view"), name, views, say("The views are {views}.", listed(views)))
    if (name := message.removeprefix("no such column: ")) != message:
        columns = (column for view in views.values() for column in view.columns.split())
        others = (column for column in columns if column != name)
        refusal = unknown(say("column"), name, others, say("{`query --views`} lists the columns."))
        return NotFound(say("{refusal} Text goes in single quotes.", refusal))
    return Refused(say("The SQL cannot be run: {message}.", message))
