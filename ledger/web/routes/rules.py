"""House rules, and the dice to come."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from ledger.values import limits
from ledger.web.context import Visiting, for_the_gm
from ledger.web.places import Place
from ledger.web.rendering import page

router = APIRouter(include_in_schema=False)

PLACES = {
    "rule list": Place("See the house rules", "/rules"),
    "dice list": Place("See the rolls to come", "/dice"),
}


@router.get("/rules")
def rules(visit: Visiting) -> HTMLResponse:
    with visit.opened() as context:
        return page(context, "rules", rules=for_the_gm(context).rules(context.at))


@router.get("/dice")
def dice(
    visit: Visiting, years: Annotated[int, Query(ge=1, le=limits.YEARS_IN_ONE_ADVANCE)] = 1
) -> HTMLResponse:
    with visit.opened() as context:
        rolls = for_the_gm(context).coming_rolls(years, context.at)
        return page(context, "dice", rolls=rolls, years=years)
