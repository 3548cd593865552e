"""The world at any point: from the nearest snapshot, and the events since."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from ledger.engine.long_folds import MISFITS, does_not_follow, fold_stored
from ledger.engine.reading import Logged, LogReader, Point
from ledger.events.base import Event
from ledger.store.caches import Snapshots
from ledger.store.lines import Line
from ledger.store.rows import Entry
from ledger.values.progress import Progress
from ledger.values.recent import Recent
from projections.fold import apply
from projections.snapshots import fingerprint, freeze, thaw
from projections.world import World

# A larger world is frozen less often, so that snapshots stay a small share of the file.
SNAPSHOT_EVERY = 2_000
_EVENTS_FOR_EACH_THING = 1
# With more, a page's events live long enough for the garbage collector to keep walking them.
_PAGE = 500
# What players see, where their report begins, and a day that someone has slid to.
_MOST_PINNED = 3


@dataclass
class Fold:
    """A world on its way along a line."""

    world: World
    position: int = 0
    since_snapshot: int = 0

    def until_snapshot(self) -> int:
        """How many more events until the world should be frozen."""
        every = max(SNAPSHOT_EVERY, _EVENTS_FOR_EACH_THING * len(self.world.names))
        return max(0, every - self.since_snapshot)


@dataclass
class Outcome:
    """The events of an entry to be, and the snapshots that fell due among them."""

    events: list[Event] = field(default_factory=list)
    snapshots: dict[int, bytes] = field(default_factory=dict)

    @classmethod
    def gather(cls, fold: Fold, folded: Iterable[Event]) -> "Outcome":
        outcome, events = cls(), iter(folded)
        while taken := list(islice(events, fold.until_snapshot() or 1)):
            outcome.events += taken
            fold.since_snapshot += len(taken)
            if not fold.until_snapshot():
                outcome.snapshots[len(outcome.events) - 1] = Snapshots.pack(freeze(fold.world))
                fold.since_snapshot = 0
        return outcome


def fold_in(world: World, logged: Logged) -> None:
    try:
        apply(world, logged.event)
    except MISFITS as error:
        raise does_not_follow(logged) from error


class Worlds:
    def __init__(self, reader: LogReader, progress: Progress) -> None:
        self._reader = reader
        self._log = reader.log
        self._progress = progress
        self.snapshots = Snapshots(reader.log.database, fingerprint(reader.games))
        # The world last used, with the entry that it stands after.
        self._held: tuple[Entry, Fold] | None = None
        # Worlds that are asked for again and again, and must not push the head's out.
        self._pinned = Recent(_MOST_PINNED)

    def beginning(self) -> Fold:
        """The world before the first event."""
        return Fold(World(games=self._reader.games))

    def at(self, point: Point, line: Line | None = None) -> World:
        """For reading only, and only until the next call. A caller may have the line at hand."""
        if point.inside or point in self._pinned:
            return self.pin(point)
        fold = self.take(point, line)
        self.hold(point.entry, fold)
        return fold.world

    def take(self, point: Point, line: Line | None = None) -> Fold:
        """A world that is the caller's own to change."""
        held = self._held
        if held and held[0] == point.entry and not point.inside:
            self._held = None
            return held[1]
        line = line or self._log.line(point.entry)
        # The entry is read again because a rollback may have taken it out of the log.
        usable = held and line.has(held[0]) and held[0] == self._log.numbered(held[0].number)
        behind = held and usable and held[1].position <= point.position
        start = held[1] if held and behind else self.beginning()
        self._held = None if behind else held
        fold = self._from_snapshot(line, start.position, point.position) or start
        self.follow(fold, line.spans(fold.position, point.position))
        fold.world.day = point.day
        return fold

    def hold(self, entry: Entry, fold: Fold) -> None:
        fold.position = entry.last_position
        self._held = entry, fold

    def pin(self, point: Point) -> World:
        """As `at`, and it is kept until a few others have been pinned."""
        return self._pinned.get(point, lambda: self.take(point).world)

    def forget(self) -> None:
        self._held, self._pinned = None, Recent(_MOST_PINNED)

    def _from_snapshot(self, line: Line, after: int, through: int) -> Fold | None:
        for span in reversed(line.spans(after, through)):
            for snapshot in self.snapshots.within(span):
                if snapshot.world is not None:
                    return Fold(thaw(snapshot.world, self._reader.games), snapshot.position)
        return None

    def follow(self, fold: Fold, spans: list[range], *, mending: bool = True) -> None:
        """Fold stored events, and put back any snapshot that is missing on the way."""
        done, total = 0, sum(map(len, spans))
        for rest in spans:
            while rest:
                size = min(_PAGE, fold.until_snapshot() or 1) if mending else _PAGE
                page, rest = rest[:size], rest[size:]
                fold_stored(self._reader, fold.world, page, total)
                fold.position, done = page[-1], done + len(page)
                fold.since_snapshot += len(page)
                self._progress("Replaying", done, total)
                if mending and not fold.until_snapshot():
                    self._reader.mend(partial(self._replace_snapshot, fold))
                    fold.since_snapshot = 0

    def _replace_snapshot(self, fold: Fold) -> None:
        self.snapshots.discard_other_editions()
        (logged,) = self._reader.within([range(fold.position, fold.position + 1)])
        entry = self._log.entry(logged.entry)
        self.snapshots.save(fold.position, entry.hash, Snapshots.pack(freeze(fold.world)))
