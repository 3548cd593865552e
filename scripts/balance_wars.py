"""Whole wars between scripted strategies, played by order sheets.

Each side has a march, two towns and a capital in a row, and one army. Both have the same wages to
spend, and each year every region that a side owns pays for a share of its replacements.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from ledger import commands
from ledger.games.last_war.siege_odds import defenders
from ledger.rules.realm.armies import fit_men, units_of
from ledger.values.fixed import ONE
from projections.world import Army, Region
from scripts.balance_bench import BLUE, RED, Bench, Rules, Troops
from scripts.balance_trials import Row

_YEARS = 10
# In men times Skill.
_WAGES, _LEVY = 150_000, 6_000
_REALM = {"March": None, "Town": 1, "City": 2, "Capital": 3}
_FEWEST = 10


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
    def __init__(self, bench: Bench, name: str, strategy: Strategy, road: list[str]) -> None:
        self.bench, self.name, self.strategy, self.world = bench, name, strategy, bench.world
        self.id = self.world.factions.find(name).id
        # From its own capital to the enemy's.
        self.road = [self.world.regions.find(region) for region in road]
        self._muster(_WAGES, self.road[len(_REALM) - 1])

    @property
    def army(self) -> Army | None:
        return next((a for a in self.world.armies.present() if a.faction == self.id), None)

    @property
    def regions(self) -> int:
        return sum(region.owner == self.id for region in self.road)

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
            if self.road[0].holder == self.id:
                self._muster(wages, self.road[0])
            return
        if (men := wages // self.strategy.skill) >= _FEWEST:
            self.bench.do(commands.Recruit(unit=army.units[0], men=men))
        self.bench.do(commands.Repair(unit=army.units[0]))
        if army.commander is None:
            self.bench.appoint(self.name)

    def _orders(self, army: Army, enemy_wages: int) -> Iterator[str]:
        """It goes for the first region on the road that it does not hold."""
        front = next(at for at, r in enumerate(self.road) if {r.owner, r.holder} != {self.id})
        bold = self.wages() >= self.strategy.invades_at * enemy_wages
        waits = not bold and front >= len(_REALM)
        goal, here = front - waits, self.road.index(self.world.regions[army.region])
        step = 1 if goal > here else -1
        way = [self.road[at].name for at in range(here + step, goal + step, step)]
        if way:
            yield f"move {army.name}: {' > '.join(way[:3])}"
        region = self.road[goal]
        if len(way) > 3:
            return
        if waits:
            yield f"defend {army.name}: field"
            return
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
            self.bench.order(self.name, *self._orders(self.army, enemy.wages()))


def war(red: Strategy, blue: Strategy, seed: str, rules: Rules) -> int:
    """1 if Red ends with the enemy's capital or with more regions, -1 if Blue does, or else 0."""
    bench = Bench(rules, seed)
    road = [(RED, place) for place in reversed(_REALM)] + [(BLUE, place) for place in _REALM]
    names = [" ".join(each) for each in road]
    for at, (owner, place) in enumerate(road):
        behind, city = names[:at][-1:], _REALM[place]
        bench.do(commands.AddRegion(name=names[at], owner=owner, border=behind, city=city))
    one, other = _Player(bench, RED, red, names), _Player(bench, BLUE, blue, names[::-1])
    for _ in range(_YEARS):
        one.hand_in(other)
        other.hand_in(one)
        bench.do(commands.Advance(years=1))
        for player, result in ((one, 1), (other, -1)):
            if player.road[-1].owner == player.id:
                return result
            player.make_good()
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
