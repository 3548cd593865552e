"""The trials of Last War's balance. Each gives figures, with the band in which they must lie."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

from ledger import commands
from ledger.event_types import CasualtiesTaken, CityFell, FamineStruck
from ledger.games.last_war import settings
from ledger.games.last_war.battle.plans import SLOTS
from ledger.rules.upkeep.formulas import TROOP_TYPES
from scripts.balance_bench import BLUE, RED, Bench, Rules, Troops, among, field_odds, foot

_WAGES = 6_000 * 10
_TYPES = [troops for troops in TROOP_TYPES if troops != "ships"]
_ORIGINAL = {
    "centre": ("archers", 3_000),
    "left": ("cavalry", 1_000),
    "right": ("light infantry", 4_000),
    "centre reserve": ("horse archers", 2_000),
    "left reserve": ("militia", 6_000),
    "right reserve": ("heavy infantry", 3_000),
}


@dataclass(frozen=True)
class Row:
    trial: str
    found: str
    wanted: str
    holds: bool


Trial = Callable[[int, Rules], Iterator[Row]]


def banded(trial: str, verb: str, share: float, least: int = 0, most: int = 100) -> Row:
    band = f"{least} to {most}%" if least else f"at most {most}%"
    band = f"at least {least}%" if most == 100 else band
    return Row(trial, f"{verb} {share:.1%}", band, least <= round(100 * share, 6) <= most)


def equal_wages(runs: int, rules: Rules) -> Iterator[Row]:
    for skill in (3, *range(7, 19)):
        men = _WAGES // skill
        wins = field_odds(foot(men, skill), foot(), runs, rules).wins
        trial = f"{men:,} of Skill {skill} against 6,000 of Skill 10"
        yield banded(trial, "wins", wins, *((0, 35) if skill == 3 else (25, 70)))


def deployments(runs: int, rules: Rules) -> Iterator[Row]:
    for men in (6_000, 60_000):
        deep = foot(men, 10, **dict.fromkeys(SLOTS, "light infantry"))
        wins = field_odds(deep, foot(men), runs, rules).wins
        yield banded(f"{men:,} men in six slots against three", "wins", wins, 40, 65)
    plan = {slot: troops for slot, (troops, _) in _ORIGINAL.items()}
    wins = field_odds(Troops(dict(_ORIGINAL.values()), 10, plan), foot(19_000), runs, rules).wins
    yield banded("The original's deployment against 19,000 light infantry", "wins", wins, 35, 70)
    massed = foot(6_000, 10, **{"left attacks": "centre", "right attacks": "centre"})
    wins = field_odds(massed, foot(), runs, rules).wins
    yield banded("Every sector strikes the enemy's centre", "wins", wins, 25, 65)


def militia(runs: int, rules: Rules) -> Iterator[Row]:
    levy = Troops({"militia": 6_000})
    for beaten in settings.MATCH_UPS(Bench(rules).world.house_rules).get("militia", ()):
        wins = field_odds(levy, Troops({beaten: 6_000}), runs, rules).wins
        yield banded(f"Militia against {beaten}", "wins", wins, 60)
    wins = field_odds(levy, foot(), runs, rules, home=True).wins
    yield banded("Militia in its own land against light infantry", "wins", wins, 55)


def _answers(armies: Mapping[str, Troops], runs: int, rules: Rules) -> Iterator[Row]:
    """The best answer to something is what wins most often against it, less what it loses."""
    leads = {(name, name): 0.0 for name in armies}
    for one, other in combinations(armies, 2):
        leads[one, other] = field_odds(armies[one], armies[other], runs, rules).lead
        leads[other, one] = -leads[one, other]
    best = {enemy: max((leads[name, enemy], name) for name in armies)[1] for enemy in armies}
    for name in armies:
        answered = [enemy for enemy in armies if best[enemy] == name and enemy != name]
        yield Row(
            f"What {name} is the best answer to",
            ", ".join(answered) or "nothing",
            "something, not everything",
            bool(answered) and best[name] != name,
        )


def troop_types(runs: int, rules: Rules) -> Iterator[Row]:
    return _answers({troops: Troops({troops: 6_000}) for troops in _TYPES}, runs, rules)


def tactics(runs: int, rules: Rules) -> Iterator[Row]:
    known = settings.TACTICS(Bench(rules).world.house_rules)
    return _answers({tactic: foot(6_000, 10, tactic=tactic) for tactic in known}, runs, rules)


def _before_a_city(level: int, troops: Troops, order: str, rules: Rules) -> Bench:
    bench = Bench(rules)
    bench.do(
        commands.AddRegion(name="Camp", owner=RED),
        commands.AddRegion(
            name="City", owner=BLUE, border=["Camp"], city=level, population=20, income=10_000
        ),
    )
    bench.muster(RED, "City", troops)
    bench.order(RED, f"{order} Red Army")
    return bench


def _assaults(level: int, troops: Troops, runs: int, rules: Rules) -> tuple[float, float]:
    """How often the city falls, and the mean share of the attackers who are killed or wounded."""
    turns = _before_a_city(level, troops, "assault", rules).turns(runs)
    lost = fmean(sum(each.losses for each in among(turn, CasualtiesTaken)) for turn in turns)
    return fmean(bool(among(turn, CityFell)) for turn in turns), lost / sum(troops.men.values())


def assaults(runs: int, rules: Rules) -> Iterator[Row]:
    falls, lost = _assaults(3, foot(20_000), runs, rules)
    yield banded("20,000 assault a level 3 city", "falls", falls, 75, 95)
    yield banded("The same, the attackers' dead and wounded", "lose", lost, 15)
    men = 3 * settings.GARRISON(Bench(rules).world.house_rules) * 3 // 2
    falls, _ = _assaults(3, foot(men), runs, rules)
    yield banded(f"{men:,}, one and a half times its garrison, assault it", "falls", falls, 0, 49)
    falls, _ = _assaults(1, foot(100_000, 18), runs, rules)
    yield banded("100,000 of Skill 18 assault a level 1 city", "fails", 1 - falls, 2)


def ten_besiegers(runs: int, rules: Rules) -> Iterator[Row]:
    bench = _before_a_city(3, foot(10), "besiege", rules)
    famines = fmean(bool(among(turn, FamineStruck)) for turn in bench.turns(runs))
    yield banded("Ten men besiege a level 3 city that grows no food", "famine", famines, 0, 0)
    blue = bench.world.factions.find(BLUE)
    before = blue.revenue
    bench.do(commands.Advance(years=1))
    yield banded("The same, its income", "loses", 1 - blue.revenue / before, 0, 0)


TRIALS: tuple[Trial, ...] = (
    *(equal_wages, deployments, militia, troop_types, tactics, assaults, ten_besiegers),
)
