"""The map."""

from collections import Counter

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from ledger.reports.outlooks import Outlook
from ledger.web.context import Visiting
from ledger.web.layouts import border_lines, region_spots
from ledger.web.rendering import Page, page

router = APIRouter(include_in_schema=False)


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


@router.get("/map")
def map_page(visit: Visiting, page_number: int = 1) -> HTMLResponse:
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
