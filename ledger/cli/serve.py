"""`serve`."""

import json
import os
import sys
import threading
import webbrowser
from typing import Annotated

import typer

from ledger import web
from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Alone
from ledger.cli.options import PublicUrl, flag, option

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
    open_it: Annotated[bool, flag("--open", "Open the browser too.")] = False,
    schedules: Annotated[bool, flag("--schedules", "Apply the schedules' ticks too.")] = False,
    public_url: PublicUrl = None,
) -> Reply:
    """Open the campaign as a page in your browser."""
    call = Invocation.of(context)
    lasting = os.environ.get("WARLEDGER_GM_TOKEN") or None
    served = web.served.ServedCampaign(call.location, call.timeline)
    # A damaged file or a wrong timeline should be an error now, not a page that fails.
    if served.exists():
        call.campaign.close()
    else:
        print("There is no campaign there yet, so the page offers to start one.", file=sys.stderr)

    def announce(address: str) -> None:
        print(json.dumps({"address": address}) if call.json else address, flush=True)
        # That was the one document.
        call.json = False
        who = (
            "Add ?token= and your WARLEDGER_GM_TOKEN" if lasting else "Whoever has this address is"
        )
        role = "to be the GM" if lasting else "the GM"
        print(f"{who} {role}. Ctrl-C stops the server.", file=sys.stderr)
        if host in web.server.EVERYWHERE:
            print("If a tablet cannot find that name, use this computer's IP.", file=sys.stderr)
        if schedules:
            served.timekeeper.start()
        if open_it:
            # Some browsers return only when they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    web.server.serve(served, host, port, announce, lasting, public_url)
    return Reply({}, lambda screen: None)
