"""Statements that SQLAlchemy compiles once, and the driver then runs.

`Connection.execute` takes several times as long as SQLite does over a short query. No column of
ours needs a value converted on its way in or out.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from sqlalchemy import ClauseElement, Dialect
from sqlalchemy.sql.compiler import SQLCompiler

_KEPT = 64


class Statements:
    def __init__(self, dialect: Dialect, schema: str | None) -> None:
        self._dialect = dialect
        self._schemas = {None: schema} if schema else None
        self._compiled = lru_cache(_KEPT)(self._compile)

    def _compile(self, statement: ClauseElement) -> SQLCompiler:
        compiled = statement.compile(
            dialect=self._dialect,
            column_keys=[],
            schema_translate_map=self._schemas,
            render_schema_translate=bool(self._schemas),
        )
        assert isinstance(compiled, SQLCompiler)
        return compiled

    def for_driver(self, statement: ClauseElement, given: Mapping[str, Any]) -> tuple[str, Any]:
        """The SQL, and its parameters in the driver's style."""
        compiled = self._compiled(statement)
        if compiled.post_compile_params:
            sql, values, _, order, _ = compiled.construct_expanded_state(given)
        else:
            sql, values, order = (
                compiled.string,
                compiled.construct_params(given),
                compiled.positiontup,
            )
        return sql, values if order is None else [values[name] for name in order]
