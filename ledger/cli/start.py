"""Getting going: `init` and `demo`."""

import os
from collections.abc import Sequence
from importlib.resources import files
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from ledger.campaign import Campaign
from ledger.campaign.receipts import receipt_reply
from ledger.cli.invocation import WRITING, Invocation, Reply, Tool
from ledger.cli.invocation import show as show_reply
from ledger.cli.scripts import play_script
from ledger.rules.fields import ALanguage, doc
from ledger.rules.layout import Layout
from ledger.values.messages import say

_DEMO = {"start": "1203-01-01", "name": "The War of the Ford", "seed": "the ford"}
_AFTER_THE_DEMO = (
    "status",
    'history "Ford Archers"',
    'why "Valley Levy" men',
    "status --at 1203-06-15",
    "advance --months 6 --dry-run",
)


class Init(Tool):
    """Start a campaign."""

    kind = "init"
    shared = WRITING

    start: Annotated[
        str | None, doc("The first day, as in 1203-01-01. By default, the calendar's own.", "DATE")
    ] = None
    name: Annotated[str | None, doc("The campaign's name.", "TEXT")] = None
    seed: Annotated[str | None, doc("For the dice. By default, random.", "TEXT")] = None
    calendar: Annotated[
        Path | None,
        doc("From TOML, GCS, Simple Calendar, Seasons & Stars or Fantasy-Calendar.", "FILE"),
    ] = None
    no_payday: Annotated[Sequence[str], doc("A month with no payday.", "MONTH")] = ()
    language: Annotated[ALanguage | None, doc("Of its reports and pages.", "LANGUAGE")] = None

    def run(self, call: Invocation) -> Reply:
        if not (self.start or self.calendar):
            raise typer.BadParameter("give the first day, as in 1203-01-01.", param_hint="--start")
        return receipt_reply(Campaign.init(call.location, **dict(self), **call.how))


def _unused_demo_file() -> str:
    names = (f"demo-{nth}.db" if nth > 1 else "demo.db" for nth in count(1))
    return next(name for name in names if not os.path.lexists(name))


class Demo(Tool):
    """Play a short war into a new campaign, by default demo.db."""

    kind = "demo"
    positional = ("path",)

    path: Annotated[str | None, doc("Where it goes.")] = None

    def run(self, call: Invocation) -> Reply:
        call.given_location = self.path or call.given_location or _unused_demo_file()
        Campaign.init(call.location, _DEMO["start"], name=_DEMO["name"], seed=_DEMO["seed"])
        script = files("ledger").joinpath("demo.txt").read_text(encoding="utf-8")
        receipt, played = play_script(call, script, "demo.txt", Path())
        place = call.campaign.label
        quoted = f'"{place}"' if any(mark in place for mark in " ?&") else place
        suggestions = [f"warledger --campaign {quoted} {command}" for command in _AFTER_THE_DEMO]

        def show(out: Layout) -> None:
            for each in played:
                if each.reply:
                    out.line(f"> {each.line.text}", "strong")
                    show_reply(each.reply, out)
                else:
                    out.line(each.line.text, "warning")
            out.line(say("The campaign is in {place}. Type any of these next:", place), "strong")
            for suggestion in suggestions:
                out.line(f"  {suggestion}")
            out.line("Or start your own: warledger init --start 1203-01-01")

        document = {
            "campaign": place,
            "entry": receipt.entry,
            "date": receipt.date,
            "next": suggestions,
        }
        return Reply(document | {"events": receipt.events}, show)
