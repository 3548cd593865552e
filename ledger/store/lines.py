"""A line of entries, as the few unbroken stretches of the log that it runs through."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import ClauseElement, bindparam, select

from ledger.store.rows import Entry
from ledger.store.schema import entries

_FIRST_ENTRY, _FIRST_POSITION = attrgetter("first_entry"), attrgetter("first_position")


class Stretch(NamedTuple):
    first_entry: int
    last_entry: int
    first_position: int
    last_position: int
    last_day: int


@dataclass(frozen=True)
class Line:
    # Oldest first. Entry numbers and positions both only grow along a line.
    stretches: Sequence[Stretch]

    def _place_of(self, entry: Entry) -> int | None:
        at = bisect_right(self.stretches, entry.number, key=_FIRST_ENTRY) - 1
        found = self.stretches[at]
        return (
            at if found.first_entry == entry.stretch and entry.number <= found.last_entry else None
        )

    def has(self, entry: Entry) -> bool:
        return self._place_of(entry) is not None

    def ending_at(self, entry: Entry) -> "Line | None":
        """Its first part, if the entry is on it."""
        if (at := self._place_of(entry)) is None:
            return None
        ends = {
            "last_entry": entry.number,
            "last_position": entry.last_position,
            "last_day": entry.day,
        }
        return Line([*self.stretches[:at], self.stretches[at]._replace(**ends)])

    def spans(self, after: int, through: int) -> list[range]:
        """The line's event positions after one position and up to another."""
        first = max(0, bisect_right(self.stretches, after, key=_FIRST_POSITION) - 1)
        spans = (
            range(max(stretch.first_position, after + 1), min(stretch.last_position, through) + 1)
            for stretch in self.stretches[first:]
        )
        return [span for span in spans if span]

    def last_shared(self, other: "Line") -> int:
        """The number of the last entry that both lines have."""
        ours, theirs = self.stretches, other.stretches
        both = range(min(len(ours), len(theirs)))
        at = bisect_left(both, True, key=lambda n: ours[n].first_entry != theirs[n].first_entry) - 1
        return min(ours[at].last_entry, theirs[at].last_entry)


def stretches_query() -> ClauseElement:
    """The query for the stretches of the line that ends with the entry `tip`."""
    first, last = entries.alias("first"), entries.alias("last")
    stretch = select(
        first.c.number.label("first_entry"),
        last.c.number.label("last_entry"),
        first.c.first_position,
        last.c.last_position,
        last.c.day,
        first.c.parent,
    ).join_from(last, first, first.c.number == last.c.stretch)
    line = stretch.where(last.c.number == bindparam("tip")).cte("line", recursive=True)
    # The second condition ends the walk even if a damaged parent points forwards.
    line = line.union_all(
        stretch.where(last.c.number == line.c.parent, first.c.number < line.c.first_entry)
    )
    return select(*(column for column in line.c if column.name != "parent")).order_by(
        line.c.first_entry
    )
