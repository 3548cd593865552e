"""Melee and missiles, alone or jointly, and the counterattack."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.games.gurps import damage, settings
from ledger.games.gurps.actions import Act, routs
from ledger.games.gurps.events import AttackMade, BlowStruck, FieldLeft, Manner
from ledger.games.gurps.field import Battlefield
from ledger.plugin.events import Events
from ledger.plugin.values import Refused, Roll, hexes
from ledger.plugin.words import say


class _Blow(NamedTuple):
    """Everything is rolled before anyone falls, since the blows are simultaneous."""

    striker: int
    target: int
    striker_class: int
    levels: tuple[int, int]
    contest: tuple[Roll, Roll]
    margin: int
    damage: Roll | None
    adds: int


def _require_reach(act: Act, target: int, manner: Manner) -> None:
    field, unit = act.field, act.unit
    name, enemy, figure = field.names[unit], field.names[target], field.figures[unit]
    act.require_fresh()
    if field.fighters[unit].side == field.fighters[target].side:
        raise Refused(say("{name} and {enemy} are on the same side.", name, enemy))
    away = hexes.distance(figure.hex, field.figures[target].hex)
    if manner == "melee":
        if away > 1:
            raise Refused(
                say(
                    "Melee needs adjacent hexes, and {enemy} is {away} from {name}.",
                    *(enemy, away, name),
                )
            )
    elif not (reach := field.range_from(unit, figure.hex)):
        raise Refused(say("{name} has no missiles.", name))
    elif away > reach:
        raise Refused(
            say(
                "{enemy} is {away} hexes off, and the range of {name} here is {reach}.",
                *(enemy, away, name, reach),
            )
        )
    elif not field.can_shoot(unit, target):
        raise Refused(
            say(
                "Firearms need a clear line, and a unit stands between {name} and {enemy}.",
                *(name, enemy),
            )
        )
    elif manner == "volley" and not figure.loaded:
        raise Refused(
            say("A volley needs a phase of reloading."),
            say("Reload {name}, or fire at will.", name),
        )


def _throw(field: Battlefield, key: str, level: int) -> tuple[Roll, int]:
    """A roll and its score: the sum of a pool, or by how much 3d6 fall under the level."""
    if settings.TO_HIT(field.rules) == "contest":
        roll = field.dice.pool(key, 3)
        return roll, level - roll.value
    roll = field.dice.pool(key, max(1, level))
    return roll, roll.value


def _key(field: Battlefield, unit: int, matter: str) -> str:
    return field.key(field.state.turn, field.key_of(unit), field.figures[unit].attacks + 1, matter)


def _attacks(field: Battlefield, units: Sequence[int], target: int) -> Iterator[_Blow]:
    defence = field.defence(target)
    for unit in units:
        skill = field.skill(unit, field.spirit(unit, target, len(units) > 1))
        skill += field.terrain(unit).attack
        ours, score = _throw(field, _key(field, unit, "attack"), skill)
        theirs, parry = _throw(field, _key(field, unit, "defence"), defence)
        dice, adds = field.damage(unit)
        harm = field.dice.pool(_key(field, unit, "damage"), dice) if score > parry else None
        unit_class = field.figures[unit].unit_class
        yield _Blow(
            unit, target, unit_class, (skill, defence), (ours, theirs), score - parry, harm, adds
        )


def _counterattack(field: Battlefield, units: Sequence[int], target: int) -> Iterator[_Blow]:
    skill, (dice, adds) = field.skill(target), field.damage(target)
    ours, score = _throw(field, _key(field, units[0], "counter"), skill)
    harm = field.dice.pool(_key(field, units[0], "counter-damage"), dice)
    for unit in units:
        level = field.skill(unit, field.spirit(unit, target, len(units) > 1))
        theirs, parry = _throw(field, _key(field, unit, "parry"), level)
        unit_class = field.figures[target].unit_class
        yield _Blow(
            target, unit, unit_class, (skill, level), (ours, theirs), score - parry, harm, adds
        )


def _land(
    field: Battlefield, blow: _Blow, *, counter: bool, at_will: bool, shares: int
) -> BlowStruck:
    told = field.stamp(
        striker=blow.striker,
        target=blow.target,
        counter=counter,
        levels=blow.levels,
        contest=blow.contest,
        margin=blow.margin,
    )
    if blow.damage is None:
        return BlowStruck(**told, figures={})
    figure, resistance = field.figures[blow.target], field.fighters[blow.target].resistance
    whole = damage.points_of(blow.damage.value + blow.adds, resistance, blow.margin, at_will)
    scale = settings.DAMAGE_SCALE(field.rules)
    points = damage.scaled(whole, blow.striker_class, figure.unit_class, scale, shares)
    men, unit_class = damage.after_hit(figure.men, figure.unit_class, points)
    return BlowStruck(
        **told,
        damage=blow.damage,
        adds=blow.adds,
        resistance=resistance,
        unscaled=whole,
        points=points,
        losses=figure.men - men,
        dropped_class=unit_class != figure.unit_class,
        figures=field.changed(blow.target, men=men, unit_class=unit_class),
    )


def attack(acts: Sequence[Act], target: int, manner: Manner) -> Events:
    field, units = acts[0].field, [act.unit for act in acts]
    for act in acts:
        _require_reach(act, target, manner)
    blows = list(_attacks(field, units, target))
    replies = list(_counterattack(field, units, target)) if manner == "melee" else []
    figures = field.changed(target, fatigue=field.figures[target].fatigue + len(units))
    for act in acts:
        figure = field.figures[act.unit]
        loaded = figure.loaded and manner == "melee"
        figures |= act.done(fatigue=figure.fatigue + 1, attacks=figure.attacks + 1, loaded=loaded)
    yield AttackMade(
        **acts[0].stamp(allies=tuple(units[1:]), target=target, manner=manner, figures=figures)
    )
    for blow in blows:
        yield _land(field, blow, counter=False, at_will=manner == "fire at will", shares=1)
    for blow in replies:
        yield _land(field, blow, counter=True, at_will=False, shares=len(units))
    for unit in (target, *units):
        if field.figures[unit].men < damage.LOWEST_CLASS:
            gone = field.changed(unit, standing="out", dice=())
            yield FieldLeft(**field.stamp(unit=unit, figures=gone))
    yield from routs(field)
