"""Whole wars between strategies, each of which is a temper for the realms' own planner.

Two roads join the capitals, and on each a side has a march and a town. Both sides have one army and
the same wages, and each year every region that a side owns pays for a share of its replacements.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations
from math import inf

from ledger import commands
from ledger.games.last_war.autoplay import sheets
from ledger.games.last_war.autoplay.tempers import TEMPERS, Temper
from ledger.rules.realm.armies import units_of
from ledger.values.dice import Dice
from ledger.values.fixed import ONE
from projections.world import Army, Region
from scripts.balance_bench import BLUE, RED, Bench, Rules, Troops
from scripts.balance_trials import Row, banded

_YEARS = 10
# In men times Skill.
_WAGES, _LEVY = 150_000, 5_000
# Each region's city, and its neighbours among those before it.
_REALM = {
    "Capital": (3, []),
    "North Town": (2, ["Capital"]),
    "South Town": (2, ["Capital"]),
    "North March": (None, ["North Town"]),
    "South March": (None, ["South Town", "North March"]),
}
_FRONTS = ("North March", "South March")
_FEWEST = 10
# It fights whatever it meets, and makes no peace.
_DOGGED = Temper(
    declares_at=inf,
    invades_at=0,
    fights_at=0,
    storms_at=2.5,
    sues_at=0,
    patience=inf,
    arms=0,
    is_wily=False,
)


@dataclass(frozen=True)
class Strategy:
    # With none, it gives no orders.
    temper: Temper | None = _DOGGED
    skill: int = 10
    troops: str = "light infantry"


STRATEGIES = {
    "hordes": Strategy(skill=7),
    "elites": Strategy(skill=16),
    "assault": Strategy(replace(_DOGGED, storms_at=0)),
    "siege": Strategy(replace(_DOGGED, storms_at=inf)),
    "turtle": Strategy(replace(_DOGGED, invades_at=1.5, digs_in=True), troops="militia"),
}


class _Player:
    def __init__(self, bench: Bench, name: str, strategy: Strategy) -> None:
        self.bench, self.name, self.strategy, self.world = bench, name, strategy, bench.world
        self.id = self.world.factions.find(name).id
        self.realm = [self.world.regions.find(f"{name} {place}") for place in _REALM]
        self.capital, self._dice = self.realm[0], Dice(f"{bench.seed} {name}", {})
        bench.do(commands.SetState(faction=name, npc=True))
        self._muster(_WAGES, self.realm[-self._dice.roll("start", 2).value])

    @property
    def army(self) -> Army | None:
        return next((a for a in self.world.armies.present() if a.faction == self.id), None)

    @property
    def regions(self) -> int:
        return sum(region.owner == self.id for region in self.world.regions.values())

    def wages(self) -> int:
        units = units_of(self.world, self.army) if self.army else ()
        return sum(unit.roll * unit.skill for unit in units) // ONE

    def _muster(self, wages: int, region: Region) -> None:
        skill = self.strategy.skill
        troops = Troops({self.strategy.troops: wages // skill}, skill)
        self.bench.muster(self.name, region.name, troops)

    def make_good(self) -> None:
        """Replace lost men, kit and leaders. A lost army is raised anew in the capital."""
        wages = min(_LEVY * self.regions, _WAGES - self.wages())
        if not (army := self.army):
            if self.capital.holder == self.id:
                self._muster(wages, self.capital)
            return
        if (men := wages // self.strategy.skill) >= _FEWEST:
            self.bench.do(commands.Recruit(unit=army.units[0], men=men))
        self.bench.do(commands.Repair(unit=army.units[0]))
        if army.commander is None:
            self.bench.appoint(self.name)

    def hand_in(self) -> None:
        if temper := self.strategy.temper:
            lines = sheets.lines_for(self.world, self.id, temper)
            self.bench.do(sheets.sheet_of(self.world, self.id, lines))


def war(red: Strategy, blue: Strategy, seed: str, rules: Rules, roads: int = 2) -> int:
    """1 if Red ends with the enemy's capital or with more regions, -1 if Blue does, or else 0."""
    bench = Bench(rules, seed)
    for owner in (RED, BLUE):
        for place, (city, neighbours) in _REALM.items():
            border = [f"{owner} {each}" for each in neighbours]
            border += [f"{RED} {place}"] if owner == BLUE and place in _FRONTS[:roads] else []
            name = f"{owner} {place}"
            bench.do(commands.AddRegion(name=name, owner=owner, border=border, city=city))
    one, other = _Player(bench, RED, red), _Player(bench, BLUE, blue)
    for _ in range(_YEARS):
        one.hand_in()
        other.hand_in()
        bench.do(commands.Advance(years=1))
        won, lost = other.capital.owner == one.id, one.capital.owner == other.id
        if won or lost:
            return won - lost
        one.make_good()
        other.make_good()
    return (one.regions > other.regions) - (one.regions < other.regions)


def _score(
    ours: Strategy, theirs: Strategy, runs: int, rules: Rules, roads: int = 2
) -> tuple[int, int]:
    """Wars won and lost. They change sides after every war."""
    results = Counter(
        war(ours, theirs, f"war {run}", rules, roads)
        if run % 2
        else -war(theirs, ours, f"war {run}", rules, roads)
        for run in range(runs)
    )
    return results[1], results[-1]


def _not_unbeaten(trial: str, scores: Mapping[str, tuple[int, int]]) -> Row:
    return Row(
        trial,
        ", ".join(f"{ours}:{theirs} {each}" for each, (ours, theirs) in scores.items()),
        "does not beat them all",
        any(ours <= theirs for ours, theirs in scores.values()),
    )


def wars(runs: int, rules: Rules) -> Iterator[Row]:
    scores: dict[str, dict[str, tuple[int, int]]] = {name: {} for name in STRATEGIES}
    for one, other in combinations(STRATEGIES, 2):
        won, lost = _score(STRATEGIES[one], STRATEGIES[other], runs, rules)
        scores[one][other], scores[other][one] = (won, lost), (lost, won)
    for name, its in scores.items():
        yield _not_unbeaten(f"Wars won and lost by {name}", its)


def one_road(runs: int, rules: Rules) -> Iterator[Row]:
    """The turtle, where it cannot be marched around."""
    others = {name: each for name, each in STRATEGIES.items() if name != "turtle"}
    scores = {n: _score(STRATEGIES["turtle"], it, runs, rules, roads=1) for n, it in others.items()}
    yield _not_unbeaten("Wars won and lost by turtle, with one road", scores)


def tempers(runs: int, rules: Rules) -> Iterator[Row]:
    for name, attacker in STRATEGIES.items():
        won, lost = _score(Strategy(TEMPERS["steady"]), attacker, runs, rules)
        trial = f"A steady realm attacked by {name}: {won}:{lost}"
        yield banded(trial, "loses", lost / max(1, won + lost), most=60)
    won, _ = _score(Strategy(TEMPERS["warlike"]), Strategy(None), runs, rules)
    yield banded("A warlike realm against one that does nothing", "wins", won / runs, 90)
