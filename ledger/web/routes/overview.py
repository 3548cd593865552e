"""The factions, the warnings and the roster."""

from collections.abc import Iterator
from typing import Literal

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from ledger.reports.outlooks import Outlook
from ledger.values.names import folded
from ledger.values.wording import counted
from ledger.web.context import RequestContext, Visiting
from ledger.web.rendering import Page, page

router = APIRouter(include_in_schema=False)

Column = Literal[
    "name", "faction", "type", "men", "wounded", "skill", "morale", "condition", "upkeep"
]
_WORN = 0.75


def _warnings(outlook: Outlook, context: RequestContext) -> Iterator[str]:
    yield from context.campaign.shortfall_warnings(context.viewer, context.at)
    for region in (each for each in outlook.regions if each.besieged_by):
        yield f"{region.besieged_by} is besieging {region.name}."
    for battle in (
        each for each in context.campaign.battles(context.viewer, context.at) if each.open
    ):
        yield f"{battle.name} is still open, and the clock waits for it."
    active = [unit for unit in outlook.units if unit.state == "active"]
    troubles = {
        "too few men to fight": [unit for unit in active if not unit.can_fight],
        "badly worn equipment": [unit for unit in active if unit.condition < _WORN],
        "pay withheld": [unit for unit in active if unit.withheld],
    }
    for trouble, units in troubles.items():
        if units:
            who = (
                f"{units[0].name} has" if len(units) == 1 else f"{counted(len(units), 'unit')} have"
            )
            yield f"{who} {trouble}."


@router.get("/")
def overview(
    visit: Visiting,
    find: str = "",
    faction: str = "",
    sort: Column | None = None,
    down: bool = False,
    page_number: int = 1,
) -> HTMLResponse:
    with visit.opened() as context:
        outlook = context.campaign.outlook(context.viewer, context.at)
        units = [
            unit
            for unit in outlook.units
            if faction in ("", unit.faction)
            if not find or folded(find) in folded(f"{unit.name} {unit.type} {unit.army or ''}")
        ]
        if sort:
            by_text = sort in ("name", "faction", "type")
            units.sort(
                key=lambda u: folded(getattr(u, sort)) if by_text else getattr(u, sort),
                reverse=down,
            )
        warnings = list(_warnings(outlook, context))
        forecast = context.campaign.prospects(context.at) if outlook.factions else None
        return page(
            context,
            "overview",
            outlook=outlook,
            warnings=warnings,
            forecast=forecast,
            roster=Page.of(units, page_number),
            chosen={"find": find, "faction": faction, "sort": sort, "down": down},
        )
