"""The map."""

from collections.abc import Callable
from typing import Annotated, Literal

from fastapi import APIRouter, Response
from pydantic import StringConstraints

from ledger import maps
from ledger.questions.map_sheets import KnownRegion
from ledger.values.errors import NotFound
from ledger.values.messages import say
from ledger.values.names import searchable
from ledger.web.atlas import atlas, planned_marches
from ledger.web.context import Visiting
from ledger.web.rendering import Page, page
from ledger.web.sorting import sorted_by
from ledger.web.things import regions_of
from ledger.web.transfers import download, uploaded
from ledger.web.writes import finished, how_of, writing

router = APIRouter(include_in_schema=False)

Column = Annotated[
    str, StringConstraints(pattern=r"^(name|owner|city|population|income|fields\.\w+)$")
]
Kind = Literal["", "land", "cities", "unclaimed", "seas"]
_KINDS: dict[Kind, Callable[[KnownRegion], bool]] = {
    "": lambda region: True,
    "land": lambda region: not region.sea,
    "cities": lambda region: bool(region.city),
    "unclaimed": lambda region: not (region.sea or region.owner),
    "seas": lambda region: region.sea,
}


@router.get("/map")
def map_page(
    visit: Visiting,
    show: int | None = None,
    find: str = "",
    owner: str = "",
    only: Kind = "",
    sort: Column | None = None,
    down: bool = False,
    page_number: int = 1,
) -> Response:
    with visit.opened() as context:
        outlook = context.campaign.outlook(
            context.viewer, context.at, without=["factions", "units"]
        )
        regions = [
            region
            for region in outlook.regions
            if owner in ("", region.owner) and _KINDS[only](region)
            if searchable(find) in searchable(region.name)
        ]
        return page(
            context,
            "map",
            outlook=outlook,
            atlas=atlas(context),
            shown=regions_of(context, show),
            listed=sorted_by(sort, regions, down),
            chosen={"find": find, "owner": owner, "only": only, "sort": sort, "down": down},
            planned=planned_marches(context),
            region_names={region.id: region.name for region in outlook.regions},
            seen=maps.scene.last_seen(outlook),
            armies=Page.of(outlook.armies, page_number),
        )


@router.get("/map/file")
def map_file(
    visit: Visiting, kind: Literal["png", "svg"] = "png", turn: int | None = None
) -> Response:
    with visit.opened() as context:
        campaign, viewer, at = context.campaign, context.viewer, context.at
        date = campaign.date_of(campaign.day_of(at))
        title = context.language.word(say("{campaign} map {date}", campaign.name, date))
        return download(title, kind, lambda path: campaign.export_map(path, viewer, at, turn=turn))


@router.get("/map/picture")
def picture(visit: Visiting, v: int) -> Response:
    """Its address changes with it, so the browser may keep it while the slider moves."""
    with visit.opened() as context:
        if not (jpeg := context.campaign.map_picture(v)):
            raise NotFound(say("The map has no such picture."))
        kept = {"Cache-Control": "private, max-age=86400"}
        return Response(jpeg, media_type="image/jpeg", headers=kept)


@router.post("/do/map/image")
def set_picture(visit: Visiting) -> Response:
    with writing(visit) as context:
        campaign, how = context.campaign, how_of(visit.form)
        if "remove" in visit.form:
            return finished(context, campaign.set_map_picture(None, **how))
        with uploaded(visit, "file") as file:
            return finished(context, campaign.set_map_picture(file, **how))
