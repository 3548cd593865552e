"""The tables that `export` writes. A roster's columns are those that `import` reads."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.events.profiles import Value, worded
from ledger.questions.field_values import fields_seen
from ledger.questions.money.treasuries import treasury_lines
from ledger.questions.outlooks import viewer_of
from ledger.questions.past.careers import history_seen
from ledger.questions.past.history import history_of, unit_once_named
from ledger.rules.rulebook import Rulebook
from ledger.sql.views import LogView, views_of
from ledger.values.errors import Refused, unknown
from ledger.values.fixed import plain
from ledger.values.messages import listed, say
from projections.visibility import knows_of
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
    viewer = viewer_of(world, faction)
    values = [fields_seen(world, each, viewer) for each in units]
    stored = [field.replace("defence", "defence_modifier") for field in _FRACTIONS]
    rows = [
        (
            each.name,
            world.names[each.faction],
            *(getattr(each, field) for field in _WHOLE[:2]),
            *(plain(getattr(each, field)) for field in stored),
            *(getattr(each, field) for field in _WHOLE[2:]),
            *own.values(),
            *map(sheet.get, in_systems),
        )
        for each, own, sheet in zip(units, values, sheets, strict=True)
    ]
    return (
        "name",
        "faction",
        *_WHOLE[:2],
        *_FRACTIONS,
        *_WHOLE[2:],
        *next(iter(values), ()),
        *in_systems,
    ), rows


def _treasury(engine: Engine, point: Point, unit: Ref, faction: Ref) -> Listing:
    world = engine.worlds.at(point)
    owner = None if faction is None else world.factions.ever(faction).name
    paid = None if unit is None else unit_once_named(world, unit).id
    viewer = viewer_of(world, faction)

    def rows() -> Iterator[Sequence[object]]:
        for line in treasury_lines(engine, point, viewer=viewer):
            if owner in (None, line["faction"]) and paid in (None, line["unit_id"]):
                yield [line[column] for column in _TREASURY]

    return _TREASURY, rows()


def _history(engine: Engine, point: Point, unit: Ref, faction: Ref) -> Listing:
    def shown(value: object) -> str:
        return worded(value) if isinstance(value, bool) else "none" if value is None else str(value)

    def rows(units: list[int]) -> Iterator[Sequence[object]]:
        for each in units:
            lines = history_of(engine, point, each, own=unit is None).events
            world = engine.worlds.at(point)
            for line in lines if viewer.is_gm else history_seen(viewer, world, lines):
                moved = (
                    f"{k} {shown(old)} -> {shown(new)}" for k, (old, new) in line.changes.items()
                )
                told = line.type, line.text, "; ".join(moved), line.why
                yield line.unit_id, line.unit, line.entry, line.date, *told

    viewer = viewer_of(engine.worlds.at(point), faction)
    headings = ("unit_id", "unit", "entry", "date", "event", "text", "changes", "why")
    return headings, rows(_units(engine, point, unit, faction))


def _fields(engine: Engine, point: Point, unit: Ref, faction: Ref) -> Listing:
    world = engine.worlds.at(point)
    viewer, only = viewer_of(world, faction), unit and unit_once_named(world, unit).id
    rows = (
        (noun, thing.name, *value)
        for noun in (world.book.fields if world.book else ())
        for thing in world.things(noun).present()
        if only in (None, thing.id) and knows_of(viewer, world, thing.id)
        for value in fields_seen(world, thing, viewer).items()
    )
    return ("kind", "thing", "field", "value"), rows


LISTINGS: dict[str, Lister] = {
    "roster": _roster,
    "treasury": _treasury,
    "history": _history,
    "fields": _fields,
}


def _of_a_view(view: LogView, engine: Engine, point: Point, unit: Ref, faction: Ref) -> Listing:
    if unit is not None or faction is not None:
        raise Refused(
            say("A game's view is exported whole."), say("Leave out {--unit} and {--faction}.")
        )
    columns = view.columns.split()
    return columns, ([row[column] for column in columns] for row in view.rows(engine, point))


def usual_listings(world: World) -> list[str]:
    """What a workbook holds by default."""
    return [name for name in LISTINGS if name != "fields" or (world.book and world.book.fields)]


def every_listing(engine: Engine) -> list[str]:
    return [*LISTINGS, *engine.games.views]


def listing_named(engine: Engine, name: str) -> Lister:
    """One of the core's tables, or one of a game's views."""
    if name in LISTINGS:
        return LISTINGS[name]
    if name in engine.games.views:
        return partial(_of_a_view, views_of(engine.games)[name])
    known = every_listing(engine)
    raise unknown(say("table"), name, known, say("Choose {known}.", listed(known, "or")))
