"""The shapes of the regions: those that were drawn, and the rest made from their borders."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from statistics import median

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ledger.engine.engine import Engine
from ledger.engine.reading import Logged, Point
from ledger.events.maps import MapDrawn, MapPictureSet, RegionPlaced, Spot
from ledger.events.realm import RegionAdded
from ledger.maps import layout
from ledger.maps.roads import Pair, roads_between
from ledger.values import limits
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.recent import Recent

_STEP = 100.0
_SURVEYS = Recent(8)
_REGIONS_ON_A_PICTURE = 60


@dataclass(frozen=True)
class MapLayout:
    """All that the shapes depend on, so that they are made again only when it changes."""

    spots: tuple[tuple[int, Spot], ...]
    outlines: tuple[tuple[int, str], ...]
    borders: frozenset[Pair]
    seas: frozenset[int]
    # The width of a usual region, and the size of a drawn map or of the GM's picture.
    step: float
    frame: Spot | None
    picture: str | None = field(compare=False)


@dataclass(frozen=True)
class Shape:
    path: str
    centre: Spot
    # Of the largest circle that fits in it.
    radius: float
    area: float


@dataclass(frozen=True)
class Ground:
    shapes: dict[int, Shape]
    land: str
    # The land with the gaps filled that part strangers, if it was made from borders.
    ridges: str
    # The way between two neighbours that do not touch.
    roads: dict[Pair, str]
    # The line along which two regions touch, by their ids in order.
    edges: dict[Pair, str]
    # Where to cross that, or the middle of their road, if the straight way misses it.
    gates: dict[Pair, Spot]
    box: tuple[float, float, float, float]


@lru_cache(maxsize=2)
def _parsed(outlines: tuple[tuple[int, str], ...]) -> dict[int, BaseGeometry]:
    return {region: shapely.make_valid(shapely.from_wkt(text)) for region, text in outlines}


def _pole(shape: BaseGeometry, step: float) -> tuple[Spot, float]:
    largest = max(shapely.get_parts(shapely.get_parts(shape)), key=shapely.area)
    circle = shapely.maximum_inscribed_circle(shapely.Polygon(largest), step / 50)
    x, y = shapely.get_coordinates(circle)[0]
    return (round(x, 1), round(y, 1)), circle.length


class _Placing:
    """Follows the log. Regions that one import added one after another are laid out together."""

    def __init__(self, step: float, origin: Spot) -> None:
        self._step, self._origin = step, origin
        self.spots: dict[int, Spot] = {}
        self.waiting: list[layout.Added] = []
        self._places = layout.Places()

    def put(self, region: int, spot: Spot) -> None:
        (x, y), (x0, y0) = spot, self._origin
        self.spots[region] = spot
        self._places[region] = (x - x0) / self._step, (y - y0) / self._step

    def settle(self) -> None:
        (x0, y0), step, places = self._origin, self._step, self._places
        if len(self.waiting) > 2 and not self.spots:
            for region, spot in layout.together(tuple(self.waiting)).items():
                places[region] = spot
        later = defaultdict[int, list[int]](list)
        for region, borders in self.waiting:
            for other in borders:
                later[other].append(region)
        for region, borders in self.waiting:
            if region not in places.rows:
                places[region] = places.beside([*borders, *later[region]])
        for region, _ in self.waiting:
            x, y = places[region]
            spot = round(x0 + x * step, 1), round(y0 + y * step, 1)
            self.put(region, self.spots.get(region, spot))
        self.waiting = []


def _surveyed(engine: Engine, told: list[Logged]) -> MapLayout:
    """Less the borders and the seas, which a ruling may have changed since."""
    last = {type(each.event): each.event for each in told}
    drawn, picture = last.get(MapDrawn), last.get(MapPictureSet)
    step, frame, jpeg = _STEP, None, None
    outlines: tuple[tuple[int, str], ...] = ()
    if isinstance(picture, MapPictureSet) and picture.jpeg:
        frame, jpeg = (float(picture.width), float(picture.height)), picture.jpeg
        step = math.sqrt(picture.width * picture.height / _REGIONS_ON_A_PICTURE)
    if isinstance(drawn, MapDrawn):
        frame, outlines = (drawn.width, drawn.height), tuple(drawn.outlines.items())
        step = max(1.0, math.sqrt(median(each.area for each in _parsed(outlines).values())))

    placing, outlined = (
        _Placing(step, (frame[0] / 2, frame[1] / 2) if frame else (0, 0)),
        _parsed(outlines),
    )
    if len(outlined) < sum(isinstance(each.event, RegionAdded) for each in told):
        for id, shape in outlined.items():
            if shape.area:
                placing.put(id, (shape.centroid.x, shape.centroid.y))
    placed, goes_on_at = set[int](), None
    for _, number, event in told:
        if isinstance(event, RegionPlaced):
            if event.region not in dict(placing.waiting[-1:]) or goes_on_at is None:
                placing.settle()
            placing.put(event.region, event.spot)
            placed.add(event.region)
        elif isinstance(event, RegionAdded) and event.region not in outlined:
            # As it was first written, since a correction writes everything in one go.
            entry = engine.log.entry(engine.log.entry(number).first_version)
            if entry.number != goes_on_at:
                placing.settle()
            placing.waiting.append((event.region, event.borders))
            goes_on_at = entry.number + 1 if entry.pending else None
    placing.settle()
    spots = tuple(
        (id, it) for id, it in placing.spots.items() if id in placed or id not in outlined
    )
    return MapLayout(spots, outlines, frozenset(), frozenset(), step, frame, jpeg)


def survey_at(engine: Engine, point: Point) -> MapLayout:
    regions = list(engine.worlds.at(point).regions.present())
    if len(regions) > limits.REGIONS_DRAWN:
        raise Refused(say("A map can be drawn of at most {limit:,} regions.", limits.REGIONS_DRAWN))
    borders = frozenset((a.id, b) for a in regions for b in a.borders if a.id < b)
    seas = frozenset(each.id for each in regions if each.land.sea)

    def looked_up() -> MapLayout:
        kinds = RegionAdded, RegionPlaced, MapDrawn, MapPictureSet
        told = list(engine.reader.of_types(point, kinds))
        # An entry's hash stands for all that came before it.
        return _SURVEYS.get(engine.log.entry(told[-1].entry).hash, lambda: _surveyed(engine, told))

    return replace(_SURVEYS.get(point, looked_up), borders=borders, seas=seas)


def _roughened(shape: BaseGeometry, step: float) -> BaseGeometry:
    """The whole plane is bent, so two shapes that met still meet."""

    def bend(points: layout.Points) -> layout.Points:
        for waves, height, turn in (
            (31, 0.009, 2.9),
            (17, 0.016, 0.4),
            (8.3, 0.03, 2.1),
            (3.1, 0.07, 1.2),
        ):
            for axis in (0, 1):
                along = points @ (math.cos(turn + 2 * axis), math.sin(turn + 2 * axis))
                points[:, axis] += step * height * np.sin(along * waves / step + waves)
        return points

    return shapely.transform(shapely.segmentize(shape, step / 20), bend)


def _made(survey: MapLayout, outlined: dict[int, BaseGeometry]) -> dict[int, BaseGeometry]:
    """Each takes the ground that is nearest to it, less a gap between it and any stranger."""
    step, spots = survey.step, {id: it for id, it in survey.spots if id not in outlined}
    # Two on one spot would have no line between them.
    points = shapely.points([(x + id * 1e-6, y) for id, (x, y) in spots.items()])
    reach = step * (0.4 if outlined else 0.82)
    shapes = shapely.buffer(points, reach, quad_segs=4)
    if len(spots) > 1:
        every = shapely.MultiPoint(points)
        cells = shapely.voronoi_polygons(
            every, extend_to=every.envelope.buffer(step * 2), ordered=True
        )
        shapes = shapely.intersection(shapes, shapely.get_parts(cells))
    ids, gap = list(spots), step * 0.05
    near = shapely.STRtree(shapes).query(shapes, "dwithin", gap)
    made = dict(zip(ids, shapes, strict=True))
    for a, b in ((ids[a], b) for a, b in near.T if a != b):
        strangers = (min(a, ids[b]), max(a, ids[b])) not in survey.borders
        if strangers and not {a, ids[b]} <= survey.seas:
            made[a] = made[a].difference(shapes[b].buffer(gap, quad_segs=2))
    return {id: _roughened(it, step).buffer(0) for id, it in made.items()}


def _lines(shape: BaseGeometry) -> Iterator[BaseGeometry]:
    for part in shapely.get_parts(shapely.get_parts(shape)):
        yield from shapely.get_rings(part) if part.geom_type == "Polygon" else [part]


def _path(shape: BaseGeometry, step: float) -> str:
    """In steps from point to point, which are shorter to write."""
    words, digits = [], max(0, math.ceil(math.log10(150 / step)))
    for line in _lines(shape.simplify(step / 200)):
        points = shapely.get_coordinates(line).round(digits)
        if len(points) > 1:
            moves = " ".join(f"{value:g}" for value in np.diff(points, axis=0).round(digits).flat)
            words.append(f"M{points[0, 0]:g} {points[0, 1]:g}l{moves}{'z' * line.is_closed}")
    return "".join(words).replace(" -", "-")


def _without_gaps(land: BaseGeometry, seas: list[BaseGeometry], step: float) -> BaseGeometry:
    """Only a sea region is water inland."""
    closed = land.buffer(step / 8, quad_segs=4).buffer(-step / 8, quad_segs=4)
    whole = shapely.union_all(
        shapely.polygons(shapely.get_exterior_ring(shapely.get_parts(closed)))
    )
    return whole.difference(shapely.union_all(seas))


@lru_cache(maxsize=8)
def ground_of(survey: MapLayout) -> Ground:
    step, spots, shapes = survey.step, dict(survey.spots), dict(_parsed(survey.outlines))
    if spots.keys() - shapes.keys():
        made = _made(survey, shapes)
        for id, new in made.items() if shapes else ():
            for other in (other for other, old in shapes.items() if old.distance(new) < step / 20):
                is_border = (min(id, other), max(id, other)) in survey.borders
                shapes[other] = shapes[other].difference(new.buffer(0 if is_border else step / 20))
        shapes |= made
    # One that others have crowded out still needs something to click.
    shapes = {
        id: it if it.area else shapely.Point(spots.get(id, (0, 0))).buffer(step / 10)
        for id, it in shapes.items()
    }
    margins = {id: it.buffer(step / 100, quad_segs=1) for id, it in shapes.items()}
    edges: dict[Pair, BaseGeometry] = {}
    for a, b in sorted(survey.borders):
        edge = shapely.line_merge(shapes[a].boundary.intersection(margins[b]))
        # Drawn neighbours may meet at hardly more than a corner.
        if edge.length > (0 if survey.outlines else step / 25):
            edges[a, b] = edge
    described = {}
    for id, shape in shapes.items():
        pole, radius = _pole(shape, step)
        centre = spots[id] if id in spots and (survey.frame or survey.outlines) else pole
        described[id] = Shape(_path(shape, step), centre, radius, shape.area)
    gates = {
        (a, b): tuple(shapely.get_coordinates(shapely.shortest_line(edge, way))[0].tolist())
        for (a, b), edge in edges.items()
        for way in [shapely.LineString([described[a].centre, described[b].centre])]
        if not edge.intersects(way)
    }
    roads = dict(roads_between(sorted(survey.borders - edges.keys()), shapes, survey.seas, step))
    for pair, road in roads.items():
        gates[pair] = road.interpolate(0.5, normalized=True).coords[0]
    land = shapely.union_all([it for id, it in margins.items() if id not in survey.seas])
    seas = [shapes[id] for id in survey.seas]
    ridges = "" if survey.outlines else _path(_without_gaps(land, seas, step), step)
    left, top, right, bottom = shapely.total_bounds(list(shapes.values()))
    margin = 0 if survey.frame else step / 3
    if survey.frame:
        left, top = min(left, 0), min(top, 0)
        right, bottom = max(right, survey.frame[0]), max(bottom, survey.frame[1])
    box = (left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin)
    x, y, width, height = map(round, box)
    return Ground(
        shapes=described,
        land=_path(land, step),
        ridges=ridges,
        roads={pair: _path(road, step) for pair, road in roads.items()},
        edges={pair: _path(edge, step) for pair, edge in edges.items()},
        gates=gates,
        box=(x, y, width, height),
    )
