"""The pages that only the GM sees: the log, corrections, timelines and recording a battle."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from ledger.values.errors import Refused
from ledger.web.context import Visiting, for_the_gm
from ledger.web.rendering import PAGE_SIZE, Page, page
from ledger.web.routes.released_forms import amendment

router = APIRouter(include_in_schema=False)


@router.get("/log")
def log(visit: Visiting, page_number: int = 1) -> HTMLResponse:
    with visit.opened() as context:
        number = max(1, page_number)
        entries, total = for_the_gm(context).entries(
            (number - 1) * PAGE_SIZE, PAGE_SIZE, context.at
        )
        return page(context, "log", entries=Page(entries, number, total))


@router.get("/entries/{number}")
def entry(visit: Visiting, number: int, page_number: int = 1) -> HTMLResponse:
    """With changes in its address, it previews their correction."""
    with visit.opened() as context:
        campaign, asked = for_the_gm(context), visit.request.query_params
        detail, preview, refusal = campaign.entry(number), None, None
        if asked.get("changes") or asked.get("drop"):
            try:
                preview = amendment(asked, entry=number, dry_run=True).carry_out(campaign).remarks
            except Refused as cause:
                refusal = str(cause)
        return page(
            context,
            "entry",
            entry=detail,
            events=Page.of(detail.events, page_number),
            asked=asked,
            preview=preview,
            refusal=refusal,
        )


@router.get("/timelines")
def timelines(visit: Visiting, a: str = "", b: str = "") -> HTMLResponse:
    with visit.opened() as context:
        campaign = for_the_gm(context)
        tree, names = campaign.timelines(), campaign.timeline_names()
        a, b = a or names[0], b or names[-1]

        def as_of(side: str) -> str:
            """A timeline is shown on the slider's day, if it has come that far."""
            has_it = (
                context.at and side in names and campaign.day_of(context.at) < campaign.day_of(side)
            )
            return f"{side}@{campaign.date_of(campaign.day_of(context.at))}" if has_it else side

        points = [as_of(side) for side in (a, b)]
        return page(
            context,
            "timelines",
            tree=tree,
            sides=[
                (side, campaign.outlook(at=point))
                for side, point in zip((a, b), points, strict=True)
            ],
            diff=campaign.diff(*points) if a != b else None,
        )


@router.get("/record")
def record(visit: Visiting) -> HTMLResponse:
    with visit.opened() as context:
        units = for_the_gm(context).outlook().units
        return page(context, "record", units=units)
