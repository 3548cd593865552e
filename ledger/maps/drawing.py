"""A scene on its ground, as SVG or PNG."""

import math
import textwrap
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib import resources
from itertools import pairwise
from typing import NamedTuple

import resvg_py
from jinja2 import PackageLoader, Template

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.events.maps import Spot
from ledger.locales.templates import environment_in
from ledger.maps.ground import Ground, ground_of, survey_at
from ledger.maps.scene import Scene, scene_of
from ledger.values.errors import Refused
from ledger.values.languages import Language
from ledger.values.messages import Numeral, in_context, say
from ledger.values.recent import Recent
from projections.visibility import Viewer

# Gives the address of a kind of thing with an id, if the drawing is for a page.
Linking = Callable[[str, int], str]

_REALMS_ARE_NAMED_FROM = 40
_ARROW_REACH = 0.7
_LAYERS = Recent(16)
_FONT = "Noto Serif"
_PNG_WIDTHS = (1600, 3200)


class _Label(NamedTuple):
    lines: list[str]
    size: float


def _label(name: str, room: float) -> _Label:
    """On one line or two, as large as the room allows. A region is 100 wide."""
    words = name.split() or [""]
    halves = ([" ".join(words[:nth]), " ".join(words[nth:])] for nth in range(1, len(words)))
    lines = min(halves, key=lambda each: max(map(len, each)), default=[name])
    lines = [name] if len(name) < 11 else lines
    return _Label(lines, round(max(9, min(15, room * 3.6 / max(map(len, lines)))), 1))


def _short(men: int) -> str:
    if men < 1_000:
        return str(men)
    return Numeral(f"{men / 1000:.1f}k" if men < 9_950 else f"{men / 1000:.0f}k")


def _gates(ground: Ground, regions: Sequence[int]) -> list[Spot | None]:
    return [ground.gates.get((min(pair), max(pair))) for pair in pairwise(regions)]


def _arrow(spots: Sequence[Spot], bow: float, gates: Sequence[Spot | None]) -> str:
    """It bends to one side, so that a march and its retreat lie apart, and stops short.

    A leg with a gate passes through that, and so through no third region.
    """
    points = [complex(*spot) for spot in spots]
    path = f"M{_spelt(points[0])}"
    for nth, ((start, end), gate) in enumerate(zip(pairwise(points), gates, strict=True), 2):
        middle = (start + end) / 2
        bend = 2 * complex(*gate) - middle if gate else middle - 1j * (end - start) * bow
        part = _ARROW_REACH if nth == len(points) else 1
        near, far = start + (bend - start) * part, bend + (end - bend) * part
        path += f"Q{_spelt(near)} {_spelt(near + (far - near) * part)}"
    return path


def _spelt(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"


def _realms(scene: Scene, ground: Ground) -> Iterator[tuple[str, Spot, float]]:
    """Each name, in the middle of its land, with its size."""
    lands = defaultdict(list)
    for region in scene.outlook.regions:
        if region.owner and not region.sea:
            lands[region.owner].append(ground.shapes[region.id])
    for name, shapes in lands.items():
        area = sum(each.area for each in shapes)
        middle = [sum(each.centre[axis] * each.area for each in shapes) / area for axis in (0, 1)]
        _, spot = min((math.dist(each.centre, middle), each.centre) for each in shapes)
        yield name, spot, round(min(ground.box[2] / 28, 1.7 * math.sqrt(area) / max(6, len(name))))


@cache
def _template(language: Language) -> Template:
    environment = environment_in(language, PackageLoader("ledger.maps"))
    environment.filters |= {"short": _short, "wrapped": textwrap.wrap}
    environment.globals |= {"label": _label, "arrow": _arrow, "gates": _gates}
    return environment.get_template("map.svg.jinja")


def svg_of(
    engine: Engine, after: Point | None, end: Point, viewer: Viewer, link: Linking | None = None
) -> str:
    scene = scene_of(engine, after, end, viewer)
    if not scene.outlook.regions:
        raise Refused(say("There is no region to draw yet."), say("Add one with {`region add`}."))
    survey = survey_at(engine, end)
    ground = ground_of(survey)
    is_large = len(ground.shapes) >= _REALMS_ARE_NAMED_FROM
    # The land and its names are the same for every reader, and take most of the time.
    known = [
        (it.id, it.name, it.owner, it.holder, it.city, it.threats(), it.borders)
        for it in scene.outlook.regions
    ]
    looks = (
        known,
        scene.colours,
        scene.terrains,
        scene.ports,
        sorted(scene.taken),
        sorted(scene.ringed),
    )
    land = survey, survey.picture is None, repr(looks), link and link("region", 0)
    language = engine.language
    return _template(language).render(
        ring=in_context("what a ring on the map marks", scene.ring),
        layer=lambda name, caller: _LAYERS.get((name, land, language), caller),
        scene=scene,
        survey=survey,
        ground=ground,
        regions={each.id: each for each in scene.outlook.regions},
        realms=list(_realms(scene, ground)) if is_large or link else [],
        link=link,
        checksum=zlib.crc32((survey.picture or "").encode()),
        width=_PNG_WIDTHS[is_large],
    )


def png_of(svg: str) -> bytes:
    """A server may have no fonts, so one comes with Warledger."""
    own = str(resources.files("fontpkg_noto_serif"))
    return bytes(
        resvg_py.svg_to_bytes(
            svg_string=svg, font_dirs=[own], serif_family=_FONT, sans_serif_family=_FONT
        )
    )
