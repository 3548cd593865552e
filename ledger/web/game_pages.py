"""The games' own pages, each a template over questions."""

from collections import defaultdict
from functools import partial
from typing import Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from ledger.campaign.games import installed_games
from ledger.rules.game import Page
from ledger.values.errors import NotFound
from ledger.web.atlas import atlas, planned_marches
from ledger.web.context import RequestContext, Visiting, for_the_gm
from ledger.web.editors import Editor
from ledger.web.rendering import page
from ledger.web.writes import previewed


def game_pages() -> APIRouter:
    router = APIRouter(include_in_schema=False)
    for game in installed_games():
        for each in game.pages:
            _add(router, game.name, each)
    return router


def _tools(context: RequestContext) -> dict[str, Any]:
    """What a game's template has besides what every template has. Each works when it is called."""
    campaign, at = for_the_gm(context), context.at
    return {
        "asked": context.visit.request.query_params,
        "calendar": lambda: campaign.world(at).calendar,
        "schedule_warnings": lambda: [] if at else campaign.schedule_warnings(),
        "draw_atlas": partial(atlas, context),
        "planned_marches": partial(planned_marches, context),
        "editor_of": lambda text, faction: Editor(text, faction).read(campaign, at),
    }


def _add(router: APIRouter, game: str, own: Page) -> None:
    def show(visit: Visiting) -> Response:
        with visit.opened() as context:
            if own.others_go_to and not context.viewer.is_gm:
                path, _, query = own.others_go_to.partition("?")
                asked = defaultdict(str, visit.request.query_params)
                given = {name: value.format_map(asked) for name, value in parse_qsl(query)}
                return RedirectResponse(context.link(path, **given), 303)
            try:
                name, for_all = f"{game}/{own.template}", bool(own.others_go_to)
                return page(context, name, for_any_reader=for_all, **_tools(context))
            except NotFound as absence:
                # The slider can be dragged to before it came to be.
                return page(context, "absent", message=absence, for_any_reader=for_all)

    def answer(visit: Visiting) -> Response:
        with visit.opened() as context:
            return previewed(context, f"{game}/{own.answer}", form=visit.form, **_tools(context))

    router.get(own.address)(show)
    if own.answer:
        router.post(own.address)(answer)
