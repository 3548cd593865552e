"""Reports."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from ledger.campaign.reports import Coverage
from ledger.values.errors import Refused
from ledger.web.context import Visiting
from ledger.web.rendering import page

router = APIRouter(include_in_schema=False)


@router.get("/report")
def report(visit: Visiting, turn: int | None = None) -> HTMLResponse:
    with visit.opened() as context:
        viewer = context.viewer
        if viewer.faction and viewer.faction not in context.campaign.faction_names(context.at):
            return page(context, "absent", message="That faction is not in the campaign yet.")
        public = not (viewer.is_gm or viewer.faction)
        coverage = Coverage(faction=viewer.faction, public=public, turn=turn)
        try:
            story = context.campaign.story(coverage, context.at)
        except Refused as absence:
            # The slider can be dragged to before a turn began.
            return page(context, "absent", message=absence)
        return page(context, "report", story=story, turn=turn)
