"""The program that runs one SQL statement for `queries`.

SQLite cannot be interrupted inside a function call or while it compiles, and its cap on memory
holds for a whole process. So a statement gets a process of its own. This file is run by its path,
and imports only the standard library, so that it starts quickly.
"""

import math
import os
import pickle
import sqlite3
import sys
import threading
from typing import Any

OUT_OF_TIME = 124
TOO_LARGE, OUT_OF_MEMORY = "too large", "out of memory"

_READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_RECURSIVE)
# What a number or an empty value counts for in the size of an answer.
_FIGURE_LENGTH = 20


class _Authorizer:
    """Lets a statement do nothing but read, and notes which tables it reads."""

    def __init__(self) -> None:
        self.tables: set[str] = set()
        self.selects = False
        self.denied: int | None = None

    def __call__(self, action: int, table: str | None, function: str | None, *_: object) -> int:
        self.selects |= action == sqlite3.SQLITE_SELECT
        if action == sqlite3.SQLITE_READ and table:
            self.tables.add(table.lower())
        if action in _READING or (
            action == sqlite3.SQLITE_FUNCTION and function != "load_extension"
        ):
            return sqlite3.SQLITE_OK
        self.denied = action
        return sqlite3.SQLITE_DENY


def _connect(path: str, memory: int, longest_value: int) -> sqlite3.Connection:
    database = sqlite3.connect(path, isolation_level=None)
    database.execute(f"PRAGMA hard_heap_limit = {memory}")
    # A sort that spilt to disk would escape the cap.
    database.execute("PRAGMA temp_store = MEMORY")
    # Their first use declares them, which the authorizer would take for a write.
    database.execute("SELECT 1 FROM json_each('[]'), json_tree('[]')")
    database.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
    database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, longest_value)
    return database


def _for_json(value: Any) -> Any:
    if isinstance(value, bytes):
        return value.hex()
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _fetch(cursor: sqlite3.Cursor, characters: int) -> dict[str, Any]:
    rows = []
    for row in cursor:
        rows.append(values := list(map(_for_json, row)))
        characters -= sum(len(v) if v and isinstance(v, str) else _FIGURE_LENGTH for v in values)
        if characters < 0:
            return {"error": TOO_LARGE}
    return {"columns": [column[0] for column in cursor.description or ()], "rows": rows}


def _answer(job: dict[str, Any]) -> dict[str, Any]:
    database, authorizer = _connect(job["path"], job["memory"], job["longest_value"]), _Authorizer()
    database.set_authorizer(authorizer)
    timer = threading.Timer(job["seconds"], os._exit, [OUT_OF_TIME])
    timer.start()
    try:
        cursor = database.execute(job["sql"], job["parameters"])
        answer = _fetch(cursor, job["characters"]) if job["fetch"] else {}
    except MemoryError:
        answer = {"error": OUT_OF_MEMORY}
    except (sqlite3.Error, ValueError, OverflowError) as error:
        answer = {"error": str(error).rstrip(".")}
    finally:
        timer.cancel()
    return answer | vars(authorizer)


if __name__ == "__main__":
    pickle.dump(_answer(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
