"""The turn's desk: sheets in, a look ahead, rulings, and the turn itself."""

from dataclasses import replace

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from ledger.campaign import Campaign
from ledger.engine.receipts import How, Receipt
from ledger.games.last_war.order_commands import SubmitOrders
from ledger.values.errors import NotFound, Refused, blaming
from ledger.values.model import validated
from ledger.web.atlas import atlas, planned_marches
from ledger.web.context import Visiting, for_the_gm
from ledger.web.editors import Editor, editors_sent
from ledger.web.places import Place
from ledger.web.rendering import page
from ledger.web.writes import finished, how_of, redrawn, writing

router = APIRouter(include_in_schema=False)

PLACES = {
    "turn status": Place("See whose orders are in", "/turn"),
    "turn preview": Place("Preview the turn", "/turn/story"),
    "turn show": Place("Read a past turn, with its dice", "/turn#past"),
    "orders template": Place("Write a faction's orders", "/turn#sheets"),
    "orders check": Place("Check an order sheet", "/turn#sheets"),
    "ruling list": Place("See the rulings for this turn", "/turn#rulings"),
}


@router.get("/turn")
def desk(visit: Visiting, faction: str = "") -> Response:
    with visit.opened() as context:
        campaign, at = for_the_gm(context), context.at
        text = campaign.orders_template(faction, at).text if faction else ""
        world = campaign.world(at)
        return page(
            context,
            "turn",
            turn=campaign.turn_status(at),
            new_year=world.calendar.text(world.calendar.parse(f"{world.year + 1}-01-01")),
            deadline=campaign.deadline(),
            atlas=atlas(context),
            planned=planned_marches(context),
            rulings=campaign.rulings(at),
            editors=[Editor(text, faction).read(campaign, at)],
        )


@router.get("/turn/story")
def story(visit: Visiting, year: int | None = None) -> Response:
    with visit.opened() as context:
        if not context.viewer.is_gm:
            # The story has everyone's secrets. Any other reader has a report of the turn.
            return RedirectResponse(context.link("/report", turn=year), 303)
        campaign, at = context.campaign, context.at
        try:
            told = campaign.preview_turn(at) if year is None else campaign.turn(year, at)
        except NotFound as absence:
            return page(context, "absent", message=absence)
        return page(context, "turn_story", story=told)


def _hand_in(campaign: Campaign, editors: list[Editor], partial: bool, how: How) -> Receipt:
    sheets, seen = {}, set()
    for number, editor in enumerate(editors, 1):
        if not editor.text.strip():
            continue
        with blaming(field := f"sheet-{number}"):
            whose = editor.draft and editor.draft.check.faction
            if whose and whose in seen:
                raise Refused(f"This is a second sheet for {whose}. Empty one of the two.")
            seen.add(whose)
            given = {"sheet": editor.text, "faction": editor.faction or 0}
            sheets[field] = validated(SubmitOrders, given | {"partial": partial or None})
    if not sheets:
        raise Refused("Paste a sheet, or drop its file here.")
    if len(sheets) == 1:
        return campaign.execute(*sheets.values(), **how)

    warnings: list[str] = []

    def work() -> None:
        for field, sheet in sheets.items():
            with blaming(field):
                warnings.extend(campaign.execute(sheet).warnings)

    receipt = campaign.batch("order sheets", work, script=repr(sheets), **how)
    return replace(receipt, remarks=receipt.remarks | {"warnings": warnings})


@router.post("/turn/sheets")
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
        return finished(context, receipt, f"{count} sheets are in." if count > 1 else None)
