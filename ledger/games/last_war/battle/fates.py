"""What becomes of the beaten: their leaders, and those who are captured or desert."""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from ledger.games.last_war import settings
from ledger.games.last_war.events.field_battles import FateRolled, TroopFate
from ledger.games.last_war.events.orders import Defeat
from ledger.games.last_war.events.postures import MageAssigned
from ledger.games.last_war.realm.allegiance import modifiers
from ledger.games.last_war.realm.states import changed, imprison
from ledger.games.last_war.state import LastWar
from ledger.games.last_war.year import repostured
from ledger.plugin.events import (
    CharacterFated,
    CommanderAssigned,
    Event,
    Events,
    LeaderFate,
    MenLost,
)
from ledger.plugin.troops import bodies, break_up, units_of
from ledger.plugin.values import Day, Dice, HouseRules, Roll
from ledger.plugin.words import say
from ledger.plugin.world import Army, Character, Unit, World

F = TypeVar("F", bound=str)

_REGIMENT = 1_000
_LEADER_PENALTIES = {"retreat": 0, "rout": 2, "disaster": 4}
_DISASTER_PENALTY, _HOME_BONUS, _MAGE_BONUS = 3, 2, 2


def leader_weights(defeat: Defeat, bonus: int, rules: HouseRules) -> dict[LeaderFate, int]:
    safe = settings.LEADER_SAFE(rules) - _LEADER_PENALTIES[defeat] + bonus
    return {"safe": max(0, safe), "wounded": 1, "captured": 1, "dead": 1}


def troop_weights(defeat: Defeat, bonus: int, rules: HouseRules) -> dict[TroopFate, int]:
    away = settings.ARMY_SAFE(rules) - _DISASTER_PENALTY * (defeat == "disaster") + bonus
    return {"away": max(0, away), "captured": 1, "deserted": 1}


def seal_fate(
    world: World, day: Day, character: Character, fate: LeaderFate, captor: int | None = None
) -> Events:
    """A leader who is not safe also loses any post."""
    yield CharacterFated(
        day=day,
        faction=character.faction,
        character=character.id,
        fate=fate,
        captor=captor if fate == "captured" else None,
    )
    for army in world.armies.present() if fate != "safe" else ():
        if army.commander == character.id:
            yield CommanderAssigned(day=day, faction=army.faction, army=army.id)
        if LastWar.of(world).posture(army.id).mage == character.id:
            yield repostured(world, day, MageAssigned, army, {"mage": None})


def leaders_of(world: World, army: Army) -> list[Character]:
    posts = dict.fromkeys((army.commander, LastWar.of(world).posture(army.id).mage))
    return [world.characters[leader] for leader in posts if leader is not None]


@dataclass(frozen=True, kw_only=True)
class Victor:
    world: World
    day: Day
    # None for a city that is nobody's.
    faction: int | None
    takes_prisoners: bool = True
    # The units that it has put to the sword, so that it pays for that only once.
    slain: set[int] = field(default_factory=set)

    def take(self, unit: Unit, men: int, wounded: int, **how: object) -> Events:
        fate: Literal["captured", "given no quarter"]
        fate = "captured" if self.takes_prisoners else "given no quarter"
        yield from _lose(self.day, unit, men, wounded, fate=fate, captor=self.faction, **how)
        if self.takes_prisoners and self.faction:
            yield from imprison(self.world, self.day, self.faction, unit, men + wounded)
        elif self.faction:
            price = {} if self.slain else settings.CRUELTY(self.world.house_rules)
            self.slain.add(unit.id)
            cause = say("giving no quarter")
            yield from changed(self.world, self.day, self.faction, cause, None, **price)

    def accept_surrender(self, army: Army, *, leaders_escape: bool = False) -> Events:
        for leader in () if leaders_escape else leaders_of(self.world, army):
            yield from seal_fate(self.world, self.day, leader, "captured", self.faction)
        for unit in units_of(self.world, army):
            yield from self.take(unit, unit.men, unit.wounded)
        yield from break_up(self.world, self.day, army)


def _lose(day: Day, unit: Unit, men: int, wounded: int, **how: object) -> Events:
    left = {"men": unit.men - men, "wounded": unit.wounded - wounded}
    who = {"day": day, "faction": unit.faction, "unit": unit.id}
    yield MenLost.model_validate({**who, "lost": men, "lost_wounded": wounded, **left, **how})
    yield from bodies.destroy_if_empty(unit, day)


@dataclass(frozen=True, kw_only=True)
class Flight:
    """The fate rolls of one beaten side."""

    victor: Victor
    dice: Dice
    battle: int
    defeat: Defeat
    at_home: bool

    def _roll(
        self, who: int, key: str, weights: dict[F, int], regiment: int | None = None
    ) -> Generator[Event, None, tuple[F, Roll]]:
        battle = self.victor.world.battles[self.battle]
        roll = self.dice.roll(f"battle/{battle.key}/fate/{key}", sum(weights.values()))
        fate = [fate for fate, weight in weights.items() for _ in range(weight)][roll.value - 1]
        yield FateRolled(
            day=self.victor.day,
            battle=self.battle,
            who=who,
            regiment=regiment,
            weights={str(name): weight for name, weight in weights.items()},
            roll=roll,
            fate=fate,
        )
        return fate, roll

    def of(self, army: Army | None, units: Sequence[Unit]) -> Events:
        """Units that fought outside any army share one fate, and have no leader."""
        world, bonus = self.victor.world, _HOME_BONUS * self.at_home
        general = army.commander if army else None
        for leader in leaders_of(world, army) if army else ():
            rear = _MAGE_BONUS * (leader.id != general)
            traits = modifiers(world, [leader.id])["fate"]
            weights = leader_weights(self.defeat, bonus + rear + traits, world.house_rules)
            fate, _ = yield from self._roll(leader.id, f"leader/{leader.key}", weights)
            if fate != "safe":
                yield from seal_fate(world, self.victor.day, leader, fate, self.victor.faction)
        if self.defeat != "retreat" and (left := [unit for unit in units if unit.roll]):
            alive = general and world.characters[general].absence != "dead"
            bonus += modifiers(world, [army.id if army else None, general if alive else None])[
                "fate"
            ]
            weights_of_troops = troop_weights(self.defeat, bonus, world.house_rules)
            if settings.FATES_BY(world.house_rules) == "regiment":
                yield from self._by_regiment(left, weights_of_troops)
            else:
                who = army or left[0]
                outcome = yield from self._roll(who.id, f"{who.noun}/{who.key}", weights_of_troops)
                for unit in left:
                    yield from self._suffer(unit, unit.men, unit.wounded, *outcome)

    def _by_regiment(self, units: Iterable[Unit], weights: dict[TroopFate, int]) -> Events:
        for unit in units:
            sizes = [min(_REGIMENT, unit.men - first) for first in range(0, unit.men, _REGIMENT)]
            for nth, men in enumerate(sizes, 1):
                outcome = yield from self._roll(unit.id, f"unit/{unit.key}/{nth}", weights, nth)
                yield from self._suffer(unit, men, unit.wounded * men // unit.men, *outcome)

    def _suffer(self, unit: Unit, men: int, wounded: int, fate: TroopFate, roll: Roll) -> Events:
        if fate == "captured":
            yield from self.victor.take(unit, men, wounded, roll=roll, battle=self.battle)
        elif fate == "deserted":
            yield from _lose(
                self.victor.day, unit, men, wounded, fate=fate, roll=roll, battle=self.battle
            )


def heal_leaders(world: World, day: Day) -> Events:
    """A wound keeps a leader out of one whole turn."""
    calendar = world.calendar
    for character in world.characters.values():
        if character.absence == "wounded" and character.absent_since is not None:
            months = calendar.month_index(day) - calendar.month_index(character.absent_since)
            if months >= len(calendar.months):
                yield from seal_fate(world, day, character, "safe")
