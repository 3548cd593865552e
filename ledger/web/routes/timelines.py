"""Timelines, tags and the lines left behind, and merging."""

from functools import partial
from typing import NamedTuple

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from ledger.campaign import Campaign
from ledger.corrections.merging import Merge
from ledger.questions.log.journal import EntrySheet
from ledger.questions.log.timelines import LeftLine
from ledger.web.context import RequestContext, Visiting, for_the_gm
from ledger.web.rendering import page
from ledger.web.rewriting import rewritten
from ledger.web.writes import writing

router = APIRouter(include_in_schema=False)


_ENTRIES_TOLD = 3


class Difference(NamedTuple):
    """What sets a line that was left behind apart."""

    # The first entries that only it has, and how many follow them.
    entries: list[EntrySheet]
    more: int
    left_by: EntrySheet | None


def _difference(campaign: Campaign, line: LeftLine) -> Difference:
    own = campaign.entries(0, 1, line.head)[1] - campaign.entries(0, 1, line.parted_after)[1]
    more = max(0, own - _ENTRIES_TOLD)
    first, _ = campaign.entries(more, own - more, line.head)
    move = campaign.entry_sheet(line.left_in_entry) if line.left_in_entry else None
    return Difference(first[::-1], more, move)


def _as_of(context: RequestContext, side: str) -> str:
    """A timeline is shown on the slider's day, if it has come that far."""
    campaign = context.campaign
    if not context.at or side not in campaign.timeline_names():
        return side
    day = campaign.day_of(context.at)
    return f"{side}@{campaign.date_of(day)}" if day < campaign.day_of(side) else side


@router.get("/timelines")
def timelines(visit: Visiting, a: str = "", b: str = "", archived: bool = False) -> HTMLResponse:
    with visit.opened() as context:
        campaign = for_the_gm(context)
        tree = campaign.timelines(archived)
        parents = {each.name: each.parent for each in tree.timelines}
        # The one in use beside its source, or else beside its newest fork.
        if source := parents.get(context.timeline):
            a, b = a or source, b or context.timeline
        else:
            a, b = a or context.timeline, b or campaign.timeline_names()[-1]
        points = [_as_of(context, side) for side in (a, b)]
        outlooks = [campaign.outlook(at=point, without=["units"]) for point in points]
        return page(
            context,
            "timelines",
            tree=tree,
            archived=archived,
            difference_of=partial(_difference, campaign),
            sides=list(zip((a, b), outlooks, strict=True)),
            diff=campaign.diff(*points) if a != b else None,
        )


@router.post("/do/timeline/merge")
def merge(visit: Visiting) -> Response:
    with writing(visit) as context:
        source, campaign = visit.form.get("source", ""), context.campaign
        return rewritten(
            context, lambda settled, how: campaign.merge(Merge(source=source, **settled), **how)
        )
