"""Whole processes, as a campaign gains other units, undos and years."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path

from ledger import Campaign, commands
from scripts.benchmark.measuring import (
    Figure,
    against_the_libraries,
    check,
    compared,
    copy_of,
    fewer,
    peak_megabytes,
    warledger,
)
from scripts.benchmark.wars import START, usual_war, war_among

# Half of what format 1's release takes.
_HALF_A_WORKBOOK = 12
_ONE_UNITS = "SELECT {} FROM {} WHERE unit = 'U0-0'"
# With the part of each answer that must be the same in both wars.
_OF_ONE = {
    "`audit cost` of one unit": ("rows", "audit", "cost", "U0-0"),
    "`audit statement` of one faction": ("rows", "audit", "statement", "F0"),
    "A query on `unit_months` for one unit": (
        *("rows", "query", _ONE_UNITS.format("month, men, wages", "unit_months")),
    ),
    "A query on `events` for one unit": (
        "rows",
        "query",
        _ONE_UNITS.format("date, text", "events"),
    ),
    "`history` of a region": ("events", "history", "R0"),
    "`history` of an army": ("events", "history", "A0"),
    "`history` of a character": ("events", "history", "C0"),
    "`why` of a region": ("steps", "why", "R0", "armies"),
    "`why` of an army": ("steps", "why", "A0", "men"),
    "`why` of a character": ("steps", "why", "C0", "commands"),
}


def _of_one(measure: str, repeats: int, large: Path, usual: Path) -> Figure:
    (part, *words), answers = _OF_ONE[measure], []

    def ask(path: Path) -> None:
        found = json.loads(warledger(path, *words, "--json"))[part]
        # The others' entries and ids come between its own.
        answers.append(found if part == "rows" else [(it["date"], it["text"]) for it in found])

    measure += ", with ten times as many others"
    figure = compared(measure, repeats, partial(ask, large), partial(ask, usual), 1.3)
    check(all(each and each == answers[0] for each in answers), "the others change no answer")
    return figure


def others(folder: Path, repeats: int) -> Iterator[Figure]:
    usual, large = war_among(folder), war_among(folder, 80)
    yield from (_of_one(measure, repeats, large, usual) for measure in _OF_ONE)

    def correct(path: Path) -> None:
        check("U0-0" in warledger(copy_of(path), "correct", 8, "men=600"), "it is corrected")

    measure = "An early `correct` with ten times the units"
    yield compared(measure, fewer(repeats), partial(correct, large), partial(correct, usual), 10)

    names = (folder / f"{nth}.xlsx" for nth in count())

    def export() -> None:
        check("Exported" in warledger(usual, "export", next(names)), "it is exported")

    measure = "A workbook export of the usual size"
    yield against_the_libraries(measure, repeats, export, _HALF_A_WORKBOOK)


def repeated_query(folder: Path, repeats: int) -> Iterator[Figure]:
    war, repeats = war_among(folder, 80), fewer(repeats)
    words = "query", "SELECT count(*), sum(men), sum(wages) FROM unit_months", "--json"
    warledger(asked := copy_of(war), *words)
    for path in (war, asked):
        warledger(path, "advance", "--months", 1)
    # A query keeps its rows, so each run has a copy of its own, made before the clock starts.
    copies = {path: [copy_of(path) for _ in range(repeats)] for path in (asked, war)}
    answers = set[str]()

    def ask(path: Path) -> None:
        answers.add(warledger(copies[path].pop(), *words))

    measure = "A query over all of `unit_months` after one more month, against the first time"
    figure = compared(measure, repeats, partial(ask, asked), partial(ask, war), 0.3)
    check(len(answers) == 1, "the kept rows change no answer")
    yield figure


def undos(folder: Path, repeats: int) -> Iterator[Figure]:
    usual = war_among(folder)
    paths = {400: copy_of(usual), 100: usual}
    for times, path in paths.items():
        with Campaign.open(path) as campaign:
            for nth in range(times):
                campaign.execute(commands.Credit(faction="F0", amount=1 + nth))
                campaign.execute(commands.Recruit(unit="U0-0", men=1))
                campaign.undo()
        left = json.loads(warledger(path, "timeline", "list", "--json"))["left_behind"]
        check(len(left) == times, "each undo leaves a line behind")
    for words in (("timeline", "list"), ("verify",)):
        many, few = (partial(warledger, path, *words) for path in paths.values())
        yield compared(f"`{' '.join(words)}` with 400 undos, against 100", repeats, many, few, 2)


def years(folder: Path, repeats: int) -> Iterator[Figure]:
    usual_war(young := folder / "young.db", years=5)
    usual_war(old := folder / "old.db", years=50)
    ours, theirs = (peak_megabytes(path, "why", "F0", "treasury") for path in (old, young))
    measure = "Peak memory of `why FACTION treasury` over 50 years, against 5"
    yield Figure(measure, ours, theirs, "MB", "at most", 1.2)


def hexes(folder: Path, repeats: int) -> Iterator[Figure]:
    arms, words = (*["heavy infantry"] * 3, "archers", "cavalry"), ["battle", "fight", "Great"]
    with Campaign.create(path := folder / "battle.db", START, seed="bench") as campaign:
        for side in ("attacker", "defender"):
            campaign.execute(commands.AddFaction(name=side))
            for nth in range(100):
                name, troops = f"{side} {nth}", arms[nth % len(arms)]
                kit = {"weapon": 2, "armour": 3, "mount": 2 * (troops == "cavalry"), "free": True}
                unit = {"name": name, "faction": side, "men": 500, "skill": 12, "type": troops}
                campaign.execute(commands.RaiseUnit.model_validate(unit | kit))
                words += (f"--{side}", name)

    def fight() -> None:
        check("Great was fought" in warledger(copy_of(path), *words), "the battle ends")

    yield against_the_libraries("A hex battle of 100 units a side", repeats, fight, 10)
