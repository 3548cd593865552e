"""The views that SQL can read, each filled from the log only when a query names it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.events.base import FactionEvent, UnitEvent
from ledger.questions import status
from ledger.questions.house import tables as house_tables
from ledger.questions.log.journal import entry_sheet
from ledger.questions.map_sheets import ArmySheet, RegionSheet
from ledger.questions.money.treasuries import LINE_COLUMNS, treasury_lines
from ledger.questions.teller import Teller
from ledger.rules.auditing import EventView
from ledger.rules.game import View
from ledger.rules.rulebook import Rulebook
from ledger.sql import battles, men, months
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.wording import figure
from projections.visibility import GM, Viewer
from projections.world import Unit, World

Rows = Iterator[dict[str, Any]]
Filler = Callable[[Engine, Point], Rows]
# The views whose rows are things, and so gain a column for each of the house book's fields.
_NOUNS = {
    **dict.fromkeys(("units", "all_units", "unit_months"), "unit"),
    **dict.fromkeys(("factions", "faction_months"), "faction"),
    "regions": "region",
    "armies": "army",
    "characters": "character",
}


@dataclass(frozen=True)
class LogView:
    columns: str
    rows: Filler


def _events(engine: Engine, point: Point, units: Sequence[int] = ()) -> Rows:
    teller, names = Teller(engine, point), engine.worlds.at(point).names
    for logged in (
        months.events_about(engine, point, units) if units else engine.reader.up_to(point)
    ):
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
    sheet = status.unit_sheet(world, unit, GM)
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
    return map(vars, status.status_of(engine.worlds.at(point), "", 0).factions)


def _of_things(noun: str, sheet_of: Callable[[World, Any, Viewer], object]) -> Filler:
    def rows(engine: Engine, point: Point) -> Rows:
        world = engine.worlds.at(point)
        for thing in world.things(noun).present():
            values = vars(sheet_of(world, thing, GM)).items()
            yield {name: value if name == "fields" else _cell(value) for name, value in values}

    return rows


_UNIT_COLUMNS = " ".join(
    field.name.rstrip("_") for field in fields(status.UnitSheet) if field.name != "fields"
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
    "characters": LogView(
        "id name faction skills state captor", _of_things("character", status.character_sheet)
    ),
    "unit_months": LogView(months.UNIT_COLUMNS, months.unit_months),
    "faction_months": LogView(months.FACTION_COLUMNS, months.faction_months),
    "men_lines": LogView(men.COLUMNS, men.men_lines),
    "treasury_lines": LogView(LINE_COLUMNS, treasury_lines),
    "fields": LogView(house_tables.FIELD_COLUMNS, house_tables.field_rows),
    "rule_effects": LogView(house_tables.EFFECT_COLUMNS, house_tables.effect_rows),
    "battles": LogView(battles.BATTLE_COLUMNS, battles.battle_rows),
    "casualties": LogView(battles.CASUALTY_COLUMNS, battles.casualty_rows),
}
OF_SOME_UNITS: dict[str, Callable[..., Rows]] = {
    "events": _events,
    "unit_months": months.unit_months,
}


def _cell(value: object) -> object:
    return (figure(value) if value else None) if isinstance(value, list | dict) else value


def _of_a_game(view: View) -> LogView:
    def rows(engine: Engine, point: Point) -> Rows:
        for row in view.rows(engine.worlds.at(point)):
            yield {column: _cell(row[column]) for column in view.columns.split()}

    return LogView(view.columns, rows)


def _of_a_games_events(view: EventView) -> LogView:
    def rows(engine: Engine, point: Point) -> Rows:
        events = ((it.entry, it.event) for it in engine.reader.of_types(point, view.types))
        return map(dict, view.rows(engine.worlds.at(point), events))

    return LogView(view.columns, rows)


def views_of(games: Rulebook) -> dict[str, LogView]:
    views = CORE_VIEWS | {
        name: LogView(" ".join(sheet.columns(games)), _of_things(_NOUNS[name], sheet_of))
        for name, sheet, sheet_of in (
            ("regions", RegionSheet, status.region_sheet),
            ("armies", ArmySheet, status.army_sheet),
        )
    }
    theirs = [(name, _of_a_game(view)) for name, view in games.views.items()]
    theirs += (
        (name, _of_a_games_events(view))
        for game in games
        for name, view in game.event_views().items()
    )
    for name, view in theirs:
        if name in views:
            raise Refused(
                say('A game has a view named "{taken}", as the core has.', name),
                say("Rename that one."),
            )
        views[name] = view
    return views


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
