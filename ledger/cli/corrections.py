"""`correct`."""

from collections import defaultdict
from typing import Annotated

import typer

from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Writing
from ledger.cli.options import Everything, argument, assignments, flag, option
from ledger.cli.receipts import receipt_reply
from ledger.cli.screen import Screen
from ledger.cli.scripts import parse_game_command
from ledger.cli.stories import MOST_LINES
from ledger.cli.tables import show_differences
from ledger.engine.corrections import Correction
from ledger.reports.differences import Difference, Differences
from ledger.rules.command import Changes
from ledger.values.errors import Refused
from ledger.values.wording import counted

correcting = typer.Typer()


def _amendments(texts: list[str]) -> dict[int, Changes]:
    by_entry: defaultdict[int, list[tuple[str, str]]] = defaultdict(list)
    for text in texts:
        number, _, change = text.partition(":")
        if not (number.isdecimal() and len(number) < 20 and change):
            raise Refused(f'Write --also-amend ENTRY:FIELD=VALUE, not "{text}".')
        by_entry[int(number)] += assignments([change])
    return dict(by_entry)


@correcting.command(cls=Writing)
def correct(
    context: typer.Context,
    entry: Annotated[str, argument("ENTRY", "With --insert, any point.")],
    changes: Annotated[list[str] | None, argument("[FIELD=VALUE]...")] = None,
    drop: Annotated[bool, flag("--drop", "The entry should never have been.")] = False,
    insert: Annotated[str | None, option("COMMAND", "A forgotten command, to follow it.")] = None,
    also_drop: Annotated[
        list[int] | None, option("ENTRY", "Drop a later entry that is no longer possible.")
    ] = None,
    also_amend: Annotated[
        list[str] | None, option("ENTRY:FIELD=VALUE", "Change a later entry too.")
    ] = None,
    everything: Everything = False,
) -> Reply:
    """Fix the past, and play on from there with the same dice.

    FIELD is spelt like the command's flag: men=500, loss=Pikes=20, or for one row of an import
    Pikes.men=500. An empty VALUE brings back the default.
    """
    call = Invocation.of(context)
    correction = Correction(
        at=entry,
        changes=assignments(changes or []),
        drop=drop,
        insert=None if insert is None else parse_game_command(context, insert),
        also_drop=also_drop or (),
        also_amend=_amendments(also_amend or []),
    )
    receipt = call.campaign.correct(correction, **call.how)
    remarks, most = receipt.remarks, None if everything else MOST_LINES

    def tell(screen: Screen) -> None:
        if not remarks["entries"]:
            screen.line(f"There is nothing to correct: {remarks['change']}.")
            return
        screen.line(f"Correction: {remarks['change']}.", "strong")
        for sentence in remarks["consequences"][:most]:
            screen.line(sentence, "alarm")
        if most and len(remarks["consequences"]) > most:
            screen.line(
                f"... and {len(remarks['consequences']) - most:,} more: add --all.", "alarm"
            )
        differences = Differences(
            **{
                kind: [Difference(**each) for each in found]
                for kind, found in remarks["differences"].items()
            }
        )
        if not show_differences(screen, differences, "Was", "Now", most):
            screen.line("Today's units, treasuries and regions are as they were.")
        if not receipt.dry_run:
            decided = sum(new is not None for new in remarks["renumbered"].values())
            screen.line(
                f"{counted(decided, 'entry', 'entries')} decided again. `undo` takes this back, "
                f"and --at {remarks['left']} shows the old line."
            )

    return receipt_reply(receipt, tell)
