"""How two worlds differ, for the GM or for one reader."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ledger.engine.engine import Engine
from ledger.engine.points import Where
from ledger.engine.reading import Point
from ledger.questions.comparing.compared_values import Row, rows_seen, things_seen
from ledger.questions.comparing.counterparts import (
    SameOrigin,
    counterparts,
    kept_ids,
    same_origin,
    same_reader,
)
from ledger.questions.outlooks import viewer_of
from ledger.values.errors import NotFound, Refused
from ledger.values.messages import say
from ledger.values.names import folded
from projections.visibility import GM, Viewer
from projections.world import World

# A thing on either side, or on both.
Pair = tuple[Row | None, Row | None]
# By kind of thing: the name on side B, for each name on side A that differs from it.
Renames = Mapping[str, Mapping[str, str]]


@dataclass(frozen=True, kw_only=True)
class Difference:
    name: str
    # "a" or "b", for a thing that the other side does not have.
    only_in: str | None
    changes: dict[str, tuple[Any, Any]]
    # B less A, for the changes that are numbers.
    by: dict[str, float]


@dataclass(frozen=True, kw_only=True)
class Differences:
    units: list[Difference]
    factions: list[Difference]
    states: list[Difference]
    regions: list[Difference]
    routes: list[Difference]
    armies: list[Difference]
    characters: list[Difference]
    rules: list[Difference]
    contracts: list[Difference] = field(default_factory=list)
    loans: list[Difference] = field(default_factory=list)
    # In the games' other views.
    games: list[Difference] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Side:
    point: str
    head: int
    date: str
    # Its first entry that the other side does not have.
    first_own_entry: int | None


@dataclass(frozen=True, kw_only=True)
class Diff(Differences):
    a: Side
    b: Side
    # The last entry that both have.
    parted_after: int


# What is shown of a thing that only one side has: whatever a total elsewhere counts.
_HEADLINE = ("men", "treasury", "balance")
_UNLESS_NIL = ("wounded", "upkeep")
_REGISTERS = ("units", "factions", "regions", "armies", "characters")


def _renamed(value: Any, names: Mapping[str, str]) -> Any:
    if isinstance(value, list):
        return [_renamed(each, names) for each in value]
    return names.get(value, value) if isinstance(value, str) else value


def _difference(pair: Pair, by_column: Renames) -> Difference | None:
    a, b = pair[0] or {}, pair[1] or {}
    changes: dict[str, tuple[Any, Any]]
    if a and b:
        # A reader may know more of it on one side than on the other.
        changes = {
            key.rstrip("_"): (a[key], b[key])
            for key in a
            if key in b and key != "id" and a[key] != b[key]
            if _renamed(a[key], by_column.get(key, {})) != b[key]
        }
        if not changes:
            return None
    else:
        shown = [key for key in _HEADLINE if key in (a or b)]
        shown += (key for key in _UNLESS_NIL if (a or b).get(key))
        changes = {key: (a.get(key, 0), b.get(key, 0)) for key in shown}
    return Difference(
        name=(b or a)["name"],
        only_in=None if a and b else "a" if a else "b",
        changes=changes,
        by={
            key: round(new - old, 6)
            for key, (old, new) in changes.items()
            if {type(old), type(new)} <= {int, float}
        },
    )


def _paired(ours: Mapping[Any, Row], theirs: Mapping[Any, Row]) -> list[Pair]:
    return [(ours.get(key), theirs.get(key)) for key in {**ours, **theirs}]


def _paired_rows(ours: Iterable[Row], theirs: list[Row], renames: Renames) -> list[Pair]:
    """A view's rows go by name. The row of a renamed thing follows it to its new one."""
    right = {folded(row["name"]): row for row in theirs}
    left = {}
    for row in ours:
        new_names = (names.get(row["name"], "") for names in renames.values())
        name = next((each for each in new_names if folded(each) in right), row["name"])
        left[folded(name)] = row | {"name": name}
    return _paired(left, right)


def differences(
    a: World, b: World, same: SameOrigin = kept_ids, viewers: tuple[Viewer, Viewer] = (GM, GM)
) -> Differences:
    """By default, of a line and its correction. `viewers` is one reader, on each side."""
    twins = {kind: counterparts(getattr(a, kind), getattr(b, kind), same) for kind in _REGISTERS}
    left = things_seen(a, viewers[0], {x: b.units[y] for x, y in twins["units"].items()})
    right = things_seen(b, viewers[1], {y: a.units[x] for x, y in twins["units"].items()})
    pairs = {
        # A thing with no twin must not meet whatever has its id on the other side.
        kind: _paired({twins[kind].get(id, -id): row for id, row in rows.items()}, right[kind])
        for kind, rows in left.items()
    }
    renames = {
        kind: {x["name"]: y["name"] for x, y in found if x and y and x["name"] != y["name"]}
        for kind, found in pairs.items()
    }
    by_column = {
        column: renames[kind]
        for game in b.games
        for kind, columns in game.naming.items()
        for column in columns.split()
    }
    # A thing that only one side has is listed once, and not again for each game's row of it.
    alone = {
        row["name"]
        for pair in (*pairs["units"], *pairs["factions"])
        if None in pair
        for row in filter(None, pair)
    }
    theirs = rows_seen(b, viewers[1])
    for view, rows in rows_seen(a, viewers[0]).items():
        paired = _paired_rows(rows, theirs[view], renames)
        pairs[view] = [
            (x, y) for x, y in paired if (x and y) or (x or y or {})["name"] not in alone
        ]
    found = {
        kind: [difference for pair in each if (difference := _difference(pair, by_column))]
        for kind, each in pairs.items()
    }
    named = {kind: found.pop(kind, []) for kind in Differences.__annotations__}
    return Differences(**named | {"games": [each for rows in found.values() for each in rows]})


def _viewers(
    a: World, b: World, same: SameOrigin, faction: int | str | None, public: bool
) -> tuple[Viewer, Viewer]:
    if faction is not None and public:
        raise Refused(say("Give {--faction} or {--public}, but not both."))
    try:
        viewer = viewer_of(b, faction, public)
    except NotFound:
        viewer = viewer_of(a, faction)
        return viewer, same_reader(viewer, a, b, same)
    return same_reader(viewer, b, a, same), viewer


def diff_of(
    engine: Engine, a: Where, b: Where, faction: int | str | None = None, public: bool = False
) -> Diff:
    log, first, second = engine.log, engine.point(a), engine.point(b)
    parted_after = log.line(first.entry).last_shared(log.line(second.entry))

    def side(where: Where, point: Point) -> Side:
        own = next(log.entries_of(log.line(point.entry), after=parted_after), None)
        return Side(
            point=engine.timeline if where is None else str(where),
            head=point.entry.number,
            date=engine.reader.calendar.text(point.day),
            first_own_entry=own.number if own else None,
        )

    ours, theirs = engine.worlds.take(first).world, engine.worlds.take(second).world
    same = same_origin(engine, first, second)
    found = differences(ours, theirs, same, _viewers(ours, theirs, same, faction, public))
    return Diff(**vars(found), a=side(a, first), b=side(b, second), parted_after=parted_after)
