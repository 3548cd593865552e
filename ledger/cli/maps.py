"""`map`."""

from pathlib import Path
from typing import Annotated

import typer

from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Reading, Writing
from ledger.cli.options import argument, flag, option
from ledger.cli.receipts import receipt_reply
from ledger.values.errors import Refused

maps = typer.Typer()


@maps.command(cls=Reading)
def export(
    context: typer.Context,
    path: Annotated[Path, argument("PATH")],
    faction: Annotated[str | None, option("FACTION", "What it knows.", "--faction")] = None,
    public: Annotated[bool, flag("--public", "What everyone knows.")] = False,
    turn: Annotated[int | None, option("YEAR", "The marches of that turn, and its end.")] = None,
) -> Reply:
    """Write the map to a new .svg or .png file."""
    call = Invocation.of(context)
    if faction is not None and public:
        raise Refused("Give --faction or --public, but not both.")
    viewer = call.campaign.viewer(faction, call.at, public=public)
    call.campaign.export_map(path, viewer, call.at, turn=turn)
    call.written_file = path
    return Reply({"path": str(path)}, lambda screen: screen.line(f"Wrote the map to {path}."))


@maps.command(cls=Writing)
def image(
    context: typer.Context,
    file: Annotated[Path | None, argument("[FILE]")] = None,
    remove: Annotated[bool, flag("--remove", "Take the picture away.")] = False,
) -> Reply:
    """Put your own picture behind the map. Every reader sees it."""
    call = Invocation.of(context)
    if (file is None) != remove:
        raise typer.BadParameter("give a FILE, or --remove.")
    return receipt_reply(call.campaign.set_map_picture(file and call.input_file(file), **call.how))
