"""`follow`."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from ledger.cli.documents import as_json
from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Alone
from ledger.cli.options import flag, option

following = typer.Typer()


@following.command(cls=Alone)
def follow(
    context: typer.Context,
    after: Annotated[int, option("N", "The last position that you have dealt with.")] = 0,
    once: Annotated[bool, flag("--once", "Print what there is, and exit.")] = False,
    faction: Annotated[str | None, option("FACTION", "What it may see.", "--faction")] = None,
    public: Annotated[bool, flag("--public", "What everyone may see.")] = False,
) -> Reply:
    """Print the log as it grows, one JSON document a line, until stopped by Ctrl-C."""
    call = Invocation.of(context)
    call.progress.enabled = False
    updates = call.campaign.follow(after, once=once, faction=faction, public=public)
    ascii_only = "utf" not in (sys.stdout.encoding or "").lower()
    # Ctrl-C is how an endless one is meant to end. With --once it leaves the work unfinished.
    with suppress(*() if once else (KeyboardInterrupt,)):
        for update in updates:
            sys.stdout.write(as_json(update, readable=False, ascii_only=ascii_only) + "\n")
            sys.stdout.flush()
    # The lines were the answer, so --json adds no document after them.
    call.json = False
    return Reply({}, lambda screen: None)
