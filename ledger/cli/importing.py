"""`import`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Writing
from ledger.cli.options import argument, assignments, flag, named_values, option
from ledger.cli.receipts import receipt_reply
from ledger.cli.screen import Screen
from ledger.cli.stories import tell_briefly
from ledger.engine.receipts import Receipt
from ledger.files.forms import ImportOptions
from ledger.files.numerals import DecimalMark
from ledger.reports.importing import import_notes, imported
from ledger.values.errors import Refused

importing = typer.Typer()

_MARKS: dict[str | None, DecimalMark] = {"point": ".", "comma": ","}


def _reply(receipt: Receipt) -> Reply:
    def tell(screen: Screen) -> None:
        if receipt.remarks.get("kind") == "battles":
            tell_briefly(screen, receipt.events)
        for note, alarming in import_notes(receipt):
            screen.line(note, "warning" if alarming else "plain")
        if "assumed" in receipt.remarks:
            screen.line("To change any of these, undo, and import again with --set NAME=VALUE.")
        screen.line(f"Imported {imported(receipt)}.")

    return receipt_reply(receipt, tell)


def _replacements(texts: list[str]) -> dict[str, dict[str, str]]:
    replacements: dict[str, dict[str, str]] = {}
    for text in texts:
        name, _, pair = text.partition(":")
        old, equals, new = pair.rpartition("=")
        if not equals:
            raise Refused(f'Write --value FIELD:FROM=TO, not "{text}".')
        replacements.setdefault(name.strip(), {})[old.strip()] = new.strip()
    return replacements


@importing.command("import", cls=Writing)
def import_file(
    context: typer.Context,
    file: Annotated[Path, argument("FILE")],
    column: Annotated[
        list[str] | None,
        option("HEADER=FIELD", "Read a column as a field. Several for a name are joined."),
    ] = None,
    values: Annotated[
        list[str] | None, option("FIELD=VALUE", "Give every row this value.", "--set")
    ] = None,
    replacements: Annotated[
        list[str] | None,
        option("FIELD:FROM=TO", "Read one value of a field as another.", "--value"),
    ] = None,
    split: Annotated[bool, flag("--split", "Divide an oversized row evenly.")] = False,
    skip_bad: Annotated[bool, flag("--skip-bad", "Take the good rows, and list the rest.")] = False,
    update: Annotated[bool, flag("--update", "Record changed values as rulings.")] = False,
    advance: Annotated[bool, flag("--advance", "Move the clock on to each battle.")] = False,
    decimal: Annotated[
        Literal["point", "comma"] | None, typer.Option(help="If the file leaves it open.")
    ] = None,
    dates: Annotated[
        Literal["dmy", "mdy"] | None, typer.Option(help="If the file leaves it open.")
    ] = None,
    kind: Annotated[
        Literal["units", "characters", "battles"] | None,
        typer.Option(help="By default, what the header shows."),
    ] = None,
    sheet: Annotated[str | None, option("NAME", "Which worksheet of a workbook.")] = None,
) -> Reply:
    """Import units, characters or battle results from CSV, TSV or xlsx; a GCS sheet; or a world.

    A roster's fields are the flags of `unit raise`. A .gcs file needs --set faction=F, and with
    --set men=N it is the typical soldier of a new unit. A scenario is a .toml file, and a
    .json file is the Full export of Azgaar's Fantasy Map Generator.
    """
    call = Invocation.of(context)
    options = ImportOptions(
        columns=dict(named_values(column, "--column HEADER=FIELD")),
        values=dict(assignments(values or [])),
        split=split,
        skip_bad=skip_bad,
        update=update,
        advance=advance,
        decimal=_MARKS.get(decimal),
        dates=dates,
        kind=kind,
        sheet=sheet,
        replacements=_replacements(replacements or []),
    )
    if file.suffix.lower() != ".toml":
        return _reply(call.campaign.import_file(call.input_file(file), options, **call.how))
    if options != ImportOptions():
        raise typer.BadParameter("those flags are for a table, and this is a scenario.")
    return _reply(call.campaign.import_scenario(call.input_file(file), **call.how))
