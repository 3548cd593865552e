"""`serve`."""

import json
import os
import sys
import threading
import webbrowser
from typing import Annotated

from pydantic import Field

from ledger import web
from ledger.campaign.actions.players import PublicUrl
from ledger.cli.invocation import Invocation, Reply, Tool, saying
from ledger.rules.fields import doc
from ledger.values.messages import say


class Serve(Tool):
    """Open the campaign as a page in your browser."""

    kind = "serve"

    port: Annotated[
        int | None, Field(ge=0, le=65535), doc("By default 8765, or any that is free.")
    ] = None
    host: Annotated[str, doc("0.0.0.0 lets a tablet on your network in.", "ADDRESS")] = "127.0.0.1"
    open_: Annotated[bool, doc("Open the browser too.")] = False
    schedules: Annotated[bool, doc("Apply the schedules' ticks too.")] = False
    public_url: PublicUrl = None

    def run(self, call: Invocation) -> Reply:
        schedules = self.schedules
        lasting = os.environ.get("WARLEDGER_GM_TOKEN") or None
        folder = web.folder.Folder(call.location, call.timeline)
        # A damaged file or a wrong timeline should be an error now, not a page that fails.
        if folder.own.exists():
            schedules = schedules or call.campaign.keeps_time()
            call.campaign.close()
        else:
            print(
                say("There is no campaign there yet, so the page offers to start one."),
                file=sys.stderr,
            )

        def announce(address: str) -> None:
            print(json.dumps({"address": address}) if call.json else address, flush=True)
            # That was the one document.
            call.json = False
            who = (
                "Add enter#token= and your WARLEDGER_GM_TOKEN"
                if lasting
                else "Whoever has this address is"
            )
            role = "to be the GM" if lasting else "the GM"
            print(say("{who} {role}. Ctrl-C stops the server.", who, role), file=sys.stderr)
            if self.host in web.server.EVERYWHERE:
                print(
                    say("If a tablet cannot find that name, use this computer's IP."),
                    file=sys.stderr,
                )
            if schedules:
                print(say("It keeps time: the schedules tick while it runs."), file=sys.stderr)
                folder.own.timekeeper.start()
            if self.open_:
                # Some browsers return only when they are closed.
                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

        web.server.serve(folder, self.host, self.port, announce, lasting, self.public_url)
        return saying({})
