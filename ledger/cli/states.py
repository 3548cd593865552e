"""Reading Last War's sieges, states, sea routes and rulings."""

import typer

from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Reading
from ledger.cli.options import (
    FactionName,
    RegionName,
)
from ledger.cli.screen import Screen
from ledger.values.wording import figure

sieges = typer.Typer()


@sieges.command(cls=Reading)
def odds(context: typer.Context, region: RegionName) -> Reply:
    """Show the weights of a siege's next roll."""
    call = Invocation.of(context)
    sheet = call.campaign.siege_odds(region, call.at)

    def show(screen: Screen) -> None:
        screen.line(f"{sheet.region}, besieged by {sheet.besieger}: turn {sheet.turn}", "strong")
        if sheet.attackers < sheet.needed:
            screen.line(
                f"There is no roll: it takes {sheet.needed:,} men to cut the city off, "
                f"and {sheet.attackers:,} are outside."
            )
            return
        die = f"{sheet.resist} or less on a d{sheet.resist + sheet.surrender}"
        screen.pairs(
            {
                "Men": f"{sheet.attackers:,} outside, {sheet.defenders:,} inside",
                "Resist": f"{sheet.resist} ({figure(sheet.resist_from)})",
                "Surrender": f"{sheet.surrender} ({figure(sheet.surrender_from)})",
                "Holds": f"{sheet.chance_to_hold:.0%} of the time: {die}",
                "Famine": f"{sheet.famine:,} food short" if sheet.famine else "none",
                "Roll's key": sheet.key,
            }
        )

    return Reply(sheet, show)


states = typer.Typer()
routes = typer.Typer()


@states.command("show", cls=Reading)
def show_state(context: typer.Context, faction: FactionName) -> Reply:
    """Show a state's standing, its wars and its revenue."""
    call = Invocation.of(context)
    sheet = call.campaign.state(faction, call.at)

    def show(screen: Screen) -> None:
        screen.line(sheet.name, "strong")
        screen.fields(sheet, leave_out=("id", "name"))

    return Reply(sheet, show)


@routes.command("list", cls=Reading)
def list_routes(context: typer.Context) -> Reply:
    """List the sea routes."""
    call = Invocation.of(context)
    sheets = call.campaign.routes(call.at)

    def show(screen: Screen) -> None:
        if not sheets:
            screen.line("There are no sea routes. `route add` opens one.")
            return
        screen.table(
            ("Route", "Faction", "Ports", "Seas", "Profit", "Blockaded", "Pirated by"),
            (
                (r.name, r.faction, r.ports, r.seas, r.profit, r.blockaded, r.pirated_by)
                for r in sheets
            ),
        )

    return Reply({"routes": sheets}, show)


rulings = typer.Typer()


@rulings.command("list", cls=Reading)
def list_rulings(context: typer.Context) -> Reply:
    """List the modifiers and verdicts that are in force."""
    call = Invocation.of(context)
    sheets = call.campaign.rulings(call.at)

    def show(screen: Screen) -> None:
        if not sheets:
            screen.line("No modifier or verdict is in force.")
            return
        screen.table(("On", "Ruling"), ((sheet.name, sheet.ruling) for sheet in sheets))

    return Reply({"rulings": sheets}, show)
