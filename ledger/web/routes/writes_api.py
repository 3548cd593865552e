"""The JSON routes that write."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NotRequired, Required

from fastapi import APIRouter

from ledger.campaign import Campaign
from ledger.campaign.actions import time_travel
from ledger.corrections.changed_outcomes import ChangedOutcome
from ledger.corrections.conflicts import ImpossibleEntry
from ledger.corrections.correcting import Correction
from ledger.corrections.merging import Merge
from ledger.engine.receipts import How, Receipt
from ledger.values.messages import say
from ledger.web.api import Refusal, api
from ledger.web.context import Visiting, for_the_gm
from ledger.web.spelling import SpeltCommand, command_in, from_json, named


class GameCommand(SpeltCommand, How):
    """A command and its fields, spelt as on the command line: "unit recruit", with unit and men."""


class SpeltAction(How):
    """An action and its fields, spelt as on the command line: "timeline fork", with name."""

    action: str
    fields: NotRequired[dict[str, Any]]


class HeadMove(How, total=False):
    """`point` is where to rewind to, or where to fork; `name` is the timeline to make or hide."""

    move: Required[Literal["undo", "redo", "rewind", "fork", "archive"]]
    point: str | None
    name: str


class Settling(How, total=False):
    """What a correction and a merge both take. `also_amend` has changes by entry."""

    also_drop: list[int]
    also_amend: dict[int, list[tuple[str, str]]]
    keep_outcomes: bool
    refight: bool
    drop_conflicts: bool


class Amendment(Settling, total=False):
    """FIELD and VALUE pairs as `correct` takes them, or `drop`, or a command to `insert`."""

    # With `insert`, any point.
    entry: Required[int | str]
    changes: list[tuple[str, str]]
    drop: bool
    insert: SpeltCommand | None


class Merging(Settling):
    """The timeline to bring into the one in use."""

    source: str


@dataclass(frozen=True)
class Told:
    type: str
    date: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Answer:
    entry: int | None
    timeline: str
    date: str
    dry_run: bool
    repeated: bool
    in_effect: bool
    events: list[Told]
    remarks: dict[str, Any]


@dataclass(frozen=True)
class Conflicts(Refusal):
    conflicts: list[ImpossibleEntry]


@dataclass(frozen=True)
class Unchosen(Refusal):
    """Published outcomes would change. Give `keep_outcomes` or `refight`."""

    changed_outcomes: list[ChangedOutcome]


router = APIRouter(prefix=api.prefix, dependencies=api.dependencies, responses=api.responses)
_WITH_CONFLICTS: dict[int | str, Any] = {
    "4XX": {"model": Conflicts | Unchosen | Refusal, "description": "Refused, with any conflicts."}
}


def _own(request: How) -> dict[str, Any]:
    return {name: value for name, value in request.items() if name not in How.__annotations__}


def _answer(visit: Visiting, request: How, call: Callable[..., Receipt], asked: object) -> Answer:
    how = {name: value for name, value in request.items() if name in How.__annotations__}
    with visit.opened(writes=True) as context:
        receipt = call(for_the_gm(context), asked, **how)
    shared = {name: getattr(receipt, name) for name in Answer.__annotations__ if name != "events"}
    return Answer(events=[Told(it.type, it.date, it.text) for it in receipt.events], **shared)


@router.post("/commands")
def give_command(visit: Visiting, request: GameCommand) -> Answer:
    """Give any game command."""
    return _answer(visit, request, Campaign.execute, command_in(request))


@router.post("/actions", responses=_WITH_CONFLICTS)
def act(visit: Visiting, request: SpeltAction) -> Answer:
    """Carry out any action."""
    action = from_json(
        named(say("action"), request["action"], Campaign.actions()), request.get("fields", {})
    )
    return _answer(visit, request, Campaign.execute, action)


@router.post("/head")
def move_head(visit: Visiting, request: HeadMove) -> Answer:
    """Undo, redo, rewind, fork or archive."""
    point, name = request.get("point"), request.get("name", "")
    moves = {
        "undo": time_travel.Undo(),
        "redo": time_travel.Redo(),
        "rewind": time_travel.Rewind(point=point or ""),
        "fork": time_travel.Fork(name=name, at=point),
        "archive": time_travel.Archive(name=name),
    }
    return _answer(visit, request, Campaign.execute, moves[request["move"]])


@router.post("/corrections", responses=_WITH_CONFLICTS)
def correct(visit: Visiting, request: Amendment) -> Answer:
    """Fix the past. With `dry_run` it is a preview."""
    fields = _own(request)
    entry, insert = fields.pop("entry"), fields.pop("insert", None)
    at = int(entry) if re.fullmatch("[0-9]{1,30}", str(entry)) else entry
    asked = Correction(at=at, insert=insert and command_in(insert), **fields)
    return _answer(visit, request, Campaign.correct, asked)


@router.post("/merges", responses=_WITH_CONFLICTS)
def merge(visit: Visiting, request: Merging) -> Answer:
    """Bring another timeline's commands into the one in use. With `dry_run` it is a preview."""
    return _answer(visit, request, Campaign.merge, Merge(**_own(request)))
