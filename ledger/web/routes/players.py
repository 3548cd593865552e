"""The GM's side of the players' links."""

from fastapi import APIRouter, Response

from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.web.context import Visiting, for_the_gm
from ledger.web.rendering import page
from ledger.web.writes import finished, how_of, previewed, writing

router = APIRouter(include_in_schema=False)


@router.get("/players")
def players(visit: Visiting) -> Response:
    with visit.opened() as context:
        return page(context, "players", players=for_the_gm(context).players())


@router.post("/do/players/invite")
def invite(visit: Visiting) -> Response:
    """The link is in this answer alone, and is kept nowhere."""
    with writing(visit) as context:
        if "faction" not in visit.form:
            raise Refused(say("Choose whom the link is for."))
        faction, request = visit.form["faction"] or None, visit.request
        made = context.campaign.invite(
            faction,
            withdraw="withdraw" in visit.form,
            public=faction is None,
            language=visit.form.get("language_") or None,
        ).remarks
        origin = request.state.origin or str(request.base_url).removesuffix("/")
        return previewed(context, "invitation", made=made, address=origin + made["link"])


@router.post("/do/players/publish")
def publish(visit: Visiting) -> Response:
    with writing(visit) as context:
        receipt = context.campaign.publish_to_players(**how_of(visit.form))
        return finished(
            context, receipt, say("Players now see the campaign as of {date}.", receipt.date)
        )
