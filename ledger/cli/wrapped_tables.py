"""A table whose text must wrap, drawn by Rich."""

from collections.abc import Sequence
from typing import TextIO

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text


def wrapped(
    lines: Sequence[Sequence[str]],
    numeric: Sequence[bool],
    widths: list[int],
    narrowest: list[int],
    room: int,
    stream: TextIO,
) -> list[str]:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading, right, widest, least in zip(lines[0], numeric, widths, narrowest, strict=True):
        table.add_column(
            Text(heading),
            justify="right" if right else "left",
            no_wrap=least == widest,
            overflow="fold",
        )
    for line in lines[1:]:
        table.add_row(*map(Text, line))
    console = Console(file=stream, width=room)
    with console.capture() as drawn:
        console.print(table)
    return [line.rstrip(" ") for line in drawn.get().splitlines()]
