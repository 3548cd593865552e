"""Counts and figures, as values of a message."""

from collections.abc import Mapping, Sequence
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal, localcontext
from math import isfinite

from ledger.values.messages import Numeral, joined, listed, message_of, plural, say

# Of the largest float, which SQL can give.
_EVERY_DIGIT = 320


def counted(count: int, one: str, many: str) -> str:
    """A number and its noun."""
    return say("{count:,} {things}", count, plural(count, one, many))


def men(count: int) -> str:
    """Such as "1 man" or "1,200 men"."""
    return plural(count, "{count:,} man", "{count:,} men", count)


def listed_values(values: Mapping[str, object]) -> str:
    """Fields by their names, each with its value, as in "men 50 and skill 12"."""
    return listed(say("{field} {value}", field, value) for field, value in values.items())


def a_few(items: Sequence[str], most: int = 8) -> str:
    """A list, cut short with a count of the rest."""
    if len(items) <= most:
        return listed(items)
    return listed([*items[:most], say("{count:,} more", len(items) - most)])


def _digits(value: float, decimals: int) -> str:
    """Halves go up, but nothing goes up to a whole number: Skill 11.996 rolls as 11."""
    if not isfinite(value):
        return str(value)
    with localcontext(prec=_EVERY_DIGIT):
        exact, step = Decimal(f"{value:.6f}"), Decimal(10) ** -decimals
        near = exact.quantize(step, ROUND_HALF_UP)
        near = near if int(near) == int(exact) else exact.quantize(step, ROUND_DOWN)
        return Numeral(f"{near.normalize() + 0:,f}")


def rounded(value: float) -> float:
    """The number that `figure` shows, for a table that is data too."""
    return float(figure(value).replace(",", ""))


def percent(share: float) -> str:
    """Such as "12.5%"."""
    return Numeral(f"{float(_digits(100 * share, 1)):.1f}%")


def figure(value: object, decimals: int | None = 2) -> str:
    """A value as a GM reads it. No other place rounds one to be shown."""
    if value is None or value == []:
        return "-"
    if isinstance(value, bool):
        return say("yes") if value else say("no")
    if isinstance(value, int):
        return Numeral(f"{value:,}")
    if isinstance(value, float):
        return _digits(value, 6 if decimals is None else decimals)
    if isinstance(value, dict):
        return joined((joined([message_of(k), figure(v)]) for k, v in value.items()), ", ") or "-"
    if isinstance(value, list):
        return joined(map(figure, value), ", ")
    return value if isinstance(value, str) else str(value)


def is_number(value: object) -> bool:
    """Yes and no are not."""
    return isinstance(value, int | float) and not isinstance(value, bool)
