"""A battle rehearsed many times. The dice are numbered by the run, and know nothing of the seed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from ledger import questions
from ledger.events.battles import SIDES, Side
from ledger.rules.battles import BeginBattle
from ledger.rules.fighting import Rehearsal, Tally, units_on
from ledger.rules.references import Binding
from ledger.rules.rehearsing import rehearsal
from ledger.rules.table import open_battle
from ledger.values import limits
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.progress import Progress
from projections.fold import apply
from projections.world import World

_RUNS_AT_A_TIME = 25
_WORTH_SHARING = 200


@dataclass(frozen=True, kw_only=True)
class Spread:
    """A side's losses. Eight runs in ten lie between `low` and `high`."""

    men: int
    mean: float
    least: int
    low: int
    median: int
    high: int
    most: int


@dataclass(frozen=True, kw_only=True)
class BattleOdds:
    system: str
    runs: int
    attacker_wins: float
    defender_wins: float
    draws: float
    attacker_losses: Spread
    defender_losses: Spread


@dataclass(frozen=True)
class Prepared:
    system: str
    men: dict[Side, int]
    rehearse: Rehearsal


def rehearsal_of(world: World, opening: BeginBattle, name: int | str | None = None) -> Prepared:
    """Of a new battle, or with no units of the open one. The world is used up."""
    if opening.attacker or opening.defender or not (name or world.open_battles):
        for event in opening.bound(Binding(world, world.last_id)).opening(world):
            apply(world, event)
        battle = world.battles[world.open_battles[-1]]
    elif opening.map or opening.general:
        raise Refused(say("A battle that has begun keeps its map and its generals."))
    else:
        battle = open_battle(world, name)
    men = {side: sum(unit.men for unit in units_on(world, battle, side)) for side in SIDES}
    return Prepared(battle.system or "", men, rehearsal(world, battle))


def _run(rehearse: Rehearsal, runs: range) -> list[Tally]:
    return [rehearse(Dice(f"rehearsal\0{run}", {})) for run in runs]


def _batches(rehearse: Rehearsal, runs: int, workers: int) -> Iterator[list[Tally]]:
    spans = [range(runs)[at : at + _RUNS_AT_A_TIME] for at in range(0, runs, _RUNS_AT_A_TIME)]
    if workers < 2 or runs < _WORTH_SHARING:
        return map(partial(_run, rehearse), spans)
    return questions.battles.processes.shared_out(partial(_run, rehearse), spans, workers)


def _spread(men: int, losses: list[int]) -> Spread:
    losses.sort()
    least, low, median, high, most = (
        losses[(len(losses) - 1) * nth // 10] for nth in (0, 1, 5, 9, 10)
    )
    mean = round(fmean(losses), 1)
    return Spread(men=men, mean=mean, least=least, low=low, median=median, high=high, most=most)


def odds_of(prepared: Prepared, runs: int, workers: int, progress: Progress) -> BattleOdds:
    if not 1 <= runs <= limits.FORECAST_RUNS:
        raise Refused(
            say(
                "A forecast takes from 1 to {limit:,} runs, not {runs:,}.",
                *(limits.FORECAST_RUNS, runs),
            )
        )
    tallies: list[Tally] = []
    for batch in _batches(prepared.rehearse, runs, workers):
        tallies += batch
        progress("Rehearsing", len(tallies), runs)
    wins = Counter(tally.victors for tally in tallies)
    ours, theirs = (_spread(prepared.men[s], [t.losses[s] for t in tallies]) for s in SIDES)
    return BattleOdds(
        system=prepared.system,
        runs=runs,
        attacker_wins=wins["attackers"] / runs,
        defender_wins=wins["defenders"] / runs,
        draws=wins[None] / runs,
        attacker_losses=ours,
        defender_losses=theirs,
    )
