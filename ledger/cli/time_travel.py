"""Moving through time: `undo`, `redo`, `rewind`, `tag`, `timeline` and `diff`."""

from typing import Annotated

import typer

from ledger.cli.corrections import (
    AlsoAmend,
    AlsoDrop,
    DropConflicts,
    KeepOutcomes,
    amendments,
    changing_the_past,
)
from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Plain, Writing
from ledger.cli.options import Everything, NewName, argument, flag, option
from ledger.cli.receipts import said
from ledger.cli.screen import Screen
from ledger.cli.tables import MOST_ROWS, show_differences
from ledger.engine.merging import Merge
from ledger.engine.receipts import Receipt
from ledger.reports.timelines import Timelines
from ledger.values.wording import counted

travelling = typer.Typer()
timelines = typer.Typer()

At = Annotated[str | None, option("POINT", "An entry, date or tag. By default, the head.", "--at")]


def _stepped(call: Invocation, receipt: Receipt, verb: str) -> Reply:
    step = call.campaign.entry_sheet(receipt.remarks["step"])
    what = f"entry {step.entry} by {step.author}, {step.command}"
    return said(receipt, f"{verb}: {what.rstrip('.')}.")


@travelling.command(cls=Writing)
def undo(context: typer.Context) -> Reply:
    """Take back the last command, run, rewind, correction or merge."""
    call = Invocation.of(context)
    return _stepped(call, call.campaign.undo(**call.how), "Undone")


@travelling.command(cls=Writing)
def redo(context: typer.Context) -> Reply:
    """Bring back what was last undone."""
    call = Invocation.of(context)
    return _stepped(call, call.campaign.redo(**call.how), "Redone")


@travelling.command(cls=Writing)
def rewind(context: typer.Context, point: Annotated[str, argument("POINT")]) -> Reply:
    """Go back to an entry, a date or a tag. Nothing is erased."""
    call = Invocation.of(context)
    receipt = call.campaign.rewind(point, **call.how)
    left = f"{receipt.remarks.get('left_date')} (entry {receipt.remarks.get('left')})"
    return said(receipt, f"Rewound from {left} to {receipt.date}.")


@travelling.command(cls=Writing)
def tag(context: typer.Context, name: NewName, point: At = None) -> Reply:
    """Name a point, to find it again."""
    call = Invocation.of(context)
    receipt = call.campaign.tag(name, point, **call.how)
    return said(receipt, f"Tagged {receipt.remarks['tagged']} as {receipt.remarks['tag']}.")


@timelines.command(cls=Writing)
def fork(context: typer.Context, name: NewName, point: At = None) -> Reply:
    """Start a timeline from any point. You stay where you are."""
    call = Invocation.of(context)
    receipt = call.campaign.fork(name, point, **call.how)
    return said(
        receipt,
        f"Forked {receipt.timeline} at entry {receipt.remarks['head']}. "
        "Play on it with --timeline, or after `timeline switch`.",
    )


@timelines.command(cls=Writing)
def switch(context: typer.Context, name: NewName) -> Reply:
    """Make a timeline the one that commands use."""
    call = Invocation.of(context)
    receipt = call.campaign.switch(name, **call.how)
    return said(receipt, f"Switched to {receipt.timeline}.")


@timelines.command(cls=Writing)
def merge(
    context: typer.Context,
    source: Annotated[str, argument("SOURCE", "The timeline to bring in.")],
    keep_outcomes: KeepOutcomes = False,
    drop_conflicts: DropConflicts = False,
    also_drop: AlsoDrop = None,
    also_amend: AlsoAmend = None,
    everything: Everything = False,
) -> Reply:
    """Bring a what-if's commands into the timeline in use, in order of game date."""
    call = Invocation.of(context)
    asked = Merge(
        source=source,
        also_drop=also_drop or (),
        also_amend=amendments(also_amend or []),
        keep_outcomes=keep_outcomes,
        drop_conflicts=drop_conflicts,
    )

    def headline(receipt: Receipt) -> str:
        source, brought = receipt.remarks["source"], len(receipt.remarks["brought"])
        if receipt.remarks["head"] == receipt.remarks["left"]:
            return f"{source} has nothing that {receipt.timeline} lacks."
        return f"Merge: {counted(brought, 'entry', 'entries')} of {source} into {receipt.timeline}."

    return changing_the_past(
        call, lambda: call.campaign.merge(asked, **call.how), headline, everything
    )


@timelines.command(cls=Writing)
def archive(context: typer.Context, name: NewName) -> Reply:
    """Hide a finished timeline. `timeline switch` brings it back."""
    call = Invocation.of(context)
    receipt = call.campaign.archive(name, **call.how)
    return said(receipt, f"Archived {receipt.remarks['archived']}. `timeline list --all` shows it.")


def _show_tree(screen: Screen, found: Timelines) -> None:
    waiting = [(sheet, 0) for sheet in found.timelines if sheet.parent is None]
    while waiting:
        sheet, depth = waiting.pop()
        branch = "    " * (depth - 1) + "`-- " if depth else ""
        origin = f", forked at entry {sheet.forked_at}" if sheet.parent else ""
        origin += ", archived" * sheet.archived
        screen.line(
            f"{'*' if sheet.current else ' '} {branch}{sheet.name}: "
            f"{sheet.date}, entry {sheet.head}{origin}",
            "strong" if sheet.current else "plain",
        )
        children = [each for each in found.timelines if each.parent == sheet.name]
        waiting += [(child, depth + 1) for child in reversed(children)]


@timelines.command("list", cls=Plain)
def list_timelines(
    context: typer.Context,
    archived: Annotated[bool, flag("--all", "Show archived timelines too.")] = False,
) -> Reply:
    """Show the timelines as a tree, the lines left behind, and the tags."""
    found = Invocation.of(context).campaign.timelines(archived)

    def show(screen: Screen) -> None:
        _show_tree(screen, found)
        if found.left_behind:
            screen.line()
            screen.line("Left behind. `rewind ENTRY` returns to one.", "strong")
            screen.table(
                ("Entry", "Date", "Last command", "Timeline", "Parted after", "Left by"),
                (
                    (
                        str(x.head),
                        x.date,
                        x.last_command,
                        x.timeline,
                        str(x.parted_after),
                        x.left_by,
                    )
                    for x in found.left_behind
                ),
            )
        if found.tags:
            screen.line()
            screen.table(
                ("Tag", "Date", "Entry", "Timeline"),
                ((each.name, each.date, str(each.entry), each.timeline) for each in found.tags),
            )

    return Reply(found, show)


@travelling.command(cls=Plain)
def diff(
    context: typer.Context,
    a: Annotated[str, argument("A", "A timeline, a point, or TIMELINE@POINT.")],
    b: Annotated[str, argument("B", "Another.")],
    faction: Annotated[str | None, option("FACTION", "What it may see.", "--faction")] = None,
    public: Annotated[bool, typer.Option("--public", help="What everyone may see.")] = False,
    everything: Everything = False,
) -> Reply:
    """Show how two timelines or points differ."""
    found = Invocation.of(context).campaign.diff(a, b, faction=faction, public=public)

    def show(screen: Screen) -> None:
        screen.line(f"{a} ({found.a.date}) against {b} ({found.b.date})", "strong")
        if faction is not None or public:
            screen.line(f"As far as {faction or 'the public'} may see.")
        elif found.a.first_own_entry and found.b.first_own_entry:
            screen.line(
                f"They part after entry {found.parted_after}: {a} goes on with "
                f"{found.a.first_own_entry}, and {b} with {found.b.first_own_entry}."
            )
        else:
            screen.line(f"They share every entry up to {found.parted_after}, where one stops.")
        if not show_differences(screen, found, a, b, None if everything else MOST_ROWS):
            screen.line("No unit, treasury or region differs.")

    return Reply(found, show)
