"""A line of entries, as the few unbroken stretches of the log that it runs through."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ClauseElement, bindparam, select

from ledger.store.rows import Entry
from ledger.store.schema import entries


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

    def has(self, entry: Entry) -> bool:
        return any(
            stretch.first_entry == entry.stretch and entry.number <= stretch.last_entry
            for stretch in self.stretches
        )

    def spans(self, after: int, through: int) -> list[range]:
        """The line's event positions after one position and up to another."""
        spans = (
            range(max(stretch.first_position, after + 1), min(stretch.last_position, through) + 1)
            for stretch in self.stretches
        )
        return [span for span in spans if span]

    def last_shared(self, other: "Line") -> int:
        """The number of the last entry that both lines have."""
        return max(
            min(ours.last_entry, theirs.last_entry)
            for ours, theirs in zip(self.stretches, other.stretches, strict=False)
            if ours.first_entry == theirs.first_entry
        )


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
