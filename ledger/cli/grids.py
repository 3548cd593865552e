"""Laying out a table, whose first line is its headings."""

from collections.abc import Sequence
from typing import TextIO

from rich.cells import cell_len

from ledger import cli

_NARROWEST_TEXT = 14
_GAP = "  "
Lines = Sequence[Sequence[str]]


def _width(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def _least(widest: int, numeric: bool) -> int:
    """Only text may wrap."""
    return widest if numeric else min(widest, _NARROWEST_TEXT)


def _panels(least: Sequence[int], room: int) -> list[list[int]]:
    """The columns of a table too wide even when wrapped, as several that each have its first."""
    panels = [[0]]
    for column in range(1, len(least)):
        needed = sum(least[at] + len(_GAP) for at in (*panels[-1], column))
        if needed > room + len(_GAP) and len(panels[-1]) > 1:
            panels.append([0])
        panels[-1].append(column)
    return panels


def grid(lines: Lines, numeric: Sequence[bool], room: int | None, stream: TextIO) -> list[str]:
    """Rich takes a tenth of a second over 200 rows, so it is called only to wrap."""
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    whole = sum(widths) + len(_GAP) * (len(widths) - 1)
    if room is not None and whole > room:
        least = list(map(_least, widths, numeric))
        panels = _panels(least, room)
        if len(panels) == 1:
            # Where even two columns are too wide, they run past the edge with their numbers whole.
            needed = max(room, sum(least) + len(_GAP) * (len(least) - 1))
            return cli.wrapped_tables.wrapped(lines, numeric, widths, least, needed, stream)
        drawn: list[str] = []
        for columns in panels:
            part = [[line[at] for at in columns] for line in lines]
            drawn += ("", *grid(part, [numeric[at] for at in columns], room, stream))
        return drawn[1:]

    def padded(text: str, width: int, right: bool) -> str:
        blanks = " " * (width - _width(text))
        return blanks + text if right else text + blanks

    heading, *rows = (_GAP.join(map(padded, line, widths, numeric)).rstrip(" ") for line in lines)
    rule = "─" if "utf" in (stream.encoding or "utf").lower() else "-"
    return [heading, rule * whole, *rows]
