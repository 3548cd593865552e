"""The order of battle and the law of groups."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise

from ledger.games.empire import settings
from ledger.games.empire.events import Regiment
from ledger.games.empire.profile import EmpireProfile
from ledger.plugin.values import HouseRules, folded
from ledger.plugin.words import listed, say

# In millimetres and degrees.
UD, CLEARANCE, _BASE_DEPTH, _TOLERANCE = 30, 5, 30, 5
Corner = tuple[float, float]


def most_divisions(points: int, rules: HouseRules) -> int:
    limit = settings.MIDDLE_GAME if points <= 300 else settings.LARGE_GAME
    return (settings.SMALL_GAME if points <= 200 else limit)(rules)


def too_many_divisions(sheets: Sequence[EmpireProfile], rules: HouseRules) -> str | None:
    points, divisions = sum(s.points for s in sheets), len({folded(s.division) for s in sheets})
    if divisions <= (most := most_divisions(points, rules)):
        return None
    return say(
        "A corps of {points} points has at most {most} divisions, and this has {divisions}.",
        *(points, most, divisions),
    )


def _corners(regiment: Regiment) -> list[Corner]:
    """In line its bases stand side by side, and in column one behind another."""
    assert regiment.place
    abreast = regiment.bases if regiment.formation == "line" else 1
    wide, deep = 5 * regiment.frontage * abreast, _BASE_DEPTH * regiment.bases / abreast / 2
    turn = math.radians(regiment.place.facing)
    cos, sin, x, y = math.cos(turn), math.sin(turn), regiment.place.x, regiment.place.y
    offsets = ((-wide, -deep), (wide, -deep), (wide, deep), (-wide, deep))
    return [(x + dx * cos + dy * sin, y - dx * sin + dy * cos) for dx, dy in offsets]


def _to_edge(point: Corner, start: Corner, end: Corner) -> float:
    (dx, dy), (px, py) = ((each[0] - start[0], each[1] - start[1]) for each in (end, point))
    along = max(0, min(1, (px * dx + py * dy) / (dx * dx + dy * dy)))
    return math.hypot(px - along * dx, py - along * dy)


def gap(one: Regiment, other: Regiment) -> int:
    """Between their nearest edges, in whole millimetres."""
    shapes = _corners(one), _corners(other)
    edges = [
        (start, end, facing)
        for shape, facing in (shapes, shapes[::-1])
        for start, end in pairwise([*shape, shape[0]])
    ]
    apart = any(
        all((bx - ax) * (y - ay) < (by - ay) * (x - ax) for x, y in facing)
        for (ax, ay), (bx, by), facing in edges
    )
    distances = (_to_edge(corner, start, end) for start, end, facing in edges for corner in facing)
    return round(min(distances)) if apart else 0


def _cut_off(members: Mapping[str, Regiment]) -> list[str]:
    """Those whom no chain of neighbours links to the first."""
    chain, rest = list(members)[:1], list(members)[1:]
    for linked in chain:
        near = [name for name in rest if gap(members[linked], members[name]) <= 2 * UD]
        chain += near
        rest = [name for name in rest if name not in near]
    return rest


def _misplacements(members: Mapping[str, Regiment], on_road: bool) -> Iterator[str]:
    marching = on_road and all(each.formation == "column" for each in members.values())
    for (one, ours), (other, theirs) in combinations(members.items(), 2):
        assert ours.place
        assert theirs.place
        turned = abs((ours.place.facing - theirs.place.facing + 180) % 360 - 180)
        if turned > _TOLERANCE and not marching:
            yield say(
                "A group faces one way, within 5°: {one} and {other} differ by {turned}°.",
                *(one, other, turned),
            )
        if gap(ours, theirs) < CLEARANCE:
            yield say("Units stay 0.5 cm apart: {one} and {other} are closer.", one, other)


def group_faults(members: Mapping[str, Regiment], on_road: bool = False) -> Iterator[str]:
    """Each rule that they break. Distance and facing are checked among those that have a place."""
    regiments = members.values()
    arms = {each.arm for each in regiments}
    if len(members) < 2:
        yield say("A group is several units.")
    if len({folded(each.division) for each in regiments}) > 1:
        divisions = listed(
            say("{name} in {division}", name, each.division) for name, each in members.items()
        )
        yield say("A group is of one division: {divisions}.", divisions)
    if {"cavalry", "infantry"} <= arms:
        yield say("Infantry and cavalry never share a group.")
    if {"cavalry", "foot artillery"} <= arms:
        yield say("Foot artillery joins only infantry.")
    mixed = all(each.mixed_order and each.arm == "infantry" for each in regiments)
    if len({each.formation for each in regiments}) > 1 and not mixed:
        yield say(
            "A group is all in line or all in column, unless it is all infantry in mixed order."
        )
    if loose := [name for name, each in members.items() if each.disordered or each.eliminated]:
        yield say("Units in disorder leave their group, and move alone: {loose}.", listed(loose))
    yield from _misplacements({n: each for n, each in members.items() if each.place}, on_road)
    # A unit with no place could be the missing link.
    if all(each.place for each in regiments) and (strays := _cut_off(members)):
        yield say(
            "Each unit is within 2 UD (6 cm) of another, and the chain misses {strays}.",
            listed(strays),
        )
