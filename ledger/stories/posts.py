"""A story in pieces that Discord or a forum will take, each whole in its markup."""

import textwrap
from collections.abc import Callable, Iterable, Iterator

from rich.cells import cell_len

from ledger.stories.parts import Change, Story, Table
from ledger.values.markup import (
    LONGEST_MESSAGE,
    in_bbcode,
    in_code_block,
    in_markdown,
    message_length,
)
from ledger.values.wording import figure

# A stock phpBB takes 60,000 characters. The rest is for the GM's own words around it.
_LONGEST_POST = 58_000
# Short enough to fit even if every character needs an escape and counts double.
_LONGEST_LINE, _LONGEST_PARAGRAPH = 450, 14_000
_WIDEST_COLUMN = 40
_MARKDOWN = {"same": "{}", "was": "~~{}~~", "now": "**{}**"}
# A stock phpBB cannot strike words through.
_BBCODE = {"same": "{}", "was": "[color=#a8281e][i]({})[/i][/color]", "now": "[b]{}[/b]"}


class _Heading(str):
    """It goes with what it heads."""


def _packed(pieces: Iterable[str], room: int) -> Iterator[list[str]]:
    """As many lines at a time as fit, with a line break between them."""
    lines: list[str] = []
    used = 0
    for piece in pieces:
        length = message_length(piece) + 1
        if lines and used + length > room + 1:
            heading = message_length(lines[-1]) + 1
            moves = isinstance(lines[-1], _Heading) and lines[1:] and heading + length <= room + 1
            yield lines[:-1] if moves else lines
            lines, used = (lines[-1:], heading) if moves else ([], 0)
        lines.append(piece)
        used += length
    yield lines


def _blocks(head: str, lines: Iterable[str], foot: str, room: int) -> Iterator[str]:
    """A long one is cut into several, which each repeat the head."""
    for some in _packed(lines, room - message_length(f"{head}\n\n{foot}")):
        yield "\n".join([head, *some, foot])


def _prose(text: str, before: str = "") -> Iterator[str]:
    for line in textwrap.wrap(text, _LONGEST_LINE):
        yield f"{before}{in_markdown(line)}"


def _marked(change: Change, forms: dict[str, str], escaped: Callable[[str], str]) -> Iterator[str]:
    """In pieces that are each short enough for a message, and whole in their markup."""
    for mark, words in change.runs():
        yield from (forms[mark].format(escaped(it)) for it in textwrap.wrap(words, _LONGEST_LINE))


def marked_in_markdown(change: Change) -> Iterator[str]:
    return _marked(change, _MARKDOWN, in_markdown)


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
    """What is folded of a form's comment is still one, with the same mark."""
    indent = f"{line.split()[0]} " if line.startswith("#") else ""
    return textwrap.wrap(line, _LONGEST_LINE, subsequent_indent=indent) or [""]


def _discord_pieces(story: Story) -> Iterator[str]:
    yield from (*_prose(story.title, "# "), *_prose(story.lead))
    for section in story.sections:
        yield from map(_Heading, _prose(section.title, "## "))
        for paragraph in section.paragraphs:
            yield from _prose(paragraph)
        for change in section.changes:
            yield from map(" ".join, _packed(marked_in_markdown(change), LONGEST_MESSAGE))
        if section.table and section.table.rows:
            headings, *rows = map(in_code_block, _aligned(section.table))
            yield from _blocks(f"```\n{headings}", rows, "```", LONGEST_MESSAGE)
        if section.verbatim:
            lines = (part for line in section.verbatim.split("\n") for part in _folded(line))
            yield from _blocks("```", map(in_code_block, lines), "```", LONGEST_MESSAGE)


def for_discord(story: Story) -> list[str]:
    return list(map("\n".join, _packed(_discord_pieces(story), LONGEST_MESSAGE)))


def _bbcode_lines(text: str) -> Iterator[str]:
    for line in text.split("\n"):
        is_long = len(line) > _LONGEST_PARAGRAPH
        yield from map(in_bbcode, textwrap.wrap(line, _LONGEST_PARAGRAPH) if is_long else [line])


def _bbcode_row(cells: Iterable[object], form: str = "{}") -> str:
    texts = (form.format(in_bbcode(figure(cell))) for cell in cells)
    return f"[tr]{''.join(f'[td]{text}[/td]' for text in texts)}[/tr]"


def _forum_pieces(story: Story, has_tables: bool) -> Iterator[str]:
    yield f"[b][u]{in_bbcode(story.title)}[/u][/b]\n"
    yield from _bbcode_lines(story.lead)
    for section in story.sections:
        yield (heading := _Heading(f"\n[b]{in_bbcode(section.title)}[/b]"))
        room, table = _LONGEST_POST - message_length(heading) - 1, section.table
        for paragraph in section.paragraphs:
            yield from _bbcode_lines(paragraph)
        for change in section.changes:
            yield from map(" ".join, _packed(_marked(change, _BBCODE, in_bbcode), room))
        if table and table.rows and has_tables:
            head = f"[table]\n{_bbcode_row(table.headings, '[b]{}[/b]')}"
            yield from _blocks(head, map(_bbcode_row, table.rows), "[/table]", room)
        elif table and table.rows:
            headings, *rows = map(in_bbcode, _aligned(table))
            yield from _blocks(f"[code]\n{headings}", rows, "[/code]", room)
        if section.verbatim:
            yield from _blocks("[code]", _bbcode_lines(section.verbatim), "[/code]", room)


def for_a_forum(story: Story, *, has_tables: bool) -> list[str]:
    posts = _packed(_forum_pieces(story, has_tables), _LONGEST_POST)
    return ["\n".join(lines).strip() for lines in posts]
