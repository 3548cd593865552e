"""The log, and each entry with its correction."""

from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from ledger.corrections.correcting import Correction
from ledger.engine.receipts import How, Receipt
from ledger.questions.log.journal import Filter
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.web.context import Visiting, for_the_gm
from ledger.web.rendering import PAGE_SIZE, Page, page
from ledger.web.rewriting import Settled, changes_sent, filled_in, rewritten
from ledger.web.writes import writing

router = APIRouter(include_in_schema=False)

_MOST_FOUND = 1000


@router.get("/log")
def log(
    visit: Visiting,
    page_number: int = 1,
    faction: str = "",
    unit: str = "",
    since: str = "",
    until: str = "",
) -> HTMLResponse:
    with visit.opened() as context:
        campaign, number = for_the_gm(context), max(1, page_number)
        chosen = {"faction": faction, "unit": unit, "since": since, "until": until}
        only: dict[str, Any] = {name: value for name, value in chosen.items() if value}
        if only:
            found = campaign.log(Filter(**only), limit=_MOST_FOUND, at=context.at)
            return page(context, "log", found=found, chosen=chosen)
        entries, total = campaign.entries((number - 1) * PAGE_SIZE, PAGE_SIZE, context.at)
        return page(context, "log", entries=Page(entries, number, total), found=None, chosen=chosen)


@router.get("/entries/{number}")
def entry(visit: Visiting, number: int, find: str = "") -> HTMLResponse:
    with visit.opened() as context:
        detail = for_the_gm(context).entry(number)
        form = filled_in(context, number, find=find) if detail.on_a_line else None
        return page(context, "entry", entry=detail, form=form, find=find)


@router.post("/entries/{number}")
def correct(visit: Visiting, number: int) -> Response:
    with writing(visit) as context:
        drop = bool(visit.form.get("drop_entry"))
        changes = [] if drop else changes_sent(context, number)
        if not (drop or changes):
            raise Refused(say("Nothing has been changed."), say("Change a box, or drop the entry."))

        def change(settled: Settled, how: How) -> Receipt:
            correction = Correction(at=number, changes=changes, drop=drop, **settled)
            return context.campaign.correct(correction, **how)

        return rewritten(context, change)
