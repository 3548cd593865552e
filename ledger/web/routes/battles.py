"""The battles: their odds beforehand, each step by step, and the table of one that is open."""

from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from ledger.campaign import Campaign
from ledger.events.battles import Piece
from ledger.questions.battles.asking import ForecastBattle, ListBattleKeys
from ledger.rules.fields import Declared
from ledger.values.errors import NotFound, blaming
from ledger.values.fixed import within
from ledger.values.hexes import token_marks
from ledger.values.messages import Listed
from ledger.web.context import RequestContext, Visiting, for_the_gm
from ledger.web.fields import Rows, command_from, fields_of, rows_in, rows_sent
from ledger.web.rendering import Page, page
from ledger.web.writes import finished, how_of, previewed, writing

router = APIRouter(include_in_schema=False)


@router.get("/battles")
def battles(visit: Visiting, page_number: int = 1) -> HTMLResponse:
    with visit.opened() as context:
        campaign, viewer, at = context.campaign, context.viewer, context.at
        fought = Page.of(campaign.battles(viewer, at), page_number)
        return page(context, "battles", battles=fought, results=campaign.battle_results(viewer, at))


@router.get("/battles/new")
def new(visit: Visiting) -> HTMLResponse:
    with visit.opened() as context:
        model = for_the_gm(context).commands()["battle begin"]
        fields = fields_of(context, model, rows_in(model, visit.request.query_params))
        return page(context, "new_battle", fields=fields)


def _rows(context: RequestContext, model: type[Declared]) -> dict[str, Rows]:
    """A whole army may be named for a side, besides its single units."""
    campaign, form = for_the_gm(context), context.visit.form
    rows = rows_sent(model, context.visit)
    for side in ("attacker", "defender"):
        if army := form.get(box := f"{side}_army", "").strip():
            with blaming(box):
                units = [(name,) for name in campaign.army(army).units]
            rows[side] = list(dict.fromkeys(rows[side] + units))
    return rows


@router.post("/battles/forecast")
def forecast(visit: Visiting) -> Response:
    with visit.opened() as context:
        # A name is that of an open battle, and not the one that a new battle is to have.
        name: Rows = [(battle,) for battle in visit.form.getlist("battle")]
        question = command_from(ForecastBattle, _rows(context, ForecastBattle) | {"name": name})
        odds = context.campaign.ask(question, viewer=context.viewer)
        return previewed(context, "odds", odds=odds)


@router.post("/battles/keys")
def keys(visit: Visiting) -> Response:
    with visit.opened() as context:
        question = command_from(ListBattleKeys, _rows(context, ListBattleKeys))
        rolls = context.campaign.ask(question, viewer=context.viewer)
        return previewed(context, "battle_keys", rolls=rolls)


@router.post("/battles/new")
def begin(visit: Visiting) -> Response:
    """Either way, it leads to the battle's own page."""
    with writing(visit) as context:
        campaign = context.campaign
        model = campaign.commands()["battle begin" if "stepwise" in visit.form else "battle fight"]
        receipt = campaign.execute(command_from(model, _rows(context, model)), **how_of(visit.form))
        begun = [each for each in campaign.battles() if each.name == visit.form["name"].strip()]
        newest = max((each.id for each in begun), default="")
        return finished(context, receipt, to=f"/battles/{newest}".removesuffix("/"))


def _table(context: RequestContext, battle: int) -> dict[str, Any]:
    """For the GM, how an open battle stands, and the commands that can come next."""
    situation = context.campaign.situation(battle, context.at) if context.viewer.is_gm else None
    offered = (" ".join(option.split()[:2]) for option in situation.options) if situation else ()
    moves = [words for words in dict.fromkeys(offered) if words in Campaign.commands()]
    fought, name = context.campaign.world(context.at).battles[battle], context.campaign.reference_to
    units = (*fought.attackers, *fought.defenders) if situation else ()
    due = situation.to_act if situation else None
    return {
        "situation": situation,
        "actor": "" if isinstance(due, Listed) else due or "",
        "moves": moves,
        "reference": name(battle, context.at),
        "fighters": [each for unit in units if (each := name(unit, context.at))],
    }


@router.get("/battles/{battle}")
def battle_page(
    visit: Visiting, battle: int, step: int | None = None, page_number: int = 1
) -> HTMLResponse:
    with visit.opened() as context:
        try:
            replay = context.campaign.battle_replay(battle, context.viewer, context.at)
        except NotFound as absence:
            return page(context, "absent", message=absence)
        frames = replay.frames
        drawn = (n for n, frame in enumerate(frames, 1) if frame.figures or frame.blocks)
        first = next(drawn, None)
        # An open battle is shown as it stands, and a finished one from its start.
        usual = (first or 1) if replay.verdict else len(frames)
        step, figures = within(first or 1, step or usual, len(frames)), dict[int, Piece]()
        for frame in frames[:step]:
            figures |= frame.figures
        return page(
            context,
            "battle",
            replay=replay,
            first=first,
            step=step,
            figures=figures,
            marks=token_marks({unit: side for unit, (_, side) in replay.units.items()}),
            largest=max((block.men for frame in frames for block in frame.blocks), default=0),
            frames=Page.of(frames, page_number),
            **_table(context, battle),
        )
