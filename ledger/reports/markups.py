"""A story as Markdown, BBCode, Discord messages or one HTML file."""

import re
import textwrap
from collections.abc import Iterable, Iterator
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
    # "the GM", "the public" or a faction's name.
    reader: str = ""


def _svg(chart: Chart, nth: int) -> Markup:
    """Less pygal's random id and dated comment: a published report must come out the same."""
    svg = str(reports.charts.chart_svg(chart.labels, chart.series, bars=chart.bars))
    own_id = re.search(r"chart-[0-9a-f-]{36}", svg)
    svg = svg.replace(own_id[0], f"chart-{nth}") if own_id else svg
    return Markup(re.sub(r"<!--.*?-->", "", svg))


def _templated(story: Story, form: Format) -> str:
    """Whatever a template prints goes through its markup's escape."""
    markup = form.removesuffix("-plain")
    escape = {"markdown": in_markdown, "bbcode": in_bbcode}.get(markup)

    def printed(value: object) -> object:
        if isinstance(value, Markup) or escape is None:
            return value
        return escape(value) if isinstance(value, str) else figure(value)

    environment = Environment(
        loader=PackageLoader("ledger.reports"),
        autoescape=escape is None,
        finalize=printed,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"svg": _svg, "figure": figure, "aligned": _aligned}
    environment.filters["verbatim"] = lambda text: Markup(in_code_block(text))
    return environment.get_template(f"report.{markup}.jinja").render(story=story, form=form)


def _prose(text: str, before: str = "") -> Iterator[str]:
    for line in textwrap.wrap(text, _LONGEST_LINE):
        yield f"{before}{in_markdown(line)}"


def _shortened(row: list[str]) -> list[str]:
    """Long names give way, so that the figures after them are never cut off."""
    if sum(map(len, row)) <= _LONGEST_LINE // 2 + _WIDEST_COLUMN:
        return row
    return [f"{c[: _WIDEST_COLUMN - 1]}…" if len(c) > _WIDEST_COLUMN else c for c in row]


def _aligned(table: Table) -> list[str]:
    """Its headings and rows in columns of text, for where there are no tables."""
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
        return "  ".join(padded).rstrip()[:_LONGEST_LINE]

    return list(map(line, cells))


def _folded(line: str) -> list[str]:
    """What is folded of a form's comment is still a comment."""
    indent = "# " if line.startswith("#") else ""
    return textwrap.wrap(line, _LONGEST_LINE, subsequent_indent=indent) or [""]


def _code_blocks(lines: Iterable[str], headings: str = "") -> Iterator[str]:
    """A long one is cut into several, which each repeat the headings."""
    block = head = f"```\n{headings}"
    for line in lines:
        if message_length(f"{block}{line}\n```") > LONGEST_MESSAGE:
            yield f"{block}```"
            block = head
        block += f"{line}\n"
    yield f"{block}```"


def _pieces(story: Story) -> Iterator[str]:
    yield from (*_prose(story.title, "# "), *_prose(story.lead))
    for section in story.sections:
        yield from _prose(section.title, "## ")
        for paragraph in section.paragraphs:
            yield from _prose(paragraph)
        if section.table and section.table.rows:
            headings, *rows = _aligned(section.table)
            yield from _code_blocks(map(in_code_block, rows), in_code_block(headings) + "\n")
        if section.verbatim:
            lines = (_folded(line) for line in section.verbatim.split("\n"))
            yield from _code_blocks(in_code_block(part) for parts in lines for part in parts)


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
    return Report(title=story.title, format=form, text=text, messages=messages, reader=story.reader)
