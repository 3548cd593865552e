"""Whole worlds in which every realm plays itself."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from time import process_time
from typing import Final

from ledger import commands
from ledger.event_types import OrdersSubmitted, WagesMissed
from ledger.events.base import Event
from ledger.files.azgaar.war import ImportedWar
from ledger.games.last_war.orders.checks import review
from ledger.rules.command import Command
from ledger.values.progress import silent
from projections.snapshots import copy_of
from projections.world import World
from scripts.balance_bench import BareWorld, Rules, among
from scripts.balance_trials import Row

_HISTORY = {"WarDeclared": "wars", "RegionConquered": "conquests", "PeaceMade": "peaces"}
_TEMPERS: Final = ("timid", "steady", "warlike")
_HOARD_YEAR, _MOST_HOARD = 10, 3
_ROWS, _REALMS_IN_A_ROW, _WIDTH, _TURNS = 10, 5, 5, 5


@dataclass
class Chronicle:
    """A world's years, and the processor time that they took."""

    bench: BareWorld
    # Whether each sheet gets a player's whole check too, and the faults that this finds.
    checks: bool = False
    faults: int = 0
    events: list[Event] = field(default_factory=list)
    writing: float = 0
    resolving: float = 0

    def _do(self, command: Command) -> None:
        if self.checks and isinstance(command, commands.SubmitOrders):
            found = review(self.bench.world, int(command.faction), command.orders)
            self.faults += len(found.faults)
        began = process_time()
        self.events += self.bench.do(command)
        if isinstance(command, commands.Advance):
            took = process_time() - began
            self.resolving, self.writing = self.resolving + took, self.writing - took

    def year(self) -> list[Event]:
        world, began, self.events = self.bench.world, process_time(), []
        advance = commands.Advance(to=f"{world.year + 1}-01-01")
        advance.lead_up(lambda: world, self._do)
        self._do(advance)
        self.writing += process_time() - began
        return self.events


def _lands(world: World) -> set[tuple[int | None, int]]:
    return {(region.owner, region.id) for region in world.regions.present()}


def _greatest_hoard(world: World) -> float:
    """In years of revenue, among the realms that still have land."""
    landed = {owner for owner, _ in _lands(world)}
    return max(
        each.treasury / max(1, each.takings * world.calendar.paydays_a_year)
        for each in world.factions.present()
        if each.id in landed
    )


def _play(bench: BareWorld, years: int) -> dict[str, float]:
    world, chronicle, found = bench.world, Chronicle(bench, checks=True), Counter[str]()
    losers, realms, hoard = set[int | None](), {owner for owner, _ in _lands(world) if owner}, 0.0
    for year in range(1, years + 1):
        before, events = _lands(world), chronicle.year()
        # Wages are missed before the turn that ends the year.
        deserted = {each.faction for each in among(events, WagesMissed)}
        found["desertions"] += len(deserted - losers)
        found["refused"] += sum(len(each.held or ()) for each in among(events, OrdersSubmitted))
        found.update(_HISTORY[each.kind] for each in events if each.kind in _HISTORY)
        losers |= {owner for owner, _ in before - _lands(world)}
        hoard = _greatest_hoard(world) if year <= _HOARD_YEAR else hoard
    found["refused"] += chronicle.faults
    left = len(realms & {owner for owner, _ in _lands(world)}) / len(realms)
    counts = {name: found[name] for name in ("desertions", "refused", *_HISTORY.values())}
    return {**counts, "left": left, "hoard": hoard}


def _of_world(path: Path, seeds: int, years: int, rules: Rules) -> Iterator[Row]:
    bench = BareWorld(rules)
    ImportedWar(path, {"players": "none"}, bench.world).play(bench.do, lambda: bench.world, silent)
    start, runs = bench.world, []
    for seed in range(seeds):
        bench.world, bench.seed = copy_of(start), f"world {seed}"
        runs.append(_play(bench, years))
    least, most = ({name: end(run[name] for run in runs) for name in runs[0]} for end in (min, max))
    for name, what in (("refused", "lines refused"), ("desertions", "desertions, no land lost")):
        total = sum(run[name] for run in runs)
        yield Row(f"{path.stem}: {what}", f"{total:,}", "none", not total)
    for name in _HISTORY.values():
        found = f"{least[name]:,} to {most[name]:,}"
        yield Row(f"{path.stem}: {name}", found, "some on every seed", least[name] > 0)
    found = f"{least['left']:.0%} to {most['left']:.0%}"
    yield Row(f"{path.stem}: realms left", found, "at least 50%", least["left"] >= 1 / 2)
    yield Row(
        f"{path.stem}: the greatest treasury after {min(years, _HOARD_YEAR)} years",
        f"{least['hoard']:.1f} to {most['hoard']:.1f} years of revenue",
        f"at most {_MOST_HOARD}",
        most["hoard"] <= _MOST_HOARD,
    )


def worlds(paths: Sequence[Path], seeds: int, years: int, rules: Rules) -> Iterator[Row]:
    for path in paths:
        yield from _of_world(path, seeds, years, rules)


def chequerboard(
    rules: Rules, rows: int = _ROWS, realms_in_a_row: int = _REALMS_IN_A_ROW
) -> BareWorld:
    """Each realm has a strip of five regions, of which three have a city and an army."""
    bench = BareWorld(rules)
    for row in range(rows):
        for column in range(realms_in_a_row * _WIDTH):
            nth = row * realms_in_a_row + column // _WIDTH
            realm, name = f"Realm {nth}", f"Shire {row}/{column}"
            if not column % _WIDTH:
                bench.do(
                    commands.AddFaction(name=realm, treasury=50_000_000),
                    commands.SetState(
                        faction=realm, npc=True, temper=_TEMPERS[nth % len(_TEMPERS)]
                    ),
                )
            border = [f"Shire {row - 1}/{column}"] * bool(row)
            border += [f"Shire {row}/{column - 1}"] * bool(column)
            city = None if column % _WIDTH % 2 else 1
            land = {"city": city, "population": 100, "food": 100, "income": 4_000_000}
            bench.do(
                commands.AddRegion.model_validate(
                    {"name": name, "owner": realm, "border": border} | land
                )
            )
            if city:
                units = {f"{name} {troops}": troops for troops in ("light infantry", "archers")}
                for unit, troops in units.items():
                    men = {"men": 1_000 + 500 * (nth % 4), "skill": 10, "free": True}
                    bench.do(
                        commands.RaiseUnit.model_validate(
                            {"name": unit, "faction": realm, "type": troops} | men
                        )
                    )
                army = f"{name} Guard"
                bench.do(commands.FormArmy(name=army, faction=realm, region=name, unit=list(units)))
    return bench


def writing(rules: Rules) -> Iterator[Row]:
    """Choosing, reading, checking and handing in, against the year's paydays and its turn."""
    chronicle = Chronicle(chequerboard(rules))
    for _ in range(_TURNS):
        chronicle.year()
    times = chronicle.writing / chronicle.resolving
    trial = f"Writing the sheets of {_ROWS * _REALMS_IN_A_ROW} factions, against resolving the turn"
    yield Row(trial, f"{times:.1f} times as long", "at most 2", times <= 2)
