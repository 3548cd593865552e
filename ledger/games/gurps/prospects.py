"""What an attack is likely to gain. The sums are exact, so every machine makes the same choice."""

from collections.abc import Sequence
from functools import cache

from ledger.games.gurps import settings
from ledger.games.gurps.damage import LOWEST_CLASS
from ledger.games.gurps.events import Manner
from ledger.games.gurps.field import Battlefield
from ledger.plugin.values import ONE

_MOST_DICE = 30
# The share of its worth that a point of fatigue costs a unit which can bear it.
_WEARINESS = 0.06
# Damage beyond dropping a class is lost, but it makes the drop surer.
_MARGIN_OF_SAFETY = 0.02


@cache
def _sums(dice: int) -> list[int]:
    """In how many ways the dice give each sum, from the lowest."""
    fewer = _sums(dice - 1) if dice > 1 else [1]
    return [sum(fewer[max(0, nth - 5) : nth + 1]) for nth in range(len(fewer) + 5)]


@cache
def _contest(ours: int, theirs: int, pools: bool) -> tuple[float, float]:
    """The chance to win it, and the mean margin of a win."""
    if pools:
        shift = max(0, min(ours, theirs) - _MOST_DICE // 2)
        ours, theirs = (max(1, min(level - shift, _MOST_DICE)) for level in (ours, theirs))
    dice, lowest = (ours + theirs, ours - 6 * theirs) if pools else (6, ours - theirs - 15)
    wins = [(margin, ways) for margin, ways in enumerate(_sums(dice), lowest) if margin > 0]
    total = sum(ways for _, ways in wins)
    return total / 6**dice, sum(margin * ways for margin, ways in wins) / (total or 1)


def worth(field: Battlefield, unit: int) -> int:
    figure = field.figures[unit]
    return figure.men + figure.unit_class


def _harm(field: Battlefield, striker: int, target: int, margin: float, share: float) -> float:
    """The worth that a blow takes if it lands."""
    (dice, adds), figure = field.damage(striker), field.figures[target]
    points = max(1, 3.5 * dice + adds - field.fighters[target].resistance) + margin / 2
    scale = settings.DAMAGE_SCALE(field.rules) / ONE
    lost = points * share * scale * field.figures[striker].unit_class
    if figure.men - lost >= figure.unit_class:
        return lost
    whole = figure.men + figure.unit_class
    left = 0 if figure.unit_class == LOWEST_CLASS else 1.1 * figure.unit_class
    return whole - left + _MARGIN_OF_SAFETY * lost


def _toll(field: Battlefield, unit: int, harm: float, fatigue: int) -> float:
    whole = worth(field, unit)
    if field.morale(unit) <= fatigue:
        return max(whole, harm)
    return harm + _WEARINESS * fatigue * max(0, whole - harm)


def gain(field: Battlefield, units: Sequence[int], target: int, manner: Manner) -> float:
    """The worth that the target is likely to lose, less what the attackers are."""
    pools, defence = settings.TO_HIT(field.rules) == "pools", field.defence(target)
    dealt = suffered = 0.0
    for unit in units:
        skill = field.skill(unit, field.spirit(unit, target, len(units) > 1))
        chance, margin = _contest(skill + field.terrain(unit).attack, defence, pools)
        dealt += chance * _harm(field, unit, target, margin, 0.5 if manner == "fire at will" else 1)
        reply = 0.0
        if manner == "melee":
            chance, margin = _contest(field.skill(target), skill, pools)
            reply = _harm(field, target, unit, chance * margin, 1 / len(units))
        suffered += _toll(field, unit, reply, 1)
    return _toll(field, target, dealt, len(units)) - suffered
