"""The values that a diff compares, as far as a reader may see them."""

from collections.abc import Iterator, Mapping
from typing import Any

from ledger.reports import rules_and_rolls, status
from ledger.reports.outlooks import Outlook, outlook_of
from ledger.rules.rulebook import Rulebook
from projections.visibility import Viewer, seen
from projections.world import Unit, World

Row = dict[str, Any]

# A game's view declares no audience, so only these are open to a faction. For each: the columns
# that name whom a row is open to, and the columns that stay the GM's even then.
_OPEN_VIEWS = {
    "contracts": (("payer", "payee"), ()),
    "loans": (("borrower", "lender"), ()),
    "states": (("name",), ("npc", "rumours", "grudges")),
    "routes": (("faction",), ("pirated_by",)),
}
_OWNERS_ONLY = ("income", "population")


def _unit_row(world: World, unit: Unit, twin: Unit | None) -> Row:
    """With the fields of its profiles that have been set on either side."""
    values = dict(vars(status.unit_sheet(world, unit)))
    for system, fields in (*unit.sheets.items(), *(twin.sheets.items() if twin else ())):
        sheet = Rulebook.of(world).profiles[system].of(unit, world.house_rules)
        values |= {f"{system}.{name}": getattr(sheet, name) for name in fields}
    return values


def _region_rows(world: World, viewer: Viewer, outlook: Outlook) -> Iterator[Row]:
    for known in outlook.regions:
        region = world.regions[known.id]
        row = dict(vars(status.region_sheet(world, region)))
        if not seen(viewer, world, region):
            row = {field: row[field] for field in vars(known) if field not in _OWNERS_ONLY}
        elif not viewer.is_gm and region.holder != region.owner:
            # An occupier's garrison is the occupier's secret.
            del row["garrison"]
        yield row


def things_seen(
    world: World, viewer: Viewer, twins: Mapping[int, Unit]
) -> dict[str, dict[int, Row]]:
    """By the name of the world's register, and then by id. `twins` are the other side's units."""
    outlook = outlook_of(world, viewer)
    sheets = {sheet.id: sheet for sheet in outlook.factions}
    rows: dict[str, list[Row]] = {
        "units": [
            *(
                _unit_row(world, unit, twins.get(unit.id))
                for unit in world.units.values()
                if seen(viewer, world, unit) is unit
            ),
            *map(vars, outlook.met),
        ],
        "factions": [
            # The whole pay order would differ with every unit that comes or goes.
            vars(sheets[each.id]) | {"pay_order": [world.names[unit] for unit in each.paid_first]}
            if each.id in sheets
            else {"id": each.id, "name": each.name}
            for each in world.factions.values()
        ],
        "regions": list(_region_rows(world, viewer, outlook)),
        "armies": list(map(vars, outlook.armies)),
        "characters": [
            vars(status.character_sheet(world, each))
            for each in world.characters.values()
            if each.faction in sheets
        ],
    }
    return {kind: {row["id"]: row for row in found} for kind, found in rows.items()}


def rows_seen(world: World, viewer: Viewer) -> dict[str, list[Row]]:
    """The house rules, and the rows of each view. Each has a name."""
    found = {"rules": list(map(vars, rules_and_rolls.rule_sheets(world)))}
    reader = world.names.get(viewer.faction or 0)
    for name, view in Rulebook.of(world).views.items():
        parties, secret = ((), ()) if viewer.is_gm else _OPEN_VIEWS.get(name, ((), ()))
        found[name] = [
            {column: value for column, value in row.items() if column not in secret}
            | {"name": str(row.get("name", row[view.columns.split()[0]]))}
            for row in view.rows(world)
            if viewer.is_gm or (reader and any(row[party] == reader for party in parties))
        ]
    return found
