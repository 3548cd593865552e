"""Writing xlsx, with XlsxWriter, which is several times as quick as openpyxl."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from ledger.values.errors import Refused
from ledger.values.messages import say

_EXCEL_ROWS = 2**20
# Excel keeps fifteen digits of a number.
_LARGEST_EXACT = 10**15
_WIDTHS = {"text": 80, "changes": 40, "name": 28, "unit": 28}


def _write_row(sheet: Any, line: int, row: Sequence[object], as_text: Any) -> None:
    for column, value in enumerate(row):
        if isinstance(value, bool):
            sheet.write_boolean(line, column, value)
        elif isinstance(value, int | float) and abs(value) < _LARGEST_EXACT:
            sheet.write_number(line, column, value)
        elif value is not None:
            text = str(value)
            if text.startswith("<r>") and text.endswith("</r>"):
                # The library would pass this on as markup.
                sheet.write_rich_string(line, column, text[:1], text[1:2], text[2:])
            else:
                # Without the prefix, editing the cell would turn it into a formula.
                sheet.write_string(line, column, text, as_text if text[:1] in "=+-@" else None)


@contextmanager
def _new_workbook(path: Path) -> Iterator[Any]:
    with TemporaryDirectory(prefix="warledger-") as rows:
        try:
            with Workbook(path, {"constant_memory": True, "tmpdir": rows}) as book:
                yield book
        except FileCreateError as error:
            raise error.args[0] from error


def write_workbook(
    path: Path, tables: Mapping[str, tuple[Sequence[str], Iterable[Sequence[object]]]]
) -> int:
    """Returns the number of rows."""
    total = 0
    with _new_workbook(path) as book:
        bold, as_text = book.add_format({"bold": True}), book.add_format({"quote_prefix": True})
        for title, (headings, rows) in tables.items():
            sheet = book.add_worksheet(title.capitalize()[:31])
            sheet.freeze_panes(1, 0)
            for column, heading in enumerate(headings):
                sheet.set_column(column, column, _WIDTHS.get(heading, 14))
                sheet.write_string(0, column, heading, bold)
            for line, row in enumerate(rows, 1):
                if line >= _EXCEL_ROWS:
                    raise Refused(
                        say("The {title} is too long for a workbook.", title),
                        say("Export it as CSV."),
                    )
                _write_row(sheet, line, row, as_text)
                total += 1
    return total
