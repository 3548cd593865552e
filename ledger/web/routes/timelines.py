"""Timelines, tags and the lines left behind, and moving a head."""

from fastapi import APIRouter, Response

from ledger.web.context import Visiting
from ledger.web.writes import finished, how_of, writing

router = APIRouter(include_in_schema=False)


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
