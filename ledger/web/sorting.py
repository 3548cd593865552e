"""A table's rows, in the order of the column whose heading was clicked."""

from collections.abc import Sequence
from typing import Any, TypeVar

from ledger.values.names import in_order

T = TypeVar("T")


def _cell(column: str, sheet: Any) -> Any:
    field = column.removeprefix("fields.")
    value = getattr(sheet, column) if field == column else sheet.fields.get(field)
    return in_order(value) if isinstance(value, str) else value


def sorted_by(column: str | None, sheets: Sequence[T], down: bool) -> list[T]:
    """Empty cells come last either way."""
    if not column:
        return list(sheets)
    filled = [each for each in sheets if _cell(column, each) is not None]
    filled.sort(key=lambda each: _cell(column, each), reverse=down)
    return filled + [each for each in sheets if _cell(column, each) is None]
