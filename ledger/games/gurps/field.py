"""An open hex battle, and what can be read off it: values, morale, range and whose turn it is."""

from collections.abc import Iterator

from ledger.games.gurps import settings
from ledger.games.gurps.damage import damage_dice
from ledger.games.gurps.events import Figure
from ledger.games.gurps.ground import Terrain, ground_of
from ledger.games.gurps.state import HexField
from ledger.plugin.battles import Arena
from ledger.plugin.events import Side
from ledger.plugin.values import Dice, Hex, Refused, hexes
from ledger.plugin.words import say
from ledger.plugin.world import Battle, World


def morale_penalty(permanent: int, temporary: int) -> int:
    return max(0, permanent - temporary + 1) // 2


def size_morale(men: int, target: int) -> int:
    larger, smaller = max(men, target), min(men, target)
    tier = (2 * larger >= 3 * smaller) + (larger >= 2 * smaller)
    return tier if men > target else -tier


class Battlefield(Arena[Figure]):
    def __init__(self, world: World, battle: Battle, dice: Dice | None = None) -> None:
        super().__init__(world, battle, dice)
        assert isinstance(battle.state, HexField)
        self.state = battle.state
        self.fighters, self.figures = self.state.fighters, self.state.figures
        self.ground = ground_of(self.state.rows, self.rules)
        self._inspiring = [unit for unit, fighter in self.fighters.items() if fighter.inspires]

    def fighting(self, side: Side) -> list[int]:
        units: tuple[int, ...] = getattr(self.battle, side)
        return [unit for unit in units if self.figures[unit].standing == "fighting"]

    def in_the_field(self, reference: int | str) -> int:
        if self.figures[unit := self.taking_part(reference)].standing != "fighting":
            raise Refused(say("{unit} has left the field.", self.names[unit]))
        return unit

    def taken(self) -> dict[Hex, int]:
        return {f.hex: unit for unit, f in self.figures.items() if f.standing == "fighting"}

    def terrain(self, unit: int) -> Terrain:
        return self.ground.at[self.figures[unit].hex]

    def movement(self, unit: int) -> int:
        return self.fighters[unit].movement + self.figures[unit].bonuses.get("movement", 0)

    def speed(self, unit: int) -> int:
        bonus = self.figures[unit].bonuses.get("speed", 0)
        return max(0, (self.movement(unit) + 1) // 2 + self.fighters[unit].mount + bonus)

    def damage(self, unit: int) -> tuple[int, int]:
        figure = self.figures[unit]
        attack = self.fighters[unit].attack + figure.bonuses.get("attack", 0)
        return damage_dice(attack, figure.men // figure.unit_class)

    def is_exhausted(self, unit: int) -> bool:
        return self.figures[unit].fatigue >= self.fighters[unit].strength

    def morale(self, unit: int) -> int:
        fighter, figure = self.fighters[unit], self.figures[unit]
        morale = fighter.morale + fighter.leadership - figure.fatigue
        for general in self._inspiring:
            his = self.figures[general]
            friendly = self.fighters[general].side == fighter.side and his.standing == "fighting"
            if friendly and his.hex in self.ground.around[figure.hex]:
                return morale + 1
        return morale

    def skill(self, unit: int, spirit: int = 0) -> int:
        """`spirit` is the morale that it has for one attack only."""
        fighter = self.fighters[unit]
        return fighter.skill - morale_penalty(fighter.morale, self.morale(unit) + spirit)

    def spirit(self, unit: int, target: int, joint: bool) -> int:
        return size_morale(self.figures[unit].men, self.figures[target].men) + joint

    def defence(self, unit: int) -> int:
        fighter = self.fighters[unit]
        level = fighter.defence + self.figures[unit].bonuses.get("defence", 0)
        penalty = morale_penalty(fighter.morale, self.morale(unit))
        return level + self.terrain(unit).defence - penalty

    def range_from(self, unit: int, place: Hex) -> int:
        reach = self.fighters[unit].range
        return reach and max(1, reach + self.ground.at[place].range)

    def has_clear_line(self, unit: int, place: Hex, target: Hex) -> bool:
        if not self.fighters[unit].direct_fire:
            return True
        others = self.taken().keys() - {self.figures[unit].hex}
        return any(others.isdisjoint(line) for line in hexes.lines_between(place, target))

    def can_shoot(self, unit: int, target: int) -> bool:
        here, there = self.figures[unit].hex, self.figures[target].hex
        in_range = hexes.distance(here, there) <= self.range_from(unit, here)
        return in_range and self.has_clear_line(unit, here, there)

    def are_adjacent(self, unit: int, other: int) -> bool:
        return self.figures[other].hex in self.ground.around[self.figures[unit].hex]

    def faces_hard_ground(self, unit: int) -> bool:
        costs = self.ground.around[self.figures[unit].hex].values()
        return max(costs, default=0) > self.speed(unit)

    def ready_in(self, unit: int) -> int:
        """The phase in which it next has an action, or 0."""
        figure = self.figures[unit]
        return min(self.state.phase, figure.dice[0], figure.from_phase) if figure.dice else 0

    def precedence(self, unit: int) -> tuple[int, bool]:
        return self.movement(unit), self.fighters[unit].side == self.state.first

    def waiting(self) -> Iterator[tuple[int, tuple[int, bool], int]]:
        """Each unit that has an action left, behind its phase and its precedence."""
        for unit, figure in self.figures.items():
            if figure.dice and figure.from_phase:
                yield self.ready_in(unit), self.precedence(unit), unit

    def next_to_act(self) -> int | None:
        # The first of `waiting`, found in one pass, since it is asked after every action.
        phase, latest, ready = self.state.phase, 0, list[int]()
        for unit, figure in self.figures.items():
            if (dice := figure.dice) and dice[0] >= latest and figure.from_phase:
                if (its := min(phase, dice[0], figure.from_phase)) > latest:
                    latest, ready = its, [unit]
                elif its == latest:
                    ready.append(unit)
        return max(ready, key=self.precedence, default=None)

    def is_last_turn(self) -> bool:
        return self.state.turn >= settings.TURNS(self.rules)
