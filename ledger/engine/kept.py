"""Finding what was told, for entries whose outcomes are kept."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ledger.engine.reading import LogReader, Point
from ledger.engine.worlds import Worlds
from ledger.engine.writer import KEPT
from ledger.events.base import Event
from ledger.rules import outcomes
from ledger.rules.clock import Advance
from ledger.rules.command import Command, Events, Remarks
from ledger.rules.keeping import Telling, advance_as_told, play_as_told
from ledger.rules.rulebook import play, play_out
from ledger.store.rows import Entry
from ledger.values.calendar import Day
from ledger.values.progress import silent
from projections.world import World

Ids = Mapping[int, int]


@dataclass(frozen=True)
class Source:
    """The entry in which outcomes were decided, and those of its ids that are others here."""

    entry: Entry
    ids: Ids = field(default_factory=dict)
    # For an advance, the days for which it holds.
    days: range = range(0)


class Keeper:
    """Outcomes are always taken from where they were decided, so that a cut is never for good."""

    def __init__(self, reader: LogReader, seed: str, *, everything: bool) -> None:
        self._reader, self._log, self._seed = reader, reader.log, seed
        self._everything, self._worlds = everything, Worlds(reader, silent)
        self._advances: list[Source] = []
        # A game declares its outcomes when it is loaded.
        reader.games.states()

    def _events(self, entry: Entry) -> list[Event]:
        return [logged.event for logged in self._reader.within([entry.positions])]

    def sources(self, entry: Entry, end: World, ids: Ids) -> list[Source]:
        """Where an entry's outcomes are to come from. `end` is the world at the end of its line."""
        if KEPT in entry.answer:
            return [self._earlier(each, ids) for each in entry.answer[KEPT]]
        if not (self._everything and entry.positions):
            return []
        settled = outcomes.is_settled(self._reader.event_at(entry.first_position), end)
        return [Source(entry, ids)] if settled else []

    def _earlier(self, kept: Remarks, then: Ids) -> Source:
        first = {int(old): new for old, new in kept.get("ids", {}).items()}
        ids = {**then, **{old: then.get(new, new) for old, new in first.items()}}
        return Source(self._log.entry(kept["entry"]), ids, range(*kept.get("days", (0,))))

    def add_advance(self, entry: Entry, end: World, ids: Ids, after: Day = 0) -> None:
        """Time is kept by the day, since a correction may cut it up anew. The first claim holds."""
        kept = self.sources(entry, end, ids) if KEPT in entry.answer else []
        if not (kept or self._everything):
            return
        days = range(max(self._log.entry(entry.parent or 0).day, after) + 1, entry.day + 1)
        # What it did not keep, it decided.
        own = [Source(entry, ids, days)] if self._everything else []
        for source in _within([*kept, *own], days):
            start, free = source.days.start, []
            for taken in self._claimed(source.days):
                free.append(range(start, taken.days.start))
                start = taken.days.stop
            free.append(range(start, source.days.stop))
            for gap in filter(None, free):
                insort(self._advances, replace(source, days=gap), key=lambda each: each.days.start)

    def _claimed(self, days: range) -> list[Source]:
        first = bisect_right(self._advances, days.start, key=lambda each: each.days.stop)
        last = bisect_left(self._advances, days.stop, key=lambda each: each.days.start)
        return _within(self._advances[first:last], days)

    def play(
        self, world: World, command: Command, told: Entry | None, sources: Sequence[Source]
    ) -> tuple[Events, Remarks]:
        """A command's events, and what its entry must remember. `told` is its earlier version."""
        if isinstance(command, Advance):
            sources = self._claimed(range(world.day + 1, command.target(world) + 1))
        if sources:
            return self._as_told(world, command, sources), {KEPT: list(map(_remembered, sources))}
        if not (told and (again := outcomes.SECOND_TRIES.get(command.kind))):
            return play(world, command, self._seed), {}
        events = self._events(told)
        return play_out(
            world, lambda now, dice: again(command, now, dice, events), world.games, self._seed
        ), {}

    def _as_told(self, world: World, command: Command, sources: Sequence[Source]) -> Events:
        tellings = []
        for source in sources:
            entry = source.entry
            was = self._worlds.take(Point.after(self._log.entry(entry.parent or 0)))
            telling = Telling(entry.number, was.world, self._events(entry), source.ids)
            tellings.append((source.days, telling))
        if isinstance(command, Advance):
            yield from advance_as_told(world, command, self._seed, tellings)
        else:
            yield from play_as_told(world, command, self._seed, telling)
        # The old line's world is then ready for its next entry, and need not be loaded again.
        if not telling.events:
            self._worlds.hold(entry, was)


def _within(sources: Iterable[Source], days: range) -> list[Source]:
    first, stop = days.start, days.stop
    return [
        replace(each, days=range(max(each.days.start, first), min(each.days.stop, stop)))
        for each in sources
        if days and each.days.start < stop and first < each.days.stop
    ]


def _remembered(source: Source) -> Remarks:
    days = {"days": [source.days.start, source.days.stop]} if source.days else {}
    ids = {"ids": {str(old): new for old, new in source.ids.items()}} if source.ids else {}
    return {"entry": source.entry.number, **days, **ids}
