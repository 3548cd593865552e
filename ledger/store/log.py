"""Appending to the log, and reading it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, count, groupby, repeat
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import ClauseElement, bindparam, select

from ledger.store.backend import replaced_meanwhile
from ledger.store.database import Database
from ledger.store.lines import Line, Stretch, stretches_query
from ledger.store.rows import ChainedHash, Entry
from ledger.store.schema import campaign, entries, events
from ledger.values import real_time
from ledger.values.errors import Damaged, Refused
from ledger.values.messages import say
from ledger.values.release import FORMAT, RELEASE
from ledger.values.stored import Stored

_PAGE = 2_000
_NUMBERS_AT_ONCE = 500

_NEWEST = select(entries).order_by(entries.c.number.desc()).limit(1)
_NEWEST_ON_A_LINE = _NEWEST.where(entries.c.stretch.is_not(None))
_NEWEST_OF_TIMELINE = _NEWEST.where(
    entries.c.timeline == bindparam("timeline"), entries.c.number < bindparam("before")
)
_PAGE_BACKWARDS = _NEWEST_OF_TIMELINE.where(entries.c.number > bindparam("after")).limit(50)
_NEWEST_ON_TOPIC = _NEWEST.where(entries.c.topic == bindparam("topic"))
_OLDEST_FIRST = select(entries).order_by(entries.c.number)
_ON_TOPIC = _OLDEST_FIRST.where(entries.c.topic == bindparam("topic"))
_WITH_KEY = select(entries).where(entries.c.key == bindparam("key"))
_LATER_VERSIONS = _OLDEST_FIRST.where(entries.c.origin == bindparam("origin"))
_NUMBERED = select(entries).where(entries.c.number == bindparam("number"))
_BETWEEN = _OLDEST_FIRST.where(entries.c.number.between(bindparam("first"), bindparam("last")))
_FIRST_AFTER = (
    select(entries)
    .where(entries.c.stretch == bindparam("stretch"), entries.c.day > bindparam("day"))
    .order_by(entries.c.day, entries.c.number)
    .limit(1)
)
_NUMBERS_IN_STRETCH = select(entries.c.number).where(
    entries.c.stretch == bindparam("stretch"), entries.c.number <= bindparam("last")
)
_SIGNATURES = select(entries.c.number, entries.c.author, entries.c.why, entries.c.origin).where(
    entries.c.number.in_(bindparam("numbers", expanding=True))
)
_STRETCHES = stretches_query()
_EVENTS = (
    select(events)
    .where(events.c.position.between(bindparam("first"), bindparam("last")))
    .order_by(events.c.position)
)
_BODIES = _EVENTS.with_only_columns(events.c.kind, events.c.version, events.c.body)
_EVENTS_OF_KINDS = _EVENTS.where(events.c.kind.in_(bindparam("kinds", expanding=True)))
_EVENTS_BUT_KINDS = _EVENTS.where(events.c.kind.not_in(bindparam("kinds", expanding=True)))
_COVER = select(*(column for column in campaign.c if column.name != "id"))
_STORE_END = campaign.update().values(last_entry=bindparam("number"), last_hash=bindparam("hash"))

LAST_NUMBER = 2**62


class Cover(NamedTuple):
    """The one row of the table `campaign`: the format, the dice seed and where the log ends."""

    format: int
    seed: str
    last_entry: int
    last_hash: str
    indexed: bool


@dataclass(frozen=True, kw_only=True)
class Draft:
    """An entry to be appended. The log adds its number, its place and its hash."""

    timeline: str
    command: Stored
    author: str
    day: int
    why: str | None = None
    remarks: str | None = None
    key: str | None = None
    request: str | None = None
    topic: str | None = None
    pending: bool = False
    # The packages, with their versions, that it takes besides Warledger to read the entry.
    packages: Sequence[str] = ()
    parent: Entry | None = None
    origin: int | None = None
    # Given only for a record that lies on no line. Any other entry is its own head.
    head: int | None = None
    undo: int | None = None
    redo: int | None = None


def newer_format(found: int) -> Refused:
    return Refused(
        say(
            "This campaign is in format {found}, "
            "from a newer Warledger; this release reads up to format {format}.",
            *(found, FORMAT),
        ),
        say("Upgrade Warledger. The campaign was not touched."),
    )


def _rows(facts: Sequence[Stored], entry: int, first_position: int) -> list[tuple[Any, ...]]:
    """In the shape of an `EventRow`. A run of one type, such as a payday, needs no loop of ours."""
    rows: list[tuple[Any, ...]] = []
    for model, run in groupby(facts, attrgetter("__class__")):
        alike = map(repeat, (entry, model.kind, model.stored_version))
        rows += zip(count(first_position + len(rows)), *alike, model.texts_of(run))
    return rows


class Log:
    def __init__(self, database: Database, *, just_upgraded: bool = False) -> None:
        self.database, self.just_upgraded = database, just_upgraded
        self._appending = False
        # Known while appending, since the write lock keeps everyone else out.
        self._end: Entry | None = None
        # A log serves one history: the one that it last saw, with whatever is appended to that.
        self._seen = self.cover()
        self._replaced = False

    def is_replaced(self) -> bool:
        """Whether the location now holds no campaign, another one, or an older copy."""
        database = self.database
        if not (self._replaced or database.depth or database.is_closed):
            database.refresh()
            if database.needs_check:
                with suppress(Refused):
                    self._require_same_history()
        return self._replaced

    def _require_same_history(self) -> None:
        seen = self._seen
        try:
            cover = self.cover()
            same = (cover.format, cover.seed) == (seen.format, seen.seed)
            if same and cover.last_hash != seen.last_hash:
                entry = self.numbered(seen.last_entry)
                same = entry is not None and entry.hash == seen.last_hash
        except (Refused, Damaged):
            # Opening it afresh says what is wrong.
            same = False
        if self._replaced or not same:
            self._replaced = True
            raise replaced_meanwhile(self.database.backend.label)
        self._seen, self.database.needs_check = cover, False

    @contextmanager
    def transaction(self, *, keep: bool = True, wait: bool = True) -> Iterator[None]:
        """A transaction that is refused if the campaign has been replaced."""
        outermost = not self.database.depth
        with self.database.transaction(keep=keep, wait=wait):
            if outermost:
                self._require_same_history()
            yield

    def cover(self) -> Cover:
        if row := self.database.row(_COVER):
            return Cover(*row)
        raise Damaged(say("its dice seed is gone"))

    def cover_so_far(self) -> Cover:
        """The cover, counting the entries that the open transaction has appended."""
        if self._appending:
            self.store_end()
        return self.cover()

    @contextmanager
    def writing(self, *, keep: bool = True) -> Iterator[None]:
        """The transaction that entries are appended in."""
        if self._appending:
            with self._nested(keep):
                yield
            return
        with self.transaction(keep=keep):
            start = self._end = self._checked_end()
            self._appending = True
            try:
                yield
                if self._end != start:
                    self.finish_appending()
            finally:
                self._appending = False
        if keep and (end := self._end):
            self._seen = self._seen._replace(last_entry=end.number, last_hash=end.hash)

    @contextmanager
    def _nested(self, keep: bool) -> Iterator[None]:
        """A savepoint. If it is rolled back, the log ends where it did."""
        end = self._end
        try:
            with self.database.transaction(keep=keep):
                yield
            end = self._end if keep else end
        finally:
            self._end = end

    def _checked_end(self) -> Entry | None:
        cover, end = self._seen, self.newest()
        if cover.last_hash != (end.hash if end else ""):
            raise Damaged(
                say("its log should end with entry {last_entry}, and does not", cover.last_entry)
            )
        return end

    def store_end(self) -> None:
        if end := self.newest():
            self.database.run(_STORE_END, number=end.number, hash=end.hash)

    def finish_appending(self) -> None:
        """The last step of a transaction that has appended entries."""
        self.store_end()
        self.database.appended = self.newest()

    def append(
        self,
        draft: Draft,
        facts: Sequence[Stored],
        check: Callable[[list[Any]], None] | None = None,
    ) -> Entry:
        """`check` is shown each page of the events' rows before it is stored."""
        end = self.newest()
        number = end.number + 1 if end else 1
        first_position = end.last_position + 1 if end else 1
        entry = Entry(
            number=number,
            timeline=draft.timeline,
            kind=draft.command.kind,
            version=draft.command.stored_version,
            command=draft.command.encoded(),
            remarks=draft.remarks,
            author=draft.author,
            recorded_at=real_time.now().isoformat(timespec="seconds"),
            why=draft.why,
            release=", ".join([RELEASE, *draft.packages]),
            key=draft.key,
            request=draft.request,
            topic=draft.topic,
            pending=int(draft.pending),
            parent=draft.parent.number if draft.parent else None,
            stretch=None if draft.head else self._stretch_of(number, draft.parent, end),
            origin=draft.origin,
            head=draft.head or number,
            undo=draft.undo,
            redo=draft.redo,
            day=draft.day,
            first_position=first_position,
            last_position=first_position + len(facts) - 1,
            hash="",
        )
        digest = ChainedHash(end.hash if end else "", entry)
        for at in range(0, len(facts), _PAGE):
            rows = _rows(facts[at : at + _PAGE], number, first_position + at)
            if check:
                check(rows)
            digest.add(rows)
            self.database.insert(events, rows)
        entry = entry._replace(hash=str(digest))
        self.put(entry, ())
        return entry

    def _stretch_of(self, number: int, parent: Entry | None, end: Entry | None) -> int | None:
        if parent and (parent == end or parent == self._entry(_NEWEST_ON_A_LINE)):
            return parent.stretch
        return number

    def put(self, entry: Entry, rows: Iterable[tuple[Any, ...]]) -> None:
        """Store an entry that already has its place and its hash."""
        self.database.insert(entries, [entry])
        self.database.insert(events, rows)
        self._end = entry

    def _entry(self, query: ClauseElement, **parameters: object) -> Entry | None:
        row = self.database.row(query, **parameters)
        return Entry(*row) if row else None

    def _entries(self, query: ClauseElement, **parameters: object) -> list[Entry]:
        return [Entry(*row) for row in self.database.rows(query, **parameters)]

    def newest(self) -> Entry | None:
        return self._end if self._appending else self._entry(_NEWEST)

    def newest_of(self, timeline: str, before: int = LAST_NUMBER) -> Entry | None:
        return self._entry(_NEWEST_OF_TIMELINE, timeline=timeline, before=before)

    def back_from(self, last: Entry, after: int) -> Iterator[Entry]:
        """An entry, and those written before it on its timeline, for a search that ends early."""
        timeline, before = last.timeline, last.number + 1
        while page := self._entries(_PAGE_BACKWARDS, timeline=timeline, before=before, after=after):
            yield from page
            before = page[-1].number

    def newest_on(self, topic: str) -> Entry | None:
        return self._entry(_NEWEST_ON_TOPIC, topic=topic)

    def on_topic(self, topic: str) -> list[Entry]:
        return self._entries(_ON_TOPIC, topic=topic)

    def records_of(self, timeline: str) -> list[Entry]:
        """A timeline's entries that lie on no line, such as undos, tags and ticks."""
        off_line = entries.c.stretch.is_(None)
        return self._entries(_OLDEST_FIRST.where(entries.c.timeline == timeline, off_line))

    def tips(self) -> list[Entry]:
        """The last entry of every line that there has been."""
        on_a_line = select(entries.c.number).where(entries.c.stretch.is_not(None))
        childless = on_a_line.except_(select(entries.c.parent))
        return self._entries(_OLDEST_FIRST.where(entries.c.number.in_(childless)))

    def step_to(self, standing: Entry) -> Entry:
        """The first entry that left its timeline with this head and this step to undo."""
        same = (entries.c.timeline == standing.timeline) & (entries.c.head == standing.head)
        after = (entries.c.undo == standing.undo) & (entries.c.number > (standing.undo or 0))
        return self._entry(_OLDEST_FIRST.where(same, after).limit(1)) or standing

    def release_that_stored(self, kind: str) -> str | None:
        """Of the newest entry with a command or an event of this kind."""
        holding = select(events.c.entry).where(events.c.kind == kind)
        entry = self._entry(_NEWEST.where((entries.c.kind == kind) | entries.c.number.in_(holding)))
        return entry.release if entry else None

    def with_key(self, key: str) -> Entry | None:
        return self._entry(_WITH_KEY, key=key)

    def later_versions(self, origin: int) -> list[Entry]:
        return self._entries(_LATER_VERSIONS, origin=origin)

    def numbered(self, number: int) -> Entry | None:
        return self._entry(_NUMBERED, number=number) if 0 < number < LAST_NUMBER else None

    def entry(self, number: int) -> Entry:
        """An entry that another refers to, and that must therefore be there."""
        if entry := self.numbered(number):
            return entry
        raise Damaged(say("entry {number} is missing", number))

    def signatures(self, numbers: Collection[int]) -> dict[int, tuple[str, str | None, int | None]]:
        """The author, the reason and the origin of each of these entries, by number."""
        wanted = sorted(numbers)
        pages = (
            wanted[at : at + _NUMBERS_AT_ONCE] for at in range(0, len(wanted), _NUMBERS_AT_ONCE)
        )
        rows = chain.from_iterable(self.database.rows(_SIGNATURES, numbers=page) for page in pages)
        return {row[0]: row[1:] for row in rows}

    def entries(self, first: int, last: int) -> Iterator[Entry]:
        """In written order, whatever lines they are on."""
        for start in range(first, last + 1, _PAGE):
            yield from self._entries(_BETWEEN, first=start, last=min(start + _PAGE - 1, last))

    def line(self, tip: Entry) -> Line:
        stretches = [Stretch(*row) for row in self.database.rows(_STRETCHES, tip=tip.number)]
        if not stretches or stretches[0].first_entry != 1:
            raise Damaged(say("an entry before entry {number} is missing", tip.number))
        return Line(stretches)

    def entries_of(self, line: Line, after: int = 0) -> Iterator[Entry]:
        for stretch in line.stretches:
            written = self.entries(max(stretch.first_entry, after + 1), stretch.last_entry)
            yield from (entry for entry in written if entry.on_a_line)

    def numbers_of(self, line: Line) -> list[int]:
        """Of a line's entries, oldest first."""
        found = (
            self.database.rows(_NUMBERS_IN_STRETCH, stretch=each.first_entry, last=each.last_entry)
            for each in line.stretches
        )
        return sorted(number for (number,) in chain.from_iterable(found))

    def first_after(self, line: Line, day: int) -> Entry | None:
        """The first entry of a line that ends on a later day."""
        stretch = next((stretch for stretch in line.stretches if stretch.last_day > day), None)
        if stretch is None:
            return None
        return self._entry(_FIRST_AFTER, stretch=stretch.first_entry, day=day)

    def every_event(self) -> Iterator[Sequence[Any]]:
        """Every stored event, in the shape of an `EventRow`, without checking for gaps."""
        after = 0
        while page := self.database.rows(_EVENTS.limit(_PAGE), first=after + 1, last=LAST_NUMBER):
            yield from page
            after = page[-1][0]

    def _page(self, query: ClauseElement, positions: range) -> Sequence[Any]:
        first, last = positions[0], positions[-1]
        if len(page := self.database.rows(query, first=first, last=last)) != len(positions):
            raise Damaged(
                say("an event between positions {first} and {last} is missing", first, last)
            )
        return page

    def events(self, spans: Iterable[range]) -> Iterator[Sequence[Any]]:
        """The events at these positions, all of which must be there."""
        pages = (span[at : at + _PAGE] for span in spans for at in range(0, len(span), _PAGE))
        return chain.from_iterable(self._page(_EVENTS, page) for page in pages)

    def bodies(self, positions: range) -> Sequence[tuple[str, int, str]]:
        """Only the kind, the version and the body, which is all that a fold needs."""
        return self._page(_BODIES, positions)

    def events_of_kinds(
        self, spans: Iterable[range], kinds: Collection[str], *, others: bool = False
    ) -> Iterator[Sequence[Any]]:
        """Or with `others`, those of every other kind."""
        query = _EVENTS_BUT_KINDS if others else _EVENTS_OF_KINDS
        for span in spans:
            for start in span[:: 10 * _PAGE]:
                last = min(start + 10 * _PAGE, span.stop) - 1
                yield from self.database.rows(query, first=start, last=last, kinds=list(kinds))
