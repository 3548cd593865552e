"""From Attack and Quantity to dice, and from a hit to men lost."""

from functools import cache

from ledger.plugin.values import ONE, Fixed, within

# Dice and adds, for ST 1 to 40 and for Quantity 0 to 10.
_SWING = (
    *((1, adds) for adds in (-5, -5, -4, -4, -3, -3, -2, -2)),
    *((dice, adds) for dice in (1, 2, 3, 4) for adds in (-1, 0, 1, 2)),
    *((5, -1), (5, 0)),
    *(pair for pair in ((5, 1), (5, 2), (6, -1), (6, 0), (6, 1), (6, 2), (7, -1)) for _ in "ab"),
)
_QUANTITY = (
    *((0, 0), (0, 1), (1, -1), (1, 0), (1, 1), (1, 2)),
    *((2, -1), (2, 0), (2, 1), (3, -1), (3, 0)),
)
LOWEST_CLASS = 10


def swing(strength: int) -> tuple[int, int]:
    """Past the table, every ten points add a die."""
    dice, adds = _SWING[within(1, strength, len(_SWING)) - 1]
    return dice + max(0, strength - len(_SWING)) // 10, adds


@cache
def damage_dice(attack: int, quantity: int) -> tuple[int, int]:
    sevens = max(0, quantity - 4) // 7
    (dice, adds), (more_dice, more) = swing(attack), _QUANTITY[quantity - 7 * sevens]
    return dice + more_dice + 2 * sevens, adds + more


def points_of(damage: int, resistance: int, margin: int, at_will: bool = False) -> int:
    points = max(1, damage - resistance) + max(0, margin) // 2
    return max(1, points // 2) if at_will else points


def scaled(points: int, striker_class: int, target_class: int, scale: Fixed, shares: int) -> Fixed:
    return points * scale * striker_class // (target_class * shares)


def after_hit(men: int, unit_class: int, points: Fixed) -> tuple[int, int]:
    """The men and the Class that are left. What goes beyond dropping a class is lost."""
    left = max(0, men - points * unit_class // ONE)
    if left >= unit_class or unit_class == LOWEST_CLASS:
        return left, unit_class
    return min(men, unit_class), unit_class // 10
