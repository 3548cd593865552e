"""Units and factions as each month left them.

The months of all units are most of the work that a query can ask for, and a month that is over
never changes. So those rows are kept in the campaign, beside its snapshots.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from ledger.engine.engine import Engine
from ledger.engine.reading import Logged, Point
from ledger.engine.worlds import fold_in
from ledger.events.base import CAMPAIGN, Event, FactionEvent, Payment, UnitEvent
from ledger.events.battles import CasualtiesTaken
from ledger.events.campaign import CampaignStarted, HouseRuleSet
from ledger.events.factions import FactionAdded, PayrollSet
from ledger.events.house import BookImported, FieldChanged, UnitChanged
from ledger.events.payday import WagesPaid
from ledger.questions import field_values, status
from ledger.rules.rulebook import Rulebook
from ledger.rules.upkeep import formulas
from ledger.sql import men
from ledger.store.kept_rows import Batch, KeptRows
from ledger.values.calendar import Calendar, Day
from projections.fold import UNIT_HANDLERS
from projections.snapshots import fingerprint
from projections.visibility import GM
from projections.world import World

Rows = Iterator[dict[str, Any]]
_OF_A_SHEET = (
    *("faction", "army", "men", "wounded", "skill", "attack", "defence", "morale", "condition"),
    "upkeep",
)
_TALLIED = ("wages", "deserters", "losses", "men_lost")
UNIT_COLUMNS = " ".join(("month date unit_id unit", *_OF_A_SHEET, *_TALLIED))
# A unit's name is not kept, since its rows bear its latest.
_KEPT = ("month", "date", "unit_id", *_OF_A_SHEET, *_TALLIED, "fields")

_OF_A_FACTION = ("received", "paid", "wages", "deserters", "men_lost")
FACTION_COLUMNS = " ".join(
    (
        "month date faction_id faction treasury income revenue upkeep debts claims",
        *("units men wounded regions", *_OF_A_FACTION),
    )
)
_BEARING_ON_UNITS = (
    *(CampaignStarted, HouseRuleSet, FactionAdded, PayrollSet),
    *(BookImported, FieldChanged),
)


class _MonthEnds:
    def __init__(self, calendar: Calendar, first: Day) -> None:
        self._calendar, self.next_start = calendar, calendar.next_month_start(first)

    def before(self, day: Day) -> Iterator[Day]:
        """Those that have not been given yet."""
        while self.next_start <= day:
            yield self.next_start - 1
            self.next_start = self._calendar.next_month_start(self.next_start)


class _UnitMonths:
    """What befell each unit this month. One that ends in a month still has its row there."""

    def __init__(self, world: World, calendar: Calendar, first: Day) -> None:
        self.world, self.ends, self._calendar = world, _MonthEnds(calendar, first), calendar
        self._tallies: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self._rolls = {unit.id: unit.roll for unit in world.units.values()}

    def note(self, event: UnitEvent) -> None:
        """Once it has been folded."""
        tally, roll = self._tallies[event.unit], self.world.units[event.unit].roll
        if isinstance(event, WagesPaid):
            tally["wages"] -= event.amount
        elif isinstance(event, CasualtiesTaken):
            tally["losses"] += event.losses
        elif isinstance(event, UnitChanged):
            tally["losses"] += max(0, -event.men_gained)
        lost, self._rolls[event.unit] = self._rolls.get(event.unit, 0) - roll, roll
        if lost > 0 and (cause := men.cause_of(event)) != men.REGROUPED:
            tally.update(men_lost=lost, deserters=lost * (cause == "deserted"))

    def _ending(self, day: Day) -> Iterator[list[Any]]:
        date = self._calendar.text(day)
        for unit in self.world.units.values():
            if unit.roll or unit.id in self._tallies:
                sheet, tally = status.unit_sheet(self.world, unit, GM), self._tallies[unit.id]
                yield [
                    *(date.rpartition("-")[0], date, unit.id),
                    *(getattr(sheet, column) for column in _OF_A_SHEET),
                    *(tally[column] for column in _TALLIED),
                    sheet.fields,
                ]
        self._tallies.clear()

    def before(self, day: Day) -> list[list[Any]]:
        return [row for end in self.ends.before(day) for row in self._ending(end)]

    def through(self, day: Day) -> list[list[Any]]:
        return [*self.before(day), *self._ending(day)]


def events_about(engine: Engine, point: Point, subjects: Iterable[int]) -> list[Logged]:
    found = {it.position: it for each in subjects for it in engine.reader.about(point, each)}
    return [found[position] for position in sorted(found)]


def _of_some(engine: Engine, point: Point, units: Sequence[int]) -> Iterator[list[Any]]:
    """Besides the units' own events, their rows depend on the house rules and on the payrolls."""
    world = World(games=engine.games, names=dict(engine.worlds.at(point).names))
    months = _UnitMonths(world, engine.reader.calendar, engine.reader.start.day)
    own = events_about(engine, point, units)
    factions = {it.event.faction for it in own if isinstance(it.event, FactionEvent)}
    for logged in events_about(engine, point, [CAMPAIGN, *factions, *units]):
        event = logged.event
        if isinstance(event, UnitEvent) and event.unit in units:
            yield from months.before(event.day)
            UNIT_HANDLERS.apply(world, event)
            months.note(event)
        elif isinstance(event, _BEARING_ON_UNITS):
            yield from months.before(event.day)
            fold_in(world, logged)
    yield from months.through(point.day)


@cache
def _edition(games: Rulebook) -> bytes:
    """Differs whenever the rows may."""
    sources = [__file__, *(str(each.__file__) for each in (men, status, field_values, formulas))]
    return sha256(fingerprint(games) + b"".join(Path(it).read_bytes() for it in sources)).digest()


def _resumed(engine: Engine, position: int) -> _UnitMonths:
    """Just before the event at a position, which is the first of its month."""
    reader = engine.reader
    if not position:
        return _UnitMonths(engine.worlds.beginning().world, reader.calendar, reader.start.day)
    ((_, entry, event),) = reader.within([range(position, position + 1)])
    eve = Point(engine.log.entry(entry), position - 1, event.day - 1)
    return _UnitMonths(engine.worlds.take(eve).world, reader.calendar, event.day)


def _of_all(engine: Engine, point: Point) -> Iterator[list[Any]]:
    kept, after = KeptRows(engine.log.database, _edition(engine.games)), 0
    for batch in kept.along(engine.reader.spans(point)):
        yield from json.loads(batch.rows())
        after = batch.position
    months, batches = _resumed(engine, after), list[Batch]()
    for logged in engine.reader.up_to(point, max(0, after - 1)):
        event = logged.event
        if event.day >= months.ends.next_start:
            yield from (rows := months.before(event.day))
            entry_hash = engine.log.entry(logged.entry).hash
            batches.append(Batch.of(after, logged.position, entry_hash, json.dumps(rows).encode()))
            after = logged.position
        fold_in(months.world, logged)
        if isinstance(event, UnitEvent):
            months.note(event)
    yield from months.through(point.day)
    if batches:
        engine.reader.mend(partial(kept.save, batches))


def unit_months(engine: Engine, point: Point, units: Sequence[int] = ()) -> Rows:
    names = dict(engine.worlds.at(point).names)
    for values in _of_some(engine, point, units) if units else _of_all(engine, point):
        row = dict(zip(_KEPT, values, strict=True))
        row["unit"] = names[row["unit_id"]]
        yield row


def faction_months(engine: Engine, point: Point) -> Rows:
    world, roll = engine.worlds.beginning().world, men.MusterRoll(engine.games)
    ends = _MonthEnds(engine.reader.calendar, engine.reader.start.day)
    tallies: defaultdict[int | None, Counter[str]] = defaultdict(Counter)

    def ending(day: Day) -> Rows:
        date = engine.reader.date_of(day)
        for unit in world.active_units():
            tallies[unit.faction].update(units=1, wounded=unit.wounded)
        for region in world.regions.present():
            tallies[region.owner]["regions"] += 1
        for sheet in status.faction_sheets(world, world.factions.present(), GM):
            counted = ("units", "wounded", "regions", *_OF_A_FACTION)
            yield {
                **vars(sheet),
                **{column: tallies[sheet.id][column] for column in counted},
                "month": date.rpartition("-")[0],
                "date": date,
                "faction_id": sheet.id,
                "faction": sheet.name,
            }
        tallies.clear()

    def note(event: Event) -> None:
        for line in event.lines() if isinstance(event, Payment) else ():
            tallies[line.faction]["received" if line.amount > 0 else "paid"] += abs(line.amount)
        if isinstance(event, WagesPaid):
            tallies[event.faction]["wages"] -= event.amount
            return
        for moved in roll.lines(world, event):
            # Prisoners were lost to their own faction when they were taken.
            lost = moved.lost * (moved.thing != moved.faction)
            tallies[moved.faction].update(
                men_lost=lost, deserters=lost * (moved.cause == "deserted")
            )

    for logged in engine.reader.up_to(point):
        for day in ends.before(logged.event.day):
            yield from ending(day)
        fold_in(world, logged)
        note(logged.event)
    for day in (*ends.before(point.day), point.day):
        yield from ending(day)
