"""`region` and `army`."""

import typer

from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Reading
from ledger.cli.options import (
    ArmyName,
    RegionName,
)
from ledger.cli.screen import Screen
from ledger.cli.tables import region_notes, show_units

regions = typer.Typer()
armies = typer.Typer()


@regions.command("show", cls=Reading)
def show_region(context: typer.Context, region: RegionName) -> Reply:
    """Show a region and its city."""
    call = Invocation.of(context)
    sheet = call.campaign.region(region, call.at)

    def show(screen: Screen) -> None:
        notes = region_notes(sheet)
        screen.line(f"{sheet.name} ({notes})" if notes else sheet.name, "strong")
        screen.fields(sheet, leave_out=("id", "name", "holder", "besieged_by", "famine"))

    return Reply(sheet, show)


@armies.command("show", cls=Reading)
def show_army(context: typer.Context, army: ArmyName) -> Reply:
    """Show an army and its units."""
    call = Invocation.of(context)
    sheet = call.campaign.army(army, call.at)
    members = [unit for unit in call.campaign.status(call.at).units if unit.army == sheet.name]

    def show(screen: Screen) -> None:
        doing = "besieging" if sheet.besieging else "in"
        screen.line(f"{sheet.name}, of {sheet.faction}, {doing} {sheet.region}", "strong")
        screen.pairs(
            {
                "Commander": sheet.commander,
                "Mage": sheet.mage,
                "Lent to": sheet.lent_to,
                "Doing": sheet.doing,
                "Plan": sheet.plan,
                "Men": f"{sheet.men:,} fit, {sheet.wounded:,} wounded",
                "Morale": sheet.morale,
                "Condition": sheet.condition,
            }
        )
        screen.line()
        show_units(screen, members, most=None)

    return Reply(sheet, show)
