"""The campaigns that most measures are made on."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from ledger import Campaign, commands

UNITS, EVENTS = 200, 200_000
START = "1200-01-01"


def muster(treasury: int = 10**14) -> Iterator[commands.Command]:
    yield commands.AddFaction(name="Valdor", treasury=treasury, income=10**6)
    for nth in range(UNITS):
        yield commands.RaiseUnit(
            name=f"Unit {nth}", faction="Valdor", men=500, skill=10, kit_price=100
        )


def months(count: int) -> Iterator[commands.Command]:
    """Each has a battle of two units, recruits for both and a repair, and then its payday."""
    for month in range(count):
        unit, other = f"Unit {month % UNITS}", f"Unit {(month + 7) % UNITS}"
        yield commands.RecordBattle(name=f"Battle {month}", loss=[(unit, 100), (other, 40)])
        yield commands.Recruit(unit=unit, men=50, skill=9)
        yield commands.Recruit(unit=other, men=20)
        yield commands.Repair(unit=other)
        yield commands.Advance(months=1)


def play(campaign: Campaign, moves: Iterable[commands.Command]) -> None:
    def work() -> None:
        for command in moves:
            campaign.execute(command)

    campaign.batch("war", work)


def war_of(events: int, location: Path | str) -> None:
    """With at least so many events. The last month is a transaction of its own, to be undone."""
    with Campaign.create(location, START, seed="bench") as campaign:
        play(campaign, muster())
        moves, count = months(10**9), -(-events // (UNITS + 10))
        for batch in [100] * (count // 100) + [count % 100]:
            play(campaign, (next(moves) for _ in range(5 * batch)))
        campaign.execute(commands.Advance(months=1))


def usual_war(location: Path | str, *, factions: int = 8, each: int = 25, years: int = 10) -> None:
    """Each faction has `each` units in one army, its general and five regions.

    Each month one of the first eight fights the next, and each year every army marches.
    """

    def opening() -> Iterator[commands.Command]:
        for faction in range(factions):
            owner, units = f"F{faction}", [f"U{faction}-{nth}" for nth in range(each)]
            yield commands.AddFaction(name=owner, treasury=10**13, income=10**6)
            for nth in range(5 * faction, 5 * faction + 5):
                beside = [f"R{other}" for other in (nth - 1, nth - 6) if other >= 0]
                yield commands.AddRegion(name=f"R{nth}", owner=owner, border=beside, income=10**5)
            for name in units:
                yield commands.RaiseUnit(name=name, faction=owner, men=500, skill=10, kit_price=100)
            yield commands.AddCharacter(name=f"C{faction}", faction=owner)
            yield commands.FormArmy(
                name=f"A{faction}",
                faction=owner,
                region=f"R{5 * faction}",
                unit=units,
                commander=f"C{faction}",
            )

    def war() -> Iterator[commands.Command]:
        for month in range(12 * years):
            unit, other = (f"U{(month + step) % 8}-{month // 8 % each}" for step in (0, 1))
            yield commands.RecordBattle(name=f"Battle {month}", loss=[(unit, 100), (other, 40)])
            yield commands.Recruit(unit=unit, men=50, skill=9)
            for faction in range(month % 12, factions, 12):
                region = f"R{5 * faction + (month // 12 + 1) % 2}"
                yield commands.MoveArmy(army=f"A{faction}", region=region)
            yield commands.Advance(months=1)

    with Campaign.create(location, START, seed="bench") as campaign:
        play(campaign, opening())
        play(campaign, war())


def _played_once(folder: Path, name: str, play_into: Callable[[Path], None]) -> Path:
    """A measure's own copy of a war that is played once in a run."""
    if not (shared := folder.with_name(name)).exists():
        play_into(shared)
    return Path(shutil.copyfile(shared, folder / name))


def long_war(folder: Path, events: int = EVENTS) -> Path:
    return _played_once(folder, f"{events}-events.db", lambda path: war_of(events, path))


def war_among(folder: Path, factions: int = 8) -> Path:
    return _played_once(
        folder, f"{factions}-factions.db", lambda path: usual_war(path, factions=factions)
    )
