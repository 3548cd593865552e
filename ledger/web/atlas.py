"""The map on a page."""

from markupsafe import Markup

from ledger.rules.sheet_readings import PlannedMarch
from ledger.web.context import RequestContext
from ledger.web.things import FOLDERS


def atlas(context: RequestContext) -> Markup | None:
    def link(noun: str, id: int) -> str:
        if noun == "picture":
            return context.link("/map/picture", v=id, at=None)
        return context.link(f"/{FOLDERS.get(noun, 'battles')}/{id}")

    if not context.campaign.has_map(context.at):
        return None
    return Markup(context.campaign.map_svg(context.viewer, context.at, link=link))


def planned_marches(context: RequestContext) -> list[PlannedMarch]:
    """A player's latest sheet is later than anything that has been published."""
    campaign, seat = context.campaign, context.visit.seat
    if (
        seat
        and context.viewer.faction
        and not context.at
        and (text := campaign.player_desk(seat).text)
    ):
        return campaign.check_sheet(seat, text).marches
    return campaign.planned_marches(context.viewer, context.at)
