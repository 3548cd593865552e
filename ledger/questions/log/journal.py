"""The log as a GM reads it: who asked for what, and what followed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ledger.engine.engine import Engine
from ledger.engine.reading import Logged, Point, record_of
from ledger.engine.record import Record
from ledger.engine.writer import KEPT
from ledger.events.base import Event
from ledger.events.battles import CasualtiesTaken
from ledger.questions.past.history import unit_once_named
from ledger.questions.teller import Teller
from ledger.store.rows import Entry
from ledger.values.errors import unknown
from ledger.values.messages import say
from projections.narration import Happening
from projections.world import World


@dataclass(frozen=True, kw_only=True)
class Filter:
    unit: int | str | None = None
    faction: int | str | None = None
    # Event types, or parts of their names: "wages" is WagesPaid and WagesMissed.
    types: Sequence[str] = ()
    # Dates, both included.
    since: str | None = None
    until: str | None = None


@dataclass(frozen=True, kw_only=True)
class EntrySheet:
    entry: int
    date: str
    timeline: str
    command: str
    author: str
    recorded_at: str
    why: str | None
    release: str
    on_a_line: bool
    was_entry: int | None
    # The entries whose outcomes it has kept.
    kept_from: Sequence[int] = ()


@dataclass(frozen=True, kw_only=True)
class Journal:
    entries: list[EntrySheet]
    events: list[Happening]
    # How many earlier entries the limit left out.
    omitted: int


def entry_sheet(engine: Engine, entry: Entry, world: World) -> EntrySheet:
    read = engine.reader.command_of
    asked = read(entry).named(world) if entry.on_a_line else record_of(entry, Record)
    return EntrySheet(
        entry=entry.number,
        date=world.calendar.text(entry.day),
        timeline=entry.timeline,
        command=asked.spelt(),
        author=entry.author,
        recorded_at=entry.recorded_at,
        why=entry.why,
        release=entry.release,
        on_a_line=entry.on_a_line,
        was_entry=entry.origin,
        kept_from=[source["entry"] for source in entry.answer.get(KEPT, ())],
    )


def _event_types(engine: Engine, text: str) -> list[type[Event]]:
    models = list(engine.games.events)
    wanted = "".join(filter(str.isalnum, text)).lower()
    exact = [model for model in models if model.kind.lower() == wanted]
    if found := exact or [model for model in models if wanted and wanted in model.kind.lower()]:
        # This is all that a unit's own history has of a battle.
        return [*found, CasualtiesTaken] if wanted == "battle" else found
    raise unknown(
        say("event type"),
        text,
        (model.kind for model in models),
        say("See docs/programmer/events.md."),
    )


def _matching(engine: Engine, point: Point, only: Filter) -> Iterator[Logged]:
    world, reader = engine.worlds.at(point), engine.reader
    subjects = [] if only.unit is None else [unit_once_named(world, only.unit).id]
    subjects += [] if only.faction is None else [world.factions.ever(only.faction).id]
    types = tuple(model for text in only.types for model in _event_types(engine, text))
    first = world.calendar.parse(only.since) if only.since else 0
    last = world.calendar.parse(only.until) if only.until else point.day
    if subjects:
        candidates = reader.about(point, subjects[0])
    else:
        candidates = reader.of_types(point, types) if types else reader.up_to(point)
    for logged in candidates:
        event = logged.event
        if event.day > last:
            return
        wanted = event.day >= first and isinstance(event, types or Event)
        if wanted and set(subjects) <= set(event.subjects()):
            yield logged


def _with_earlier_notes(
    engine: Engine, entries: list[Entry], events: Iterable[Logged]
) -> tuple[list[Entry], list[Logged]]:
    """One note can stand for several, and the log shows them all."""
    told: list[Logged] = []
    behind: defaultdict[int, list[Entry]] = defaultdict(list)
    for logged in events:
        if notes := engine.reader.notes_behind(logged):
            behind[logged.entry] = [engine.log.entry(note.entry) for note in notes]
        told += (*notes, logged)
    return [each for entry in entries for each in (*behind[entry.number], entry)], told


def journal_of(
    engine: Engine, point: Point, only: Filter, limit: int | None, *, with_records: bool
) -> Journal:
    log = engine.log
    events: Iterable[Logged]
    if only == Filter():
        entries = list(log.entries_of(log.line(point.entry)))
        if with_records:
            entries = sorted(entries + log.records_of(engine.timeline))
        shown = entries[-limit:] if limit else entries
        events = engine.reader.up_to(point, after=shown[0].first_position - 1)
        count = len(entries) - len(shown)
        shown, events = _with_earlier_notes(engine, shown, events)
        count += len(shown)
    else:
        by_entry: defaultdict[int, list[Logged]] = defaultdict(list)
        for logged in _matching(engine, point, only):
            by_entry[logged.entry].append(logged)
        shown = list(map(log.entry, list(by_entry)[-limit:] if limit else by_entry))
        events = (logged for entry in shown for logged in by_entry[entry.number])
        count = len(by_entry)
    teller, world = Teller(engine, point), engine.worlds.at(point)
    return Journal(
        entries=[entry_sheet(engine, entry, world) for entry in shown],
        events=list(map(teller.tell, events)),
        omitted=count - len(shown),
    )


def page_of(engine: Engine, point: Point, skip: int, count: int) -> tuple[list[EntrySheet], int]:
    numbers, world = engine.log.numbers_of(engine.log.line(point.entry)), engine.worlds.at(point)
    shown = map(engine.log.entry, numbers[::-1][skip : skip + count])
    return [entry_sheet(engine, each, world) for each in shown], len(numbers)


@dataclass(frozen=True, kw_only=True)
class EntryDetail(EntrySheet):
    hash: str
    # Its number on the timeline in use: its own, its successor's, or none if it was left behind.
    now_entry: int | None
    events: list[Happening]


def numbered_sheet(engine: Engine, number: int) -> EntrySheet:
    return entry_sheet(engine, engine.points.numbered(number), engine.world(number))


def entry_detail(engine: Engine, number: int) -> EntryDetail:
    entry = engine.points.numbered(number)
    point = Point.after(engine.points.head_after(entry))
    line = engine.log.line(engine.point().entry)
    now = engine.points.successor(entry, line) if entry.on_a_line else entry
    return EntryDetail(
        **vars(numbered_sheet(engine, number)),
        hash=entry.hash,
        now_entry=now.number if now else None,
        events=list(map(Teller(engine, point).tell, engine.reader.within([entry.positions]))),
    )
