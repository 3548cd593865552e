"""The terrain of a field, and the cheapest ways across it."""

from collections.abc import Container
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from ledger.games.gurps import settings
from ledger.plugin.values import Hex, HouseRules, Refused, hexes
from ledger.plugin.words import say

_FAR = 10**9
# Enough for every way across a usual field, and a few dozen megabytes on the largest.
_COSTS_KEPT = 1_000_000


class Terrain(NamedTuple):
    name: str
    cost: int = 1
    attack: int = 0
    defence: int = 0
    range: int = 0


class HexGround:
    def __init__(self, rows: tuple[str, ...], terrains: tuple[tuple[str, Terrain], ...]) -> None:
        by_letter = dict(terrains)
        self.at = {
            hexes.hex_at(column, row): by_letter[letter]
            for row, letters in enumerate(rows)
            for column, letter in enumerate(letters)
        }
        self.rank = {name: nth for nth, name in enumerate(self.at)}
        self.around = {
            name: {other: self.at[other].cost for other in hexes.around(name) if other in self.at}
            for name in self.at
        }
        kept = lru_cache(maxsize=_COSTS_KEPT // len(self.at))
        self.costs_to, self.distances_to = kept(self._costs_to), kept(self._distances_to)

    def hex_named(self, text: str) -> Hex:
        if (name := text.strip().upper()) not in self.at:
            raise Refused(
                say('There is no hex "{text}".', text),
                say("They run from A1 to {at}.", list(self.at)[-1]),
            )
        return name

    def ways(
        self, start: Hex, taken: Container[Hex] = (), most: int = _FAR
    ) -> dict[Hex, tuple[int, Hex]]:
        """For each hex in reach: the Speed that it takes, and the hex before it on the way."""
        found, waiting = {start: (0, start)}, [(0, start)]
        while waiting:
            spent, here = heappop(waiting)
            # A step costs the same from any side, so the first way to a hex is its cheapest.
            for there, cost in self.around[here].items():
                if there not in found and spent + cost <= most and there not in taken:
                    found[there] = spent + cost, here
                    if spent + cost < most:
                        heappush(waiting, (spent + cost, there))
        return found

    def _costs_to(self, goal: Hex) -> dict[Hex, int]:
        """The Speed that it takes to get beside a hex from each other, on an empty field."""
        return {name: cost - self.at[name].cost for name, (cost, _) in self.ways(goal).items()}

    def _distances_to(self, goal: Hex) -> dict[Hex, int]:
        return {name: hexes.distance(name, goal) for name in self.at}


def path_to(goal: Hex, ways: dict[Hex, tuple[int, Hex]]) -> tuple[Hex, ...]:
    path = []
    while ways[goal][0]:
        path.append(goal)
        goal = ways[goal][1]
    return tuple(reversed(path))


_ground = lru_cache(maxsize=4)(HexGround)


def ground_of(rows: tuple[str, ...], rules: HouseRules) -> HexGround:
    def terrain(letter: str) -> Terrain:
        found = Terrain(settings.TERRAIN_NAMES[letter], **settings.TERRAINS[letter](rules))
        return found._replace(cost=max(1, found.cost))

    return _ground(rows, tuple((letter, terrain(letter)) for letter in sorted({*"".join(rows)})))
