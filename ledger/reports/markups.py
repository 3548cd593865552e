"""A story as Markdown, BBCode, Discord messages or one HTML file."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from rich.cells import cell_len

from ledger import reports
from ledger.reports.story_parts import Chart, Format, Story, Table
from ledger.values.markup import (
    LONGEST_MESSAGE,
    in_bbcode,
    in_code_block,
    in_markdown,
    message_length,
)
from ledger.values.wording import figure

# Short enough to fit a message even if every character needs an escape and counts double.
_LONGEST_LINE = 450
_WIDEST_COLUMN = 40
CUT = "\n\n----- next message -----\n\n"


@dataclass(frozen=True, kw_only=True)
class Report:
    title: str
    format: Format
    text: str
    # For Discord. The text has them all, with a line between them.
    messages: list[str]


def _svg(chart: Chart, nth: int) -> Markup:
    """Less pygal's random id and dated comment: a published report must come out the same."""
    svg = str(reports.charts.chart_svg(chart.labels, chart.series, bars=chart.bars))
    own_id = re.search(r"chart-[0-9a-f-]{36}", svg)
    svg = svg.replace(own_id[0], f"chart-{nth}") if own_id else svg
    return Markup(re.sub(r"<!--.*?-->", "", svg))


def _templated(story: Story, form: Format) -> str:
    """Whatever a template prints goes through its markup's escape."""
    escape = {"markdown": in_markdown, "bbcode": in_bbcode}.get(form)
    environment = Environment(
        loader=PackageLoader("ledger.reports"),
        autoescape=escape is None,
        finalize=escape
        and (lambda value: escape(value) if isinstance(value, str) else figure(value)),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"svg": _svg, "figure": figure}
    return environment.get_template(f"report.{form}.jinja").render(story=story)


def _prose(text: str, before: str = "") -> Iterator[str]:
    for line in textwrap.wrap(text, _LONGEST_LINE):
        yield f"{before}{in_markdown(line)}"


def _shortened(row: list[str]) -> list[str]:
    """Long names give way, so that the figures after them are never cut off."""
    if sum(map(len, row)) <= _LONGEST_LINE // 2 + _WIDEST_COLUMN:
        return row
    return [f"{c[: _WIDEST_COLUMN - 1]}…" if len(c) > _WIDEST_COLUMN else c for c in row]


def _code_blocks(table: Table) -> Iterator[str]:
    """Discord has no tables. A long one is cut into blocks that each repeat its headings."""
    cells = [_shortened(list(map(figure, row))) for row in (table.headings, *table.rows)]
    widths = [
        min(_WIDEST_COLUMN, max(map(cell_len, column))) for column in zip(*cells, strict=True)
    ]

    def line(row: list[str]) -> str:
        padded = (
            " " * (width - cell_len(cell)) + cell
            if right
            else cell + " " * (width - cell_len(cell))
            for cell, width, right in zip(row, widths, table.numeric, strict=True)
        )
        return in_code_block("  ".join(padded).rstrip()[:_LONGEST_LINE]) + "\n"

    block = head = f"```\n{line(cells[0])}"
    for row in map(line, cells[1:]):
        if message_length(f"{block}{row}```") > LONGEST_MESSAGE:
            yield f"{block}```"
            block = head
        block += row
    yield f"{block}```"


def _pieces(story: Story) -> Iterator[str]:
    yield from (*_prose(story.title, "# "), *_prose(story.lead))
    for section in story.sections:
        yield from _prose(section.title, "## ")
        for paragraph in section.paragraphs:
            yield from _prose(paragraph)
        if section.table and section.table.rows:
            yield from _code_blocks(section.table)


def _messages(story: Story) -> list[str]:
    messages: list[str] = []
    for piece in _pieces(story):
        if messages and message_length(f"{messages[-1]}\n{piece}") <= LONGEST_MESSAGE:
            messages[-1] += f"\n{piece}"
            continue
        # A heading goes with what it heads.
        rest, _, last = messages[-1].rpartition("\n") if messages else ("", "", "")
        if rest and last.startswith("## ") and message_length(last + piece) < LONGEST_MESSAGE:
            messages[-1], piece = rest, f"{last}\n{piece}"
        messages.append(piece)
    return messages


def rendered(story: Story, form: Format) -> Report:
    messages = _messages(story) if form == "discord" else []
    text = CUT.join(messages) or _templated(story, form).rstrip()
    if form == "html":
        # So that it survives a console, and a redirection, that is not UTF-8.
        text = text.encode("ascii", "xmlcharrefreplace").decode()
    return Report(title=story.title, format=form, text=text, messages=messages)
