"""`orders` and `turn`."""

from pathlib import Path
from typing import Annotated

import typer

from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Reading
from ledger.cli.options import FactionName, argument, flag
from ledger.cli.screen import Screen
from ledger.cli.stories import tell_all
from ledger.games.last_war.views.turns import TurnStory
from ledger.values.wording import counted, figure, listed

orders = typer.Typer()
turns = typer.Typer()

Sheet = Annotated[Path, argument("FILE")]
Rolls = Annotated[bool, flag("--rolls", "Show every round and every roll too.")]


@orders.command(cls=Reading)
def template(context: typer.Context, faction: FactionName) -> Reply:
    """Print a blank sheet, with a faction's armies and what they may do."""
    call = Invocation.of(context)
    blank = call.campaign.orders_template(faction, call.at)

    def show(screen: Screen) -> None:
        for line in blank.text.split("\n"):
            screen.line(line)

    return Reply(blank, show, for_programs=True)


@orders.command(cls=Reading)
def check(context: typer.Context, file: Sheet) -> Reply:
    """List a sheet's faults and its cost. The answer is safe to show to its player."""
    call = Invocation.of(context)
    found = call.campaign.check_orders(call.input_file(file), call.at)

    def show(screen: Screen) -> None:
        if found.orders:
            rows = ((str(order.line), order.text, order.cost) for order in found.orders)
            screen.table(("Line", "Order", "Cost"), rows)
        for warning in found.warnings:
            screen.line(f"Warning: {warning}", "warning")
        for fault in found.faults:
            screen.line(f"Fault: {fault}", "alarm")
        verdict = "is in order" if found.ok else f"has {counted(len(found.faults), 'fault')}"
        cost = f"{figure(found.cost)} of {figure(found.budget)} actions"
        screen.line(f"The sheet {verdict}, and costs {cost}.", "strong")

    return Reply(found, show, exit_code=0 if found.ok else 1)


@turns.command(cls=Reading)
def status(
    context: typer.Context,
    with_orders: Annotated[bool, flag("--orders", "Show the orders too.")] = False,
) -> Reply:
    """Say whose orders are in, and who is missing."""
    call = Invocation.of(context)
    found = call.campaign.turn_status(call.at)

    def show(screen: Screen) -> None:
        screen.line(f"The turn of {found.turn}, on {found.date}", "strong")
        for sheet in found.sheets:
            notes = f" It has {counted(len(sheet.notes), 'note')} to rule on." * bool(sheet.notes)
            screen.line(f"{sheet.faction} has given {counted(len(sheet.orders), 'order')}.{notes}")
            for nth, order in enumerate(sheet.orders if with_orders else (), 1):
                screen.line(f"  {nth}. {order}")
        if found.missing:
            screen.line(f"Missing: {listed(found.missing)}.", "alarm")
        else:
            screen.line("Nobody is missing.")

    return Reply(found, show)


def _turn_reply(story: TurnStory, rolls: bool) -> Reply:
    def show(screen: Screen) -> None:
        title = f"The turn of {story.turn}"
        screen.line(f"{title}, as it would go" if story.preview else title, "strong")
        tell_all(screen, story.events, details=rolls)
        if not story.events:
            screen.line("Nothing happens in it.")
        elif story.rolls and not rolls:
            screen.line(f"It has {counted(len(story.rolls), 'roll')}: add --rolls.", "faint")

    return Reply(story, show)


@turns.command(cls=Reading)
def preview(context: typer.Context, rolls: Rolls = False) -> Reply:
    """Show how this year's turn would go, with its real dice. It writes nothing."""
    call = Invocation.of(context)
    return _turn_reply(call.campaign.preview_turn(call.at), rolls)


@turns.command("show", cls=Reading)
def show_turn(
    context: typer.Context,
    year: Annotated[int | None, argument("[YEAR]")] = None,
    rolls: Rolls = False,
) -> Reply:
    """Show the results of a turn, by default the last."""
    call = Invocation.of(context)
    return _turn_reply(call.campaign.turn(year, call.at), rolls)
