"""What a report is made of, before it is put into any markup."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import cached_property
from itertools import compress
from typing import Literal

from ledger.values.languages import Language
from ledger.values.wording import figure

Format = Literal["markdown", "bbcode", "bbcode-plain", "discord", "html"]
EXTENSIONS: dict[Format, str] = {
    "markdown": "md", "bbcode": "bbcode", "bbcode-plain": "bbcode", "discord": "txt", "html": "html"
}  # fmt: skip


class _Figure(str):
    """A number that has been worded."""


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: list[Sequence[object]]

    @cached_property
    def numeric(self) -> list[bool]:
        columns = zip(*self.rows, strict=True)
        return [any(type(cell) in (int, float, _Figure) for cell in column) for column in columns]

    def without(self, *headings: str) -> "Table":
        """Less these columns and any that is empty, which only make it wrap on a phone."""
        kept = [
            heading not in headings and any(row[at] is not None for row in self.rows)
            for at, heading in enumerate(self.headings)
        ]
        rows: list[Sequence[object]] = [tuple(compress(row, kept)) for row in self.rows]
        return Table(tuple(compress(self.headings, kept)), rows)

    def worded(self, language: Language) -> "Table":
        def cell(value: object) -> str:
            text = language.word(figure(value))
            return _Figure(text) if type(value) in (int, float) else text

        headings = list(map(language.word, self.headings))
        return Table(headings, [list(map(cell, row)) for row in self.rows])


@dataclass(frozen=True)
class Chart:
    title: str
    labels: list[str]
    series: dict[str, list[int]]
    bars: bool = False


Marking = Literal["same", "was", "now"]
# Of words that have not changed, those kept on either side of a change.
_CONTEXT = 8


@dataclass(frozen=True)
class Change:
    """A sentence as it was told and as it should be. One that is new or withdrawn lacks one."""

    was: str
    now: str

    def worded(self, language: Language) -> "Change":
        return Change(language.word(self.was), language.word(self.now))

    def runs(self) -> Iterator[tuple[Marking, str]]:
        """Its words, marked. They are compared as they stand, so word it first."""
        was, now = self.was.split(), self.now.split()
        matcher = SequenceMatcher(None, was, now, autojunk=False)
        # Two sentences that share only a word here and there read better whole.
        steps = matcher.get_opcodes() if matcher.ratio() > 0.5 else [("", 0, None, 0, None)]
        for step, *bounds in steps:
            old, new = was[slice(*bounds[:2])], now[slice(*bounds[2:])]
            if step == "equal":
                is_long = len(old) > 3 * _CONTEXT
                yield "same", " ".join([*old[:_CONTEXT], "…", *old[-_CONTEXT:]] if is_long else old)
                continue
            if old:
                yield "was", " ".join(old)
            if new:
                yield "now", " ".join(new)


@dataclass(frozen=True)
class Section:
    title: str
    paragraphs: list[str] = field(default_factory=list)
    table: Table | None = None
    chart: Chart | None = None
    # Text to be copied as it stands.
    verbatim: str = ""
    # In errata. They follow the paragraphs.
    changes: list[Change] = field(default_factory=list)

    def worded(self, language: Language) -> "Section":
        return replace(
            self,
            title=language.word(self.title),
            paragraphs=list(map(language.word, self.paragraphs)),
            changes=[each.worded(language) for each in self.changes],
            table=self.table and self.table.worded(language),
            chart=self.chart and replace(self.chart, title=language.word(self.chart.title)),
            verbatim=language.word(self.verbatim),
        )


@dataclass(frozen=True)
class Story:
    title: str
    lead: str
    sections: list[Section]
    # "the GM", "the public" or a faction's name.
    reader: str = ""
    # As SVG, for a markup that can show it.
    map: str | None = None

    def worded(self, language: Language) -> "Story":
        title, lead = map(language.word, (self.title, self.lead))
        sections = [each.worded(language) for each in self.sections]
        return replace(self, title=title, lead=lead, sections=sections)
