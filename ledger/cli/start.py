"""Getting going: `init` and `demo`."""

import os
from importlib.resources import files
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from ledger.campaign import Campaign
from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Alone, WritingAlone
from ledger.cli.options import argument, option
from ledger.cli.receipts import receipt_reply
from ledger.cli.screen import Screen
from ledger.cli.scripts import play_script

starting = typer.Typer()

_DEMO = {"start": "1203-01-01", "name": "The War of the Ford", "seed": "the ford"}
_AFTER_THE_DEMO = (
    "status",
    'history "Ford Archers"',
    'why "Valley Levy" men',
    "status --at 1203-06-15",
    "advance --months 6 --dry-run",
)


@starting.command(cls=WritingAlone)
def init(
    context: typer.Context,
    start: Annotated[
        str | None,
        option("DATE", "The first day, as in 1203-01-01. By default, the calendar's own."),
    ] = None,
    name: Annotated[str | None, option("TEXT", "The campaign's name.")] = None,
    seed: Annotated[str | None, option("TEXT", "For the dice. By default, random.")] = None,
    calendar: Annotated[
        Path | None, option("FILE", "From TOML, GCS, Simple Calendar or Fantasy-Calendar.")
    ] = None,
    no_payday: Annotated[list[str] | None, option("MONTH", "A month with no payday.")] = None,
) -> Reply:
    """Start a campaign."""
    call = Invocation.of(context)
    if not (start or calendar):
        raise typer.BadParameter("give the first day, as in 1203-01-01.", param_hint="--start")
    receipt = Campaign.init(
        call.location,
        start,
        name=name,
        seed=seed,
        calendar=calendar,
        no_payday=no_payday or (),
        **call.how,
    )
    return receipt_reply(receipt)


def _unused_demo_file() -> str:
    names = (f"demo-{nth}.db" if nth > 1 else "demo.db" for nth in count(1))
    return next(name for name in names if not os.path.lexists(name))


@starting.command(cls=Alone)
def demo(context: typer.Context, path: Annotated[str | None, argument("[PATH]")] = None) -> Reply:
    """Play a short war into a new campaign, by default demo.db."""
    call = Invocation.of(context)
    call.given_location = path or call.given_location or _unused_demo_file()
    Campaign.init(call.location, _DEMO["start"], name=_DEMO["name"], seed=_DEMO["seed"])
    script = files("ledger").joinpath("demo.txt").read_text(encoding="utf-8")
    receipt, played = play_script(context, script, "demo.txt", Path())
    place = call.campaign.label
    quoted = f'"{place}"' if any(mark in place for mark in " ?&") else place
    suggestions = [f"warledger --campaign {quoted} {command}" for command in _AFTER_THE_DEMO]

    def show(screen: Screen) -> None:
        for each in played:
            if each.reply:
                screen.line(f"> {each.line.text}", "strong")
                each.reply.show(screen)
            else:
                screen.line(each.line.text, "warning")
        screen.line(f"The campaign is in {place}. Type any of these next:", "strong")
        for suggestion in suggestions:
            screen.line(f"  {suggestion}")
        screen.line("Or start your own: warledger init --start 1203-01-01")

    document = {
        "campaign": place,
        "entry": receipt.entry,
        "date": receipt.date,
        "next": suggestions,
    }
    return Reply(document | {"events": receipt.events}, show)
