"""Finding the tables in a CSV, TSV or xlsx file: their headers and their rows."""

import csv
import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from ledger import files
from ledger.files.text import read_bytes, text_of
from ledger.values import limits
from ledger.values.errors import Refused
from ledger.values.markup import from_cell
from ledger.values.messages import say
from ledger.values.names import printable

_SEPARATORS = ",;\t|"
_LINES_ABOVE_HEADER = 30
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A code fence, the rule under a Markdown table's header, or Excel's hint at the separator.
_DECORATION = re.compile(r'(?m)^(?:```\w*|(?=[-: ]*\|)(?=.*--)[-|: ]++|"?sep=.?"?)[ \t]*$')
_BREAK = re.compile(r"[\t\n\v\f\r\x85\u2028\u2029]")


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class FileTable:
    source: str
    header: list[str]
    rows: list[Row]
    worksheet: str | None = None


IsHeading = Callable[[str], bool]


def _one_line(cell: str) -> str:
    """A line break or a tab inside a cell is a space."""
    if cell.isprintable():
        return cell
    return " ".join(filter(None, (part.strip() for part in _BREAK.split(cell))))


def _too_many(source: str, limit: int, things: str) -> Refused:
    return Refused(
        say("{source} has more than the limit of {limit:,} {things}.", source, limit, things),
        say("Delete some, or divide the file."),
    )


def _text_rows(text: str, separator: str, source: str, *, strict: bool) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                # A spreadsheet writes a separator for each formatted column, even an empty one.
                if strict and "".join(cells[limits.COLUMNS :]).strip():
                    raise _too_many(source, limits.COLUMNS, say("columns"))
                texts = (from_cell(_one_line(cell.strip())) for cell in cells[: limits.COLUMNS])
                # Most cells repeat, and interning them halves the memory of a long table.
                yield Row(line, list(map(sys.intern, texts)))
            line = reader.line_num + 1
    except csv.Error as error:
        raise Refused(
            say("Line {line} of {source} cannot be read ({error}).", line, source, error),
            say("Check its quotes."),
        ) from error


def _worksheet_rows(source: str, lines: Iterable[tuple[int, dict[int, str]]]) -> Iterator[Row]:
    for line, cells in lines:
        if line > limits.LINES_IN_ONE_TABLE:
            raise _too_many(source, limits.LINES_IN_ONE_TABLE, say("lines"))
        if cells:
            if (width := max(cells)) > limits.COLUMNS:
                raise _too_many(source, limits.COLUMNS, say("columns"))
            texts = [""] * width
            for column, text in cells.items():
                texts[column - 1] = _one_line(text)
            yield Row(line, texts)


def _header_score(row: Row, is_heading: IsHeading) -> tuple[int, int, int]:
    return sum(map(is_heading, row.cells)), -row.line, len(row.cells)


def _table(
    source: str, rows: Iterator[Row], is_heading: IsHeading, worksheet: str | None = None
) -> Iterator[FileTable]:
    """The header is the early row with the most known headings."""
    if early := list(islice(rows, _LINES_ABOVE_HEADER)):
        header = max(early, key=lambda row: _header_score(row, is_heading))
        body, cells = [], 0
        for count, row in enumerate(chain(early[early.index(header) + 1 :], rows), 1):
            if count > limits.ROWS:
                raise _too_many(source, limits.ROWS, say("rows"))
            if (cells := cells + len(row.cells)) > limits.CELLS:
                raise _too_many(source, limits.CELLS, say("cells"))
            # Pages that were printed or pasted one after another repeat their header.
            if row.cells != header.cells:
                body.append(row)
        yield FileTable(source, header.cells, body, worksheet)


def _text_table(source: str, text: str, is_heading: IsHeading) -> Iterator[FileTable]:
    if text.count("\n") > limits.LINES_IN_ONE_TABLE:
        raise _too_many(source, limits.LINES_IN_ONE_TABLE, "lines")
    text = _DECORATION.sub("", text)

    def score(separator: str) -> tuple[int, int, int]:
        early = islice(
            _text_rows(text[:100_000], separator, source, strict=False), _LINES_ABOVE_HEADER
        )
        return max((_header_score(row, is_heading) for row in early), default=(0, 0, 0))

    separator = max(_SEPARATORS, key=score)
    # Blanks after a closing quote are harmless, but a strict reader would stop at them.
    text = re.sub(rf'(?<=[^"\s{separator}]") +(?=[{separator}\n])', "", text)
    return _table(source, _text_rows(text, separator, source, strict=True), is_heading)


def read_tables(path: Path, is_heading: IsHeading) -> list[FileTable]:
    """Read a text file's one table, or a table from each worksheet that is not empty."""
    data, source = read_bytes(path), printable(path.name)
    if data.startswith(_OLD_OFFICE):
        raise Refused(
            say("{path} is an old or locked workbook.", path),
            say("Save it as xlsx or CSV, with no password."),
        )
    if data.startswith(_ZIP):
        found = [
            table
            for title, lines in files.workbooks.read_worksheets(data, source)
            for table in _table(source, _worksheet_rows(source, lines), is_heading, title)
        ]
    else:
        found = list(_text_table(source, text_of(data, path), is_heading))
    if not found:
        raise Refused(say("{path} is empty.", path))
    return found
