"""How two worlds differ. Things are matched by their first names, which outlive their ids."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ledger.engine.engine import Engine
from ledger.engine.points import Where
from ledger.engine.reading import Point
from ledger.reports import rules_and_rolls, status
from ledger.rules.game import View
from ledger.rules.rulebook import Rulebook
from ledger.rules.upkeep.payday import pay_orders
from ledger.values.names import folded
from projections.world import Unit, World

Values = Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True, kw_only=True)
class Difference:
    name: str
    # "a" or "b", for a thing that the other side does not have.
    only_in: str | None
    changes: dict[str, tuple[Any, Any]]
    # B less A, for the changes that are numbers.
    by: dict[str, float]


@dataclass(frozen=True, kw_only=True)
class Differences:
    units: list[Difference]
    factions: list[Difference]
    states: list[Difference]
    regions: list[Difference]
    routes: list[Difference]
    armies: list[Difference]
    characters: list[Difference]
    rules: list[Difference]
    contracts: list[Difference] = field(default_factory=list)
    loans: list[Difference] = field(default_factory=list)
    # In the games' other views.
    games: list[Difference] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Side:
    point: str
    head: int
    date: str
    # Its first entry that the other side does not have.
    first_own_entry: int | None


@dataclass(frozen=True, kw_only=True)
class Diff(Differences):
    a: Side
    b: Side
    # The last entry that both have.
    parted_after: int


_HEADLINE = ("men", "treasury", "balance")


def _difference(a: Mapping[str, Any] | None, b: Mapping[str, Any] | None) -> Difference | None:
    changes: dict[str, tuple[Any, Any]]
    if a and b:
        changes = {key.rstrip("_"): (a[key], b[key]) for key in a if a[key] != b[key]}
        changes.pop("id", None)
        if not changes:
            return None
    else:
        a, b = a or {}, b or {}
        changes = {key: (a.get(key, 0), b.get(key, 0)) for key in _HEADLINE if key in (a or b)}
    return Difference(
        name=(b or a)["name"],
        only_in=None if a and b else "a" if a else "b",
        changes=changes,
        by={
            key: round(new - old, 6)
            for key, (old, new) in changes.items()
            if {type(old), type(new)} <= {int, float}
        },
    )


def _unit_values(world: World, unit: Unit, twin: Unit | None) -> dict[str, Any]:
    """With the fields of its profiles that have been set on either side."""
    values = dict(vars(status.unit_sheet(world, unit)))
    for system, fields in (*unit.sheets.items(), *(twin.sheets.items() if twin else ())):
        sheet = Rulebook.of(world).profiles[system].of(unit, world.house_rules)
        values |= {f"{system}.{name}": getattr(sheet, name) for name in fields}
    return values


def _named_rows(world: World, view: View) -> Iterator[tuple[str, dict[str, Any]]]:
    for row in view.rows(world):
        name = str(row.get("name", row[view.columns.split()[0]]))
        yield folded(name), {**row, "name": name}


def _values(world: World, other: World) -> dict[str, Values]:
    orders, twins = pay_orders(world), {unit.key: unit for unit in other.units.values()}
    return {
        "units": {u.key: _unit_values(world, u, twins.get(u.key)) for u in world.units.values()},
        "factions": {
            each.key: vars(status.faction_sheet(world, each, orders[each.id]))
            # The whole pay order would differ with every unit that comes or goes.
            | {"pay_order": [world.names[unit] for unit in each.paid_first]}
            for each in world.factions.values()
        },
        "regions": {
            each.key: vars(status.region_sheet(world, each)) for each in world.regions.values()
        },
        "armies": {
            each.key: vars(status.army_sheet(world, each)) for each in world.armies.present()
        },
        "characters": {
            each.key: vars(status.character_sheet(world, each))
            for each in world.characters.values()
        },
        "rules": {rule.name: vars(rule) for rule in rules_and_rolls.rule_sheets(world)},
    } | {name: dict(_named_rows(world, view)) for name, view in Rulebook.of(world).views.items()}


def differences(a: World, b: World) -> Differences:
    def between(ours: Values, theirs: Values) -> list[Difference]:
        found = (_difference(ours.get(key), theirs.get(key)) for key in {**ours, **theirs})
        return [difference for difference in found if difference]

    left, right = _values(a, b), _values(b, a)
    found = {kind: between(left[kind], right[kind]) for kind in left}
    # A thing that only one side has is listed once, and not again for each game's row of it.
    alone = {each.name for kind in ("units", "factions") for each in found[kind] if each.only_in}
    for view in Rulebook.of(a).views:
        found[view] = [each for each in found[view] if not (each.only_in and each.name in alone)]
    named = {kind: found.pop(kind, []) for kind in Differences.__annotations__}
    return Differences(**named | {"games": [each for rows in found.values() for each in rows]})


def diff_of(engine: Engine, a: Where, b: Where) -> Diff:
    log, first, second = engine.log, engine.point(a), engine.point(b)
    parted_after = log.line(first.entry).last_shared(log.line(second.entry))

    def side(where: Where, point: Point) -> Side:
        own = next(log.entries_of(log.line(point.entry), after=parted_after), None)
        return Side(
            point=engine.timeline if where is None else str(where),
            head=point.entry.number,
            date=engine.reader.calendar.text(point.day),
            first_own_entry=own.number if own else None,
        )

    found = differences(engine.worlds.take(first).world, engine.worlds.take(second).world)
    return Diff(**vars(found), a=side(a, first), b=side(b, second), parted_after=parted_after)
