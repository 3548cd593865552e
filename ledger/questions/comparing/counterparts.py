"""Telling which thing of one world is which of another."""

from collections.abc import Callable
from typing import Any

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from projections.register import Register
from projections.visibility import PUBLIC, Viewer
from projections.world import FIRST_RULE_ID, World

# Whether one entry, in any of its versions, gave out this id in both worlds.
SameOrigin = Callable[[int], bool]


def kept_ids(id: int) -> bool:
    """For a line and its correction, on which every command keeps the ids that it made."""
    return True


def same_origin(engine: Engine, a: Point, b: Point) -> SameOrigin:
    """For any two lines. After a fork, each may give one id to a thing of its own."""

    def origin(point: Point, id: int) -> int | None:
        first = next(engine.reader.about(point, id), None)
        return engine.log.entry(first.entry).first_version if first else None

    return lambda id: origin(a, id) == origin(b, id)


def counterparts(a: Register[Any], b: Register[Any], same: SameOrigin) -> dict[int, int]:
    """For each id of `a`, that of the same thing in `b`: by its origin, or else its first name."""
    found = {
        id: id
        for id, thing in a.items()
        if id in b and (thing.key == b[id].key or (id < FIRST_RULE_ID and same(id)))
    }
    by_key = {thing.key: id for id, thing in b.items() if id not in found}
    return found | {
        id: by_key[thing.key] for id, thing in a.items() if id not in found and thing.key in by_key
    }


def same_reader(viewer: Viewer, a: World, b: World, same: SameOrigin) -> Viewer:
    """A reader of `a`, in `b`. Where its faction does not exist, it knows what the public does."""
    if viewer.faction is None:
        return viewer
    faction = counterparts(a.factions, b.factions, same).get(viewer.faction)
    return PUBLIC if faction is None else Viewer(faction)
