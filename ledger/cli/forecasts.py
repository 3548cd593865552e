"""`forecast`."""

from collections.abc import Sequence
from typing import Annotated

import typer

from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Reading
from ledger.cli.options import Everything, option
from ledger.cli.screen import Screen
from ledger.cli.scripts import parse_game_command
from ledger.values.wording import counted

forecasting = typer.Typer()

_ROWS_SHOWN = 50


@forecasting.command(cls=Reading)
def forecast(
    context: typer.Context,
    months: Annotated[int, option("N", "How far ahead.")] = 12,
    supposing: Annotated[
        list[str] | None,
        option("COMMAND", "Suppose that this is done first. Nothing is written.", "--with"),
    ] = None,
    everything: Everything = False,
) -> Reply:
    """Show who runs out of money when, and who would desert."""
    call = Invocation.of(context)
    commands = [parse_game_command(context, text) for text in supposing or ()]
    found = call.campaign.forecast(months, call.at, supposing=commands)

    def show_some(
        screen: Screen, headings: Sequence[str], rows: Sequence[Sequence[object]], noun: str
    ) -> None:
        if shown := rows[: None if everything else _ROWS_SHOWN]:
            screen.line()
            screen.table(headings, shown)
        if more := len(rows) - len(shown):
            screen.line(f"... and {counted(more, f'more {noun}')}: add --all.", "faint")

    def show(screen: Screen) -> None:
        done = "only this is done:" if found.supposed else "nothing is done"
        screen.line(f"From {found.date} to {found.until}, if {done}", "strong")
        for command in found.supposed:
            screen.line(f"    {command}")
        columns = {
            "Faction": "name",
            "Treasury": "treasury_now",
            "At the end": "treasury",
            "Runs out": "runs_out",
            "Short by": "short",
            "Deserters": "deserters",
            **({"Debts left": "debts"} if any(each.debts for each in found.factions) else {}),
        }
        rows = ([getattr(each, field) for field in columns.values()] for each in found.factions)
        screen.table(list(columns), rows)
        missed = [(m.date, m.name, m.faction, m.amount, m.arrears) for m in found.missed]
        show_some(screen, ("Payday", "Not paid", "By", "Due", "Arrears"), missed, "missed payment")
        left = [
            (d.date, d.unit, d.faction, d.deserters or None, d.men_left) for d in found.desertions
        ]
        show_some(screen, ("Payday", "Unpaid", "Faction", "Deserters", "Left"), left, "desertion")
        if not (left or any(each.runs_out for each in found.factions)):
            screen.line()
            screen.line("Everyone is paid, and nobody deserts.")

    return Reply(found, show)
