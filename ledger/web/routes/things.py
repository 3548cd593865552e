"""A page for each faction, unit, army, region, character, loan and contract."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query
from fastapi.responses import HTMLResponse

from ledger.questions.past.workings import income_lost
from ledger.values.errors import NotFound, unknown
from ledger.values.messages import say
from ledger.values.model import Model, validated
from ledger.values.names import in_order
from ledger.values.numbers import Whole
from ledger.web.atlas import atlas
from ledger.web.context import RequestContext, Visit, Visiting
from ledger.web.rendering import page
from ledger.web.things import STEPS_AT_A_TIME, reason_asked, require_open, trend_asked

router = APIRouter(include_in_schema=False)

Values = dict[str, Any]
Drawing = Callable[[str, int, Callable[[RequestContext], Values]], HTMLResponse]


class _Periods(Model):
    """That of a faction's books, and that of its forecast."""

    year: Whole | None
    months: Whole | None


def _drawing(
    visit: Visiting, why: str = "", steps: Annotated[int, Query(ge=1, le=10**6)] = STEPS_AT_A_TIME
) -> Drawing:
    return lambda template, thing, values: _draw(visit, template, thing, values, why, steps)


def _draw(
    visit: Visit,
    template: str,
    thing: int,
    values_of: Callable[[RequestContext], Values],
    why: str,
    steps: int,
) -> HTMLResponse:
    with visit.opened() as context:
        _ = context.viewer
        try:
            values = values_of(context)
        except NotFound as absence:
            # The slider can be dragged to before it came to be.
            return page(context, "absent", message=absence)
        reason = reason_asked(context, thing, why, steps)
        values["trend"] = reason and context.campaign.trend(
            reason, context.at, viewer=context.viewer
        )
        values["reference"] = context.campaign.reference_to(thing, context.at)
        # A sheet's own `fields` may be the GM's. A page shows only these.
        values["book_fields"] = context.campaign.fields(thing, context.viewer, context.at)
        return page(context, template, reason=reason, steps_shown=steps, **values)


Draw = Annotated[Drawing, Depends(_drawing)]


def _history(context: RequestContext, thing: int) -> list[Any]:
    """Only a unit's is kept for each reader. Of the rest, a player reads in the reports."""
    return context.campaign.history(thing, context.at).events if context.viewer.is_gm else []


@router.get("/units/{unit}")
def unit_page(draw: Draw, unit: int, game: str = "") -> HTMLResponse:
    def values(context: RequestContext) -> Values:
        campaign, at = context.campaign, context.at
        career = campaign.career(unit, context.viewer, at)
        games = campaign.offered("unit sheet", "system", at)
        sheet = campaign.unit_sheet(unit, game, at) if game and career.sheet else None
        return {"career": career, "games": games, "game": game, "game_sheet": sheet}

    return draw("unit", unit, values)


@router.get("/factions/{faction}")
def faction_page(draw: Draw, faction: int) -> HTMLResponse:
    def values(context: RequestContext) -> Values:
        typed = {name: context.visit.asked_number(name) for name in _Periods.model_fields}
        year, months = validated(_Periods, typed).model_dump().values()
        campaign, at, is_gm = context.campaign, context.at, context.viewer.is_gm
        require_open(context, faction)
        sheet = campaign.faction(faction, at)
        name = sheet.name
        # A player cannot make the server look a century ahead.
        forecast = (
            campaign.forecast(months, at)
            if is_gm and months is not None
            else context.visit.served.prospects(campaign, at, context.viewer)
        )
        return {
            "sheet": sheet,
            "outlook": campaign.outlook(campaign.viewer(faction, at), at),
            "books": campaign.books(faction, year, at),
            "forecast": forecast,
            "months": months,
            "loans": [each for each in campaign.loans(at) if name in (each.borrower, each.lender)],
            "contracts": [one for one in campaign.contracts(at) if name in (one.payer, one.payee)],
            "characters": campaign.characters(faction, at),
            "history": campaign.annals(faction, context.viewer, at),
        }

    return draw("faction", faction, values)


@router.get("/armies/{army}")
def army_page(draw: Draw, army: int) -> HTMLResponse:
    def values(context: RequestContext) -> Values:
        require_open(context, army)
        sheet = context.campaign.army(army, context.at)
        known = context.campaign.outlook(context.viewer, context.at).units
        units = sorted((u for u in known if u.army == sheet.name), key=lambda u: in_order(u.name))
        trends = {field: trend_asked(context, army, field) for field in ("morale", "condition")}
        return {
            "sheet": sheet,
            "units": units,
            "trends": trends,
            "history": _history(context, army),
        }

    return draw("army", army, values)


@router.get("/regions/{region}")
def region_page(draw: Draw, region: int) -> HTMLResponse:
    def values(context: RequestContext) -> Values:
        campaign, at = context.campaign, context.at
        outlook = campaign.outlook(context.viewer, at, without=["factions", "units"])
        names = {each.id: each.name for each in outlook.regions}
        if not (known := next((each for each in outlook.regions if each.id == region), None)):
            raise NotFound(say("There is no such region on this day."))
        is_own, world = campaign.is_open_to(context.viewer, region, at), campaign.world(at)
        land = world.regions[region].land
        return {
            # Of another's region, the page is given only what the map shows to all.
            "known": known,
            "land": {"terrain": land.terrain, "port": land.port, "mountain": land.mountain},
            "borders": [names[each] for each in known.borders],
            "sheet": campaign.region(region, at) if is_own else None,
            "shortfall": income_lost(world, region) if is_own else None,
            "atlas": atlas(context),
            "armies": [each for each in outlook.armies if each.region == known.name],
            "met": [each for each in outlook.met if each.region == known.name],
            "history": _history(context, region),
        }

    return draw("region", region, values)


@router.get("/characters/{character}")
def character_page(draw: Draw, character: int) -> HTMLResponse:
    def values(context: RequestContext) -> Values:
        require_open(context, character)
        sheet = context.campaign.character(character, context.at)
        return {"sheet": sheet, "history": _history(context, character)}

    return draw("character", character, values)


@router.get("/loans/{loan}")
def loan_page(draw: Draw, loan: int) -> HTMLResponse:
    def values(context: RequestContext) -> Values:
        require_open(context, loan)
        return {"sheet": context.campaign.loan(loan, context.at)}

    return draw("loan", loan, values)


@router.get("/contracts/{contract}")
def contract_page(draw: Draw, contract: int) -> HTMLResponse:
    def values(context: RequestContext) -> Values:
        require_open(context, contract)
        for sheet in context.campaign.contracts(context.at):
            if sheet.id == contract:
                return {"sheet": sheet}
        raise unknown(say("contract"), str(contract), ())

    return draw("contract", contract, values)
