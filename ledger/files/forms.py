"""A table read as one kind of thing: which column is which field, and which rows are bad."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from itertools import chain
from typing import ClassVar, Literal

from ledger.files.dates import Order
from ledger.files.numerals import DecimalMark, Numerals, Unusable, is_dash
from ledger.files.tables import FileTable, Row
from ledger.files.vocabulary import TOTALS, word_key
from ledger.rules.command import Remarks
from ledger.values.errors import Refused, unknown
from ledger.values.messages import joined, listed, say
from ledger.values.names import folded, printable
from ledger.values.wording import counted

Kind = Literal["units", "characters", "battles"]

_THOUSANDS = re.compile(r"(?:^|,)[0-9]{1,3},[0-9]{3},")
_JOINABLE = ("name", "unit", "battle")


@dataclass(frozen=True)
class BadRow:
    line: int
    cause: str

    def __str__(self) -> str:
        return say("line {line}: {cause}", self.line, self.cause)


class BadRows(Refused):
    def __init__(self, source: str, rows: list[BadRow]) -> None:
        super().__init__(
            say(
                "{source} has {rows}, so nothing was imported.",
                source,
                counted(len(rows), "bad row", "bad rows"),
            ),
            say("Mend the file, or take the good rows with {--skip-bad}."),
        )
        self.rows = rows

    def details(self) -> list[str]:
        return list(map(str, self.rows))


@dataclass(frozen=True, kw_only=True)
class ImportOptions:
    # Heading to field, and field to the value that every row takes. Several headings for one name
    # are joined in this order, and a heading with no field is left out.
    columns: Mapping[str, str] = field(default_factory=dict)
    values: Mapping[str, str] = field(default_factory=dict)
    split: bool = False
    skip_bad: bool = False
    update: bool = False
    # Whether the clock may move on to a battle's date.
    advance: bool = False
    # What the file may leave open.
    decimal: DecimalMark | None = None
    dates: Order | None = None
    kind: Kind | None = None
    sheet: str | None = None
    # For a field, what a cell says and what to read instead: {"type": {"Artillery": "firearms"}}.
    replacements: Mapping[str, Mapping[str, str]] = field(default_factory=dict)


def identity_of(options: ImportOptions) -> dict[str, object]:
    """The options as a key remembers them. A key from before `replacements` must still match."""
    return {name: value for name, value in vars(options).items() if value or name != "replacements"}


class TableImport:
    """The base of the three kinds of import. It turns a row's cells into named fields."""

    kind: ClassVar[Kind]
    headings: ClassVar[Mapping[str, str]]
    required: ClassVar[Sequence[str]]
    text_fields: ClassVar[Collection[str]]

    @classmethod
    def field_for(cls, heading: str) -> str | None:
        return cls.headings.get(word_key(heading))

    @classmethod
    def named_field(cls, name: str) -> str:
        """The field that a flag names."""
        if known := cls.field_for(name):
            return known
        fields = dict.fromkeys(cls.headings.values())
        raise unknown(
            say("field of {kind}", cls.kind),
            name,
            fields,
            say("They have {fields}.", listed(fields)),
        )

    def __init__(self, table: FileTable, options: ImportOptions) -> None:
        self.table, self.options = table, options
        self.values = {self.named_field(name): value for name, value in options.values.items()}
        # Each field's column, and all the columns of a name that is joined from several.
        self.columns, self._joined = self._match_columns()
        if missing := [name for name in self.required if name not in {*self.columns, *self.values}]:
            advice = say(
                "Point to one with {--column} HEADER={missing}, "
                "or give every row a value with {--set} {missing}=VALUE.",
                missing[0],
            )
            if not options.kind:
                other_kind = say("If it does not list {kind}, give {--kind}.", self.kind)
                advice = joined([advice, other_kind])
            raise Refused(
                say("{source} has no column for {missing}.", table.source, listed(missing, "or")),
                advice,
            )
        if not table.rows:
            raise Refused(say("{source} has a header but no rows.", table.source))
        numbers = [at for name, at in self.columns.items() if self.is_number(name)]
        cells = (cell for row in table.rows for at in numbers for cell in row.cells[at : at + 1])
        self._numerals = Numerals.of(cells, options.decimal)
        self._width = min(max(len(row.cells), len(table.header)) for row in table.rows)
        self._replacements = {
            (self.named_field(name), folded(old)): new
            for name, pairs in options.replacements.items()
            for old, new in pairs.items()
        }
        self._replaced: set[tuple[str, str]] = set()
        self.bad: list[BadRow] = []
        self.left_alone: list[str] = []
        self._totals: list[int] = []
        self._first_lines: dict[str, int] = {}

    def forget_rows(self) -> None:
        self.table.rows.clear()
        self._first_lines.clear()

    def is_number(self, name: str) -> bool:
        return name not in self.text_fields

    def _columns_headed(self, heading: str) -> list[int]:
        """An exact heading comes first, so that "Men (fit)" can be told from "Men (lost)"."""
        header = self.table.header
        for key in (folded, word_key):
            if found := [at for at, each in enumerate(header) if key(each) == key(heading) != ""]:
                return found
        raise unknown(say("column in {source} headed", self.table.source), heading, header)

    def _match_columns(self) -> tuple[dict[str, int], dict[str, list[int]]]:
        header, source, columns = self.table.header, self.table.source, dict[str, int]()
        chosen, joined = dict[int, str](), dict[str, list[int]]()
        for heading, flag in self.options.columns.items():
            target, found = flag and self.named_field(flag), self._columns_headed(heading)
            if target in _JOINABLE and target not in self.values and len(found) == 1:
                joined.setdefault(target, []).extend(at for at in found if at not in chosen)
            chosen |= dict.fromkeys(found, target)
        for index, heading in enumerate(header):
            usual = self.field_for(heading)
            name = chosen.get(index, usual not in chosen.values() and usual)
            if name and name in columns and index not in joined.get(name, ()):
                both = say('"{header}" and "{heading}"', header[columns[name]], heading)
                raise Refused(
                    say("{source} has two columns for {name}: {both}.", source, name, both),
                    say("Pick one with {--column} HEADER={name}, or rename the other.", name),
                )
            if name and name not in self.values:
                columns.setdefault(name, index)
        return columns, {name: parts for name, parts in joined.items() if len(parts) > 1}

    def is_used(self, column: int) -> bool:
        return column in chain(self.columns.values(), *self._joined.values())

    def rows(self) -> Iterator[Row]:
        """Yield every row but a last one of totals, which leaves a needed cell empty."""
        *rows, last = self.table.rows
        yield from rows
        needed = (self.columns[name] for name in self.required if name in self.columns)
        incomplete = not all(any(last.cells[at : at + 1]) for at in needed)
        label = next(filter(None, last.cells))
        if rows and word_key(label) in TOTALS and (incomplete or len(self.values)):
            self._totals = [last.line]
        else:
            yield last

    def _has_extra_cells(self, row: Row) -> bool:
        """An unquoted 12,500 shifts the cells after it, even if the last of them is empty."""
        if any(row.cells[len(self.table.header) :]):
            return True
        return len(row.cells) > self._width and bool(_THOUSANDS.search(",".join(row.cells)))

    def cell(self, row: Row, name: str) -> str:
        """A field's text in a row, after `--set`, `--column` and `--value`."""
        if name in self.values or name not in self.columns:
            return self.values.get(name, "")
        if name in self._joined:
            parts = [part for at in self._joined[name] for part in row.cells[at : at + 1] if part]
            cell = next((part for part in parts if isinstance(part, Unusable)), " ".join(parts))
        else:
            cell = row.cells[at] if (at := self.columns[name]) < len(row.cells) else ""
        if self._replacements and (key := (name, folded(cell))) in self._replacements:
            self._replaced.add(key)
            return self._replacements[key]
        return cell

    def number(self, row: Row, name: str) -> str:
        """A field's number in plain digits, or "" if its cell is empty."""
        cell = self.cell(row, name)
        if name in self.values or not cell:
            return cell
        return "" if is_dash(cell) else self._numerals.plain(name, cell)

    def fields(self, row: Row) -> dict[str, str]:
        if self.table.worksheet is None and self._has_extra_cells(row):
            raise Refused(
                say("It has more cells than the header."),
                say("Quote any that holds the separator."),
            )
        fields = {}
        for name in self.columns:
            cell = self.number(row, name) if self.is_number(name) else self.cell(row, name)
            if isinstance(cell, Unusable):
                raise Refused(
                    say("{cell}.", cell), say("Open the workbook, mend it and save it again.")
                )
            if cell:
                fields[name] = cell
        return fields | self.values

    def names_and_factions(self) -> Iterator[tuple[str, str]]:
        return ((self.cell(row, "name"), self.cell(row, "faction")) for row in self.rows())

    def require_unclaimed(self, name: str) -> None:
        if line := self._first_lines.get(folded(name)):
            raise Refused(say('The name "{name}" is on line {line} too.', name, line))

    def claim(self, row: Row, *names: str) -> None:
        """Reserve names for a row, so that a later row with one of them is bad."""
        for name in names:
            self.require_unclaimed(name)
        self._first_lines |= dict.fromkeys(map(folded, names), row.line)

    @contextmanager
    def noting_faults(self, row: Row) -> Iterator[None]:
        try:
            yield
        except Refused as error:
            self.bad.append(BadRow(row.line, printable(str(error))))

    def _ignored_columns(self) -> Iterator[str]:
        header, rows = self.table.header, self.table.rows
        for at in range(max(len(header), *(len(row.cells) for row in rows))):
            if self.is_used(at):
                continue
            if at < len(header) and header[at]:
                yield printable(header[at])
            elif any(at < len(row.cells) and row.cells[at] for row in rows):
                yield say("column {at} (no heading)", at + 1)

    def remarks(self, imported: int, updated: Sequence[str] = ()) -> Remarks:
        """Sum up the import, or raise `BadRows` if there are some that are not to be skipped."""
        self.bad.sort(key=lambda row: row.line)
        if self.bad and not self.options.skip_bad:
            raise BadRows(self.table.source, self.bad)
        return {
            "kind": self.kind,
            "imported": imported,
            "updated": list(updated),
            "left_alone": self.left_alone,
            "bad_rows": list(map(asdict, self.bad)),
            "total_rows": self._totals,
            "unused_values": [
                f"{name}:{old}"
                for name, pairs in self.options.replacements.items()
                for old in pairs
                if (self.named_field(name), folded(old)) not in self._replaced
            ],
            "ignored_columns": list(self._ignored_columns()),
        }
