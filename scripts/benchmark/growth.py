"""Whole processes, as a campaign grows: start-up, the everyday commands, and memory."""

import json
import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path

from ledger import Campaign
from scripts.benchmark.measuring import (
    PROGRAM,
    Figure,
    check,
    compared,
    import_the_libraries,
    peak_megabytes,
    warledger,
)
from scripts.benchmark.wars import EVENTS, UNITS, long_war

SMALL, MIDDLE = EVENTS // 100, EVENTS // 10
# `import pydantic` puts off its work until there is a model.
_IN_USE = """
class One(pydantic.BaseModel):
    number: int
sqlalchemy.create_engine("sqlite://")
"""
_names = (f"what-if-{nth}" for nth in count())


def start_up(folder: Path, repeats: int) -> Iterator[Figure]:
    status = partial(warledger, long_war(folder), "status", "--json")
    check(len(json.loads(status())["units"]) == UNITS, "status is whole")
    measure = "`status --json`, against importing the libraries with one model and SQLite's dialect"
    yield compared(measure, 3 * repeats, status, partial(import_the_libraries, _IN_USE), 1.15)
    for flag in ("--version", "--help"):
        answer = partial(subprocess.run, [PROGRAM, flag], check=True, capture_output=True)
        measure = f"`{flag}`, against importing the libraries"
        yield compared(measure, repeats, answer, import_the_libraries, 0.4)


def _everyday(path: Path) -> dict[str, Callable[[], object]]:
    with Campaign.open(path) as campaign:
        span = campaign.day_of("1"), campaign.day_of()
        date = campaign.date_of(span[0] + (span[1] - span[0]) * 3 // 4)
    check(json.loads(warledger(path, "status", "--at", date, "--json"))["date"] == date, "--at is")
    turns = (("undo", "redo")[nth % 2] for nth in count())
    return {
        "`status`": partial(warledger, path, "status"),
        "`status --at`": partial(warledger, path, "status", "--at", date),
        "`undo` and `redo`": lambda: warledger(path, next(turns)),
        "A fork": lambda: warledger(path, "timeline", "fork", next(_names)),
    }


def size(folder: Path, repeats: int) -> Iterator[Figure]:
    paths = {events: long_war(folder, events) for events in (SMALL, MIDDLE, EVENTS)}
    large, small = _everyday(paths[EVENTS]), _everyday(paths[SMALL])
    for name in large:
        measure = f"{name} at {EVENTS:,} events, against {SMALL:,}"
        yield compared(measure, repeats, large[name], small[name], 1.2)
    for words in (("replay", "--quiet"), ("verify",), ("export",)):
        ours, theirs = (
            peak_megabytes(paths[n], *words, *[folder / f"{n}.jsonl"] * ("export" in words))
            for n in (EVENTS, MIDDLE)
        )
        measure = f"Peak memory of `{words[0]}` at {EVENTS:,} events, against {MIDDLE:,}"
        yield Figure(measure, ours, theirs, "MB", "at most", 1.5)
