"""Numbers as spreadsheets write them: 1.234,5 and 1,234.5 and $1 234."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Literal, Self

from ledger.values.errors import Refused
from ledger.values.messages import say

DecimalMark = Literal[".", ","]

_LONGEST = 60
# Minus signs, and the full-width digits and marks of East Asian keyboards.
_TO_ASCII = {0x2212: "-", 0x2013: "-"} | {
    wide: chr(wide - 0xFEE0) for wide in range(0xFF0B, 0xFF1A)
}
_COUNTS = ("men", "wounded", "losses", "kit_price")
_CURRENCY = re.compile(
    r"(?:^|(?<=^-))(?:R\$|US\$|[$€£¥]|EUR|USD|BRL|GBP|CHF)\s*|\s*(?:R?\$|[€£¥]|EUR|USD|BRL|GBP|CHF)$"
)
_EXPONENT = re.compile(r"-?[0-9](?:[.,][0-9]+)?[eE][+-][0-9]{1,2}")
_GAPS = re.compile(r"(?<=[0-9])[ '\u2019\xa0\u2009\u202f](?=[0-9]{3}(?![0-9]))")
_FORMS: dict[DecimalMark, re.Pattern[str]] = {
    ".": re.compile(r"[+-]?(?=.*[0-9])(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]*)(?:\.[0-9]*)?"),
    ",": re.compile(r"[+-]?(?=.*[0-9])(?:[1-9][0-9]{0,2}(?:\.[0-9]{3})+|[0-9]*)(?:,[0-9]*)?"),
}


class Exact(str):
    """A number that was stored as one, so that no mark in it can be mistaken."""

    __slots__ = ()


class Unusable(str):
    """A cell that shows an error, or a formula that was never worked out. It holds the cause."""

    __slots__ = ()


@lru_cache(maxsize=1024)
def _readings(cell: str) -> Mapping[DecimalMark, str]:
    """The cell in plain digits, under each decimal mark that makes sense of it."""
    if len(cell) > _LONGEST:
        return {}
    text = _GAPS.sub("", _CURRENCY.sub("", cell.strip().translate(_TO_ASCII)))
    if _EXPONENT.fullmatch(text):
        number = f"{Decimal(text.replace(',', '.')).normalize():f}"
        return {".": number, ",": number}
    readings = {}
    for mark, form in _FORMS.items():
        if form.fullmatch(text):
            digits = text.replace("," if mark == "." else ".", "").replace(",", ".")
            readings[mark] = re.sub(r"(?<=[0-9])\.0*$", "", digits)
    return readings


def is_numeral(cell: str) -> bool:
    return bool(_readings(cell))


def is_dash(cell: str) -> bool:
    """Whether a cell is a dash, which people and the accounting format write for nothing."""
    return cell.strip("$€£¥R \xa0") in ("-", "\u2013", "\u2014")


@dataclass(frozen=True)
class Numerals:
    """Reads the numbers of one file, knowing which decimal mark it uses."""

    # The decimal mark that the GM names, and the one that the file's own cells show.
    given: DecimalMark | None = None
    shown: DecimalMark | None = None

    @classmethod
    def of(cls, cells: Iterable[str], given: DecimalMark | None) -> Self:
        typed = {cell for cell in cells if not (cell.isdecimal() or isinstance(cell, Exact))}
        unambiguous = (readings for readings in map(_readings, typed) if len(readings) == 1)
        marks = {mark for readings in unambiguous for mark in readings}
        return cls(given, marks.pop() if len(marks) == 1 else None)

    def plain(self, field: str, cell: str) -> str:
        """Write a cell in plain digits. Other text is returned for its field to refuse."""
        if (cell.isascii() and cell.isdecimal()) or isinstance(cell, Exact):
            return cell
        if field == "condition" and cell.endswith("%") and _readings(cell[:-1]):
            return f"{Decimal(self.plain(field, cell[:-1].strip())) / 100:f}"
        readings = _readings(cell)
        if len(set(readings.values())) < 2:
            return next(iter(readings.values()), cell)
        if mark := self.given or self._likely_mark(field, readings):
            return readings[mark]
        raise Refused(
            say(
                '{field} "{cell}" could be {one} or {other}.',
                *(field.replace("_", "-"), cell, readings["."], readings[","]),
            ),
            say("Say which with {--decimal} point or {--decimal} comma."),
        )

    def _likely_mark(self, field: str, readings: Mapping[DecimalMark, str]) -> DecimalMark | None:
        if field not in _COUNTS:
            return self.shown
        # Nobody has 1.500 of a man, and a Skill of 11.5 is no proof that 12.000 men are twelve.
        thousands = max(readings, key=lambda mark: abs(Decimal(readings[mark])))
        has_fraction = any("." in reading for reading in readings.values())
        return thousands if has_fraction or self.shown == thousands else None
