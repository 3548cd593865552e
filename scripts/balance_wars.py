"""Whole wars between scripted strategies, played by order sheets.

Two roads join the capitals, and on each a side has a march and a town. Both sides have one army and
the same wages, and each year every region that a side owns pays for a share of its replacements.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from ledger import commands
from ledger.games.last_war.state import LastWar
from ledger.games.last_war.war.movement import shortest_way
from ledger.games.last_war.war.siege_odds import defenders
from ledger.rules.realm.armies import fit_men, units_of
from ledger.values.dice import Dice
from ledger.values.fixed import ONE
from projections.world import Army, Region
from scripts.balance_bench import BLUE, RED, Bench, Rules, Troops
from scripts.balance_trials import Row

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
_FEWEST, _MARCH = 10, 3


@dataclass(frozen=True)
class Strategy:
    skill: int = 10
    troops: str = "light infantry"
    # It assaults a city when its wages are this many times the defenders' at Skill 10.
    storms_at: float = 2.5
    # It leaves its own land when its wages are this many times the enemy's.
    invades_at: float = 0


STRATEGIES = {
    "hordes": Strategy(skill=7),
    "elites": Strategy(skill=16),
    "assault": Strategy(storms_at=0),
    "siege": Strategy(storms_at=float("inf")),
    "turtle": Strategy(troops="militia", invades_at=1.5),
}


class _Player:
    def __init__(self, bench: Bench, name: str, strategy: Strategy) -> None:
        self.bench, self.name, self.strategy, self.world = bench, name, strategy, bench.world
        self.id = self.world.factions.find(name).id
        self.realm = [self.world.regions.find(f"{name} {place}") for place in _REALM]
        self.capital, self._dice = self.realm[0], Dice(f"{bench.seed} {name}", {})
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

    def _dug_in(self, enemy: "_Player") -> Region | None:
        if (army := enemy.army) and LastWar.of(self.world).posture(army.id).defending:
            return self.world.regions[army.region]
        return None

    def _way(self, here: Region, enemy: "_Player") -> list[Region] | None:
        """To the nearest region worth taking, going round an enemy who has dug in."""
        bold = self.wages() >= self.strategy.invades_at * enemy.wages()
        foe = enemy.army and self.world.regions[enemy.army.region]
        dug_in = self._dug_in(enemy)

        def is_wanted(region: Region) -> bool:
            unsafe = {region.owner, region.holder} != {self.id} or region is foe
            return unsafe and (bold or region in self.realm)

        if is_wanted(here):
            return []
        return shortest_way(self.world, here, is_wanted, lambda r: r is not dug_in) or shortest_way(
            self.world, here, is_wanted, lambda region: True
        )

    def _orders(self, army: Army, enemy: "_Player") -> Iterator[str]:
        here = self.world.regions[army.region]
        if (way := self._way(here, enemy)) is None:
            yield f"tactic {army.name}: balanced"
            yield f"defend {army.name}: field"
            return
        tactic = "enveloping" if self._dug_in(enemy) in [here, *way[:_MARCH]] else "balanced"
        yield f"tactic {army.name}: {tactic}"
        if way:
            yield f"move {army.name}: {' > '.join(region.name for region in way[:_MARCH])}"
        if len(way) > _MARCH:
            return
        region = way[-1] if way else here
        if region.land.city and region.holder != self.id:
            strength = fit_men(self.world, army) * self.strategy.skill
            if strength < self.strategy.storms_at * 10 * max(1, defenders(self.world, region)):
                yield f"besiege {army.name}"
                return
            yield f"assault {army.name}"
        if region.owner != self.id:
            yield f"conquer {army.name}"

    def hand_in(self, enemy: "_Player") -> None:
        if self.army and fit_men(self.world, self.army):
            self.bench.order(self.name, *self._orders(self.army, enemy))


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
        one.hand_in(other)
        other.hand_in(one)
        bench.do(commands.Advance(years=1))
        won, lost = other.capital.owner == one.id, one.capital.owner == other.id
        if won or lost:
            return won - lost
        one.make_good()
        other.make_good()
    return (one.regions > other.regions) - (one.regions < other.regions)


def wars(runs: int, rules: Rules) -> Iterator[Row]:
    """Each pair changes sides after every war."""
    won: Counter[tuple[str, str]] = Counter()
    for pair in combinations(STRATEGIES, 2):
        for run in range(runs):
            red, blue = pair if run % 2 else pair[::-1]
            result = war(STRATEGIES[red], STRATEGIES[blue], f"war {run}", rules)
            won[red, blue] += result > 0
            won[blue, red] += result < 0
    for name in STRATEGIES:
        scores = {each: (won[name, each], won[each, name]) for each in STRATEGIES if each != name}
        yield Row(
            f"Wars won and lost by {name}",
            ", ".join(f"{ours}:{theirs} {each}" for each, (ours, theirs) in scores.items()),
            "does not beat them all",
            any(ours <= theirs for ours, theirs in scores.values()),
        )


def one_road(runs: int, rules: Rules) -> Iterator[Row]:
    """The turtle, where it cannot be marched around."""
    turtle, scores = STRATEGIES["turtle"], {}
    for name in (each for each in STRATEGIES if each != "turtle"):
        results = Counter(
            war(turtle, STRATEGIES[name], f"war {run}", rules, roads=1)
            if run % 2
            else -war(STRATEGIES[name], turtle, f"war {run}", rules, roads=1)
            for run in range(runs)
        )
        scores[name] = results[1], results[-1]
    yield Row(
        "Wars won and lost by turtle, with one road",
        ", ".join(f"{ours}:{theirs} {each}" for each, (ours, theirs) in scores.items()),
        "does not beat them all",
        any(ours <= theirs for ours, theirs in scores.values()),
    )
