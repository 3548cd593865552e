"""Fractions as whole millionths, so that no state holds a float."""

from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, TypeAlias, TypeVar

from ledger.values.ids import HoldsNoId
from ledger.values.messages import Numeral

K = TypeVar("K")

Fixed: TypeAlias = Annotated[int, HoldsNoId()]

ONE: Fixed = 1_000_000


def divide(dividend: int, divisor: int) -> int:
    """The nearest whole quotient, with halves going to the even one."""
    quotient, remainder = divmod(dividend, divisor)
    if 2 * remainder > divisor or (2 * remainder == divisor and quotient % 2):
        return quotient + 1
    return quotient


def divide_up(dividend: int, divisor: int) -> int:
    """The quotient, rounded up."""
    return -(-dividend // divisor)


def times(left: Fixed, right: Fixed) -> Fixed:
    """The product of two numbers in millionths."""
    return divide(left * right, ONE)


@lru_cache(maxsize=1024)
def fixed(number: float) -> Fixed:
    """The number as it was typed: 9.4 is 9,400,000 although no float is 9.4."""
    return round(Decimal(repr(number)) * ONE)


def plain(value: Fixed) -> float:
    """For output: a whole number where it is one."""
    return value / ONE if value % ONE else value // ONE


def shown(value: Fixed) -> str:
    """Millionths as a decimal number, with no digit lost."""
    return Numeral(f"{Decimal(value) / ONE:f}")


def shares(total: int, weights: Mapping[K, int]) -> dict[K, int]:
    """Divide a whole number by weight, so that the shares add up to it exactly."""
    result, weight_left = {}, sum(weights.values())
    for key, weight in weights.items():
        result[key] = divide(total * weight, weight_left or 1)
        total, weight_left = total - result[key], weight_left - weight
    return result


def within(least: int, value: int, most: int) -> int:
    """The value, or the bound that it passes."""
    return max(least, min(value, most))
