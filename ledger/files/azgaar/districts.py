"""Cells gathered into regions: each province, and the rest cut to a like size."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ledger.files.azgaar.document import AzgaarWorld, Pack, Province, require_at_most
from ledger.values import limits
from ledger.values.errors import Refused
from ledger.values.messages import say

# Fleets sail further than armies march.
_SEA_TO_LAND = 2
_DISTRICTS_WITHOUT_PROVINCES = 80
_ROUNDS = 4


@dataclass
class District:
    cells: list[int]
    outline: BaseGeometry
    is_sea: bool
    state: int
    province: Province | None
    neighbours: set[int] = field(default_factory=set)


def _parts(pack: Pack, cells: set[int]) -> Iterator[list[int]]:
    """Those that hang together."""
    for first in sorted(cells):
        if first in cells:
            cells.remove(first)
            part = [first]
            for cell in part:
                part += (
                    found := [each for each in dict.fromkeys(pack.cells[cell].c) if each in cells]
                )
                cells.difference_update(found)
            yield part


def _grown(pack: Pack, cells: list[int], seeds: list[int]) -> list[list[int]]:
    """Each cell goes to the seed that it is the shortest walk from, so no piece falls apart."""
    free, pieces = set(cells), [list[int]() for _ in seeds]
    frontier = [(0.0, seed, nth) for nth, seed in enumerate(seeds)]
    heapq.heapify(frontier)
    while frontier:
        walked, cell, nth = heapq.heappop(frontier)
        if cell in free:
            free.remove(cell)
            pieces[nth].append(cell)
            for other in free.intersection(pack.cells[cell].c):
                step = math.dist(pack.cells[cell].p, pack.cells[other].p)
                heapq.heappush(frontier, (walked + step, other, nth))
    return pieces


def _cut(pack: Pack, cells: list[int], areas: list[float], size: float) -> list[list[int]]:
    count = min(len(cells), max(1, round(sum(areas[cell] for cell in cells) / size)))
    places = np.array([complex(*pack.cells[cell].p) for cell in cells])
    seeds, distances = [cells[0]], abs(places - places[0])
    while len(seeds) < count:
        seeds.append(cells[furthest := distances.argmax()])
        distances = np.minimum(distances, abs(places - places[furthest]))

    def middle(piece: list[int]) -> int:
        centre = [sum(pack.cells[cell].p[axis] for cell in piece) / len(piece) for axis in (0, 1)]
        return min(piece, key=lambda cell: math.dist(pack.cells[cell].p, centre))

    for _ in range(_ROUNDS):
        pieces = list(filter(None, _grown(pack, cells, seeds)))
        seeds = list(map(middle, pieces))
    return pieces


def _shapes_of_cells(document: AzgaarWorld) -> list[BaseGeometry]:
    pack, frame = document.pack, shapely.box(0, 0, *document.size)
    corners = ([pack.vertices[corner].p for corner in cell.v] for cell in pack.cells)
    rings = np.array(list(map(shapely.Polygon, corners)))
    # A cell is convex. Rounding can make its ring cross itself, and untangling one can take long.
    whole = np.where(shapely.is_valid(rings), rings, shapely.buffer(shapely.convex_hull(rings), 0))
    shapes = list(shapely.intersection(whole, frame))
    if not 1 < shapely.area(shapes).sum() <= 1.5 * frame.area:
        raise Refused(say("The cells of this map lie outside it or on top of each other."))
    return shapes


def _province_of(pack: Pack, cell: int) -> Province | None:
    number = pack.cells[cell].province
    found = pack.provinces[number] if 0 < number < len(pack.provinces) else None
    if isinstance(found, Province) and not found.removed and pack.cells[cell].is_land:
        return found
    return None


def _outer_sides(pack: Pack, cells: list[int]) -> int:
    sides: set[frozenset[int]] = set()
    for ring in (pack.cells[cell].v for cell in cells):
        sides ^= set(map(frozenset, pairwise([*ring, ring[0]])))
    return len(sides)


def districts_of(document: AzgaarWorld) -> list[District]:
    pack, shapes = document.pack, _shapes_of_cells(document)
    areas = [shape.area for shape in shapes]
    provinces, rest = (
        defaultdict[int, list[int]](list),
        defaultdict[tuple[bool, int], set[int]](set),
    )
    for number, cell in enumerate(pack.cells):
        if _province_of(pack, number):
            provinces[cell.province].append(number)
        else:
            rest[not cell.is_land, cell.state * cell.is_land].add(number)
    usual = sum(areas) / _DISTRICTS_WITHOUT_PROVINCES
    if provinces:
        usual = sum(areas[cell] for cells in provinces.values() for cell in cells) / len(provinces)
    # A few small provinces must not cut a whole world into crumbs.
    usual = max(usual, sum(areas) / 500)
    groups = [provinces[number] for number in sorted(provinces)]
    parts = (
        (sea, part) for (sea, _), cells in sorted(rest.items()) for part in _parts(pack, cells)
    )
    for is_sea, part in islice(parts, limits.REGIONS_DRAWN + 1):
        groups += _cut(pack, part, areas, usual * (_SEA_TO_LAND if is_sea else 1))
    require_at_most(limits.REGIONS_DRAWN, len(groups), say("regions"))
    corners = sum(_outer_sides(pack, group) for group in groups)
    require_at_most(limits.CORNERS_OF_A_WORLD, corners, say("corners of outlines"))
    home, districts = {cell: nth for nth, cells in enumerate(groups) for cell in cells}, []
    neighbours = [
        {home[other] for cell in group for other in pack.cells[cell].c} - {nth}
        for nth, group in enumerate(groups)
    ]
    require_at_most(limits.BORDERS_OF_A_WORLD, sum(map(len, neighbours)) // 2, say("borders"))

    for group, beside in zip(groups, neighbours, strict=True):
        first, province = pack.cells[group[0]], _province_of(pack, group[0])
        outline = shapely.union_all([shapes[cell] for cell in group], grid_size=0.1)
        state = province.state if province else first.state * first.is_land
        districts.append(District(group, outline, not first.is_land, state, province, beside))
    return districts
