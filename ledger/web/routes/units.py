"""A unit's page."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from ledger.values.errors import NotFound
from ledger.web.context import Visiting
from ledger.web.rendering import Page, page

router = APIRouter(include_in_schema=False)


@router.get("/units/{unit}")
def unit_page(visit: Visiting, unit: int, why: str = "", page_number: int = 1) -> HTMLResponse:
    with visit.opened() as context:
        campaign, is_gm = context.campaign, context.viewer.is_gm
        try:
            career = campaign.career(unit, context.viewer, context.at)
        except NotFound as absence:
            # The slider can be dragged to before a unit was raised.
            return page(context, "absent", message=absence)
        sheet = career.sheet
        return page(
            context,
            "unit",
            career=career,
            history=Page.of(career.history[::-1], page_number),
            reason=campaign.why(unit, why, context.at) if why and is_gm else None,
            trainers=campaign.character_names(sheet.faction, context.at) if sheet and is_gm else [],
        )
