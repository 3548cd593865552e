"""`POST /do`, which takes any command, head move or correction as the JSON routes would."""

from collections.abc import Mapping

from fastapi import APIRouter, Response

from ledger.files.scripts import words_of
from ledger.values.errors import Refused
from ledger.values.model import validated
from ledger.web.api import Amendment, GameCommand, HeadMove
from ledger.web.context import Form, Visiting
from ledger.web.writes import finished, writing

router = APIRouter(include_in_schema=False)

_COMMON = ("why", "if_head", "key")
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


@router.post("/do")
def act(visit: Visiting) -> Response:
    form = visit.form
    request: Amendment | GameCommand | HeadMove
    if "move" in form:
        request = validated(HeadMove, _filled(form, "move", "point", "name", *_COMMON))
    else:
        request = amendment(form) if "entry" in form else _game_command(form)
    with writing(visit) as context:
        receipt = request.carry_out(context.campaign)
        forked = form.get("move") == "fork"
        return finished(context, receipt, timeline=receipt.timeline if forked else None)
