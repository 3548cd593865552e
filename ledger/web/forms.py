"""The pages' forms. Each becomes the request that the JSON routes take, and then a redirect."""

import re
from collections.abc import Mapping
from urllib.parse import parse_qsl

from fastapi import APIRouter
from fastapi.responses import RedirectResponse
from starlette.datastructures import ImmutableMultiDict

from ledger.files.scripts import words_of
from ledger.values.errors import Conflict, Refused
from ledger.values.model import validated
from ledger.web.api import Amendment, GameCommand, HeadMove
from ledger.web.context import Visiting, for_the_gm
from ledger.web.news import news_of

forms = APIRouter(include_in_schema=False)

Form = ImmutableMultiDict[str, str]
_COMMON = ("why", "if_head")
_OF_THE_FORM = ("command", "back", "shown_timeline", "lost")
_REPEATED = ("trainer", "routed")


def _filled(form: Mapping[str, str], *names: str) -> dict[str, str]:
    return {name: form[name] for name in names if form.get(name)}


def amendment(form: Form, **more: object) -> Amendment:
    changes = [word.partition("=") for word in words_of(form.get("changes", ""))]
    for field, _, _ in (change for change in changes if not change[1]):
        raise Refused(f'Write FIELD=VALUE, as in men=500, not "{field}".')
    fields = {
        "changes": [(field, value) for field, _, value in changes],
        "also_drop": form.get("also_drop", "").replace(",", " ").split(),
    }
    return validated(Amendment, {**_filled(form, "entry", "drop", *_COMMON), **fields, **more})


def _game_command(form: Form) -> GameCommand:
    """A select's value is a thing's name, and a battle's rows come as unit and lost in turn."""
    own = [name for name in form if name not in (*_OF_THE_FORM, *_COMMON)]
    fields: dict[str, object] = dict(_filled(form, *own))
    fields |= {name: list(filter(None, form.getlist(name))) for name in _REPEATED if name in form}
    if "span" in fields:
        fields[str(fields.pop("span"))] = fields.pop("count", None)
    if "lost" in form:
        fields.pop("unit", None)
        units, routed = form.getlist("unit"), form.getlist("routed")
        rows = zip(units, form.getlist("lost"), strict=False)
        fields["loss"] = [(unit, lost or "0") for unit, lost in rows if unit or lost]
        fields["routed"] = [unit for nth, unit in enumerate(units) if str(nth) in routed]
    return validated(GameCommand, {**_filled(form, "command", *_COMMON), "fields": fields})


@forms.post("/do")
async def act(visit: Visiting) -> RedirectResponse:
    form = Form(
        parse_qsl((await visit.request.body()).decode(errors="replace"), keep_blank_values=True)
    )
    request: Amendment | GameCommand | HeadMove
    if "move" in form:
        request = validated(HeadMove, _filled(form, "move", "point", "name", *_COMMON))
    else:
        request = amendment(form) if "entry" in form else _game_command(form)
    with visit.opened() as context:
        campaign = for_the_gm(context)
        # A fork shares its head with its source, so the head alone does not show a switch.
        if (shown := form.get("shown_timeline", campaign.timeline)) != campaign.timeline:
            raise Conflict(
                f"That page showed the timeline {shown}, and {campaign.timeline} is now in use. "
                "Nothing was written. Look at it again, and then repeat this."
            )
        receipt = request.carry_out(campaign)
        deed = form.get("move", "correct" if "entry" in form else "")
        done = visit.served.post(news_of(campaign, receipt, deed), receipt.entry)
        back = form.get("back", "")
        path = back if re.fullmatch(r"(/[a-z0-9]+)+", back) else "/"
        timeline = receipt.timeline if deed == "fork" else visit.timeline
        return RedirectResponse(context.link(path, at=None, timeline=timeline, done=done), 303)
