"""The automatic commander: it strikes when that pays, and otherwise rests or closes in."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.games.gurps import actions
from ledger.games.gurps.actions import Act
from ledger.games.gurps.attacks import attack
from ledger.games.gurps.events import Manner
from ledger.games.gurps.field import Battlefield
from ledger.games.gurps.ground import path_to
from ledger.games.gurps.prospects import gain, worth
from ledger.plugin.events import Events, other_side
from ledger.plugin.values import Hex, hexes

# Turns without an attack after which it takes any fight, so that no battle is a staring match.
_PATIENCE = 3
_COVER = 0.3
_EXPOSURE = 3.0


class _Strike(NamedTuple):
    gain: float
    target: int
    manner: Manner
    allies: list[int]


def spend_points(field: Battlefield, unit: int) -> Events:
    """Another action die if two points buy it, and then Attack and Defence alike."""
    points = field.fighters[unit].points
    movement = int(points >= 2 and field.fighters[unit].movement % 2 == 1)
    defence, odd = divmod(points - 2 * movement, 2)
    bonuses = {"attack": defence + odd, "defence": defence, "movement": movement}
    return actions.assign_points(field, unit, bonuses, None)


def command(act: Act) -> Events:
    return _Orders(act).best()


class _Orders:
    def __init__(self, act: Act) -> None:
        self.act, self.field, self.unit = act, act.field, act.unit
        self.fighter, self.figure = act.field.fighters[act.unit], act.field.figures[act.unit]
        self.enemies = act.field.fighting(other_side(self.fighter.side))
        state = act.field.state
        self.impatient = state.turn - state.last_attack_turn > _PATIENCE

    def best(self) -> Events:
        act, field, figure = self.act, self.field, self.figure
        if field.is_exhausted(self.unit):
            return actions.rest(act)
        strike = max(self._strikes(), key=lambda each: each.gain, default=None)
        spent = figure.fatigue and field.morale(self.unit) <= 1
        if strike and (strike.gain > 0 or (self.impatient and not spent)):
            allies = (Act.paid(field, ally, act.phase) for ally in strike.allies)
            return attack([act, *allies], strike.target, strike.manner)
        if figure.fatigue and field.morale(self.unit) < self.fighter.morale:
            return actions.rest(act)
        if not figure.loaded:
            return actions.reload(act)
        return self._manoeuvre()

    def _allies(self, target: int) -> list[int]:
        """Those beside the target who can pay for this phase and bear the fatigue."""
        field = self.field
        return [
            ally
            for ally in field.fighting(self.fighter.side)
            if ally != self.unit and field.are_adjacent(ally, target)
            if actions.dice_for(field.figures[ally].dice, self.act.phase)
            if not (field.fighters[ally].range or field.is_exhausted(ally))
            if field.morale(ally) > 1
        ]

    def _strikes(self) -> Iterator[_Strike]:
        field, unit = self.field, self.unit
        beside, figures = field.ground.around[self.figure.hex], field.figures
        for target in self.enemies:
            if self.fighter.range and field.can_shoot(unit, target):
                manner: Manner = "volley" if self.figure.loaded else "fire at will"
                yield _Strike(gain(field, [unit], target, manner), target, manner, [])
            elif figures[target].hex in beside:
                allies = self._allies(target)
                prospect = gain(field, [unit, *allies], target, "melee")
                yield _Strike(prospect, target, "melee", allies)

    def _quarry(self) -> int:
        """The nearest enemy, but rather one that is weak or that a friend has pinned."""
        field, taken = self.field, self.field.taken()
        # The hexes between two cost the same either way, so one search serves for every enemy.
        costs, ours = field.ground.costs_to(self.figure.hex), worth(field, self.unit)

        def remoteness(enemy: int) -> float:
            there = field.figures[enemy].hex
            beside = (taken[each] for each in field.ground.around[there] if each in taken)
            pinned = any(each != self.unit and each not in self.enemies for each in beside)
            return costs[there] - pinned - (worth(field, enemy) < ours)

        # Both advantages together are worth two, so those further off need no closer look.
        furthest = 2 + min(costs[field.figures[enemy].hex] for enemy in self.enemies)
        near = (enemy for enemy in self.enemies if costs[field.figures[enemy].hex] <= furthest)
        return min(near, key=remoteness)

    def _drawbacks(
        self, places: Iterable[Hex], quarry: Hex, strikes_next: bool
    ) -> Iterator[tuple[float, Hex]]:
        field, unit, ground = self.field, self.unit, self.field.ground
        costs, distances = ground.costs_to(quarry), ground.distances_to(quarry)
        exposure, shoots = 0 if strikes_next or self.impatient else _EXPOSURE, self.fighter.range
        for place in places:
            terrain, away = ground.at[place], distances[place]
            reach = field.range_from(unit, place) if shoots else 1
            cover = _COVER * (terrain.defence + terrain.attack)
            if away <= reach and (reach == 1 or field.has_clear_line(unit, place, quarry)):
                yield exposure - cover - 0.1 * away, place
            else:
                yield 1 + max(0, costs[place] - reach + 1) - cover / away, place

    def _manoeuvre(self) -> Events:
        act, field, figure = self.act, self.field, self.figure
        quarry, taken = field.figures[self._quarry()].hex, field.taken()
        if quarry in field.ground.around[figure.hex] and not self.fighter.range:
            # It has pinned its enemy, and waits for a friend or a better moment.
            return actions.rest(act) if figure.fatigue else actions.hold(act, 0)
        later = [min(die, act.phase) for die in figure.dice][1:2]
        speed = actions.speed_for(field, self.unit, running=False)
        near = hexes.distance(figure.hex, quarry) <= speed + (self.fighter.range or 1)
        if near and later and later[0] < act.phase:
            # With two dice in one phase it can close and strike before the enemy answers.
            return actions.hold(act, later[0])
        ways = field.ground.ways(figure.hex, taken, speed)
        # Ties are broken from each side's own edge, so that neither is favoured.
        facing = 1 if self.fighter.side == "attackers" else -1
        *_, best = min(
            (drawback, ways[place][0], facing * field.ground.rank[place], place)
            for drawback, place in self._drawbacks(ways, quarry, bool(later))
        )
        if best != figure.hex:
            return actions.move(act, [best])
        return self._break_deadlock(quarry) if self.impatient or not near else actions.hold(act, 0)

    def _break_deadlock(self, quarry: Hex) -> Events:
        """Nothing in reach is better, so hard ground or other units are in the way."""
        act, field, here = self.act, self.field, self.figure.hex
        ways = field.ground.ways(here, field.taken())
        goals = [place for place in field.ground.around[quarry] if place in ways]
        facing = 1 if self.fighter.side == "attackers" else -1
        goals.sort(key=lambda place: (ways[place][0], facing * field.ground.rank[place]))
        if not (path := path_to(goals[0], ways) if goals else ()):
            return actions.hold(act, 0)
        speed = actions.speed_for(field, self.unit, running=False)
        if steps := [place for place in path if ways[place][0] <= speed]:
            return actions.move(act, steps[-1:])
        return actions.prepare(act)
