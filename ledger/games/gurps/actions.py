"""A turn's action dice, and every action but an attack."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Literal

from ledger.games.gurps import settings
from ledger.games.gurps.events import (
    ActionSpent,
    FieldLeft,
    Figure,
    HexesCrossed,
    HexTurnBegan,
    PointsAssigned,
)
from ledger.games.gurps.field import Battlefield
from ledger.games.gurps.ground import path_to
from ledger.plugin.events import SIDES, Events
from ledger.plugin.values import Hex, Refused, Roll
from ledger.plugin.words import counted, listed, say

POINT_COSTS = {"attack": 1, "defence": 1, "speed": 1, "movement": 2}
# Seven dice, each showing at least 1, exceed any phase.
_MOST_SPENT = 7


def begin_turn(field: Battlefield) -> Events:
    if (unit := field.next_to_act()) is not None:
        raise Refused(
            say(
                "Turn {turn} is not over: {unit} has yet to act.",
                *(field.state.turn, field.names[unit]),
            )
        )
    turn, dice = field.state.turn + 1, field.dice
    rolls: list[Roll] = []
    figures: dict[int, Figure] = {}
    for unit in (unit for side in SIDES for unit in field.fighting(side)):
        key = field.key(turn, field.key_of(unit), "action")
        thrown = [dice.roll(f"{key}/{nth + 1}", 6) for nth in range(field.movement(unit) // 2)]
        faces = tuple(sorted((roll.value for roll in thrown), reverse=True))
        figures |= field.changed(unit, dice=faces, from_phase=6, attacks=0)
        rolls += thrown
    toss = dice.roll(field.key(turn, "first"), 2)
    first = SIDES[toss.value - 1]
    yield HexTurnBegan(**field.stamp(turn=turn, first=first, rolls=(*rolls, toss), figures=figures))
    yield from routs(field)


def routs(field: Battlefield) -> Events:
    """A general who routs takes his neighbours' bonus with him, so one rout can cause another."""
    while broken := [unit for unit in field.taken().values() if field.morale(unit) <= 0]:
        for unit in broken:
            figures = field.changed(unit, standing="routed", dice=())
            yield FieldLeft(**field.stamp(unit=unit, figures=figures))


def dice_for(dice: Sequence[int], phase: int) -> tuple[int, ...] | None:
    """The cheapest way to act in a phase: a die that has come up, or several that exceed it."""
    if usable := [die for die in dice if die >= phase]:
        return (min(usable),)
    # More than a few dice of one face could add nothing, and would make the search long.
    few = [face for face in range(1, phase) for _ in range(min(dice.count(face), 7 // face + 1))]
    for count in range(2, min(len(few), _MOST_SPENT) + 1):
        if enough := [each for each in combinations(few, count) if sum(each) > phase]:
            return min(enough, key=sum)
    return None


@dataclass(frozen=True)
class Act:
    """One unit's action in one phase, with the dice that pay for it."""

    field: Battlefield
    unit: int
    phase: int
    spent: tuple[int, ...]

    @classmethod
    def due(cls, field: Battlefield, unit: int) -> "Act":
        """For the unit whose turn it is."""
        phase = field.ready_in(unit)
        return cls(field, unit, phase, dice_for(field.figures[unit].dice, phase) or ())

    @classmethod
    def paid(cls, field: Battlefield, unit: int, phase: int, spend: Sequence[int] = ()) -> "Act":
        dice, name = field.figures[unit].dice, field.names[unit]
        if not dice:
            raise Refused(say("A unit acts only on an action die, and {name} has none left.", name))
        if any(spend.count(die) > dice.count(die) for die in spend):
            raise Refused(say("{name} has only the dice {dice}.", name, listed(map(str, dice))))
        spent = tuple(spend) or dice_for(dice, phase) or dice
        if max(spent) < phase and sum(spent) <= phase:
            raise Refused(
                say(
                    "Acting early takes dice whose sum exceeds the phase: "
                    "{name} has {spent} for phase {phase}.",
                    *(name, listed(map(str, spent)), phase),
                )
            )
        return cls(field, unit, phase, spent)

    @classmethod
    def asked(cls, field: Battlefield, unit: int, phase: int | None, spend: Sequence[int]) -> "Act":
        name, now = field.names[unit], field.state.phase
        if (due := field.next_to_act()) is None:
            raise Refused(
                say("A unit acts only on an action die."), say("Roll them with {`gurps turn`}.")
            )
        if not (phase := phase or field.ready_in(due if spend else unit)):
            raise Refused(say("A unit acts only on an action die, and {name} has none left.", name))
        if phase > now:
            raise Refused(say("Phases count down, and the turn has reached phase {now}.", now))
        others = [each for each in field.waiting() if each[2] != unit]
        if others and max(others)[:2] > (phase, field.precedence(unit)):
            their_phase, _, first = max(others, key=lambda each: each[:2])
            raise Refused(
                say(
                    "The higher phase acts first, and then the higher Movement: {first} acts or "
                    "holds in phase {their_phase} before {name} can in phase {phase}.",
                    *(field.names[first], their_phase, name, phase),
                )
            )
        return cls.paid(field, unit, phase, spend)

    def done(self, **changes: Any) -> dict[int, Figure]:
        """Whatever it was preparing or reordering is lost, unless the changes keep it."""
        dice = list(self.field.figures[self.unit].dice)
        for die in self.spent:
            dice.remove(die)
        lapsing = {"prepared": 0, "reordering": None, "reordered": 0, "from_phase": 6}
        return self.field.changed(self.unit, dice=tuple(dice), **lapsing | changes)

    def stamp(self, **more: Any) -> dict[str, Any]:
        return self.field.stamp(phase=self.phase, unit=self.unit, **more)

    def require_fresh(self) -> None:
        if self.field.is_exhausted(self.unit):
            name = self.field.names[self.unit]
            raise Refused(
                say("An exhausted unit must rest: {name} has as much fatigue as Strength.", name)
            )


def speed_for(field: Battlefield, unit: int, running: bool) -> int:
    running_bonus = settings.RUNNING(field.rules) * running
    return field.speed(unit) + field.figures[unit].prepared + running_bonus


def move(act: Act, stops: Sequence[Hex], running: bool = False) -> Events:
    """By the cheapest way through each of the stops."""
    act.require_fresh()
    field, figure = act.field, act.field.figures[act.unit]
    taken = {name: unit for name, unit in field.taken().items() if unit != act.unit}
    speed, name = speed_for(field, act.unit, running), field.names[act.unit]
    path: tuple[Hex, ...] = ()
    for start, stop in zip((figure.hex, *stops), stops, strict=False):
        if stop in taken:
            raise Refused(
                say(
                    "A hex holds one unit, and {taken} is in {stop}.",
                    *(field.names[taken[stop]], stop),
                )
            )
        ways = field.ground.ways(start, taken, speed)
        ways = ways if stop in ways else field.ground.ways(start, taken)
        if stop not in ways:
            raise Refused(say("A hex holds one unit, and others block every way to {stop}.", stop))
        path += path_to(stop, ways)
    if not path:
        raise Refused(say("{name} is in {hex} already.", name, figure.hex))
    if (cost := sum(field.ground.at[each].cost for each in path)) > speed:
        raise Refused(
            say(
                "Entering a hex costs Speed by its terrain: "
                "the way to {path} takes {cost}, and {name} has {speed}.",
                *(path[-1], cost, name, speed),
            ),
            say("Go less far, run, or prepare."),
        )
    figures = act.done(hex=path[-1], fatigue=figure.fatigue + running)
    yield HexesCrossed(**act.stamp(path=path, cost=cost, ran=running, figures=figures))
    yield from routs(field)


def _spend(act: Act, on: Literal["prepare", "rest", "reload"], **changes: Any) -> Events:
    yield ActionSpent(**act.stamp(on=on, figures=act.done(**changes)))


def prepare(act: Act) -> Events:
    act.require_fresh()
    field, each = act.field, settings.PREPARATION(act.field.rules)
    if not field.faces_hard_ground(act.unit):
        raise Refused(
            say(
                "Preparing is for terrain that costs more than a unit's Speed, "
                "and none is beside {unit}.",
                field.names[act.unit],
            )
        )
    most = each * settings.PREPARATIONS(field.rules)
    return _spend(act, "prepare", prepared=min(most, field.figures[act.unit].prepared + each))


def rest(act: Act) -> Events:
    return _spend(act, "rest", fatigue=max(0, act.field.figures[act.unit].fatigue - 1))


def reload(act: Act) -> Events:
    act.require_fresh()
    if act.field.figures[act.unit].loaded:
        raise Refused(say("{unit} has nothing to reload.", act.field.names[act.unit]))
    return _spend(act, "reload", loaded=True)


def hold(act: Act, until: int) -> Events:
    if until >= act.phase:
        raise Refused(say("A die is held for a later phase, and this is phase {phase}.", act.phase))
    figures = act.field.changed(act.unit, from_phase=until)
    yield ActionSpent(**act.stamp(on="hold", figures=figures))


def assign_points(
    field: Battlefield, unit: int, bonuses: Mapping[str, int], act: Act | None
) -> Events:
    """Before the first turn it takes no action. Later it takes one for each point that moves."""
    figure, points = field.figures[unit], field.fighters[unit].points
    if not points:
        raise Refused(
            say(
                "Points come from a general with Strategy over 10, and {unit} has none.",
                field.names[unit],
            )
        )
    bonuses = {name: bonus for name, bonus in bonuses.items() if bonus}
    if (cost := sum(POINT_COSTS[name] * bonus for name, bonus in bonuses.items())) > points:
        raise Refused(
            say(
                "A general has Strategy − 10 points, and Movement costs 2: "
                "that takes {cost}, and {unit} has {points}.",
                *(cost, field.names[unit]),
                counted(points, "point", "points"),
            )
        )
    if act is None:
        figures = field.changed(unit, bonuses=bonuses)
        yield PointsAssigned(**field.stamp(phase=0, unit=unit, phases_left=0, figures=figures))
        return
    act.require_fresh()
    shifts = [(bonuses.get(k, 0) - figure.bonuses.get(k, 0)) * n for k, n in POINT_COSTS.items()]
    moved = max(sum(n for n in shifts if n > 0), -sum(n for n in shifts if n < 0))
    if not moved:
        raise Refused(say("{unit} has those bonuses already.", field.names[unit]))
    done = 1 + (figure.reordered if figure.reordering == bonuses else 0)
    changes = {"bonuses": bonuses} if done == moved else {"reordering": bonuses, "reordered": done}
    yield PointsAssigned(**act.stamp(phases_left=moved - done, figures=act.done(**changes)))
