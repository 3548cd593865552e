"""The ways between neighbours whose shapes do not touch."""

from collections.abc import Collection, Iterator, Mapping, Sequence

import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

Pair = tuple[int, int]
# With more, the map is a tangle whichever way they run, and leading them round takes seconds.
_MOST_LED_ROUND = 60
# Two roads that run together seem to join all four of their ends.
_COST_OF_SHARING = 10


def _points_of(shape: BaseGeometry) -> list[shapely.Point]:
    return [shapely.Point(spot) for spot in shapely.get_coordinates(shape)]


def _ways_round(ring: LineString, start: shapely.Point, end: shapely.Point) -> list[BaseGeometry]:
    twice = LineString([*ring.coords, *ring.coords[1:]])
    here, there = ring.project(start), ring.project(end)
    other = (here + ring.length, there) if here < there else (here, there + ring.length)
    return [substring(twice, here, there), substring(twice, *other)]


def _led_round(way: LineString, crossed: Sequence[BaseGeometry], used: BaseGeometry) -> LineString:
    """It leaves the straight way where that enters other land, and keeps to that land's edge."""
    detours = {}
    for land in shapely.get_parts(shapely.union_all(crossed)):
        ring = LineString(shapely.get_exterior_ring(land))
        meetings = _points_of(ring.intersection(way))
        if len(meetings) > 1:
            first, *_, last = sorted(meetings, key=way.project)
            detours[way.project(first)] = min(
                _ways_round(ring, first, last),
                key=lambda it: it.length + _COST_OF_SHARING * it.intersection(used).length,
            )
    turns = (spot for along in sorted(detours) for spot in detours[along].coords)
    return LineString([way.coords[0], *turns, way.coords[-1]])


def _shortened(way: LineString, ends: Sequence[BaseGeometry], step: float) -> LineString:
    """From where it last leaves the one end to where it first reaches the other."""
    leaving, reaching = (
        way.project(_points_of(part)) for part in way.intersection(shapely.buffer(ends, step / 6))
    )
    between = substring(way, max(leaving), min(reaching))
    first, last = (shapely.Point(between.coords[nth]) for nth in (0, -1))
    start, goal = (
        shapely.shortest_line(*each).coords[0] for each in zip(ends, (first, last), strict=True)
    )
    return LineString([start, *between.coords, goal])


def roads_between(
    pairs: Collection[Pair], shapes: Mapping[int, BaseGeometry], seas: Collection[int], step: float
) -> Iterator[tuple[Pair, LineString]]:
    """Each runs from a little inside one region to a little inside the other."""
    lands = [id for id in shapes if id not in seas]
    tree = shapely.STRtree([shapes[id] for id in lands])
    used: BaseGeometry = shapely.Polygon()
    inner = {id: shapes[id].buffer(-step / 7, 2) or shapes[id] for id in set().union(*pairs)}
    ways = {(a, b): shapely.shortest_line(inner[a], inner[b]) for a, b in pairs}
    for pair, way in sorted(ways.items(), key=lambda it: -it[1].length):
        if len(pairs) <= _MOST_LED_ROUND:
            met = (lands[nth] for nth in tree.query(way, "intersects"))
            way = _led_round(
                way, [shapes[id].buffer(step / 30, 2) for id in met if id not in pair], used
            )
            way = _shortened(way, [inner[id] for id in pair], step)
            used = used.union(way.buffer(step / 10, 1))
        yield pair, way
