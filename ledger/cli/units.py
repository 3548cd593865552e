"""`unit`."""

from typing import Annotated

import typer

from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Reading
from ledger.cli.options import (
    Everything,
    OptionalUnit,
    UnitId,
    option,
    unit_reference,
)
from ledger.cli.screen import Screen
from ledger.cli.tables import MOST_ROWS, show_units, unit_notes
from ledger.reports.battles import SystemSheet
from ledger.values.wording import figure

units = typer.Typer()


def _system_reply(sheet: SystemSheet) -> Reply:
    def show(screen: Screen) -> None:
        screen.line(f"{sheet.name}, in the {sheet.system} rules", "strong")
        marked = {k.replace("_", "-") + " *" * (k in sheet.set): v for k, v in sheet.values.items()}
        screen.pairs(marked)
        screen.line("* is set. The rest follows from the unit, by Warledger's own rule.", "faint")

    return Reply(sheet, show)


@units.command("show", cls=Reading)
def show_unit(
    context: typer.Context,
    unit: OptionalUnit = None,
    unit_id: UnitId = None,
    system: Annotated[str | None, option("SYSTEM", "Its sheet in that system.", "--system")] = None,
) -> Reply:
    """Show a unit's sheet."""
    call = Invocation.of(context)
    if system:
        return _system_reply(
            call.campaign.unit_sheet(unit_reference(unit, unit_id), system, call.at)
        )
    sheet = call.campaign.unit(unit_reference(unit, unit_id), call.at)

    def with_note(value: float, note: str, part: float) -> str:
        return figure(value, None) + (f" ({note} {figure(part, None)})" if part else "")

    def show(screen: Screen) -> None:
        notes = unit_notes(sheet)
        title = f"{sheet.name}: {sheet.type} of {sheet.faction}, id {sheet.id}"
        screen.line(f"{title} ({notes})" if notes else title, "strong")
        screen.pairs(
            {
                "Men": f"{sheet.men:,} fit, {sheet.wounded:,} wounded",
                "Class": f"{sheet.class_:,}, Quantity {sheet.quantity}",
                "Skill": sheet.skill,
                "Strength": sheet.strength,
                "Attack": with_note(sheet.attack, "weapon", sheet.weapon),
                "Defence": with_note(sheet.defence, "modifier", sheet.defence_modifier),
                "Resistance": sheet.resistance,
                "Movement": with_note(sheet.movement, "drill", sheet.drill),
                "Speed": with_note(sheet.speed, "mount", sheet.mount),
                "Morale": sheet.morale,
                "Condition": with_note(sheet.condition, "a repair costs", sheet.repair_cost),
                "Upkeep": sheet.upkeep,
                "Army": sheet.army,
                "Trainers": sheet.trainers,
            }
        )

    return Reply(sheet, show)


@units.command("list", cls=Reading)
def list_units(
    context: typer.Context,
    faction: Annotated[str | None, option("FACTION", "Only its units.", "--faction")] = None,
    everything: Everything = False,
) -> Reply:
    """List the units."""
    call = Invocation.of(context)
    owner = faction and call.campaign.faction(faction, call.at).name
    found = [unit for unit in call.campaign.status(call.at).units if owner in (None, unit.faction)]
    most = None if everything else MOST_ROWS
    return Reply({"units": found}, lambda screen: show_units(screen, found, most))
