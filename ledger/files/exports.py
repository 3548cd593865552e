"""Writing tables as CSV or xlsx, and the books as a journal."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ledger import files
from ledger.values.errors import Refused
from ledger.values.markup import in_cell
from ledger.values.messages import say
from ledger.values.paths import whole_file

Listing = tuple[Sequence[str], Iterable[Sequence[object]]]


@dataclass(frozen=True)
class Listed:
    path: str
    tables: list[str]
    rows: int


def _cell(value: object) -> object:
    if isinstance(value, float):
        # Three decimals would read as thousands in half the world, so they get a fourth.
        return re.sub(r"(\.[0-9]{3})$", r"\g<1>0", f"{value:.6f}".rstrip("0"))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return in_cell(value) if isinstance(value, str) else value


def _write_csv(path: Path, listing: Listing) -> int:
    count = 0
    # Excel needs the byte-order mark to read UTF-8.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        # Quoted, so that no other separator in a name can start a cell of its own.
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        csv.writer(file).writerow(listing[0])
        for row in listing[1]:
            writer.writerow(map(_cell, row))
            count += 1
    return count


def write_tables(path: Path, tables: Mapping[str, Listing], workbook: bool) -> Listed:
    if not workbook and len(tables) != 1:
        raise Refused(
            say("A CSV file holds one table."), say("Give {--what} once, or use {--format} xlsx.")
        )
    with whole_file(path) as partial:
        if workbook:
            rows = files.new_workbooks.write_workbook(partial, tables)
        else:
            rows = _write_csv(partial, *tables.values())
    return Listed(str(path), list(tables), rows)


def write_journal(path: Path, accounts: str, transactions: Iterable[str]) -> Listed:
    count = 0
    with whole_file(path) as partial, partial.open("w", encoding="utf-8") as file:
        file.write(accounts)
        for transaction in transactions:
            file.write("\n" + transaction)
            count += 1
    return Listed(str(path), ["journal"], count)
