"""Timelines, tags and the lines left behind, and moving a head."""

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from ledger.engine.merging import Merge
from ledger.values.errors import blaming
from ledger.web.context import RequestContext, Visiting, for_the_gm
from ledger.web.places import Place
from ledger.web.rendering import page
from ledger.web.rewriting import rewritten
from ledger.web.writes import finished, how_of, writing

router = APIRouter(include_in_schema=False)

PLACES = {
    "undo": Place("Take back the last change", "/#clock"),
    "redo": Place("Bring back what was undone", "/#clock"),
    "rewind": Place("Go back to an earlier day", "/timelines#rewind-to"),
    "tag": Place("Name a moment", "/timelines#tag"),
    "diff": Place("Compare two moments or timelines", "/timelines#compare"),
    "timeline list": Place("See the timelines", "/timelines"),
    "timeline fork": Place("Start a what-if", "/timelines#fork"),
    "timeline switch": Place("Play on another timeline", "/timelines"),
    "timeline merge": Place("Bring a what-if into this timeline", "/timelines#merge"),
    "timeline archive": Place("Put a timeline away", "/timelines"),
}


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
            sides=list(zip((a, b), outlooks, strict=True)),
            diff=campaign.diff(*points) if a != b else None,
        )


@router.post("/do/timeline/fork")
def fork(visit: Visiting) -> Response:
    with writing(visit) as context:
        form = visit.form
        with blaming("name"):
            receipt = context.campaign.fork(
                form.get("name", ""), form.get("point") or None, **how_of(form)
            )
        return finished(context, receipt, to="/", timeline=receipt.timeline)


@router.post("/do/timeline/switch")
def switch(visit: Visiting) -> Response:
    with writing(visit) as context:
        name = visit.form.get("name", "")
        return finished(context, context.campaign.switch(name, **how_of(visit.form)), timeline=name)


@router.post("/do/timeline/archive")
def archive(visit: Visiting) -> Response:
    with writing(visit) as context:
        name = visit.form.get("name", "")
        return finished(context, context.campaign.archive(name, **how_of(visit.form)))


@router.post("/do/timeline/merge")
def merge(visit: Visiting) -> Response:
    with writing(visit) as context:
        source, how = visit.form.get("source", ""), how_of(visit.form)
        return rewritten(
            context, lambda settled: context.campaign.merge(Merge(source=source, **settled), **how)
        )


@router.post("/do/tag")
def tag(visit: Visiting) -> Response:
    with writing(visit) as context:
        form = visit.form
        with blaming("name"):
            receipt = context.campaign.tag(
                form.get("name", ""), form.get("point") or None, **how_of(form)
            )
        return finished(context, receipt)


@router.post("/do/undo")
def undo(visit: Visiting) -> Response:
    with writing(visit) as context:
        return finished(context, context.campaign.undo(**how_of(visit.form)))


@router.post("/do/redo")
def redo(visit: Visiting) -> Response:
    with writing(visit) as context:
        return finished(context, context.campaign.redo(**how_of(visit.form)))


@router.post("/do/rewind")
def rewind(visit: Visiting) -> Response:
    with writing(visit) as context:
        receipt = context.campaign.rewind(visit.form.get("point", ""), **how_of(visit.form))
        return finished(context, receipt)
