"""Order sheets as they stand in a form, each read against the campaign while it is typed."""

from dataclasses import dataclass
from pathlib import Path

from ledger.campaign import Campaign
from ledger.files.text import text_of
from ledger.rules.sheet_readings import DraftSheet
from ledger.values import limits
from ledger.values.errors import Refused, blaming
from ledger.values.messages import say
from ledger.web.context import Visit


@dataclass
class Editor:
    text: str = ""
    # For a sheet that does not say whose it is.
    faction: str = ""
    # The army or region whose open orders are listed.
    subject: str = ""
    draft: DraftSheet | None = None
    refusal: Refused | None = None

    def read(self, campaign: Campaign, at: str | None) -> "Editor":
        try:
            if self.text.strip() or self.faction:
                self.draft = campaign.draft_orders(
                    self.text, at, faction=self.faction or None, subject=self.subject
                )
        except Refused as refusal:
            self.refusal = refusal
        return self


def editors_sent(visit: Visit) -> list[Editor]:
    """Each file that was dropped gets an editor, and the empty ones make way."""
    form = visit.form
    editors = [
        Editor(text, form.get(f"faction-{number}", ""), form.get(f"subject-{number}", ""))
        for number, text in enumerate(form.getlist("sheet"), 1)
    ]
    with blaming("files"):
        uploads = visit.files.getlist("files")
        if len(editors) + len(uploads) > limits.SHEETS_AT_ONCE:
            raise Refused(say("Give at most {limit} sheets at once.", limits.SHEETS_AT_ONCE))
        dropped = [Editor(text_of(each.file.read(), Path(each.filename or ""))) for each in uploads]
    return [each for each in editors if each.text.strip()] + dropped if dropped else editors
