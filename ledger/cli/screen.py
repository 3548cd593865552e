"""Writing for people. Every string is shown as text: none is ever read as markup."""

import os
import shutil
import sys
import textwrap
import time
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TextIO

import typer

from ledger import cli
from ledger.rules.layout import Layout, Style
from ledger.values.fixed import within
from ledger.values.languages import ENGLISH, Language
from ledger.values.names import printable
from ledger.values.wording import figure

_STYLES: dict[Style, dict[str, Any]] = {
    "strong": {"bold": True},
    "faint": {"dim": True},
    "alarm": {"fg": "red", "bold": True},
    "warning": {"fg": "yellow"},
}


_WIDEST = 100
_IN_ASCII = {"−": "-", "×": "x"}


class Screen(Layout):
    def __init__(self, stream: TextIO, language: Language = ENGLISH, *, wraps: bool = True) -> None:
        self.stream, self._language = stream, language
        self._room = shutil.get_terminal_size().columns if stream.isatty() else None
        self._wraps = wraps
        self._encoding = (stream.encoding or "utf-8").lower()
        self._coloured = stream.isatty() and not os.environ.get("NO_COLOR")

    def _shown(self, text: str) -> str:
        """As the stream can take it, so that widths are counted on what is really written."""
        text = printable(self._language.word(text))
        if text.isascii() or self._encoding.startswith("utf"):
            return text
        plain = text.translate(str.maketrans(_IN_ASCII))
        return plain.encode(self._encoding, "backslashreplace").decode(self._encoding)

    def line(self, text: str = "", style: Style = "plain") -> None:
        text = self._shown(text)
        if self._wraps and self._room and len(text) > self._room:
            indent = " " * (len(text) - len(text.lstrip(" ")) + 2)
            text = textwrap.fill(
                text,
                self._room,
                subsequent_indent=indent,
                break_long_words=False,
                break_on_hyphens=False,
            )
        if self._coloured and style in _STYLES:
            typer.secho(text, file=self.stream, **_STYLES[style])
        else:
            self.stream.write(text + "\n")

    def paragraph(self, text: str, style: Style = "plain") -> None:
        width = within(20, shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST)
        text = self._language.word(text)
        for line in textwrap.wrap(text, width, subsequent_indent=" " * 6, break_on_hyphens=False):
            self.line(line, style)

    def file(self, text: str) -> None:
        text = self._language.word(text)
        if self.stream.isatty():
            super().file(text)
        else:
            self.stream.write(text)

    def pairs(self, pairs: Mapping[str, object]) -> None:
        word = self._language.word
        width = max(len(word(label)) for label in pairs)
        for label, value in pairs.items():
            self.line(f"  {word(label):<{width}}  {word(figure(value, None))}")

    def table(
        self, headings: Sequence[str], rows: Iterable[Sequence[object]], decimals: int | None = 2
    ) -> None:
        rows = list(rows)
        lines = [list(map(self._shown, headings))]
        lines += ([self._shown(figure(value, decimals)) for value in row] for row in rows)
        numeric = [
            any(type(row[at]) in (int, float) for row in rows) for at in range(len(headings))
        ]
        self.stream.writelines(
            f"{line}\n" for line in cli.grids.grid(lines, numeric, self._room, self.stream)
        )


class ProgressBar:
    """Appears on a terminal's standard error once work has gone on for a while."""

    _PATIENCE_SECONDS = 0.5

    def __init__(self) -> None:
        self.enabled = sys.stderr.isatty()
        self._began: float | None = None
        self._bar: cli.progress_bars.Bar | None = None

    def __call__(self, task: str, done: int, total: int) -> None:
        self._began = self._began or time.monotonic()
        if not self.enabled or time.monotonic() - self._began < self._PATIENCE_SECONDS:
            return
        self._bar = self._bar or cli.progress_bars.Bar()
        self._bar.update(self._bar.task, description=task, completed=done, total=total)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar = self._began = None
