"""`serve`."""

import json
import sys
from typing import Annotated

import typer

from ledger import web
from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Alone
from ledger.cli.options import option

serving = typer.Typer()


@serving.command(cls=Alone)
def serve(
    context: typer.Context,
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="By default 8765, or any that is free."),
    ] = None,
    host: Annotated[
        str, option("ADDRESS", "0.0.0.0 lets a tablet on your network in.")
    ] = "127.0.0.1",
) -> Reply:
    """Open the campaign as a page in your browser."""
    call = Invocation.of(context)
    # A wrong name should be an error now, not a page that fails.
    call.campaign.close()

    def announce(address: str) -> None:
        print(json.dumps({"address": address}) if call.json else address, flush=True)
        # That was the one document.
        call.json = False
        print("Whoever has this address is the GM. Ctrl-C stops the server.", file=sys.stderr)
        if host in web.server.EVERYWHERE:
            print("If a tablet cannot find that name, use this computer's IP.", file=sys.stderr)

    web.server.serve(web.served.ServedCampaign(call.location, call.timeline), host, port, announce)
    return Reply({}, lambda screen: None)
