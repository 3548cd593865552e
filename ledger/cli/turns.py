"""`orders` and `turn`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from ledger.campaign.last_war import submission
from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Reading, Writing
from ledger.cli.options import FactionName, argument, flag, option
from ledger.cli.receipts import receipt_reply
from ledger.cli.screen import Screen
from ledger.cli.stories import tell_all, tell_briefly
from ledger.games.last_war.views.order_sheets import SheetCheck
from ledger.games.last_war.views.turns import TurnStory
from ledger.rules.command import Command
from ledger.values.errors import Refused
from ledger.values.wording import counted, figure, listed

orders = typer.Typer()
turns = typer.Typer()

Sheet = Annotated[Path, argument("FILE")]
Whose = Annotated[str | None, option("FACTION", "Whose a sheet is, if it does not say.")]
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


def _source(call: Invocation, file: Path) -> Path | BinaryIO:
    if str(file) != "-":
        return call.input_file(file)
    if call.script_folder and not call.only_parse:
        raise Refused("A run cannot read a sheet from standard input. Name its file.")
    return sys.stdin.buffer


def _tell_missing(screen: Screen, missing: Sequence[str]) -> None:
    if missing:
        screen.line(f"Missing: {listed(missing)}.", "alarm")
    else:
        screen.line("Nobody is missing.")


class _Submitting(Writing):
    gives_commands = True


@orders.command(cls=_Submitting)
def submit(
    context: typer.Context,
    sheets: Annotated[
        list[Path],
        argument("FILE...", "The order sheet. Or several, a folder, or - for standard input."),
    ],
    faction: Whose = None,
    partial: Annotated[
        bool, flag("--partial", "Take the good lines, and keep the rest in `turn status`.")
    ] = False,
) -> Reply | Command:
    """Hand in order sheets, each in place of its faction's last. The good ones are taken."""
    call = Invocation.of(context)
    sources = [_source(call, sheet) for sheet in sheets]
    alone = len(sources) == 1 and not (isinstance(sources[0], Path) and sources[0].is_dir())
    if call.only_parse:
        if not alone:
            raise Refused("One sheet can be inserted at a time. Name its file.")
        return submission(sources[0], faction, partial)
    if alone:
        receipt = call.campaign.submit_orders(
            sources[0], faction=faction, partial=partial, **call.how
        )
    else:
        receipt = call.campaign.submit_sheets(
            *sources, faction=faction, partial=partial, **call.how
        )

    def tell(screen: Screen) -> None:
        tell_briefly(screen, receipt.events)
        for sheet in (each for each in receipt.remarks.get("sheets", ()) if not each["taken"]):
            screen.line(f"{sheet['file']} was not taken:", "alarm")
            for fault in sheet["faults"]:
                screen.line(f"  {fault}")
        if "missing" in receipt.remarks and not receipt.repeated:
            _tell_missing(screen, receipt.remarks["missing"])

    return receipt_reply(receipt, tell)


def _order_table(screen: Screen, found: SheetCheck) -> None:
    columns: dict[str, list[object]] = {"Line": [str(order.line) for order in found.orders]}
    if any(order.written != order.text for order in found.orders):
        columns["Written"] = [order.written for order in found.orders]
    columns["Order"] = [order.text for order in found.orders]
    columns["Cost"] = [order.cost for order in found.orders]
    if found.price:
        columns["Price"] = [order.price for order in found.orders]
        columns["Left"] = [order.left for order in found.orders]
    screen.table(tuple(columns), zip(*columns.values(), strict=True))


@orders.command(cls=Reading)
def check(context: typer.Context, file: Sheet, faction: Whose = None) -> Reply:
    """Show how a sheet is understood, its faults and its cost. It is safe to show to its player."""
    call = Invocation.of(context)
    found = call.campaign.check_orders(_source(call, file), call.at, faction=faction)

    def show(screen: Screen) -> None:
        if found.orders:
            _order_table(screen, found)
        for remark in found.passed_over:
            screen.line(f"Line {remark.line}: {remark.message}", "faint")
        for warning in (each for each in found.warnings if each not in found.passed_over):
            screen.line(f"Warning: {warning}", "warning")
        for fault in found.faults:
            screen.line(f"Fault: {fault}", "alarm")
        verdict = "is in order" if found.ok else f"has {counted(len(found.faults), 'fault')}"
        cost = f"{figure(found.cost)} of {figure(found.budget)} actions"
        if found.price:
            screen.line(
                f"Its price is {found.price:,}, which leaves {found.left:,} in the treasury."
            )
        screen.line(f"The sheet {verdict}, and costs {cost}.", "strong")

    return Reply(found, show, exit_code=0 if found.ok else 1)


@turns.command(cls=Reading)
def status(
    context: typer.Context,
    with_orders: Annotated[bool, flag("--orders", "Show the orders too.")] = False,
) -> Reply:
    """Say whose orders are in, who is missing, and when they are due."""
    call = Invocation.of(context)
    found = call.campaign.turn_status(call.at)
    deadline = None if call.at else call.campaign.deadline()

    def show(screen: Screen) -> None:
        screen.line(f"The turn of {found.turn}, on {found.date}", "strong")
        for sheet in found.sheets:
            notes = f" It has {counted(len(sheet.notes), 'note')} to rule on." * bool(sheet.notes)
            screen.line(f"{sheet.faction} has given {counted(len(sheet.orders), 'order')}.{notes}")
            for nth, order in enumerate(sheet.orders if with_orders else (), 1):
                screen.line(f"  {nth}. {order}")
            for held in sheet.held:
                screen.line(
                    f'  Not taken: line {held.line}, "{held.text}". {held.message}', "warning"
                )
        _tell_missing(screen, found.missing)
        if deadline:
            screen.line(str(deadline))

    return Reply(vars(found) | {"deadline": deadline}, show)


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
