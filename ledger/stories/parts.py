"""What a report is made of, before it is put into any markup."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import Literal

Format = Literal["markdown", "bbcode", "bbcode-plain", "discord", "html"]
EXTENSIONS: dict[Format, str] = {
    "markdown": "md", "bbcode": "bbcode", "bbcode-plain": "bbcode", "discord": "txt", "html": "html"
}  # fmt: skip


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: list[Sequence[object]]

    @cached_property
    def numeric(self) -> list[bool]:
        columns = zip(*self.rows, strict=True)
        return [any(type(cell) in (int, float) for cell in column) for column in columns]

    def without(self, *headings: str) -> "Table":
        """Less these columns and any that is empty, which only make it wrap on a phone."""
        kept = [
            heading not in headings and any(row[at] is not None for row in self.rows)
            for at, heading in enumerate(self.headings)
        ]
        rows: list[Sequence[object]] = [tuple(compress(row, kept)) for row in self.rows]
        return Table(tuple(compress(self.headings, kept)), rows)


@dataclass(frozen=True)
class Chart:
    title: str
    labels: list[str]
    series: dict[str, list[int]]
    bars: bool = False


@dataclass(frozen=True)
class Section:
    title: str
    paragraphs: list[str] = field(default_factory=list)
    table: Table | None = None
    chart: Chart | None = None
    # Text to be copied as it stands.
    verbatim: str = ""


@dataclass(frozen=True)
class Story:
    title: str
    lead: str
    sections: list[Section]
    # "the GM", "the public" or a faction's name.
    reader: str = ""
    # As SVG, for a markup that can show it.
    map: str | None = None
