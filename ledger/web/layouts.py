"""Where the hexes of a battlefield are drawn."""

import math

from ledger.values.hexes import Hex, place_of

Spot = tuple[float, float]
HEX_RADIUS = 30


def hex_spot(column: int, row: int) -> Spot:
    across = math.sqrt(3) * HEX_RADIUS
    return round(across * (column + 0.55 + row % 2 / 2), 1), HEX_RADIUS * (1.5 * row + 1.1)


def spot_of(name: Hex) -> Spot:
    return hex_spot(*place_of(name))


HEX_OUTLINE = " ".join(
    f"{HEX_RADIUS * math.sin(nth * math.pi / 3):.1f},{HEX_RADIUS * math.cos(nth * math.pi / 3):.1f}"
    for nth in range(6)
)
