"""Letters, as a page and as JSON."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import ConfigDict, Field, StrictInt, with_config

from ledger.campaign.actions.letters import ReadLetters
from ledger.engine.mailboxes import Letter
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.model import WHOLE_TEXT, Model, validated
from ledger.web.api import api
from ledger.web.context import RequestContext, Visiting, for_the_gm
from ledger.web.rendering import page
from ledger.web.writes import leading_to

# It keeps a faction that is called "GM" or "all" apart from those.
_A_FACTION = "faction:"

router = APIRouter()
_json = APIRouter(prefix=api.prefix, dependencies=api.dependencies, responses=api.responses)


class NewLetter(Model):
    """`to` is a faction's name or id, "GM" or "all". Only the GM may give `from`."""

    model_config = WHOLE_TEXT | ConfigDict(defer_build=False)

    to: StrictInt | str
    text: str
    from_: Annotated[StrictInt | str | None, Field(alias="from")] = None
    # Under one key a letter is sent once, however often it is asked.
    key: Annotated[str | None, Field(max_length=100)] = None


@dataclass(frozen=True)
class LetterNumber:
    number: int | None


class Reading(Model):
    """The letters up to this number have been read."""

    model_config = ConfigDict(defer_build=False)

    through: int


@with_config(ConfigDict(alias_generator=lambda field: field.removesuffix("_")))
@dataclass(frozen=True)
class Mailbox:
    letters: list[Letter]


def _letters(context: RequestContext) -> list[Letter]:
    if context.letters is None:
        raise Refused(say("Only the GM and the factions have letters."))
    return context.letters


def _chosen(context: RequestContext, value: str) -> int | str | None:
    """A form has names, since a rewind behind its page could give an id to another faction."""
    name = value.removeprefix(_A_FACTION)
    return value if name == value else context.campaign.viewer(name).faction


def _send(context: RequestContext, letter: NewLetter) -> int | None:
    if not (seat := context.visit.seat):
        campaign = for_the_gm(context)
        return campaign.send_letter(letter.to, letter.text, letter.from_, key=letter.key).entry
    if letter.from_ is not None:
        raise Refused(say("A player writes only as their own faction."))
    return context.campaign.send_letter_from(seat, letter.to, letter.text, letter.key)


def _read(context: RequestContext, reading: Reading) -> None:
    if seat := context.visit.seat:
        context.campaign.read_letters(seat, reading.through)
    elif numbers := [it.number for it in _letters(context) if it.number <= reading.through]:
        for_the_gm(context).execute(ReadLetters(numbers=numbers))


@router.get("/letters", include_in_schema=False)
def letters_page(visit: Visiting, reply: int = 0, waiting: bool = False) -> Response:
    with visit.opened() as context:
        context.at, letters = None, _letters(context)
        answered = next((each for each in letters if each.number == reply), None)
        shown = [each for each in letters if not waiting or each.unread or each.unanswered]
        links = context.campaign.players().links if context.viewer.is_gm else []
        return page(
            context,
            "letters",
            letters=shown[::-1],
            waiting=waiting,
            answered=answered,
            played=[each.faction for each in links],
            named={
                id: (_A_FACTION + name, name)
                for id, name in context.campaign.faction_names().items()
                if id != context.viewer.faction
            },
        )


@router.post("/letters", include_in_schema=False)
def send_form(visit: Visiting) -> Response:
    form = visit.form
    with visit.opened(writes=True) as context:
        parties = {name: _chosen(context, form[name]) for name in ("to", "from") if form.get(name)}
        words = {"text": form.get("text", ""), "key": form.get("key")}
        _send(context, validated(NewLetter, parties | words))
        return leading_to(visit.request, context.link("/letters", at=None))


@router.post("/letters/read", include_in_schema=False)
def read_form(visit: Visiting) -> Response:
    with visit.opened(writes=True) as context:
        _read(context, validated(Reading, {"through": visit.form.get("through")}))
        return leading_to(visit.request, context.link("/letters", at=None))


@_json.get("/letters")
def letters(visit: Visiting) -> Mailbox:
    """A player's own letters, or for the GM all of them, oldest first."""
    with visit.opened() as context:
        return Mailbox(_letters(context))


@_json.post("/letters")
def send(visit: Visiting, letter: NewLetter) -> LetterNumber:
    """Send a letter. The answer has its `number`."""
    with visit.opened(writes=True) as context:
        return LetterNumber(_send(context, letter))


@_json.post("/letters/read")
def read(visit: Visiting, reading: Reading) -> Reading:
    """Mark letters as read."""
    with visit.opened(writes=True) as context:
        _read(context, reading)
        return reading


router.routes += _json.routes
