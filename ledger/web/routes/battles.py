"""The battles, and each step by step."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from ledger.events.battles import Piece
from ledger.values.errors import NotFound
from ledger.values.fixed import within
from ledger.web.context import Visiting
from ledger.web.rendering import Page, page

router = APIRouter(include_in_schema=False)


@router.get("/battles")
def battles(visit: Visiting, page_number: int = 1) -> HTMLResponse:
    with visit.opened() as context:
        fought = context.campaign.battles(context.viewer, context.at)
        return page(context, "battles", battles=Page.of(fought, page_number))


@router.get("/battles/{battle}")
def battle_page(visit: Visiting, battle: int, step: int = 2, page_number: int = 1) -> HTMLResponse:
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
