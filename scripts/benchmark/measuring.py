"""Timing contestants by turns, and what comes of it."""

import gc
import secrets
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

PROGRAM = Path(sys.executable).with_name("warledger")
Contestants = dict[str, Callable[[], object]]


@dataclass(frozen=True)
class Figure:
    measure: str
    ours: float
    theirs: float
    unit: str
    # How `ours / theirs` must stand to the target.
    bound: Literal["at least", "at most"] = "at least"
    # None for a floor, which shows how near the row above it could come.
    target: float | None = None

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs

    @property
    def is_met(self) -> bool:
        if self.target is None:
            return True
        return self.ratio >= self.target if self.bound == "at least" else self.ratio <= self.target

    def __str__(self) -> str:
        both = " against ".join(
            f"{each:,.{0 if each >= 100 else 1}f}" for each in (self.ours, self.theirs)
        )
        verdict = "met" if self.is_met else "missed"
        judged = f"{self.bound} {self.target:g} | {verdict}" if self.target else "| a floor"
        return f"| {self.measure} | {both} {self.unit} | {self.ratio:.2f} | {judged} |"


def check(holds: object, claim: str) -> None:
    if not holds:
        sys.exit(f"A wrong result: it does not hold that {claim}.")


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def by_turns(repeats: int, **contestants: Callable[[], object]) -> dict[str, float]:
    """The median seconds of each. Taking turns spreads the machine's moods over them all."""
    seconds: dict[str, list[float]] = {name: [] for name in contestants}
    for _ in range(repeats):
        for name, work in contestants.items():
            gc.collect()
            seconds[name].append(timed(work))
    return {name: statistics.median(each) for name, each in seconds.items()}


def warledger(campaign: Path, *words: object) -> str:
    """The installed command, as a whole process."""
    command = [PROGRAM, "--campaign", campaign, *words]
    return subprocess.run(
        list(map(str, command)), check=True, capture_output=True, text=True
    ).stdout


def import_the_libraries(then: str = "") -> None:
    script = f"import typer, sqlalchemy, pydantic\n{then}"
    subprocess.run([sys.executable, "-c", script], check=True)


def fewer(repeats: int) -> int:
    """For work of several seconds, which evens out the machine's moods by itself."""
    return max(1, repeats // 3)


def peak_megabytes(campaign: Path, *words: object) -> float:
    """Through a small process, since a child's peak starts at its parent's size."""
    report = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=-3)"
    report += "; print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    command = [PROGRAM, "--campaign", campaign, *words]
    peak = subprocess.check_output([sys.executable, "-c", report, *map(str, command)])
    return int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def compared(
    measure: str,
    repeats: int,
    ours: Callable[[], object],
    theirs: Callable[[], object],
    most: float,
) -> Figure:
    first, second = by_turns(repeats, ours=ours, theirs=theirs).values()
    return Figure(measure, 1000 * first, 1000 * second, "ms", "at most", most)


def against_the_libraries(
    measure: str, repeats: int, work: Callable[[], object], most: float
) -> Figure:
    """For work of several seconds."""
    (ours,) = by_turns(fewer(repeats), ours=work).values()
    (theirs,) = by_turns(repeats, theirs=import_the_libraries).values()
    measure += ", against importing the libraries"
    return Figure(measure, 1000 * ours, 1000 * theirs, "ms", "at most", most)


def copy_of(path: Path) -> Path:
    return Path(shutil.copyfile(path, path.with_name(f"{secrets.token_hex(4)}.db")))
