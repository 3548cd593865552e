"""Replay: the story from the first event, with no cache; and the same a month at a time."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass

from ledger.engine.engine import Engine
from ledger.engine.points import Where
from ledger.engine.reading import Point
from ledger.engine.worlds import fold_in
from ledger.questions.status import Status, status_of
from ledger.questions.teller import Teller
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.progress import reported
from projections.narration import Happening, Narrator


@dataclass(frozen=True, kw_only=True)
class Replayed(Status):
    replayed: int


@dataclass(frozen=True, kw_only=True)
class Chapter:
    month: str
    events: list[Happening]
    status: Status


def _bounds(engine: Engine, start: Where, end: Where) -> tuple[Point | None, Point]:
    last = engine.point(end)
    if start is None:
        return None, last
    first = engine.point(start)
    if not engine.log.line(last.entry).has(first.entry) or first.day > last.day:
        raise Refused(
            say("{start} does not come before the end of the replay, on the same line.", start)
        )
    return first, last


def replay(
    engine: Engine, start: Where, end: Where, listener: Callable[[Happening], object] | None
) -> Replayed:
    first, last = _bounds(engine, start, end)
    fold, spans = engine.worlds.beginning(), engine.reader.spans(last)
    untold = (first.position if first else 0) if listener else last.position
    engine.worlds.follow(fold, engine.log.line(last.entry).spans(0, untold), mending=False)
    world, total = fold.world, sum(map(len, spans))
    narrator = Narrator(engine.reader.calendar, world.names)
    told = engine.reader.up_to(last, after=untold)
    for logged in reported(told, "Replaying", last.position - untold, engine.progress):
        fold_in(world, logged)
        narrator.names = world.names
        if listener:
            listener(narrator.tell(logged.entry, logged.event))
    world.day = last.day
    status = status_of(world, engine.timeline_of(end), last.entry.number)
    return Replayed(**vars(status), replayed=total)


class Chapters:
    """The months between two points, each read only when it is turned to."""

    def __init__(self, engine: Engine, start: Where, end: Where) -> None:
        self._engine = engine
        self._first, self._last = _bounds(engine, start, end)
        self._calendar = engine.reader.calendar
        first_day = self._first.day if self._first else engine.reader.start.day
        self._later_months = list(self._calendar.month_starts(first_day, self._last.day))

    def __len__(self) -> int:
        return len(self._later_months) + 1

    def index_of(self, date: str) -> int:
        return bisect_right(self._later_months, self._calendar.parse(date))

    def _end_of(self, index: int) -> Point:
        if index == len(self) - 1:
            return self._last
        return self._engine.points.end_of_day(self._last.entry, self._later_months[index] - 1)

    def __getitem__(self, index: int) -> Chapter:
        index = range(len(self))[index]
        engine, end = self._engine, self._end_of(index)
        before = self._end_of(index - 1) if index else self._first
        events = engine.reader.up_to(end, after=before.position if before else 0)
        return Chapter(
            month=self._calendar.month_title(end.day),
            events=list(map(Teller(engine, end).tell, events)),
            status=status_of(engine.worlds.at(end), engine.timeline, end.entry.number),
        )
