"""`faction` and `character`."""

from typing import Annotated

import typer

from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Reading
from ledger.cli.options import (
    FactionName,
    argument,
)
from ledger.cli.screen import Screen

factions = typer.Typer()
characters = typer.Typer()

CharacterName = Annotated[str, argument("NAME")]


@factions.command("show", cls=Reading)
def show_faction(context: typer.Context, faction: FactionName) -> Reply:
    """Show a faction's money and its pay order."""
    call = Invocation.of(context)
    sheet = call.campaign.faction(faction, call.at)
    owed = {"Due next payday": sheet.dues, "Debts": sheet.debts, "Claims": sheet.claims}

    def show(screen: Screen) -> None:
        screen.line(sheet.name, "strong")
        screen.pairs(
            {
                "Treasury": sheet.treasury,
                "Income": sheet.income,
                "Revenue": sheet.revenue,
                "Upkeep": sheet.upkeep,
                **({} if sheet.payroll else {"Payroll": False}),
                **{name: coins for name, coins in owed.items() if coins},
                "Fit men": sheet.men,
                "Pay order": sheet.pay_order,
            }
        )
        if sheet.shortfall:
            screen.line(f"! {sheet.shortfall}", "alarm")

    return Reply(sheet, show)


@characters.command("show", cls=Reading)
def show_character(context: typer.Context, character: CharacterName) -> Reply:
    """Show a character's skills."""
    call = Invocation.of(context)
    sheet = call.campaign.character(character, call.at)

    def show(screen: Screen) -> None:
        captor = f" by {sheet.captor}" if sheet.captor else ""
        state = "" if sheet.state == "fit" else f" ({sheet.state}{captor})"
        screen.line(f"{sheet.name}, of {sheet.faction}{state}", "strong")
        screen.pairs(sheet.skills or {"skills": None})

    return Reply(sheet, show)
