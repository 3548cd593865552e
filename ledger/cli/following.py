"""`follow`."""

import sys
from contextlib import suppress
from typing import Annotated

from ledger.cli.invocation import Invocation, Reply, Tool, saying
from ledger.questions.lookout import ForFaction, ForPublic
from ledger.rules.fields import doc
from ledger.values.documents import as_json


class Follow(Tool):
    """Print the log as it grows, one JSON document a line, until stopped by Ctrl-C."""

    kind = "follow"

    after: Annotated[int, doc("The last position that you have dealt with.")] = 0
    once: Annotated[bool, doc("Print what there is, and exit.")] = False
    faction: ForFaction = None
    public: ForPublic = False

    def run(self, call: Invocation) -> Reply:
        call.progress.enabled = False
        updates = call.campaign.follow(**dict(self))
        ascii_only = "utf" not in (sys.stdout.encoding or "").lower()
        # Ctrl-C is how an endless one ends. With --once it leaves the work unfinished.
        with suppress(*() if self.once else (KeyboardInterrupt,)):
            for update in updates:
                sys.stdout.write(as_json(update, readable=False, ascii_only=ascii_only) + "\n")
                sys.stdout.flush()
        # The lines were the answer, so --json adds no document after them.
        call.json = False
        return saying({})
