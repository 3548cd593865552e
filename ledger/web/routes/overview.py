"""What to do now, and then the factions, the warnings and the roster."""

from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Annotated, Literal, NamedTuple

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from pydantic import StringConstraints

from ledger.campaign.reports import Coverage
from ledger.questions.outlooks import Outlook
from ledger.questions.status import UnitSheet
from ledger.values.messages import plural, say
from ledger.values.names import searchable
from ledger.web.context import RequestContext, Visiting
from ledger.web.rendering import Page, page
from ledger.web.sorting import sorted_by
from ledger.web.things import address_of

router = APIRouter(include_in_schema=False)

_COLUMNS = "name|faction|type|men|wounded|skill|morale|condition|upkeep"
Column = Annotated[str, StringConstraints(pattern=rf"^({_COLUMNS}|fields\.\w+)$")]
Trouble = Literal["few", "worn", "unpaid"]
_WORN = 0.75
_PARAGRAPHS_QUOTED = 2
_TROUBLES: dict[Trouble, tuple[str, Callable[[UnitSheet], bool]]] = {
    "few": (say("too few men to fight"), lambda unit: not unit.can_fight),
    "worn": (say("badly worn equipment"), lambda unit: unit.condition < _WORN),
    "unpaid": (say("pay withheld"), lambda unit: unit.withheld),
}


class Alarm(NamedTuple):
    text: str
    address: str


class Latest(NamedTuple):
    """How the report of the last turn begins. In the first year, it is the latest month's."""

    turn: int | None
    lead: str
    opening: list[str]


def _latest(context: RequestContext) -> Latest:
    campaign, served, faction = context.campaign, context.visit.served, context.viewer.faction
    began = campaign.year_of(served.milestones(campaign, context.viewer).first_day)
    turn = year - 1 if (year := campaign.year_of(campaign.day_of())) > began else None
    story = campaign.story(Coverage(faction=faction, public=not faction, turn=turn))
    told = takewhile(lambda section: not (section.table or section.verbatim), story.sections)
    paragraphs = [each for section in told for each in section.paragraphs]
    return Latest(turn, story.lead, paragraphs[:_PARAGRAPHS_QUOTED])


def _warnings(outlook: Outlook, context: RequestContext) -> Iterator[Alarm]:
    campaign, link = context.campaign, context.link
    if context.viewer.is_gm and not context.at:
        yield from (Alarm(text, link("/schedules")) for text in campaign.schedule_warnings())
    else:
        # The GM has today's on the agenda.
        for faction, text in campaign.shortfall_warnings(context.viewer, context.at).items():
            yield Alarm(text, link(f"/factions/{faction}") + "#forecast")
    for region in outlook.regions:
        for text in region.threats().values():
            yield Alarm(text, address_of(context, "region", region.name) or link("/map"))
    for battle in (each for each in campaign.battles(context.viewer, context.at) if each.open):
        text = say("{battle} is still open, and the clock waits for it.", battle.name)
        yield Alarm(text, link(f"/battles/{battle.id}"))
    for trouble, (words, _) in _TROUBLES.items():
        units = [unit for unit in outlook.units if _has(unit, trouble)]
        if len(units) == 1:
            yield Alarm(
                say("{unit} has {words}.", units[0].name, words), link(f"/units/{units[0].id}")
            )
        elif units:
            text = plural(
                len(units),
                "{count:,} unit has {words}.",
                "{count:,} units have {words}.",
                len(units),
                words,
            )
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
        warnings = list(_warnings(outlook, context))
        forecast = (
            visit.served.prospects(context.campaign, context.at, context.viewer)
            if outlook.factions
            else None
        )
        seat = visit.seat if context.viewer.faction else None
        return page(
            context,
            "overview",
            outlook=outlook,
            desk=seat and context.campaign.player_desk(seat),
            tasks=context.campaign.agenda() if context.viewer.is_gm and not context.at else None,
            latest=_latest(context) if context.is_player and not context.at else None,
            warnings=warnings,
            forecast=forecast,
            roster=Page.of(sorted_by(sort, units, down), page_number),
            chosen={"find": find, "faction": faction, "sort": sort, "down": down},
            narrowed=say("Units in {army}", army)
            if army
            else trouble and say("Units with {trouble}", _TROUBLES[trouble][0]),
        )
