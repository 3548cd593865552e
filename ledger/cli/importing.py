"""`import`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import typer

from ledger.campaign.receipts import receipt_reply
from ledger.cli.invocation import WRITING, Invocation, Reply, Tool
from ledger.engine.receipts import Receipt
from ledger.files.forms import ImportOptions
from ledger.files.numerals import DecimalMark
from ledger.questions.event_lines import tell_briefly
from ledger.questions.importing import import_notes, imported
from ledger.rules.fields import doc
from ledger.rules.layout import Layout
from ledger.values.errors import Refused
from ledger.values.messages import say

_MARKS: dict[str | None, DecimalMark] = {"point": ".", "comma": ","}


def _reply(receipt: Receipt) -> Reply:
    def tell(out: Layout) -> None:
        if receipt.remarks.get("kind") == "battles":
            tell_briefly(out, receipt.events)
        for note, alarming in import_notes(receipt):
            out.line(note, "warning" if alarming else "plain")
        if "assumed" in receipt.remarks:
            out.line(say("To change any of these, undo, and import again with {--set} NAME=VALUE."))
        out.line(say("Imported {imported}.", imported(receipt)))

    return receipt_reply(receipt, tell)


def _replacements(texts: Sequence[str]) -> dict[str, dict[str, str]]:
    replacements: dict[str, dict[str, str]] = {}
    for text in texts:
        name, _, pair = text.partition(":")
        old, equals, new = pair.rpartition("=")
        if not equals:
            raise Refused(say('Write {--value FIELD}:FROM=TO, not "{text}".', text))
        replacements.setdefault(name.strip(), {})[old.strip()] = new.strip()
    return replacements


class Import(Tool):
    """Import units, characters or battle results from CSV, TSV or xlsx; a GCS sheet; or a world.

    A roster's fields are the flags of `unit raise`. A .gcs file needs --set faction=F, and with
    --set men=N it is the typical soldier of a new unit. A scenario is a .toml file, and a
    .json file is the Full export of Azgaar's Fantasy Map Generator.
    """

    kind = "import"
    positional = ("file",)
    shared = WRITING
    scriptable = True

    file: Annotated[Path, doc("The file.")]
    column: Annotated[
        Sequence[tuple[str, str]],
        doc("Read a column as a field. Several for a name are joined.", "HEADER=FIELD"),
    ] = ()
    set_: Annotated[
        Sequence[tuple[str, str]], doc("Give every row this value.", "FIELD=VALUE")
    ] = ()
    value: Annotated[
        Sequence[str], doc("Read one value of a field as another.", "FIELD:FROM=TO")
    ] = ()
    split: Annotated[bool, doc("Divide an oversized row evenly.")] = False
    skip_bad: Annotated[bool, doc("Take the good rows, and list the rest.")] = False
    update: Annotated[bool, doc("Record changed values as rulings.")] = False
    advance: Annotated[bool, doc("Move the clock on to each battle.")] = False
    decimal: Annotated[Literal["point", "comma"] | None, doc("If the file leaves it open.")] = None
    dates: Annotated[Literal["dmy", "mdy"] | None, doc("If the file leaves it open.")] = None
    kind_: Annotated[
        Literal["units", "characters", "battles"] | None, doc("By default, what the header shows.")
    ] = None
    sheet: Annotated[str | None, doc("Which worksheet of a workbook.", "NAME")] = None

    def run(self, call: Invocation) -> Reply:
        options = ImportOptions(
            **self.model_dump(include={"split", "skip_bad", "update", "advance", "dates", "sheet"}),
            columns=dict(self.column),
            values=dict(self.set_),
            decimal=_MARKS.get(self.decimal),
            kind=self.kind_,
            replacements=_replacements(self.value),
        )
        if self.file.suffix.lower() != ".toml":
            return _reply(
                call.campaign.import_file(call.input_file(self.file), options, **call.how)
            )
        if options != ImportOptions():
            raise typer.BadParameter("those flags are for a table, and this is a scenario.")
        return _reply(call.campaign.import_scenario(call.input_file(self.file), **call.how))
