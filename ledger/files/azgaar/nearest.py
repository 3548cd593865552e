"""Finding which of many things lies nearest to a place."""

from collections.abc import Iterable
from typing import Generic, TypeVar

import shapely

from ledger.files.azgaar.document import Point

T = TypeVar("T")


class Nearest(Generic[T]):
    def __init__(self, things: Iterable[tuple[Point, T]]) -> None:
        # Of several on one spot, the first stands for all.
        self._things = dict(reversed(list(things)))
        self._places = list(self._things)
        self._tree = shapely.STRtree(list(map(shapely.Point, self._places)))

    def to(self, place: Point) -> T | None:
        found = self._tree.nearest(shapely.Point(place))
        return None if found is None else self._things[self._places[found]]
