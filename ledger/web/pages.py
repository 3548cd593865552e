"""The pages that a player may be shown. Each is as of any day, and through any viewer's eyes."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from ledger.campaign.reports import Coverage
from ledger.events.battles import Piece
from ledger.reports.outlooks import Outlook
from ledger.values.errors import NotFound, Refused
from ledger.values.fixed import within
from ledger.values.names import folded
from ledger.values.wording import counted
from ledger.web.context import RequestContext, Visiting
from ledger.web.layouts import border_lines, region_spots
from ledger.web.rendering import Page, page

pages = APIRouter(include_in_schema=False)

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


@pages.get("/")
async def overview(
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


@pages.get("/units/{unit}")
async def unit_page(
    visit: Visiting, unit: int, why: str = "", page_number: int = 1
) -> HTMLResponse:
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


def _last_seen(outlook: Outlook) -> Counter[tuple[str | None, str | None, str, str]]:
    """Others' men: by where they were last seen, what they have left, whose they are, and when."""
    borrowed = {unit for army in outlook.armies for unit in army.units}
    seen: Counter[tuple[str | None, str | None, str, str]] = Counter()
    for unit in outlook.met:
        if (unit.region or unit.left) and unit.name not in borrowed:
            seen[unit.region, unit.left, unit.faction, unit.seen_on] += unit.men
    return seen


def _forces(outlook: Outlook) -> dict[str | None, list[tuple[str, str, int, str | None]]]:
    """By region: each force's faction, name and men, and the date if it is not in sight today."""
    forces: dict[str | None, list[tuple[str, str, int, str | None]]] = {}
    for army in (each for each in outlook.armies if each.units):
        forces.setdefault(army.region, []).append((army.faction, army.name, army.men, None))
    for (region, _, faction, date), men in _last_seen(outlook).items():
        stale = None if date == outlook.date else date
        forces.setdefault(region, []).append((faction, faction, men, stale))
    return forces


@pages.get("/map")
async def map_page(visit: Visiting, page_number: int = 1) -> HTMLResponse:
    with visit.opened() as context:
        outlook = context.campaign.outlook(context.viewer, context.at)
        neighbours = tuple((region.id, tuple(region.borders)) for region in outlook.regions)
        spots, borders = region_spots(neighbours), border_lines(neighbours)
        armies = Page.of(outlook.armies, page_number)
        return page(
            context,
            "map",
            outlook=outlook,
            spots=spots,
            borders=borders,
            region_names={region.id: region.name for region in outlook.regions},
            forces=_forces(outlook),
            seen=_last_seen(outlook),
            armies=armies,
        )


@pages.get("/battles")
async def battles(visit: Visiting, page_number: int = 1) -> HTMLResponse:
    with visit.opened() as context:
        fought = context.campaign.battles(context.viewer, context.at)
        return page(context, "battles", battles=Page.of(fought, page_number))


@pages.get("/battles/{battle}")
async def battle_page(
    visit: Visiting, battle: int, step: int = 2, page_number: int = 1
) -> HTMLResponse:
    with visit.opened() as context:
        try:
            replay = context.campaign.battle_replay(battle, context.viewer, context.at)
        except NotFound as absence:
            return page(context, "absent", message=absence)
        step, figures = within(2, step, len(replay.frames)), dict[int, Piece]()
        for frame in replay.frames[:step]:
            figures |= frame.figures
        frames = Page.of(replay.frames, page_number)
        return page(context, "battle", replay=replay, step=step, figures=figures, frames=frames)


@pages.get("/report")
async def report(visit: Visiting, turn: int | None = None) -> HTMLResponse:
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
