"""A player's own pages: their order sheet, and their errata."""

from typing import Literal

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from ledger.campaign.games import installed_games
from ledger.values.errors import Refused, blaming
from ledger.values.model import Model, validated
from ledger.web.atlas import atlas
from ledger.web.context import RequestContext, Visiting, seat_of
from ledger.web.editors import Editor
from ledger.web.errata import with_errata_read
from ledger.web.rendering import page
from ledger.web.writes import leading_to, redrawn

router = APIRouter(include_in_schema=False)


class _Sending(Model):
    act: Literal["drafted", "sent", "withdrawn"]
    turn: int


def _editor(context: RequestContext, text: str, subject: str = "") -> Editor:
    try:
        return Editor(text, draft=context.campaign.check_sheet(seat_of(context), text, subject))
    except Refused as refusal:
        return Editor(text, refusal=refusal)


@router.get("/orders")
def orders(visit: Visiting, same: str = "") -> Response:
    with visit.opened() as context:
        if not context.is_player:
            return RedirectResponse(context.link(installed_games().order_sheets.page), 303)
        desk = context.campaign.player_desk(seat_of(context))
        # Orders are given to the armies where they stand today.
        context.at = None
        editor = _editor(context, desk.text)
        unchanged = bool(same) and desk.state == "sent" and desk.from_the_gm is None
        return page(
            context, "orders", desk=desk, editor=editor, atlas=atlas(context), unchanged=unchanged
        )


@router.post("/orders/check")
def check(visit: Visiting) -> Response:
    with visit.opened() as context:
        editor = _editor(context, visit.form.get("sheet", ""), visit.form.get("subject-1", ""))
        return redrawn(context, "readings", editors=[editor])


@router.post("/orders")
def keep(visit: Visiting) -> Response:
    form = visit.form
    asked = validated(_Sending, {name: form.get(name) for name in _Sending.model_fields})
    with visit.opened(writes=True) as context, blaming("sheet-1"):
        text, seen = form.get("sheet", ""), form.getlist("offer") if "offer" in form else None
        campaign, seat = context.campaign, seat_of(context)
        before = campaign.player_desk(seat)
        after = campaign.keep_sheet(seat, text, asked.act, asked.turn, seen=seen)
    same = asked.act == "sent" and after == before
    return leading_to(visit.request, "/orders?same=yes" if same else "/orders")


@router.get("/errata")
def errata(visit: Visiting) -> Response:
    with visit.opened() as context:
        if not context.is_player:
            return RedirectResponse(context.link("/report"), 303)
        stories = visit.served.errata(context.campaign, seat_of(context))
        return with_errata_read(page(context, "errata", stories=stories), visit, stories)
