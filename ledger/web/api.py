"""The JSON routes, which /openapi.json describes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from fastapi import APIRouter, Depends, Response
from fastapi.security import HTTPBearer
from pydantic import ConfigDict, RootModel, with_config

from ledger.campaign import Campaign
from ledger.campaign.replies import reply_to
from ledger.questions.battles.playback import BattleReplay
from ledger.questions.comparing.differences import Diff
from ledger.questions.log.timelines import Timelines
from ledger.questions.milestones import Milestones
from ledger.questions.outlooks import Outlook
from ledger.questions.past.careers import Career
from ledger.rules.fields import Declared
from ledger.values.documents import as_json
from ledger.values.messages import say
from ledger.web.context import Visiting, for_the_gm
from ledger.web.spelling import from_address, named


@dataclass(frozen=True)
class Refusal:
    ok: Literal[False]
    error: str
    details: list[str]


api = APIRouter(
    prefix="/api",
    # The guard checks the token. This only tells /openapi.json of it.
    dependencies=[Depends(HTTPBearer(auto_error=False, description="The token `serve` printed."))],
    responses={"4XX": {"model": Refusal, "description": "400 refused, 404 unknown, 409 stale."}},
)
# As on the command line, the key is "class".
_keyed_plainly = with_config(ConfigDict(alias_generator=lambda field: field.removesuffix("_")))


@_keyed_plainly
@dataclass(frozen=True, kw_only=True)
class Status(Outlook):
    pass


@_keyed_plainly
@dataclass(frozen=True, kw_only=True)
class UnitCareer(Career):
    pass


@dataclass(frozen=True)
class Pulse:
    pulse: int
    # The number of the day that the clock stands at.
    today: int


@api.get("/pulse")
def pulse(visit: Visiting) -> Pulse:
    """A number that grows whenever anything is written."""
    with visit.opened() as context:
        return Pulse(context.pulse, context.campaign.day_of())


@api.get("/status")
def status(visit: Visiting) -> Status:
    """Treasuries, units, armies and regions."""
    with visit.opened() as context:
        return Status(**vars(context.campaign.outlook(context.viewer, context.at)))


@api.get("/milestones")
def milestones(visit: Visiting) -> Milestones:
    """The battles, sieges and missed paydays of the whole timeline."""
    with visit.opened() as context:
        return visit.served.milestones(context.campaign, context.viewer)


@api.get("/units/{unit}", response_model=UnitCareer)
def career(visit: Visiting, unit: int) -> Response:
    """A unit's sheet, its figures month by month, and its history as `history` gives it."""
    with visit.opened() as context:
        return _as_printed(context.campaign.career(unit, context.viewer, context.at))


@api.get("/battles/{battle}")
def battle(visit: Visiting, battle: int) -> BattleReplay:
    """A battle step by step."""
    with visit.opened() as context:
        return context.campaign.battle_replay(battle, context.viewer, context.at)


@api.get("/timelines")
def timelines(visit: Visiting, archived: bool = False) -> Timelines:
    """The timelines, the lines left behind and the tags."""
    with visit.opened() as context:
        return for_the_gm(context).timelines(archived)


@api.get("/diff")
def diff(visit: Visiting, a: str, b: str) -> Diff:
    """How two timelines or points differ."""
    with visit.opened() as context:
        return for_the_gm(context).diff(a, b)


def _as_printed(document: object) -> Response:
    """Exactly what --json prints."""
    return Response(
        as_json(document, readable=False, ascii_only=False), media_type="application/json"
    )


class Listing(RootModel[dict[str, list[dict[str, Any]]]]):
    """Each has its words, a `description`, its `arguments` in order, and a JSON `schema`."""


class Document(RootModel[dict[str, Any]]):
    """Each question has keys of its own."""


def _listing(noun: str, models: Mapping[str, type[Declared]]) -> Listing:
    listed = [
        {
            noun: words,
            "description": model.summary(),
            "arguments": [name.rstrip("_") for name in model.positional],
            "schema": model.form_schema(),
        }
        for words, model in models.items()
    ]
    return Listing({f"{noun}s": listed})


@api.get("/commands")
def commands() -> Listing:
    """Every game command, with the schema of its fields."""
    return _listing("command", Campaign.commands())


@api.get("/actions")
def actions() -> Listing:
    """Every write that is no game command, with the schema of its fields."""
    return _listing("action", Campaign.actions())


@api.get("/questions")
def questions(visit: Visiting) -> Listing:
    """Every question that the token may ask, with the schema of its fields."""
    every = Campaign.questions().items()
    return _listing(
        "question", {words: it for words, it in every if it.for_readers or not visit.seat}
    )


@api.get("/questions/{words:path}", response_model=Document)
def ask(visit: Visiting, words: str) -> Response:
    """What the command line gives with --json. The question's fields go in the query."""
    model = named(say("question"), words.replace("/", " "), Campaign.questions())
    with visit.opened() as context:
        question = from_address(model, visit.request.query_params)
        return _as_printed(
            reply_to(context.campaign, question, context.at, context.viewer).document
        )
