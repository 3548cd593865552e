"""Large inputs: ten times as much should take about ten times as long, and fit in 1 GB."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path

from PIL import Image

from ledger import Campaign, commands
from scripts.benchmark.measuring import (
    Figure,
    check,
    compared,
    copy_of,
    fewer,
    peak_megabytes,
    warledger,
)
from scripts.benchmark.wars import play

_TENFOLD = 12


def _new_campaign(path: Path) -> Path:
    Campaign.init(path, "1203-01-01")
    return path


def _world(folder: Path, side: int, regiments: int) -> Path:
    """An export of Azgaar's generator: a square of land, of which one cell is claimed."""
    cells = [
        {
            "v": [(y + dy) * (side + 1) + x + dx for dx, dy in ((0, 0), (1, 0), (1, 1), (0, 1))],
            "c": [
                b * side + a
                for a, b in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
                if 0 <= a < side and 0 <= b < side
            ],
            "p": [10 * x + 5, 10 * y + 5],
            "h": 30,
            "pop": 5,
            "province": int(x == y == 0),
        }
        for y in range(side)
        for x in range(side)
    ]
    force = [{"name": "Guard", "cell": 0, "x": 5, "y": 5, "u": {"infantry": 100}}] * regiments
    pack = {
        "cells": cells,
        "vertices": [{"p": [10 * x, 10 * y]} for y in range(side + 1) for x in range(side + 1)],
        "states": [{}, {"name": "Aster", "military": force}],
        "provinces": [0, {"name": "Home", "state": 1}],
    }
    path = folder / f"{side}-{regiments}.json"
    path.write_text(json.dumps({"info": {}, "settings": {}, "pack": pack}), encoding="utf-8")
    return path


def worlds(folder: Path, repeats: int) -> Iterator[Figure]:
    empty = _new_campaign(folder / "empty.db")

    def taking(side: int, regiments: int) -> Callable[[], None]:
        def take(world: Path) -> None:
            said = warledger(copy_of(empty), "import", world)
            check(f"{regiments:,} units and {regiments:,} armies" in said, "every regiment came")

        return partial(take, _world(folder, side, regiments))

    for measure, large, small in (
        ("A world of 40,000 unclaimed cells, against 3,969", (200, 2), (63, 2)),
        ("A world of 2,000 regiments of one name, against 200", (3, 2_000), (3, 200)),
    ):
        yield compared(measure, fewer(repeats), taking(*large), taking(*small), _TENFOLD)
    Image.new("RGBA", (30_000, 2_666), (90, 60, 30, 200)).save(picture := folder / "map.png")
    # The world has two fifths of the cells that one may have.
    for what, most, words in (
        ("the world of 40,000 cells", 400, ("import", _world(folder, 200, 2))),
        ("the largest picture", 1_000, ("map", "image", picture)),
    ):
        peak = peak_megabytes(copy_of(empty), *words)
        yield Figure(f"Peak memory of {what}, against {most:,} MB", peak, most, "MB", "at most", 1)


def arrears(folder: Path, repeats: int) -> Iterator[Figure]:
    with Campaign.open(path := _new_campaign(folder / "debts.db")) as campaign:
        campaign.execute(commands.AddFaction(name="Pauper"))
        for nth in range(10):
            campaign.execute(commands.AddContract(name=f"Rent {nth}", from_="Pauper", amount=5))

    def unpaid_for(years: int) -> None:
        with Campaign.open(copy_of(path)) as campaign:
            campaign.execute(commands.Advance(years=years))
            owed = sum(each.arrears for each in campaign.world().contracts.values())
        check(owed == 10 * 5 * 12 * years, "every instalment is in arrears")

    measure = "Ten contracts never paid, for 100 years against 10"
    yield compared(measure, repeats, partial(unpaid_for, 100), partial(unpaid_for, 10), _TENFOLD)


def drawing(folder: Path, repeats: int) -> Iterator[Figure]:
    files = (folder / f"{nth}.svg" for nth in count())

    def grown(regions: int) -> Callable[[], None]:
        width = int(regions**0.5)

        def region(nth: int) -> commands.AddRegion:
            beside = (nth - 1 if nth % width else -1, nth - width)
            return commands.AddRegion(name=f"R{nth}", border=[f"R{it}" for it in beside if it >= 0])

        with Campaign.open(path := _new_campaign(folder / f"{regions}.db")) as campaign:
            play(campaign, map(region, range(regions)))

        def draw() -> None:
            warledger(path, "map", "export", file := next(files))
            check(f">R{regions - 1}<" in file.read_text(encoding="utf-8"), "every region is drawn")

        return draw

    measure = "The first drawing of 1,000 regions added one by one, against 100"
    yield compared(measure, fewer(repeats), grown(1_000), grown(100), _TENFOLD)
