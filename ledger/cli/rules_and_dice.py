"""What the GM rules for the whole table: `advance`, `rule` and `dice`."""

from typing import Annotated

import typer

from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Reading
from ledger.cli.screen import Screen

rules = typer.Typer()
dice = typer.Typer()


@rules.command("list", cls=Reading)
def list_rules(context: typer.Context) -> Reply:
    """List every setting."""
    call = Invocation.of(context)
    sheets = call.campaign.rules(call.at)

    def show(screen: Screen) -> None:
        screen.table(
            ("Setting", "Value", "Default", "Meaning"),
            (
                (rule.name, rule.value, rule.default + " (ours)" * rule.ours, rule.meaning)
                for rule in sheets
            ),
        )
        screen.line("(ours) marks Warledger's own default, where the rules give none.", "faint")

    return Reply({"rules": sheets}, show)


@dice.command("list", cls=Reading)
def list_rolls(
    context: typer.Context,
    years: Annotated[int, typer.Option(metavar="N", min=1, max=100, help="How far ahead.")] = 1,
) -> Reply:
    """List the rolls to come, with their keys and dice."""
    call = Invocation.of(context)
    rolls = call.campaign.coming_rolls(years, call.at)

    def show(screen: Screen) -> None:
        if not rolls:
            screen.line("No roll is foreseen.")
            return
        screen.table(
            ("Key", "Date", "Die", "Meaning", "Typed", "Rerolls"),
            ((r.key, r.date, f"d{r.sides}", r.meaning, r.typed, r.rerolls) for r in rolls),
        )

    return Reply({"rolls": rolls}, show)
