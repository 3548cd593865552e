"""Hexes, named like a spreadsheet's cells. Every second row lies half a hex to the right."""

import re
from collections.abc import Iterator
from functools import cache
from string import ascii_uppercase

Hex = str
_STEPS = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))


def column_name(column: int) -> str:
    tens, letter = divmod(column, 26)
    return (column_name(tens - 1) if tens else "") + ascii_uppercase[letter]


def hex_at(column: int, row: int) -> Hex:
    """Both count from 0."""
    return f"{column_name(column)}{row + 1}"


def is_hex(text: str) -> bool:
    return re.fullmatch(r"[A-Z]{1,2}[1-9][0-9]{0,2}", text) is not None


@cache
def place_of(name: Hex) -> tuple[int, int]:
    """Its column and its row."""
    letters, column = name.rstrip("0123456789"), 0
    for letter in letters:
        column = column * 26 + ascii_uppercase.index(letter) + 1
    return column - 1, int(name[len(letters) :]) - 1


@cache
def _axial(name: Hex) -> tuple[int, int]:
    column, row = place_of(name)
    return column - row // 2, row


def _from_axial(q: int, r: int) -> Hex | None:
    return hex_at(q + r // 2, r) if r >= 0 and q + r // 2 >= 0 else None


def around(name: Hex) -> Iterator[Hex]:
    q, r = _axial(name)
    return filter(None, (_from_axial(q + dq, r + dr) for dq, dr in _STEPS))


def distance(one: Hex, other: Hex) -> int:
    (q1, r1), (q2, r2) = _axial(one), _axial(other)
    return max(abs(q1 - q2), abs(r1 - r2), abs(q1 + r1 - q2 - r2))


def lines_between(one: Hex, other: Hex) -> list[list[Hex]]:
    """The hexes strictly between two, twice: a line along an edge can pass on either side."""
    (q1, r1), (q2, r2), steps = _axial(one), _axial(other), distance(one, other)

    def nearest(step: int, nudge: float) -> Hex | None:
        q, r = q1 + (q2 - q1) * step / steps + nudge, r1 + (r2 - r1) * step / steps + 2 * nudge
        off_q, off_r, off_s = (abs(round(each) - each) for each in (q, r, q + r))
        if off_q > max(off_r, off_s):
            return _from_axial(round(q + r) - round(r), round(r))
        return _from_axial(round(q), round(q + r) - round(q) if off_r > off_s else round(r))

    return [
        list(filter(None, (nearest(step, nudge) for step in range(1, steps))))
        for nudge in (1e-6, -1e-6)
    ]


def token_marks(sides: dict[int, str]) -> dict[int, str]:
    """By unit, the attackers first. They are bare numbers, since with a letter each is a hex."""
    in_order = sorted(sides, key=lambda unit: (sides[unit] != "attackers", unit))
    return {unit: str(nth) for nth, unit in enumerate(in_order, 1)}
