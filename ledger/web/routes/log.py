"""The log, and each entry with its correction."""

from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from ledger.engine.corrections import Correction
from ledger.engine.receipts import Receipt
from ledger.reports.journal import Filter
from ledger.values.errors import Refused
from ledger.web.context import Visiting, for_the_gm
from ledger.web.places import Place
from ledger.web.rendering import PAGE_SIZE, Page, page
from ledger.web.rewriting import Settled, changes_sent, filled_in, rewritten
from ledger.web.routes.released_forms import amendment
from ledger.web.writes import how_of, writing

router = APIRouter(include_in_schema=False)

PLACES = {
    "log": Place("Read the log", "/log"),
    "entry": Place("Open an entry of the log", "/log"),
    "correct": Place("Correct the past: open the entry that is wrong", "/log"),
}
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
    """With changes in its address, it previews their correction."""
    with visit.opened() as context:
        campaign, query = for_the_gm(context), visit.request.query_params
        detail, remarks, refusal, asked = campaign.entry(number), None, None, {}
        if query.get("changes") or query.get("drop"):
            asked = {n: query[n] for n in ("changes", "why", "drop", "also_drop") if query.get(n)}
            try:
                remarks = amendment(query, entry=number, dry_run=True).carry_out(campaign).remarks
            except Refused as cause:
                refusal = str(cause)
        form = filled_in(context, number, find=find) if detail.on_a_line else None
        values: dict[str, Any] = {"asked": asked, "remarks": remarks, "refusal": refusal}
        return page(context, "entry", entry=detail, form=form, find=find, **values)


@router.post("/entries/{number}")
def correct(visit: Visiting, number: int) -> Response:
    with writing(visit) as context:
        drop = bool(visit.form.get("drop_entry"))
        changes = [] if drop else changes_sent(context, number)
        if not (drop or changes):
            raise Refused("Nothing has been changed. Change a box, or drop the entry.")

        def change(settled: Settled) -> Receipt:
            correction = Correction(at=number, changes=changes, drop=drop, **settled)
            return context.campaign.correct(correction, **how_of(visit.form))

        return rewritten(context, change)
