"""The GM hands in the sheets that stand in a page's editors."""

from dataclasses import replace

from fastapi import APIRouter, Response

from ledger.campaign import Campaign
from ledger.campaign.games import installed_games
from ledger.engine.receipts import How, Receipt
from ledger.values.errors import Refused, blaming
from ledger.values.messages import say
from ledger.web.context import Visiting
from ledger.web.editors import Editor, editors_sent
from ledger.web.writes import finished, how_of, redrawn, writing

router = APIRouter(include_in_schema=False)


def _hand_in(campaign: Campaign, editors: list[Editor], partial: bool, how: How) -> Receipt:
    sheets, seen, taker = {}, set(), installed_games().order_sheets
    for number, editor in enumerate(editors, 1):
        if not editor.text.strip():
            continue
        with blaming(field := f"sheet-{number}"):
            whose = editor.draft and editor.draft.check.faction
            if whose and whose in seen:
                raise Refused(
                    say("This is a second sheet for {whose}.", whose), say("Empty one of the two.")
                )
            seen.add(whose)
            sheets[field] = taker.submission(editor.text, editor.faction, partial)
    if not sheets:
        raise Refused(say("Paste a sheet, or drop its file here."))
    if len(sheets) == 1:
        return campaign.execute(*sheets.values(), **how)

    warnings: list[str] = []

    def work() -> None:
        for field, sheet in sheets.items():
            with blaming(field):
                warnings.extend(campaign.execute(sheet).warnings)

    receipt = campaign.batch("order sheets", work, script=repr(sheets), **how)
    return replace(receipt, remarks=receipt.remarks | {"warnings": warnings})


@router.post("/orders/sheets")
def sheets(visit: Visiting) -> Response:
    with writing(visit) as context:
        campaign, form = context.campaign, visit.form
        editors = [each.read(campaign, None) for each in editors_sent(visit)]
        if "another" in form:
            begun = [each for each in editors if each.text.strip() or each.faction]
            return redrawn(context, "editors", editors=[*begun, Editor()])
        if form.get("dry_run"):
            return redrawn(context, "editors" if visit.files else "readings", editors=editors)
        receipt = _hand_in(campaign, editors, "partial" in form, how_of(form))
        count = sum(bool(each.text.strip()) for each in editors)
        return finished(
            context, receipt, say("{count} sheets are in.", count) if count > 1 else None
        )
