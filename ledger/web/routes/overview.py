"""The factions, the warnings and the roster."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from ledger.reports.outlooks import Outlook
from ledger.reports.status import UnitSheet
from ledger.values.names import in_order, searchable
from ledger.values.wording import counted
from ledger.web.context import RequestContext, Visiting
from ledger.web.places import Place
from ledger.web.rendering import Page, page
from ledger.web.things import address_of

router = APIRouter(include_in_schema=False)

Column = Literal[
    "name", "faction", "type", "men", "wounded", "skill", "morale", "condition", "upkeep"
]
Trouble = Literal["few", "worn", "unpaid"]
_WORN = 0.75
_TROUBLES: dict[Trouble, tuple[str, Callable[[UnitSheet], bool]]] = {
    "few": ("too few men to fight", lambda unit: not unit.can_fight),
    "worn": ("badly worn equipment", lambda unit: unit.condition < _WORN),
    "unpaid": ("pay withheld", lambda unit: unit.withheld),
}
PLACES = {
    "status": Place("See the factions and their units", "/"),
    "unit list": Place("List the units", "/#units"),
    "replay": Place("Press Play to watch the campaign unfold", "/#play"),
    "follow": Place("Every page follows the campaign as it changes", "/"),
}


class Alarm(NamedTuple):
    text: str
    address: str


def _warnings(outlook: Outlook, context: RequestContext) -> Iterator[Alarm]:
    campaign, link = context.campaign, context.link
    for faction, text in campaign.shortfall_warnings(context.viewer, context.at).items():
        yield Alarm(text, link(f"/factions/{faction}") + "#forecast")
    for region in (each for each in outlook.regions if each.besieged_by):
        address = address_of(context, "region", region.name) or link("/map")
        yield Alarm(f"{region.besieged_by} is besieging {region.name}.", address)
    for battle in (each for each in campaign.battles(context.viewer, context.at) if each.open):
        text = f"{battle.name} is still open, and the clock waits for it."
        yield Alarm(text, link(f"/battles/{battle.id}"))
    for trouble, (words, _) in _TROUBLES.items():
        units = [unit for unit in outlook.units if _has(unit, trouble)]
        if len(units) == 1:
            yield Alarm(f"{units[0].name} has {words}.", link(f"/units/{units[0].id}"))
        elif units:
            text = f"{counted(len(units), 'unit')} have {words}."
            yield Alarm(text, link("/", trouble=trouble) + "#units")


def _has(unit: UnitSheet, trouble: Trouble) -> bool:
    return unit.state == "active" and _TROUBLES[trouble][1](unit)


@router.get("/")
def overview(
    visit: Visiting,
    find: str = "",
    faction: str = "",
    army: str = "",
    trouble: Trouble | None = None,
    sort: Column | None = None,
    down: bool = False,
    page_number: int = 1,
) -> HTMLResponse:
    with visit.opened() as context:
        outlook = context.campaign.outlook(context.viewer, context.at)
        wanted = searchable(find)
        units = [
            unit
            for unit in outlook.units
            if faction in ("", unit.faction)
            if army in ("", unit.army) and (not trouble or _has(unit, trouble))
            if not find or wanted in searchable(f"{unit.name} {unit.type} {unit.army or ''}")
        ]
        if sort:
            by_text = sort in ("name", "faction", "type")
            units.sort(
                key=lambda u: in_order(getattr(u, sort)) if by_text else getattr(u, sort),
                reverse=down,
            )
        warnings = list(_warnings(outlook, context))
        forecast = (
            visit.served.prospects(context.campaign, context.at) if outlook.factions else None
        )
        seat = visit.seat if context.viewer.faction else None
        return page(
            context,
            "overview",
            outlook=outlook,
            desk=seat and context.campaign.player_desk(seat),
            warnings=warnings,
            forecast=forecast,
            roster=Page.of(units, page_number),
            chosen={"find": find, "faction": faction, "sort": sort, "down": down},
            narrowed=f"in {army}" if army else trouble and f"with {_TROUBLES[trouble][0]}",
        )
