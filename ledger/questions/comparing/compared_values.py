"""The values that a diff compares, as far as a reader may see them."""

from collections.abc import Iterator, Mapping
from hashlib import sha256
from typing import Any

from ledger.questions import rules_and_rolls, status
from ledger.questions.field_values import fields_seen
from ledger.questions.outlooks import Outlook, outlook_of
from ledger.rules.rulebook import Rulebook
from ledger.values.messages import say
from projections.visibility import Viewer, seen
from projections.world import Unit, World

Row = dict[str, Any]

_OWNERS_ONLY = ("income", "population")


def _flat(row: Row) -> Row:
    """The house book's fields go by their own names, unless the sheet has such a one already."""
    built_in = {name: value for name, value in row.items() if name != "fields"}
    return built_in | {
        f"fields.{name}" if name in built_in else name: value
        for name, value in row["fields"].items()
    }


def _unit_row(world: World, viewer: Viewer, unit: Unit, twin: Unit | None) -> Row:
    """With the fields of its profiles that have been set on either side."""
    values = dict(vars(status.unit_sheet(world, unit, viewer)))
    for system, fields in (*unit.sheets.items(), *(twin.sheets.items() if twin else ())):
        sheet = Rulebook.of(world).profiles[system].of(unit, world.house_rules)
        values |= {f"{system}.{name}": getattr(sheet, name) for name in fields}
    return values


def _region_rows(world: World, viewer: Viewer, outlook: Outlook) -> Iterator[Row]:
    for known in outlook.regions:
        region = world.regions[known.id]
        row = vars(sheet := status.region_sheet(world, region, viewer))
        if not seen(viewer, world, region):
            row = {
                field: row[field]
                for field in vars(known)
                if field in row and field not in _OWNERS_ONLY
            }
        elif not viewer.is_gm and region.holder != region.owner:
            row = {field: row[field] for field in row if field not in sheet.defences()}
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
                _unit_row(world, viewer, unit, twins.get(unit.id))
                for unit in world.units.values()
                if seen(viewer, world, unit) is unit
            ),
            *map(vars, outlook.met),
        ],
        "factions": [
            # The whole pay order would differ with every unit that comes or goes.
            vars(sheets[each.id]) | {"pay_order": [world.names[unit] for unit in each.paid_first]}
            if each.id in sheets
            else {"id": each.id, "name": each.name, "fields": fields_seen(world, each, viewer)}
            for each in world.factions.values()
        ],
        "regions": list(_region_rows(world, viewer, outlook)),
        "armies": list(map(vars, outlook.armies)),
        "characters": [
            vars(status.character_sheet(world, each, viewer))
            for each in world.characters.values()
            if each.faction in sheets
        ],
    }
    return {kind: {row["id"]: _flat(row) for row in found} for kind, found in rows.items()}


def rows_seen(world: World, viewer: Viewer) -> dict[str, list[Row]]:
    """The house rules, and the rows of each view. Each has a name."""
    found = {"rules": list(map(vars, rules_and_rolls.rule_sheets(world)))}
    if world.book and viewer.is_gm:
        # The mark by which the log tells two books apart.
        mark = sha256(world.book.text.encode()).hexdigest()[:6]
        found["rules"].append({"name": say("house book"), "value": f"book-{mark}"})
    reader = world.names.get(viewer.faction or 0)
    for name, view in Rulebook.of(world).views.items():
        parties, secret = view.open_to.split(), () if viewer.is_gm else view.secret.split()
        found[name] = [
            {column: value for column, value in row.items() if column not in secret}
            | {"name": str(row.get("name", row[view.columns.split()[0]]))}
            for row in view.rows(world)
            if viewer.is_gm or (reader and any(row[party] == reader for party in parties))
        ]
    return found
