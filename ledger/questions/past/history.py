"""A unit's history, rebuilt from its own events and those of the units that it came from."""

import dataclasses
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Any

from ledger.engine.engine import Engine
from ledger.engine.reading import Logged, Point
from ledger.events.base import CAMPAIGN, Event, Names, UnitEvent
from ledger.events.campaign import EntryCorrected
from ledger.events.house import FieldBegan, FieldChanged, as_output
from ledger.events.payday import WagesPaid
from ledger.events.profiles import SheetChanged
from ledger.events.units import HEAD_COUNTS, WHOLE_FIELDS, Body
from ledger.questions.teller import Teller
from ledger.values.errors import NotFound
from ledger.values.fixed import plain
from ledger.values.messages import clause, say
from ledger.values.names import folded
from ledger.values.terms import coded, field_term
from projections.fold import UNIT_HANDLERS
from projections.narration import Happening
from projections.world import Unit, World

_LONG_RUN_OF_PAYDAYS = 4
_MEASURES = tuple(field for field in Body.model_fields if field != "grievance")
_FIELDS = ("name", "faction", "type", "mount", "army", "withheld", "payroll", *_MEASURES)
_values = attrgetter(*_FIELDS)
_AT_FIRST = {"withheld": False, "payroll": True, **dict.fromkeys(HEAD_COUNTS, 0)}
_NOTHING_YET = tuple(map(_AT_FIRST.get, _FIELDS))


@dataclass(slots=True, kw_only=True)
class HistoryLine(Happening):
    # Whose figures they are, unit or not. An inherited event is from before a split or a merge.
    unit: str
    unit_id: int
    inherited: bool
    changes: dict[str, tuple[Any, Any]]
    author: str
    why: str | None
    # The entry's first number, if a correction or a rewind has given it another.
    was_entry: int | None
    battle: int | None = None

    def changes_told(self) -> Iterator[tuple[str, Any, Any]]:
        """Each field's name with its value before and after, as a reader is shown them."""
        for field, (old, new) in self.changes.items():
            yield as_read(self.data, field.replace("_", " "), old, new)


def as_read(event: Event, field: str, old: Any, new: Any) -> tuple[str, Any, Any]:
    """A change that an event made. The house book's fields are in the GM's own words."""
    if isinstance(event, FieldChanged):
        return field, old, new
    return field_term(field), coded(field, old), coded(field, new)


@dataclass(frozen=True, kw_only=True)
class CorrectionNote:
    entry: int
    date: str
    text: str
    author: str
    why: str | None


@dataclass(frozen=True, kw_only=True)
class History:
    id: int
    name: str
    events: list[HistoryLine]
    corrections: list[CorrectionNote]
    # "unit", "region", "army" or "character".
    kind: str = "unit"
    # The ids of other things of the name that was asked for, by their kinds.
    namesakes: dict[str, int] = dataclasses.field(default_factory=dict)


def unit_once_named(world: World, reference: int | str) -> Unit:
    """The unit of that name now; failing that, the latest to have had it."""
    if isinstance(reference, str) and not world.units.named(reference):
        for unit in reversed(world.units.values()):
            if folded(reference) in map(folded, (unit.name, *unit.former_names)):
                return unit
        if faction := world.factions.named(reference):
            raise NotFound(
                say("{faction} is a faction, not a unit.", faction.name),
                say("{`why`} traces its treasury, and {`log --faction`} lists all that befell it."),
            )
    return world.units.ever(reference)


def _lineage(engine: Engine, point: Point, unit: int, own: bool) -> list[tuple[Logged, int]]:
    """Each event with the unit in whose history it stands."""
    found: dict[int, tuple[Logged, int]] = {}
    read_through: dict[int, int] = {}
    waiting = [(unit, point.position)]
    while waiting:
        member, through = waiting.pop()
        if (after := read_through.get(member, 0)) >= through:
            continue
        read_through[member] = through
        for logged in engine.reader.about(Point(point.entry, through, point.day), member, after):
            position, _, event = logged
            found.setdefault(position, (logged, member))
            if own or type(event) is WagesPaid or not isinstance(event, UnitEvent):
                continue
            if forebear := event.forebear():
                waiting.append((forebear, position))
    return [found[position] for position in sorted(found)]


def _shown(field: str, value: Any, names: Names) -> Any:
    if value is not None and field in ("faction", "army"):
        return names[value]
    if value is not None and field in _MEASURES and field not in WHOLE_FIELDS:
        return plain(value)
    return value


def _apply(scratch: World, event: Event, member: int, names: Names) -> dict[str, tuple[Any, Any]]:
    """Fold one event, and say what it changed."""
    if isinstance(event, FieldChanged):
        before = None if isinstance(event, FieldBegan) else as_output(event.before)
        return {event.field: (before, as_output(event.after))}
    if not (isinstance(event, UnitEvent) and UNIT_HANDLERS[type(event)]):
        return {}
    if isinstance(event, SheetChanged):
        return {f"{event.system}.{field}": change for field, change in event.changes.items()}
    was = _values(scratch.units[member]) if member in scratch.units else _NOTHING_YET
    UNIT_HANDLERS.apply(scratch, event)
    after = _values(scratch.units[member])
    if was == after:
        return {}
    return {
        field: (_shown(field, old, names), _shown(field, new, names))
        for field, old, new in zip(_FIELDS, was, after, strict=True)
        if old != new
    }


def corrections_touching(teller: Teller, subjects: Iterable[int]) -> list[CorrectionNote]:
    notes = [each for each in teller.campaign_events if isinstance(each.event, EntryCorrected)]
    concerned = {CAMPAIGN, *subjects} if notes else set()
    return [
        CorrectionNote(
            entry=number,
            date=teller.narrator.date(event.day),
            text=event.tell(teller.narrator.names),
            author=teller.entry(number).author,
            why=teller.entry(number).why,
        )
        for _, number, event in notes
        if isinstance(event, EntryCorrected)
        # A changed advance has no subjects of its own, and can move anything.
        and (not event.touched or not concerned.isdisjoint(event.touched))
    ]


def history_of(engine: Engine, point: Point, reference: int | str, own: bool = False) -> History:
    unit = unit_once_named(engine.worlds.at(point), reference)
    teller, scratch, lines = Teller(engine, point), World(), []
    lineage = _lineage(engine, point, unit.id, own)
    signatures = engine.log.signatures({logged.entry for logged, _ in lineage})
    date_of = engine.reader.date_of
    for (position, entry, event), member in lineage:
        names, (author, why, origin) = teller.reach(position).names, signatures[entry]
        lines.append(
            HistoryLine(
                entry=entry,
                date=date_of(event.day),
                type=event.kind,
                text=event.tell(names),
                alarming=event.alarming,
                data=event,
                unit=names[member],
                unit_id=member,
                inherited=member != unit.id,
                changes={} if type(event) is WagesPaid else _apply(scratch, event, member, names),
                author=author,
                why=why,
                was_entry=origin,
                battle=vars(event).get("battle"),
            )
        )
    concerning = (subject for line in lines for subject in line.data.subjects())
    corrections = corrections_touching(teller, concerning)
    return History(id=unit.id, name=unit.name, events=lines, corrections=corrections)


def paydays_as_one(lines: Iterable[HistoryLine]) -> Iterator[HistoryLine]:
    """For a person to read: a long run of equal wages is one line."""

    def sameness(line: HistoryLine) -> object:
        return (line.unit_id, line.text) if line.type == WagesPaid.kind else id(line)

    for _, run in groupby(lines, sameness):
        first, *_ = alike = list(run)
        if len(alike) < _LONG_RUN_OF_PAYDAYS:
            yield from alike
        else:
            values = clause(first.text), len(alike), alike[-1].date
            text = say("{paid} on each of {count} paydays, up to {date}.", *values)
            yield dataclasses.replace(first, text=text, changes={}, why=None)
