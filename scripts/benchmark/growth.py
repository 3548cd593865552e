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
    Contestants,
    Figure,
    by_turns,
    check,
    import_the_libraries,
    peak_megabytes,
    warledger,
)
from scripts.benchmark.wars import UNITS, war_of

SMALL, MIDDLE, LARGE = 2_000, 200_000, 2_000_000
_names = (f"what-if-{nth}" for nth in count())


def start_up(folder: Path, repeats: int) -> Iterator[Figure]:
    war_of(MIDDLE, path := folder / "war.db")
    check(len(json.loads(warledger(path, "status", "--json"))["units"]) == UNITS, "status is whole")
    contestants: Contestants = {
        "`status`": partial(warledger, path, "status"),
        "`--version`": partial(
            subprocess.run, [PROGRAM, "--version"], check=True, capture_output=True
        ),
        "`--help`": partial(subprocess.run, [PROGRAM, "--help"], check=True, capture_output=True),
    }
    seconds = by_turns(3 * repeats, **contestants, theirs=import_the_libraries)
    for name in contestants:
        ours, theirs, most = (
            1000 * seconds[name],
            1000 * seconds["theirs"],
            1.1 if "status" in name else 0.4,
        )
        yield Figure(
            f"{name}, against importing the three libraries", ours, theirs, "ms", "at most", most
        )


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
    paths = {events: folder / f"{events}.db" for events in (SMALL, MIDDLE, LARGE)}
    for events, path in paths.items():
        war_of(events, path)
    large, small = _everyday(paths[LARGE]), _everyday(paths[SMALL])
    for name in large:
        seconds = by_turns(2 * repeats, large=large[name], small=small[name]).values()
        ours, theirs = (1000 * each for each in seconds)
        yield Figure(
            f"{name} at 2,000,000 events, against 2,000", ours, theirs, "ms", "at most", 1.2
        )
    for words in (("replay", "--quiet"), ("verify",), ("export",)):
        ours, theirs = (
            peak_megabytes(paths[n], *words, *[folder / f"{n}.jsonl"] * ("export" in words))
            for n in (LARGE, MIDDLE)
        )
        measure = f"Peak memory of `{words[0]}` at 2,000,000 events, against 200,000"
        yield Figure(measure, ours, theirs, "MB", "at most", 1.5)
