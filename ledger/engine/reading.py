"""The log's contents as models."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from ledger.engine.record import Record
from ledger.engine.records import LANGUAGES, RECORDS, LanguageChosen
from ledger.events.base import CAMPAIGN, Event
from ledger.events.campaign import CampaignStarted, EntryCorrected, KeyKept
from ledger.rules.command import Command
from ledger.rules.rulebook import Rulebook
from ledger.store.caches import SubjectIndex
from ledger.store.log import Log
from ledger.store.rows import Entry
from ledger.values.calendar import Calendar, Day
from ledger.values.errors import Damaged, LedgerError, MissingGame, Unavailable
from ledger.values.messages import say
from ledger.values.stored import UnknownType

R = TypeVar("R", bound=Record)

_DATES_KEPT = 4_096


class Logged(NamedTuple):
    position: int
    entry: int
    event: Event


@dataclass(frozen=True)
class Point:
    """A place on a line: the end of an entry, or the end of a day inside an advance."""

    entry: Entry
    position: int
    day: Day

    @classmethod
    def after(cls, entry: Entry) -> Point:
        return cls(entry, entry.last_position, entry.day)

    @property
    def inside(self) -> bool:
        return self.day < self.entry.day


def record_of(entry: Entry, expected: type[R]) -> R:
    record = RECORDS.decode(entry.kind, entry.version, entry.command)
    if not isinstance(record, expected):
        raise Damaged(say("entry {number} is not what it should be", entry.number))
    return record


class LogReader:
    def __init__(self, log: Log, games: Rulebook) -> None:
        self.log, self.games = log, games
        self.index = SubjectIndex(log.database)

    @cached_property
    def start(self) -> CampaignStarted:
        event = self.event_at(1)
        if not isinstance(event, CampaignStarted):
            raise Damaged(say("its first event is not its start"))
        return event

    @property
    def calendar(self) -> Calendar:
        return self.start.calendar

    @cached_property
    def date_of(self) -> Callable[[Day], str]:
        """Each history of a campaign spells the same paydays."""
        return lru_cache(_DATES_KEPT)(self.calendar.text)

    @cached_property
    def _first_language(self) -> str | None:
        # Decoding it as a command would load every command.
        code: str | None = json.loads(self.log.entry(1).command).get("language")
        return code

    def language(self) -> str | None:
        """The campaign's, if its GM has chosen one."""
        entry = self.log.newest_on(LANGUAGES)
        return record_of(entry, LanguageChosen).language if entry else self._first_language

    def _explained(self, error: UnknownType) -> LedgerError:
        """A type is unknown either by damage, or because its game is not installed."""
        _, *packages = (self.log.release_that_stored(error.kind) or "").split(", ")
        return MissingGame(error.kind, packages) if packages else error

    def command_of(self, entry: Entry) -> Command:
        try:
            return self.games.commands.decode(entry.kind, entry.version, entry.command)
        except UnknownType as error:
            raise self._explained(error) from None

    def runs(self, rows: Iterable[Sequence[Any]]) -> Iterator[list[Event]]:
        """Stored events, decoded as runs of one type."""
        try:
            yield from self.games.events.runs(rows)
        except UnknownType as error:
            raise self._explained(error) from None

    def run(self, kind: str, version: int, texts: list[str]) -> list[Event]:
        try:
            return self.games.events.run(kind, version, texts)
        except UnknownType as error:
            raise self._explained(error) from None

    def _decoded(self, rows: Iterable[Sequence[Any]]) -> Iterator[Logged]:
        decode = self.games.events.decode
        try:
            for position, entry, kind, version, body in rows:
                yield Logged(position, entry, decode(kind, version, body))
        except UnknownType as error:
            raise self._explained(error) from None

    def event_at(self, position: int) -> Event:
        return next(self.within([range(position, position + 1)])).event

    def first_event(self, entry: Entry) -> Event:
        """The first of its command's own."""
        events = (self.event_at(position) for position in entry.positions)
        return next((each for each in events if not isinstance(each, KeyKept)), self.start)

    def within(self, spans: Iterable[range]) -> Iterator[Logged]:
        return self._decoded(self.log.events(spans))

    def spans(self, point: Point, after: int = 0) -> list[range]:
        return self.log.line(point.entry).spans(after, point.position)

    def up_to(self, point: Point, after: int = 0) -> Iterator[Logged]:
        return self.within(self.spans(point, after))

    def of_types(
        self, point: Point, types: Collection[type[Event]], after: int = 0
    ) -> Iterator[Logged]:
        kinds = [model.kind for model in self.games.events if issubclass(model, tuple(types))]
        return self._decoded(self.log.events_of_kinds(self.spans(point, after), kinds))

    def all_but(
        self, point: Point, types: Collection[type[Event]], after: int = 0
    ) -> Iterator[Logged]:
        kinds = [model.kind for model in types]
        return self._decoded(self.log.events_of_kinds(self.spans(point, after), kinds, others=True))

    def of_type_in(
        self, point: Point, model: type[Event], entries: Iterable[int]
    ) -> Iterator[Logged]:
        """Those of just this type, in some of the entries up to a point."""
        found = map(self.log.entry, sorted(entries))
        spans = (
            range(it.first_position, min(it.last_position, point.position) + 1) for it in found
        )
        return self._decoded(self.log.events_of_kinds(spans, [model.kind]))

    def about(
        self, point: Point, subject: int, after: int = 0, but: type[Event] | None = None
    ) -> Iterator[Logged]:
        """The events up to a point that are about one thing, but for those of one type."""
        found = self._about(point, subject, after, but.kind if but else "")
        return self._with_earlier_notes(found) if subject == CAMPAIGN else found

    def _with_earlier_notes(self, events: Iterable[Logged]) -> Iterator[Logged]:
        for logged in events:
            yield from self.notes_behind(logged)
            yield logged

    def notes_behind(self, logged: Logged) -> list[Logged]:
        """The notes of earlier corrections that a note stands for, oldest first."""
        found: dict[int, Logged] = {}
        waiting = [logged]
        while waiting:
            event = waiting.pop().event
            earlier = event.earlier if isinstance(event, EntryCorrected) else None
            for entry in map(self.log.entry, earlier or ()):
                if entry.first_version not in found:
                    (found[entry.first_version],) = self.within([entry.positions])
                    waiting.append(found[entry.first_version])
        return [found[number] for number in sorted(found)]

    def notes(self, tip: Entry) -> Iterator[tuple[Entry, Entry]]:
        """Each note of a correction on a line, with the entry that is it or stands for it there."""
        return self.notes_among(self._about(Point.after(tip), CAMPAIGN, 0))

    def notes_among(self, events: Iterable[Logged]) -> Iterator[tuple[Entry, Entry]]:
        for logged in events:
            if type(logged.event) is EntryCorrected:
                holder = self.log.entry(logged.entry)
                for behind in self.notes_behind(logged):
                    yield self.log.entry(behind.entry), holder
                yield holder, holder

    def _about(self, point: Point, subject: int, after: int, but: str = "") -> Iterator[Logged]:
        if not (indexed := self.log.cover().indexed):
            self.mend(self.reindex)
        if not (indexed or self.log.cover().indexed):
            wanted = (each for each in self.up_to(point, after) if each.event.kind != but)
            return (each for each in wanted if subject in each.event.subjects())
        spans = self.spans(point, after)
        pages = (page for span in spans for page in self.index.pages_about(subject, span, but))
        return chain.from_iterable(self._checked(page, subject) for page in pages)

    def _checked(self, page: Sequence[Sequence[Any]], subject: int) -> list[Logged]:
        """What the index says is checked, so that a wrong row in it changes no answer."""
        events = zip(page, chain.from_iterable(self.runs(page)), strict=True)
        # A named tuple's own constructor is written in Python, and takes twice as long.
        return [
            tuple.__new__(Logged, (row[0], row[1], event))
            for row, event in events
            if subject in event.subjects()
        ]

    def reindex(self) -> None:
        everything = self._decoded(self.log.every_event())
        self.index.refill((logged.position, logged.event.subjects()) for logged in everything)

    def mend(self, repair: Callable[[], None]) -> None:
        """Repair a cache if that can be done at once. A reader never waits or fails for it."""
        with suppress(Unavailable), self.log.transaction(wait=False):
            repair()
