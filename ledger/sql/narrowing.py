"""A query that plainly asks about one unit needs only that unit's rows."""

import re
from collections.abc import Sequence
from functools import partial

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.sql.views import CORE_VIEWS, OF_SOME_UNITS, LogView

_TEXT = re.compile(r"'(?:[^']|'')*'")
# With any of these, a row that fails one condition might still count.
_INTRICATE = re.compile(
    r'\b(or|not|case|between|is|join|union|except|intersect|with|oid|_?rowid_?)\b|--|/\*|["`\[]'
)
_PLAIN = re.compile(
    r"\s*select\b.*\bfrom\s+(\w+)\s+where\b(.*?)(?:\b(?:group|order|limit|having)\b.*|;\s*)?", re.S
)
_ONE_UNIT = re.compile(r"\s*(unit|unit_id)\s*=\s*(?:'([0-9]+)'|([0-9]{1,18})|(\?))\s*")


def narrowed(
    engine: Engine, point: Point, sql: str, parameters: Sequence[object]
) -> dict[str, LogView]:
    """Nothing, unless it is one SELECT of one view, and `unit = …` is one of its ANDed terms."""
    texts = list[str]()

    def set_aside(found: re.Match[str]) -> str:
        texts.append(found[0][1:-1].replace("''", "'"))
        return f"'{len(texts) - 1}'"

    bare = _TEXT.sub(set_aside, sql).lower()
    is_plain = not _INTRICATE.search(bare) and bare.count("select") == bare.count("from") == 1
    found = _PLAIN.fullmatch(bare) if is_plain and len(bare) < 2_000 else None
    # A name after IN is the whole of a view.
    if not found or found[1] not in OF_SOME_UNITS or re.search(r"\bin\b(?!\s*\()", bare):
        return {}
    depth, units = 0, engine.worlds.at(point).units
    for term in re.split(r"\band\b", found[2]):
        if not depth and (asked := _ONE_UNIT.fullmatch(term)):
            column, text, number, mark = asked.groups()
            if mark and not (
                len(parameters) == bare.count("?") == 1 and isinstance(parameters, Sequence)
            ):
                return {}
            value = parameters[0] if mark else int(number) if number else texts[int(text)]
            ids = [
                it.id for it in units.values() if value == (it.name if column == "unit" else it.id)
            ]
            rows = partial(OF_SOME_UNITS[found[1]], units=ids)
            return {found[1]: LogView(CORE_VIEWS[found[1]].columns, rows)} if ids else {}
        depth += term.count("(") - term.count(")")
    return {}
