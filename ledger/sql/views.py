"""The views that SQL can read, each filled from the log only when a query names it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from ledger.engine.engine import Engine
from ledger.engine.reading import Logged, Point
from ledger.engine.worlds import fold_in
from ledger.events.base import CAMPAIGN, Event, FactionEvent, UnitEvent
from ledger.events.battles import BattleRecorded, CasualtiesTaken
from ledger.events.campaign import CampaignStarted, HouseRuleSet
from ledger.events.factions import FactionAdded, PayrollSet
from ledger.events.fates import MenLost
from ledger.events.house import BookImported, FieldChanged, UnitChanged
from ledger.events.payday import WagesMissed, WagesPaid
from ledger.questions.house import tables as house_tables
from ledger.questions.log.journal import entry_sheet
from ledger.questions.money.treasuries import LINE_COLUMNS, treasury_lines
from ledger.questions.status import UnitSheet, status_of, unit_sheet
from ledger.questions.teller import Teller
from ledger.rules.game import View
from ledger.rules.rulebook import Rulebook
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.wording import figure
from projections.fold import UNIT_HANDLERS
from projections.visibility import GM
from projections.world import Unit, World

Rows = Iterator[dict[str, Any]]
_BEARING_ON_UNITS = (
    *(CampaignStarted, HouseRuleSet, FactionAdded, PayrollSet),
    *(BookImported, FieldChanged),
)
# The views whose rows are things, and so gain a column for each of the house book's fields.
_NOUNS = {"units": "unit", "all_units": "unit", "unit_months": "unit", "factions": "faction"}


@dataclass(frozen=True)
class LogView:
    columns: str
    rows: Callable[[Engine, Point], Rows]


def _about(engine: Engine, point: Point, subjects: Iterable[int]) -> list[Logged]:
    found = {it.position: it for each in subjects for it in engine.reader.about(point, each)}
    return [found[position] for position in sorted(found)]


def _events(engine: Engine, point: Point, units: Sequence[int] = ()) -> Rows:
    teller, names = Teller(engine, point), engine.worlds.at(point).names
    for logged in _about(engine, point, units) if units else engine.reader.up_to(point):
        event, told = logged.event, teller.tell(logged)
        unit = event.unit if isinstance(event, UnitEvent) else None
        yield {
            "position": logged.position,
            "entry": logged.entry,
            "date": told.date,
            "day": event.day,
            "type": told.type,
            "faction": names[event.faction] if isinstance(event, FactionEvent) else None,
            "unit_id": unit,
            "unit": unit and names[unit],
            "text": told.text,
            "data": event.model_dump_json(exclude_none=True),
        }


def _entries(engine: Engine, point: Point) -> Rows:
    world = engine.worlds.at(point)
    for entry in engine.log.entries_of(engine.log.line(point.entry)):
        yield vars(entry_sheet(engine, entry, world))


def _unit_row(world: World, unit: Unit) -> dict[str, Any]:
    sheet = unit_sheet(world, unit, GM)
    return vars(sheet) | {"class": sheet.class_, "trainers": ", ".join(sheet.trainers) or None}


def _units(engine: Engine, point: Point) -> Rows:
    world = engine.worlds.at(point)
    return (_unit_row(world, unit) for unit in world.units.present())


def _all_units(engine: Engine, point: Point) -> Rows:
    world = engine.worlds.at(point)
    return (_unit_row(world, unit) for unit in world.units.values())


def _profiles(engine: Engine, point: Point) -> Rows:
    world = engine.worlds.at(point)
    for unit in world.units.present():
        for game in filter(unit.sheets.get, unit.sheets):
            for field, value in engine.games.profile_in(game).of(unit, world.house_rules):
                yield {
                    "unit_id": unit.id,
                    "unit": unit.name,
                    "game": game,
                    "field": field,
                    "value": value,
                }


def _factions(engine: Engine, point: Point) -> Rows:
    return map(vars, status_of(engine.worlds.at(point), "", 0).factions)


def _folding_all(engine: Engine, point: Point, world: World) -> Iterator[Event]:
    """Each event, just before it is folded."""
    for logged in engine.reader.up_to(point):
        yield logged.event
        fold_in(world, logged)


def _folding_some(
    engine: Engine, point: Point, world: World, units: Sequence[int]
) -> Iterator[Event]:
    """Besides the units' own events, their rows depend on the house rules and on the payrolls."""
    world.names = dict(engine.worlds.at(point).names)
    own = _about(engine, point, units)
    factions = {it.event.faction for it in own if isinstance(it.event, FactionEvent)}
    for logged in _about(engine, point, [CAMPAIGN, *factions, *units]):
        event = logged.event
        if isinstance(event, UnitEvent) and event.unit in units:
            yield event
            UNIT_HANDLERS.apply(world, event)
        elif isinstance(event, _BEARING_ON_UNITS):
            yield event
            fold_in(world, logged)


def _unit_months(engine: Engine, point: Point, units: Sequence[int] = ()) -> Rows:
    names, calendar = dict(engine.worlds.at(point).names), engine.reader.calendar
    world = World(games=engine.games)
    # What befell each unit this month. A unit that ends in a month still has its row there.
    tallies: defaultdict[int, Counter[str]] = defaultdict(Counter)

    def month_ending(day: int) -> Rows:
        date = calendar.text(day)
        for unit in world.units.values():
            if unit.roll or unit.id in tallies:
                tally = tallies[unit.id]
                yield _unit_row(world, unit) | {
                    "month": date.rpartition("-")[0],
                    "date": date,
                    "unit_id": unit.id,
                    "unit": names[unit.id],
                    **{column: tally[column] for column in ("wages", "deserters", "losses")},
                }
        tallies.clear()

    next_month = calendar.next_month_start(engine.reader.start.day)

    def months_before(day: int) -> Rows:
        nonlocal next_month
        while next_month <= day:
            yield from month_ending(next_month - 1)
            next_month = calendar.next_month_start(next_month)

    for event in (
        _folding_some(engine, point, world, units) if units else _folding_all(engine, point, world)
    ):
        yield from months_before(event.day)
        if isinstance(event, UnitEvent):
            tallies[event.unit].update(_tally(event))
    yield from months_before(point.day)
    yield from month_ending(point.day)


def _tally(event: UnitEvent) -> dict[str, int]:
    match event:
        case WagesPaid():
            return {"wages": -event.amount}
        case WagesMissed():
            return {"deserters": event.deserters}
        case CasualtiesTaken():
            return {"losses": event.losses}
        case UnitChanged():
            return {"losses": max(0, -event.men_gained)}
    return {}


def _casualties(engine: Engine, point: Point) -> Rows:
    world, beaten = engine.worlds.at(point), Counter[tuple[int | None, int, bool]]()
    for _, _, event in engine.reader.of_types(point, [MenLost]):
        assert isinstance(event, MenLost)
        beaten[event.battle, event.unit, event.fate == "deserted"] += (
            event.lost + event.lost_wounded
        )
    for _, entry, event in engine.reader.of_types(point, [CasualtiesTaken]):
        assert isinstance(event, CasualtiesTaken)
        yield {
            "battle_id": event.battle,
            "battle": world.names[event.battle],
            "entry": entry,
            "date": world.calendar.text(event.day),
            "faction": world.names[event.faction],
            "unit_id": event.unit,
            "unit": world.names[event.unit],
            "men_before": event.men + event.losses,
            "losses": event.losses,
            "dead": event.dead,
            "wounded": event.losses - event.dead,
            "routed": event.routed,
            "taken": beaten[event.battle, event.unit, False],
            "deserted": beaten[event.battle, event.unit, True],
        }


def _battles(engine: Engine, point: Point) -> Rows:
    tolls: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for row in _casualties(engine, point):
        tolls[row["battle_id"]].update({"units": 1, **{key: row[key] for key in _TOLLS[1:]}})
    world = engine.worlds.at(point)
    for _, entry, event in engine.reader.of_types(point, [BattleRecorded]):
        assert isinstance(event, BattleRecorded)
        yield {
            "id": event.battle,
            "name": event.name,
            "entry": entry,
            "date": world.calendar.text(event.day),
            "winner": event.winner and world.names[event.winner],
            **{key: tolls[event.battle][key] for key in _TOLLS},
        }


_TOLLS = ("units", "losses", "dead", "wounded", "taken", "deserted")
_UNIT_COLUMNS = " ".join(
    field.name.rstrip("_") for field in fields(UnitSheet) if field.name != "fields"
)

CORE_VIEWS = {
    "events": LogView("position entry date day type faction unit_id unit text data", _events),
    "entries": LogView("entry date command author recorded_at why was_entry", _entries),
    "units": LogView(_UNIT_COLUMNS, _units),
    "all_units": LogView(_UNIT_COLUMNS, _all_units),
    "profiles": LogView("unit_id unit game field value", _profiles),
    "factions": LogView(
        "id name treasury income revenue upkeep men payroll dues debts claims", _factions
    ),
    "unit_months": LogView(
        "month date unit_id unit faction army men wounded skill attack defence morale condition "
        "upkeep wages deserters losses",
        _unit_months,
    ),
    "treasury_lines": LogView(LINE_COLUMNS, treasury_lines),
    "fields": LogView(house_tables.FIELD_COLUMNS, house_tables.field_rows),
    "rule_effects": LogView(house_tables.EFFECT_COLUMNS, house_tables.effect_rows),
    "battles": LogView(
        "id name entry date winner units losses dead wounded taken deserted", _battles
    ),
    "casualties": LogView(
        "battle_id battle entry date faction unit_id unit men_before losses dead wounded routed "
        "taken deserted",
        _casualties,
    ),
}
OF_SOME_UNITS: dict[str, Callable[..., Rows]] = {"events": _events, "unit_months": _unit_months}


def _cell(value: object) -> object:
    return (figure(value) if value else None) if isinstance(value, list | dict) else value


def _of_a_game(view: View) -> LogView:
    def rows(engine: Engine, point: Point) -> Rows:
        for row in view.rows(engine.worlds.at(point)):
            yield {column: _cell(row[column]) for column in view.columns.split()}

    return LogView(view.columns, rows)


def views_of(games: Rulebook) -> dict[str, LogView]:
    if taken := sorted(games.views.keys() & CORE_VIEWS.keys()):
        raise Refused(
            say('A game has a view named "{taken}", as the core has.', taken[0]),
            say("Rename that one."),
        )
    return CORE_VIEWS | {name: _of_a_game(view) for name, view in games.views.items()}


def _with_fields(view: LogView, world: World, noun: str) -> LogView:
    added = [name for name in world.fields_of(noun) if name not in view.columns.split()]

    def rows(engine: Engine, point: Point) -> Rows:
        for row in view.rows(engine, point):
            yield row | {name: row["fields"].get(name) for name in added}

    return LogView(" ".join([view.columns, *added]), rows) if added else view


def with_fields(views: Mapping[str, LogView], world: World) -> dict[str, LogView]:
    return {
        name: _with_fields(view, world, _NOUNS[name]) if name in _NOUNS else view
        for name, view in views.items()
    }


def columns_by_view(games: Rulebook) -> dict[str, list[str]]:
    return {name: view.columns.split() for name, view in views_of(games).items()}
