"""The tables that `export` writes. A roster's columns are those that `import` reads."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.events.profiles import Value, worded
from ledger.reports.history import history_of, unit_once_named
from ledger.reports.treasuries import treasury_lines
from ledger.reports.views import LogView, views_of
from ledger.rules.rulebook import Rulebook
from ledger.values.errors import Refused, unknown
from ledger.values.fixed import plain
from ledger.values.wording import listed
from projections.world import Unit, World

Listing = tuple[Sequence[str], Iterable[Sequence[object]]]
Ref = int | str | None
Lister = Callable[[Engine, Point, Ref, Ref], Listing]

_WHOLE = ("men", "wounded", "mount", "kit_price", "type", "withheld", "payroll")
_FRACTIONS = ("skill", "strength", "weapon", "defence", "armour", "morale", "condition", "drill")
_TREASURY = (
    "entry",
    "date",
    "faction",
    "unit",
    "heading",
    "amount",
    "balance",
    "text",
    "category",
    "source",
    "other",
    "why",
)


def _units(engine: Engine, point: Point, unit: Ref, faction: Ref) -> list[int]:
    world = engine.worlds.at(point)
    units = world.units.values() if unit is None else [unit_once_named(world, unit)]
    owner = None if faction is None else world.factions.ever(faction).id
    return [each.id for each in units if owner in (None, each.faction)]


def _profile_columns(world: World, unit: Unit) -> dict[str, Value]:
    return {
        f"{system}.{field}": value
        for system in unit.sheets
        for field, value in Rulebook.of(world)
        .profile_in(system)
        .portable(unit, world.house_rules)
        .items()
    }


def _roster(engine: Engine, point: Point, unit: Ref, faction: Ref) -> Listing:
    chosen, world = _units(engine, point, unit, faction), engine.worlds.at(point)
    units = [world.units[each] for each in chosen if world.units[each].roll]
    sheets = [_profile_columns(world, each) for each in units]
    in_systems = sorted({column for sheet in sheets for column in sheet})
    stored = [field.replace("defence", "defence_modifier") for field in _FRACTIONS]
    rows = [
        (
            each.name,
            world.names[each.faction],
            *(getattr(each, field) for field in _WHOLE[:2]),
            *(plain(getattr(each, field)) for field in stored),
            *(getattr(each, field) for field in _WHOLE[2:]),
            *map(sheet.get, in_systems),
        )
        for each, sheet in zip(units, sheets, strict=True)
    ]
    return (
        "name",
        "faction",
        *_WHOLE[:2],
        *_FRACTIONS,
        *_WHOLE[2:],
        *in_systems,
    ), rows


def _treasury(engine: Engine, point: Point, unit: Ref, faction: Ref) -> Listing:
    world = engine.worlds.at(point)
    owner = None if faction is None else world.factions.ever(faction).name
    paid = None if unit is None else unit_once_named(world, unit).id

    def rows() -> Iterator[Sequence[object]]:
        for line in treasury_lines(engine, point):
            if owner in (None, line["faction"]) and paid in (None, line["unit_id"]):
                yield [line[column] for column in _TREASURY]

    return _TREASURY, rows()


def _history(engine: Engine, point: Point, unit: Ref, faction: Ref) -> Listing:
    def shown(value: object) -> str:
        return worded(value) if isinstance(value, bool) else "none" if value is None else str(value)

    def rows(units: list[int]) -> Iterator[Sequence[object]]:
        for each in units:
            for line in history_of(engine, point, each, own=unit is None).events:
                moved = (
                    f"{k} {shown(old)} -> {shown(new)}" for k, (old, new) in line.changes.items()
                )
                told = line.type, line.text, "; ".join(moved), line.why
                yield line.unit_id, line.unit, line.entry, line.date, *told

    headings = ("unit_id", "unit", "entry", "date", "event", "text", "changes", "why")
    return headings, rows(_units(engine, point, unit, faction))


LISTINGS: dict[str, Lister] = {"roster": _roster, "treasury": _treasury, "history": _history}


def _of_a_view(view: LogView, engine: Engine, point: Point, unit: Ref, faction: Ref) -> Listing:
    if unit is not None or faction is not None:
        raise Refused("A game's view is exported whole. Leave out --unit and --faction.")
    columns = view.columns.split()
    return columns, ([row[column] for column in columns] for row in view.rows(engine, point))


def every_listing(engine: Engine) -> list[str]:
    return [*LISTINGS, *engine.games.views]


def listing_named(engine: Engine, name: str) -> Lister:
    """One of the core's tables, or one of a game's views."""
    if name in LISTINGS:
        return LISTINGS[name]
    if name in engine.games.views:
        return partial(_of_a_view, views_of(engine.games)[name])
    known = every_listing(engine)
    raise unknown("table", name, known, f"Choose {listed(known, 'or')}.")
