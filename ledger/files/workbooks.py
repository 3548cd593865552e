"""Reading xlsx, with openpyxl."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser

from ledger.files.libreoffice_dates import date_shown
from ledger.files.numerals import Exact, Unusable
from ledger.values import limits
from ledger.values.errors import LedgerError, Refused
from ledger.values.messages import say
from ledger.values.names import printable

# An underscore and a carriage return, which openpyxl leaves as the file spells them.
_ESCAPED = re.compile(r"_x(005F|000D)_")
_BY_LIBREOFFICE = re.compile(rb"<Application>[^<]*LibreOffice")
# Each row's number, and the text of its filled cells by their column's number.
Lines = Iterator[tuple[int, dict[int, str]]]


@contextmanager
def _refusing_malformed(source: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            # They are about styles and extensions, which are not read.
            warnings.simplefilter("ignore")
            yield
    except LedgerError:
        raise
    except Exception as error:
        # openpyxl lets through whatever its parsers raise at a malformed file.
        raise Refused(
            say("{source} is not a readable xlsx workbook.", source), say("Save it as xlsx or CSV.")
        ) from error


def _require_modest_size(archive: zipfile.ZipFile, packed: int, source: str) -> None:
    """Python's zipfile reads no more of a member than it declares, so the sizes can be trusted."""
    unpacked = sum(member.file_size for member in archive.infolist())
    if unpacked > min(limits.UNPACKED_BYTES, 2**20 + limits.UNPACKING_RATIO * packed):
        raise Refused(
            say("{source} would unpack to {unpacked:,} MB.", source, unpacked // 2**20),
            say("Save it as CSV."),
        )


def _saved_by_libreoffice(archive: zipfile.ZipFile) -> bool:
    name = "docProps/app.xml"
    return name in archive.namelist() and bool(_BY_LIBREOFFICE.search(archive.read(name)))


class _CellParser(WorkSheetParser):
    """Gives each row's filled cells as text.

    openpyxl's public `iter_rows` hides a date's day number, and whether an empty cell holds a
    formula, so both would be read wrongly. It also pads a row to its last formatted cell: 2,000
    rows formatted out to column 16,384 take it twice as long. `pyproject.toml` pins the version.
    """

    by_libreoffice = False

    def parse_row(self, row: Any) -> Any:
        # Heights and styles would be kept for every row.
        row.attrib = {name: value for name, value in row.items() if name == "r"}
        line, cells = super().parse_row(row)
        return line, {cell["column"]: cell["value"] for cell in cells if cell["value"]}

    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        cell["value"] = self._text(cell, element)
        return cell

    def _text(self, cell: Any, element: Any) -> str:
        def unusable(cause: str) -> Unusable:
            return Unusable(
                say(
                    "{column}{row} {cause}",
                    *(get_column_letter(cell["column"]), cell["row"], cause),
                )
            )

        match value := cell["value"]:
            case None if element.find(FORMULA_TAG) is not None and cell["data_type"] != "str":
                return unusable(say("is a formula with no saved value"))
            case None:
                return ""
            case _ if self.by_libreoffice and self._is_day_number(cell, element):
                return str(date_shown(float(element.findtext(VALUE_TAG)), self.epoch))
            case bool():
                return "yes" if value else "no"
            case int() | float():
                return Exact(f"{value:.6f}".rstrip("0").removesuffix("."))
            case datetime.datetime():
                return value.date().isoformat()
            case _ if cell["data_type"] == "e":
                return unusable(say("shows the error {value}", value))
        return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), str(value)).strip()

    def _is_day_number(self, cell: Any, element: Any) -> bool:
        """openpyxl makes an error of a date that Python cannot hold, such as one after 9999."""
        is_date = isinstance(cell["value"], datetime.datetime) or cell["data_type"] == "e"
        return is_date and element.get("t") in (None, "n")


def _lines(source: str, book: Any, worksheet: Any, by_libreoffice: bool) -> Lines:
    with _refusing_malformed(source), worksheet._get_source() as xml:
        parser = _CellParser(
            xml,
            worksheet._shared_strings,
            data_only=True,
            epoch=book.epoch,
            date_formats=book._date_formats,
            timedelta_formats=book._timedelta_formats,
        )
        parser.by_libreoffice = by_libreoffice
        rows: Any = parser.parse()
        yield from rows


def read_worksheets(data: bytes, source: str) -> Iterator[tuple[str, Lines]]:
    """Yield the title and the rows of each worksheet that is not hidden."""
    with _refusing_malformed(source):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _require_modest_size(archive, len(data), source)
            by_libreoffice = _saved_by_libreoffice(archive)
        book = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    with closing(book):
        for worksheet in book.worksheets:
            if worksheet.sheet_state == "visible":
                yield printable(worksheet.title), _lines(source, book, worksheet, by_libreoffice)
