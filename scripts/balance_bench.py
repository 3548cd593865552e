"""Last War in a bare world, by the product's own commands and rules, with no database."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import TypeVar

from ledger import commands
from ledger.campaign.games import installed_games
from ledger.events.base import Event
from ledger.games.last_war.battle.battles import FIELD_BATTLE
from ledger.rules.command import Command
from ledger.rules.references import Binding
from ledger.rules.rulebook import play
from ledger.values.dice import Dice
from ledger.values.settings import EDITION, NEWEST_EDITION
from projections.snapshots import copy_of
from projections.world import Battle, World

E = TypeVar("E", bound=Event)
Rules = Mapping[str, str]

RED, BLUE = "Red", "Blue"
# Wages are matched by the trials themselves, so no treasury needs to pay them.
_FREE = {"wage": "0", "largest-unit": "1000000"}


@dataclass(frozen=True)
class Troops:
    """An army: its men by troop type, their Skill, and its battle plan."""

    men: Mapping[str, int]
    skill: int = 10
    plan: Mapping[str, str] = field(default_factory=dict)


def foot(men: int = 6_000, skill: int = 10, **plan: str) -> Troops:
    return Troops({"light infantry": men}, skill, plan)


def among(events: Sequence[Event], kind: type[E]) -> list[E]:
    return [event for event in events if isinstance(event, kind)]


class BareWorld:
    def __init__(self, rules: Rules, seed: str = "balance") -> None:
        self.world, self.seed = World(games=installed_games()), seed
        rules = {EDITION: str(NEWEST_EDITION), **rules}
        self.do(*(commands.SetRule(name=name, value=value) for name, value in rules.items()))

    def do(self, *given: Command) -> list[Event]:
        world = self.world
        return [
            event
            for command in given
            for event in play(world, command.bound(Binding(world, world.last_id)), self.seed)
        ]


class Bench(BareWorld):
    """Red and Blue at war."""

    def __init__(self, rules: Rules, seed: str = "balance") -> None:
        super().__init__({**_FREE, **rules}, seed)
        self.do(commands.AddFaction(name=RED), commands.AddFaction(name=BLUE))
        self.do(commands.RuleWar(faction=RED, other=BLUE))

    def appoint(self, faction: str) -> None:
        name = f"General {len(self.world.characters) + 1}"
        self.do(commands.AddCharacter(name=name, faction=faction, skill=[("general", 1)]))
        self.do(commands.AssignCommander(army=f"{faction} Army", commander=name))

    def muster(self, faction: str, region: str, troops: Troops) -> None:
        """The faction's one army, under a General."""
        army = f"{faction} Army"
        units = [f"{faction} {kind} of {self.world.year}" for kind in troops.men]
        for name, (kind, men) in zip(units, troops.men.items(), strict=True):
            self.do(
                commands.RaiseUnit(
                    name=name, faction=faction, men=men, skill=troops.skill, type=kind, free=True
                )
            )
        self.do(commands.FormArmy(name=army, faction=faction, region=region, unit=units))
        self.do(commands.Deploy(army=army, plan=list(troops.plan.items())))
        self.appoint(faction)

    def order(self, faction: str, *orders: str) -> None:
        sheet = "\n".join([f"faction: {faction}", f"turn: {self.world.year}", *orders])
        self.do(commands.SubmitOrders(sheet=sheet))

    def turns(self, runs: int) -> list[list[Event]]:
        """The coming turn, played with so many seeds."""
        advance = commands.Advance(years=1)
        return [list(play(copy_of(self.world), advance, f"balance {run}")) for run in range(runs)]


@dataclass(frozen=True)
class Odds:
    wins: float
    losses: float

    @property
    def lead(self) -> float:
        return self.wins - self.losses


def field_odds(ours: Troops, theirs: Troops, runs: int, rules: Rules, home: bool = False) -> Odds:
    """On plains that are nobody's, or else ours."""
    bench = Bench(rules)
    bench.do(commands.AddRegion(name="Plain", owner=RED if home else None))
    bench.muster(RED, "Plain", ours)
    bench.muster(BLUE, "Plain", theirs)
    red, blue = (tuple(army.units) for army in bench.world.armies.present())
    assert FIELD_BATTLE.rehearsal
    battle = Battle(id=0, name="Trial", day=0, attackers=red, defenders=blue)
    fight = FIELD_BATTLE.rehearsal(bench.world, battle)
    victors = [fight(Dice(f"balance {run}", {})).victors for run in range(runs)]
    return Odds(*(fmean(each == side for each in victors) for side in ("attackers", "defenders")))
