"""A whole campaign as JSON lines: a header, then each entry followed by its events.

Commands and events stay the strings that were hashed, since parsing and writing them again
could change a byte.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter

from ledger.engine.restoring import CampaignInTransit, checked
from ledger.files.text import encoding_of, unreadable
from ledger.store.rows import Entry, EventRow
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.model import Model
from ledger.values.paths import OWNERS_ALONE, whole_file
from ledger.values.progress import Progress

T = TypeVar("T")


class _Header(Model, extra="ignore"):
    warledger_format: int
    seed: str
    last_entry: int
    last_hash: str


def write_jsonl(transfer: CampaignInTransit, path: Path, progress: Progress) -> int:
    """Returns the number of events."""
    header = _Header(
        warledger_format=transfer.format,
        seed=transfer.seed,
        last_entry=transfer.last_entry,
        last_hash=transfer.last_hash,
    )
    events = 0
    with (
        whole_file(path, OWNERS_ALONE) as partial,
        partial.open("w", encoding="ascii", newline="\n") as file,
    ):
        file.write(json.dumps(header.model_dump()) + "\n")
        for entry, rows in checked(transfer, progress):
            file.write(json.dumps(entry._asdict()) + "\n")
            file.writelines(json.dumps(row._asdict()) + "\n" for row in rows)
            events += len(rows)
    return events


def _parsed(path: Path, line: tuple[int, str], shape: TypeAdapter[T]) -> T:
    number, text = line
    try:
        fields: Any = json.loads(text)
        return shape.validate_python(fields)
    except (ValueError, RecursionError) as error:
        raise Refused(
            say("Line {number} of {path} is not what a Warledger export has there.", number, path),
            say("Use a file from {`export --format jsonl`} or from {`backup`}."),
        ) from error


def _entries(
    path: Path, lines: Iterable[tuple[int, str]]
) -> Iterator[tuple[Entry, list[EventRow]]]:
    entry_shape, event_shape = TypeAdapter(Entry), TypeAdapter(EventRow)
    for line in lines:
        entry = _parsed(path, line, entry_shape)
        count = min(max(0, entry.last_position - entry.first_position + 1), 2**31)
        yield entry, [_parsed(path, event, event_shape) for event in islice(lines, count)]


@contextmanager
def reading_jsonl(path: Path) -> Iterator[CampaignInTransit]:
    try:
        with path.open("rb") as raw:
            # An export may be of any size, so only its start is looked at.
            encoding = encoding_of(raw.read(2**16))
        file = path.open(encoding=encoding, errors="replace")
    except OSError as error:
        raise unreadable(path, error) from error
    with file:
        lines = ((number, text) for number, text in enumerate(file, 1) if text.strip(" \t\n\x1a"))
        header = _parsed(path, next(lines, (1, "")), TypeAdapter(_Header))
        yield CampaignInTransit(
            header.warledger_format,
            header.seed,
            header.last_entry,
            header.last_hash,
            _entries(path, lines),
        )
