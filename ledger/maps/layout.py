"""Places for the regions that the GM has not placed, in steps of one region's width.

A place depends only on what came before it, so no region moves when another is added.
"""

from collections.abc import Collection, Iterable
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from ledger.events.maps import Spot

Points = NDArray[np.float64]
Added = tuple[int, tuple[int, ...]]

# Two regions further apart than this do not touch.
REACH = 1.5
_ROUNDS = 120
_EFFORT = 30_000
# The places that are tried around a region.
_TURNS = np.outer((1, 1.25, 1.7, 2.5, 4, 8), np.exp(2j * np.pi * np.arange(24) / 24)).ravel()
_RINGS = np.stack([_TURNS.real, _TURNS.imag], 1)


def _steps_between(count: int, borders: Collection[tuple[int, int]]) -> Points:
    neighbours: list[list[int]] = [[] for _ in range(count)]
    for a, b in borders:
        neighbours[a].append(b)
        neighbours[b].append(a)
    steps = np.full((count, count), np.inf)
    for start in range(count):
        found, queue = {start: 0}, [start]
        for region in queue:
            for other in neighbours[region]:
                if other not in found:
                    found[other] = found[region] + 1
                    queue.append(other)
        steps[start, queue] = list(found.values())
    apart = np.isinf(steps)
    return np.where(apart, max(2.0, np.sqrt(count) / 1.5), steps * np.where(steps > 1, 0.9, 1))


def _distances(points: Points) -> Points:
    x, y = points[:, :1], points[:, 1:]
    return np.asarray(np.hypot(x - x.T, y - y.T) + 1e-9)


def _relaxed(points: Points, steps: Points, rounds: int) -> Points:
    """Stress majorisation: each moves to where the others would have it, the nearest loudest."""
    weights = np.divide(1, steps**2.5, out=np.zeros_like(steps), where=steps > 0)
    for _ in range(rounds):
        push = weights * steps / _distances(points)
        wished = weights @ points + push.sum(1)[:, None] * points - push @ points
        points = (points + wished / weights.sum(1)[:, None]) / 2
    return points


def _flaws(points: Points, borders: set[tuple[int, int]]) -> float:
    """Borders that would need a road, strangers who would need a gap, and crowding."""
    cells = shapely.voronoi_polygons(shapely.multipoints(points), only_edges=True)
    ends = shapely.get_coordinates(cells).reshape(-1, 2, 2)
    # A line between two cells lies nearer to their two points than to any other.
    far = np.linalg.norm(ends.mean(1)[:, None] - points, axis=2)
    pairs, distances = np.sort(np.argpartition(far, 1)[:, :2]), _distances(points)
    lengths = np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1)
    meetings = np.minimum(1, lengths / 0.35) * (distances[*pairs.T] < REACH)
    worth = [-3 if (a, b) in borders else 0.4 for a, b in pairs.tolist()]
    flaws = 3 * len(borders) + meetings @ worth
    crowding = np.clip(0.85 - distances + np.eye(len(points)), 0, None).sum()
    stretch = sum(max(0, distances[pair] - 1.2) for pair in borders)
    return float(flaws + 3 * crowding + 2 * stretch)


def _mended(
    points: Points, borders: set[tuple[int, int]], chance: np.random.RandomState, tries: int
) -> Points:
    """Nudges one region after another towards its neighbours, and keeps each nudge that helps."""
    ends, least = np.array([*sorted(borders)] or [(0, 0)]), _flaws(points, borders)
    for _ in range(tries if least else 0):
        region, other = chance.permutation(ends[chance.randint(len(ends))])
        moved = points.copy()
        moved[region] += (points[other] - points[region]) * chance.uniform(-0.1, 0.4)
        moved[region] += chance.normal(0, 0.15, 2)
        if (flaws := _flaws(moved, borders)) < least:
            points, least = moved, flaws
    return points


@lru_cache(maxsize=8)
def together(regions: tuple[Added, ...]) -> dict[int, Spot]:
    """For the first regions of a map, if they come at once. It is wider than it is tall."""
    count, number = len(regions), {region: nth for nth, (region, _) in enumerate(regions)}
    borders = {
        (min(pair := (number[a], number[b])), max(pair))
        for a, others in regions
        for b in others
        if b in number
    }
    steps, chance = _steps_between(count, borders), np.random.RandomState(0)
    squares = steps**2 - (steps**2).mean(0)
    _, axes = np.linalg.eigh(-(squares - squares.mean(1)[:, None]))
    rough = axes[:, :-3:-1] * np.sign(axes[0, :-3:-1] + 1e-9) * count**0.75 / 2
    tries, rounds = min(24, 1 + _EFFORT // count**2), _ROUNDS if count < 500 else 10
    starts = (rough + chance.normal(0, 0.05 + nth / 10, rough.shape) for nth in range(tries))
    best = min(
        (_relaxed(each, steps, rounds) for each in starts), key=lambda it: _flaws(it, borders)
    )
    best = _mended(best, borders, chance, min(600, 10 * _EFFORT // count**2))
    best = best - best.mean(0)
    best = best @ np.linalg.eigh(best.T @ best)[1][:, ::-1]
    best = best * np.sign(-best[0] + 1e-9)
    return {
        region: (round(best[nth, 0], 3), round(best[nth, 1], 3)) for region, nth in number.items()
    }


def _close_pairs(tried: Points, points: Points) -> tuple[NDArray[np.intp], ...]:
    """The rows of each two that are within reach. Most of a large map is far from them all."""
    low, high = tried.min(0) - REACH, tried.max(0) + REACH
    near = np.flatnonzero(((low < points) & (points < high)).all(1))
    ours, theirs = tried - low, points[near] - low
    # The square of a distance, multiplied out, which makes it one product of matrices.
    nearness = ours @ (2 * theirs.T) - (theirs**2).sum(1)
    rows, columns = np.nonzero(nearness > (ours**2).sum(1)[:, None] - REACH**2)
    return rows, near[columns]


class Places:
    """The regions that have a place, in the order in which they got one."""

    def __init__(self) -> None:
        self.rows: dict[int, int] = {}
        self._points: Points = np.empty((0, 2))

    def __getitem__(self, region: int) -> Spot:
        x, y = self._points[self.rows[region]]
        return x, y

    def __setitem__(self, region: int, spot: Spot) -> None:
        if region in self.rows:
            self._points[self.rows[region]] = spot
        else:
            self.rows[region], self._points = len(self.rows), np.vstack([self._points, spot])

    def beside(self, neighbours: Iterable[int]) -> Spot:
        """A free place that touches as many of its neighbours as it can, and few strangers."""
        if not self.rows:
            return 0.0, 0.0
        points, is_neighbour = self._points, np.zeros(len(self.rows), bool)
        is_neighbour[[self.rows[each] for each in neighbours if each in self.rows]] = True
        around = points[is_neighbour][:12] if is_neighbour.any() else points[-12:]
        middle = points.mean(0)
        at_the_edge = np.array([(points[:, 0].max() + 1.7, middle[1])])

        def costs(tried: Points) -> Points:
            rows, others = _close_pairs(tried, points)
            far = np.linalg.norm(tried[rows] - points[others], axis=1)
            crowding = 100 * np.clip(0.85 - far, 0, None)
            crowding += 0.6 * (REACH - far) * ~is_neighbour[others]
            stretch = np.linalg.norm(tried[:, None] - points[is_neighbour], axis=2) - 1
            return np.asarray(
                np.bincount(rows, crowding, len(tried))
                + (stretch**2).sum(1)
                + 0.02 * np.linalg.norm((tried - middle) * (0.6, 1), axis=1)
            )

        groups = [*(around[:, None] + _RINGS), at_the_edge]
        best = np.concatenate(list(map(costs, groups))).round(6).argmin()
        x, y = np.vstack(groups)[best]
        return round(x, 3), round(y, 3)
