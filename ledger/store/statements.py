"""Statements that SQLAlchemy compiles once, and the driver then runs.

`Connection.execute` takes several times as long as SQLite does over a short query. No column of
ours needs a value converted on its way in or out.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import ClauseElement, Dialect
from sqlalchemy.sql.compiler import ExpandedState, SQLCompiler

_KEPT = 128
# The name of each parameter, with its length if it is a list.
_Shape = Sequence[tuple[str, int | None]]


class Statements:
    def __init__(self, dialect: Dialect, schema: str | None) -> None:
        self._dialect = dialect
        self._schemas = {None: schema} if schema else None
        self._compiled = lru_cache(_KEPT)(self._compile)
        self._expanded = lru_cache(_KEPT)(self._expand)

    def _compile(self, statement: ClauseElement) -> SQLCompiler:
        compiled = statement.compile(
            dialect=self._dialect,
            column_keys=[],
            schema_translate_map=self._schemas,
            render_schema_translate=bool(self._schemas),
        )
        assert isinstance(compiled, SQLCompiler)
        return compiled

    def _expand(self, statement: ClauseElement, shape: _Shape) -> ExpandedState:
        blanks = {name: None if size is None else [None] * size for name, size in shape}
        return self._compiled(statement).construct_expanded_state(blanks)

    def for_driver(self, statement: ClauseElement, given: Mapping[str, Any]) -> tuple[str, Any]:
        """The SQL, and its parameters in the driver's style."""
        shape = [(name, len(it) if type(it) is list else None) for name, it in given.items()]
        sql, fixed, _, order, lists = self._expanded(statement, tuple(shape))
        values = {**fixed, **given}
        for name in lists.keys() & given.keys():
            values.update(zip(lists[name], values.pop(name), strict=True))
        return sql, values if order is None else [values[name] for name in order]
