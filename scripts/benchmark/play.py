"""The heavy moves of play: a correction, a merge, a turn, a forecast and an import."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import chain, count, cycle, product
from pathlib import Path
from statistics import median

from ledger import Campaign, commands
from ledger.corrections.correcting import Correction
from scripts.benchmark import wars
from scripts.benchmark.measuring import (
    Contestants,
    Figure,
    against_the_libraries,
    by_turns,
    check,
    compared,
    copy_of,
    fewer,
    import_the_libraries,
    peak_megabytes,
    timed,
    warledger,
)

_numbers = count()
FACTIONS, REGIONS_EACH, ARMIES_EACH, UNITS_IN_AN_ARMY = 50, 20, 4, 25
_TYPES = ("light infantry", "heavy infantry", "archers", "militia", "firearms")


def correction(folder: Path, repeats: int) -> Iterator[Figure]:
    def played(treasury: int) -> Path:
        with Campaign.create(path := folder / f"{next(_numbers)}.db", wars.START) as campaign:
            wars.play(campaign, chain(wars.muster(treasury), wars.months(120)))
        return path

    def corrected(path: Path) -> Path:
        with Campaign.open(path) as campaign:
            campaign.correct(Correction(at=2, changes=[("treasury", str(10**12))]))
        return path

    wrong = played(10**12 - 1)
    with Campaign.open(corrected(copy_of(wrong))) as fixed, Campaign.open(played(10**12)) as right:
        ours, theirs = fixed.status(), right.status()
        check(
            (ours.units, ours.factions) == (theirs.units, theirs.factions), "a correction is right"
        )
    copies = [copy_of(wrong) for _ in range(repeats)]
    both: Contestants = {
        "correcting": lambda: corrected(copies.pop()),
        "playing": partial(played, 10**12),
    }
    correcting, playing = (1000 * each for each in by_turns(repeats, **both).values())
    yield Figure(
        "Correcting ten years, against playing them", correcting, playing, "ms", "at most", 1.5
    )


def merges(folder: Path, repeats: int) -> Iterator[Figure]:
    """Before each, both timelines have had a credit and a month."""
    wars.usual_war(path := folder / "war.db", years=0)
    seconds = []
    with Campaign.open(path) as campaign:
        campaign.fork("branch")
        for _ in range(100 + repeats):
            for timeline, faction in (("branch", "F1"), ("main", "F0")):
                with campaign.on(timeline):
                    credit = commands.Credit(faction=faction, amount=1)
                    wars.play(campaign, [credit, commands.Advance(months=1)])
            seconds.append(timed(partial(campaign.merge, "branch")))
        first, second, *_, last = (each.treasury for each in campaign.status().factions)
        check(first - last == second - last == len(seconds), "each credit is there once")
    ours, theirs = (
        1000 * median(seconds[max(0, nth - 1 - repeats) : nth + repeats]) for nth in (100, 10)
    )
    yield Figure(
        "The 100th merge of one branch, against the 10th", ours, theirs, "ms", "at most", 3
    )


def _world_war() -> Iterator[commands.Command]:
    """Each faction has a row of regions, and each row borders the next all along."""
    armies = {
        (nth, army): [f"U{nth}.{army}.{each}" for each in range(UNITS_IN_AN_ARMY)]
        for nth in range(FACTIONS)
        for army in range(ARMIES_EACH)
    }
    for nth in range(FACTIONS):
        yield commands.AddFaction(name=f"F{nth}", treasury=10**13)
    # Before the map, whose revenue is assessed after every command.
    for (nth, _), units in armies.items():
        for name, troops in zip(units, cycle(_TYPES)):
            yield commands.RaiseUnit(name=name, faction=f"F{nth}", men=400, skill=10, type=troops)
    for nth, at in product(range(FACTIONS), range(REGIONS_EACH)):
        borders = [f"R{nth}.{at - 1}"] * (at > 0) + [f"R{nth - 1}.{at}"] * (nth > 0)
        land = {"city": 1 if at % 2 else None, "income": 10_000, "food": 5, "population": 5}
        yield commands.AddRegion.model_validate(
            {"name": f"R{nth}.{at}", "owner": f"F{nth}", "border": borders, **land}
        )
    for (nth, army), units in armies.items():
        region = f"R{nth}.{5 * army}"
        yield commands.FormArmy(name=f"A{nth}.{army}", faction=f"F{nth}", region=region, unit=units)


def _sheet(nth: int) -> str:
    """All six actions. Neighbours pair off: one army seeks battle, and the others seek land."""
    foe = nth ^ 1
    orders = [f"declare war: F{foe}"] * (nth < foe) + [
        f"move A{nth}.0: R{foe}.0" if nth < foe else f"move A{nth}.0: R{nth}.1",
        f"move A{nth}.1: R{nth}.{6 + nth % 2} > R{foe}.{6 + nth % 2}"
        if nth < foe
        else f"move A{nth}.1: R{nth}.4",
    ]
    if nth < foe:
        orders += [
            f"conquer A{nth}.1",
            f"move A{nth}.2: R{nth}.11 > R{foe}.11",
            f"besiege A{nth}.2",
        ]
        orders += [f"plunder A{nth}.2", f"move A{nth}.3: R{nth}.16"]
    else:
        orders += [f"react A{nth}.2", f"move A{nth}.3: R{nth}.16", f"move A{nth}.3: R{nth}.17"]
        orders += [
            f"move A{nth}.3: R{nth}.18",
            f"defend A{nth}.0",
            f"defend A{nth}.1",
            f"defend A{nth}.3",
        ]
    return "\n".join([f"faction: F{nth}", "turn: 1200", *orders])


def turn(folder: Path, repeats: int) -> Iterator[Figure]:
    """The turn's own day, with its payday, as a whole process."""
    with Campaign.create(world := folder / "world.db", "1200-12-31", seed="bench") as campaign:
        wars.play(campaign, _world_war())
    sheets = {"all": FACTIONS, "a tenth": FACTIONS // 10}
    ready = {name: copy_of(world) for name in sheets}
    for name, path in ready.items():
        with Campaign.open(path) as campaign:
            wars.play(
                campaign, (commands.SubmitOrders(sheet=_sheet(n)) for n in range(sheets[name]))
            )
    events = json.loads(warledger(copy_of(ready["all"]), "advance", "--days", 1, "--json"))[
        "events"
    ]
    fought = sum(event["type"] == "BattleRecorded" for event in events)
    check(fought >= FACTIONS // 2, "each pair of factions fights")
    copies = {name: [copy_of(path) for _ in range(repeats)] for name, path in ready.items()}

    def resolve(name: str) -> None:
        warledger(copies[name].pop(), "advance", "--days", 1)

    contestants = {name: partial(resolve, name) for name in sheets}
    ours, tenth, theirs = (
        1000 * each
        for each in by_turns(repeats, **contestants, libraries=import_the_libraries).values()
    )
    yield Figure(
        "A turn of 50 factions, against importing the libraries", ours, theirs, "ms", "at most", 5
    )
    yield Figure(
        "That turn, against one with a tenth of the orders", ours, tenth, "ms", "at most", 12
    )


def forecast(folder: Path, repeats: int) -> Iterator[Figure]:
    arms = (*["heavy infantry"] * 3, "archers", "cavalry")
    words: list[object] = ["battle", "forecast", "--runs", 1_000, "--json"]
    with Campaign.create(path := folder / "battle.db", wars.START) as campaign:
        for side in ("attacker", "defender"):
            campaign.execute(commands.AddFaction(name=side))
            for nth, troops in enumerate(arms):
                unit = {
                    "name": f"{side} {nth}",
                    "faction": side,
                    "men": 500,
                    "skill": 12,
                    "weapon": 2,
                }
                kit = {
                    "armour": 3,
                    "type": troops,
                    "mount": 2 * (troops == "cavalry"),
                    "free": True,
                }
                campaign.execute(commands.RaiseUnit.model_validate(unit | kit))
                words += (f"--{side}", unit["name"])

    def fight() -> None:
        odds = json.loads(warledger(path, *words))
        check(abs(odds["attacker_wins"] - odds["defender_wins"]) < 0.1, "an even battle is even")

    yield against_the_libraries("1,000 hex battles", repeats, fight, 25)


def roster(folder: Path, repeats: int) -> Iterator[Figure]:
    Campaign.init(blank := folder / "blank.db", wars.START)
    files = {rows: folder / f"{rows}.csv" for rows in (20_000, 2_000)}
    for rows, file in files.items():
        lines = (
            f"Unit {n},F{n % 50},{100 + n % 900},11.5,10,2,1,3,0,120,archers\n" for n in range(rows)
        )
        header = "name,faction,men,skill,strength,weapon,defence,armour,mount,kit_price,type\n"
        file.write_text(header + "".join(lines), encoding="utf-8")

    def take(rows: int) -> None:
        check(
            f"Imported {rows:,} units" in warledger(copy_of(blank), "import", files[rows]),
            "all come in",
        )

    large, small = (partial(take, rows) for rows in files)
    yield compared("Importing 20,000 rows, against 2,000", fewer(repeats), large, small, 12)
    more, less = (peak_megabytes(copy_of(blank), "import", file) for file in files.values())
    # So much lets 100,000 rows fit in 500 MB, beside the 60 MB of any command.
    each, most = (more - less) * 2**10 / 18_000, 4.4
    yield Figure(
        f"Its memory for each further row, against {most} KB", each, most, "KB", "at most", 1
    )
