"""`orders submit`, which takes many files where the game's command takes one text."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, BinaryIO

from ledger.campaign.games import installed_games
from ledger.campaign.order_sheets import sheet_text
from ledger.campaign.receipts import receipt_reply
from ledger.cli.invocation import WRITING, Invocation, Reply, Tool
from ledger.questions.event_lines import tell_briefly
from ledger.rules.command import Command
from ledger.rules.fields import TELL, doc
from ledger.rules.layout import Layout
from ledger.rules.references import FactionRef
from ledger.values.errors import Refused
from ledger.values.messages import listed, say
from ledger.values.names import Note


def _source(call: Invocation, file: Path) -> Path | BinaryIO:
    if str(file) != "-":
        return call.input_file(file)
    if call.script_folder and not call.only_parse:
        raise Refused(say("A run cannot read a sheet from standard input."), say("Name its file."))
    return sys.stdin.buffer


def _tell_missing(out: Layout, missing: Sequence[str]) -> None:
    if missing:
        out.line(say("Missing: {missing}.", listed(missing)), "alarm")
    else:
        out.line(say("Nobody is missing."))


class SubmitSheets(Tool):
    """Hand in order sheets, each in place of its faction's last. The good ones are taken."""

    kind = "orders submit"
    positional = ("sheets",)
    shared = WRITING
    scriptable = True

    sheets: Annotated[
        Sequence[Path],
        doc("The order sheet. Or several, a folder, or - for standard input.", "FILE"),
    ]
    faction: Annotated[FactionRef | None, doc("Whose a sheet is, if it does not say.")] = None
    partial: Annotated[bool, doc("Take the good lines, and keep the rest in `turn status`.")] = (
        False
    )

    tell: Annotated[Note | None, doc(Command.parameters()[TELL].description, "TEXT")] = None

    def _one(self, call: Invocation) -> Path | BinaryIO | None:
        """Its one sheet, unless it has several or a folder."""
        first = _source(call, self.sheets[0])
        return None if self.sheets[1:] or (isinstance(first, Path) and first.is_dir()) else first

    def as_command(self, call: Invocation) -> Command:
        if (sheet := self._one(call)) is None:
            raise Refused(say("One sheet can be inserted at a time."), say("Name its file."))
        return (
            installed_games()
            .order_sheets.submission(sheet_text(sheet), self.faction, self.partial)
            .telling(self.tell)
        )

    def run(self, call: Invocation) -> Reply:
        if self._one(call):
            receipt = call.campaign.execute(self.as_command(call), **call.how)
        elif self.tell:
            raise Refused(say("{--tell} goes with one sheet."), say("Hand them in one by one."))
        else:
            sources = (_source(call, sheet) for sheet in self.sheets)
            receipt = call.campaign.submit_sheets(
                *sources, faction=self.faction, partial=self.partial, **call.how
            )

        def tell(out: Layout) -> None:
            tell_briefly(out, receipt.events)
            for sheet in (each for each in receipt.remarks.get("sheets", ()) if not each["taken"]):
                out.line(say("{file} was not taken:", sheet["file"]), "alarm")
                for fault in sheet["faults"]:
                    out.line(f"  {fault}")
            if "missing" in receipt.remarks and not receipt.repeated:
                _tell_missing(out, receipt.remarks["missing"])

        return receipt_reply(receipt, tell)
