"""Finding what was told, for entries whose outcomes are kept."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from ledger.corrections.first_names import keeping_first_keys
from ledger.corrections.retelling import ToldEntry, advance_as_told, play_as_told
from ledger.engine.reading import LogReader, Point
from ledger.engine.worlds import Worlds
from ledger.engine.writer import KEPT
from ledger.events.base import Event
from ledger.rules import outcomes
from ledger.rules.clock import Advance
from ledger.rules.command import Command, Events, Remarks
from ledger.rules.rulebook import play, play_out
from ledger.store.rows import Entry
from ledger.values.calendar import Day
from ledger.values.dice import Dice
from ledger.values.progress import silent
from projections.world import World

Ids = Mapping[int, int]


@dataclass(frozen=True)
class OutcomeSource:
    """The entry in which outcomes were decided, and those of its ids that are others here."""

    entry: Entry
    ids: Ids = field(default_factory=dict)
    # For an advance, the days for which it holds.
    days: range = range(0)


class Keeper:
    """Outcomes are always taken from where they were decided, so that a cut is never for good."""

    def __init__(self, reader: LogReader, seed: str, *, everything: bool, nothing: bool) -> None:
        """With neither flag it keeps what earlier corrections kept."""
        self._reader, self._log, self._seed = reader, reader.log, seed
        self._everything, self._worlds = everything, Worlds(reader, silent)
        self._nothing = nothing
        self._advances: list[OutcomeSource] = []
        # A game declares its outcomes when it is loaded, and how to refit them when it is asked.
        reader.games.states()
        self._keeping = reader.games.keeping

    def _events(self, entry: Entry) -> list[Event]:
        return [logged.event for logged in self._reader.within([entry.positions])]

    def sources(self, entry: Entry, end: World, ids: Ids) -> list[OutcomeSource]:
        """Where an entry's outcomes are to come from. `end` is the world at the end of its line."""
        if KEPT in entry.answer and not self._nothing:
            return [self._earlier(each, ids) for each in entry.answer[KEPT]]
        if not (self._everything and entry.positions):
            return []
        settled = outcomes.is_settled(self._reader.first_event(entry), end)
        return [OutcomeSource(entry, ids)] if settled else []

    def _earlier(self, kept: Remarks, then: Ids) -> OutcomeSource:
        first = {int(old): new for old, new in kept.get("ids", {}).items()}
        ids = {**then, **{old: then.get(new, new) for old, new in first.items()}}
        return OutcomeSource(self._log.entry(kept["entry"]), ids, range(*kept.get("days", (0,))))

    def _days_of(self, entry: Entry) -> range:
        return range(self._log.entry(entry.parent or 0).day + 1, entry.day + 1)

    def add_advance(
        self, entry: Entry, end: World, ids: Ids, *, kept_after: Day = 0, own_after: Day = 0
    ) -> None:
        """Time is kept by the day, since a correction may cut it up anew. The first claim holds.

        What it kept itself counts only after one day, and what it decided only after another.
        """
        kept = self.sources(entry, end, ids) if KEPT in entry.answer else []
        if not (kept or self._everything):
            return
        days = self._days_of(entry)
        # What it did not keep, it decided.
        own = [OutcomeSource(entry, ids, days)] if self._everything else []
        claims = (
            _within(sources, range(max(days.start, after + 1), days.stop))
            for sources, after in ((kept, kept_after), (own, own_after))
        )
        for source in chain.from_iterable(claims):
            start, free = source.days.start, []
            for taken in self._claimed(source.days):
                free.append(range(start, taken.days.start))
                start = taken.days.stop
            free.append(range(start, source.days.stop))
            for gap in filter(None, free):
                insort(self._advances, replace(source, days=gap), key=lambda each: each.days.start)

    def _claimed(self, days: range) -> list[OutcomeSource]:
        first = bisect_right(self._advances, days.start, key=lambda each: each.days.stop)
        last = bisect_left(self._advances, days.stop, key=lambda each: each.days.start)
        return _within(self._advances[first:last], days)

    def keeps_as_before(self, entry: Entry, sources: Sequence[OutcomeSource]) -> bool:
        """Whether an entry that is played again would take its outcomes from where it did."""
        before = {each["entry"] for each in entry.answer.get(KEPT, ())}
        if entry.kind == Advance.kind:
            sources = self._claimed(self._days_of(entry))
        now = {source.entry.number for source in sources}
        return not before if self._nothing else now <= {*before, entry.number}

    def play(
        self, world: World, command: Command, told: Entry | None, sources: Sequence[OutcomeSource]
    ) -> tuple[Events, Remarks]:
        """A command's events, and what its entry must remember. `told` is its earlier version."""
        events, remarks = self._decided(world, command, told, sources)
        return chain(keeping_first_keys(world, command), events), remarks

    def _decided(
        self, world: World, command: Command, told: Entry | None, sources: Sequence[OutcomeSource]
    ) -> tuple[Events, Remarks]:
        if isinstance(command, Advance):
            sources = self._claimed(range(world.day + 1, command.target(world) + 1))
        if sources:
            return self._as_told(world, command, sources), {KEPT: list(map(_remembered, sources))}
        if not (told and (again := self._keeping.second_tries.get(command.kind))):
            return play(world, command, self._seed), {}
        events = self._events(told)

        def decide(now: World, dice: Dice) -> Events:
            return again(command, now, dice, events)

        return play_out(world, decide, world.games, self._seed, command.tell), {}

    def _as_told(self, world: World, command: Command, sources: Sequence[OutcomeSource]) -> Events:
        tellings = []
        for source in sources:
            entry = source.entry
            was = self._worlds.take(Point.after(self._log.entry(entry.parent or 0)))
            telling = ToldEntry(entry.number, was.world, self._events(entry), source.ids)
            tellings.append((source.days, telling))
        if isinstance(command, Advance):
            yield from advance_as_told(world, command, self._seed, tellings)
        else:
            yield from play_as_told(world, command, self._seed, telling)
        # The old line's world is then ready for its next entry, and need not be loaded again.
        if not telling.events:
            self._worlds.hold(entry, was)


def _within(sources: Iterable[OutcomeSource], days: range) -> list[OutcomeSource]:
    first, stop = days.start, days.stop
    return [
        replace(each, days=range(max(each.days.start, first), min(each.days.stop, stop)))
        for each in sources
        if days and each.days.start < stop and first < each.days.stop
    ]


def _remembered(source: OutcomeSource) -> Remarks:
    days = {"days": [source.days.start, source.days.stop]} if source.days else {}
    ids = {"ids": {str(old): new for old, new in source.ids.items()}} if source.ids else {}
    return {"entry": source.entry.number, **days, **ids}
