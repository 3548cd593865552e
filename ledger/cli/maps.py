"""`map`."""

from pathlib import Path
from typing import Annotated

from ledger.campaign.receipts import receipt_reply
from ledger.campaign.replies import with_its_timeline
from ledger.cli.invocation import WRITING, Invocation, Reply, Tool, saying
from ledger.rules.fields import doc
from ledger.rules.references import FactionRef
from ledger.values.errors import Refused
from ledger.values.messages import say


class ExportMap(Tool):
    """Write the map to a new .svg or .png file."""

    kind = "map export"
    positional = ("path",)
    shared = ("at",)
    scriptable = True

    path: Annotated[Path, doc("A file that is not there yet.")]
    faction: Annotated[FactionRef | None, doc("What it knows.")] = None
    public: Annotated[bool, doc("What everyone knows.")] = False
    turn: Annotated[int | None, doc("The marches of that turn, and its end.", "YEAR")] = None

    def run(self, call: Invocation) -> Reply:
        if self.faction is not None and self.public:
            raise Refused(say("Give {--faction} or {--public}, but not both."))
        viewer = call.campaign.viewer(self.faction, call.at, public=self.public)
        call.campaign.export_map(self.path, viewer, call.at, turn=self.turn)
        call.written_file = self.path
        reply = saying({"path": str(self.path)}, say("Wrote the map to {path}.", self.path))
        return with_its_timeline(reply, call.campaign, call.at)


class SetMapImage(Tool):
    """Put your own picture behind the map. Every reader sees it."""

    kind = "map image"
    positional = ("file",)
    one_of = (("file", "remove"),)
    shared = WRITING
    scriptable = True

    file: Annotated[Path | None, doc("The picture.")] = None
    remove: Annotated[bool | None, doc("Take the picture away.")] = None

    def run(self, call: Invocation) -> Reply:
        return receipt_reply(
            call.campaign.set_map_picture(self.file and call.input_file(self.file), **call.how)
        )
