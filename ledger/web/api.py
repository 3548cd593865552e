"""The JSON routes, which /openapi.json describes."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from fastapi import APIRouter, Depends
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer
from pydantic import ConfigDict, with_config

from ledger.campaign import Campaign
from ledger.engine.conflicts import ImpossibleEntry, NoLongerPossible
from ledger.engine.corrections import Correction
from ledger.engine.merging import Merge
from ledger.engine.receipts import How, Receipt
from ledger.reports.careers import Career
from ledger.reports.differences import Diff
from ledger.reports.milestones import Milestones
from ledger.reports.outlooks import Outlook
from ledger.reports.replays import BattleReplay
from ledger.reports.timelines import Timelines
from ledger.rules.command import Command
from ledger.values.errors import unknown
from ledger.values.model import Model, validated
from ledger.web.context import Visiting, for_the_gm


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


@api.get("/units/{unit}")
def career(visit: Visiting, unit: int) -> UnitCareer:
    """A unit's sheet, its history and its figures month by month."""
    with visit.opened() as context:
        return UnitCareer(**vars(context.campaign.career(unit, context.viewer, context.at)))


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


class Request(Model):
    """What every write takes."""

    # Built late, under FastAPI, its schema comes with a warning.
    model_config = ConfigDict(defer_build=False)

    why: str | None = None
    key: str | None = None
    dry_run: bool = False
    # The answer is 409 unless this entry is still the timeline's head.
    if_head: int | None = None

    def how(self) -> How:
        return {"why": self.why, "key": self.key, "dry_run": self.dry_run, "if_head": self.if_head}


class Declared(Model):
    """A command and its fields, spelt as on the command line: "unit recruit", with unit and men."""

    model_config = ConfigDict(defer_build=False)

    command: str
    fields: dict[str, Any] = {}

    def model(self, campaign: Campaign) -> Command:
        if not (model := (known := campaign.commands()).get(self.command)):
            raise unknown("command", self.command, known)
        fields = {model.field_named(name): value for name, value in self.fields.items()}
        return validated(model, fields)


class GameCommand(Declared, Request):
    """A command and its fields, spelt as on the command line: "unit recruit", with unit and men."""

    def carry_out(self, campaign: Campaign) -> Receipt:
        return campaign.execute(self.model(campaign), **self.how())


class HeadMove(Request):
    """`point` is where to rewind to, or where to fork; `name` is the timeline to make or hide."""

    move: Literal["undo", "redo", "rewind", "fork", "archive"]
    point: str | None = None
    name: str = ""

    def carry_out(self, campaign: Campaign) -> Receipt:
        if self.move == "fork":
            return campaign.fork(self.name, self.point, **self.how())
        if self.move == "archive":
            return campaign.archive(self.name, **self.how())
        if self.move == "rewind":
            return campaign.rewind(self.point or "", **self.how())
        return (campaign.undo if self.move == "undo" else campaign.redo)(**self.how())


class Settling(Request):
    """What a correction and a merge both take. `also_amend` has changes by entry."""

    also_drop: list[int] = []
    also_amend: dict[int, list[tuple[str, str]]] = {}
    keep_outcomes: bool = False
    drop_conflicts: bool = False


class Amendment(Settling):
    """FIELD and VALUE pairs as `correct` takes them, or `drop`, or a command to `insert`."""

    # With `insert`, any point.
    entry: int | str
    changes: list[tuple[str, str]] = []
    drop: bool = False
    insert: Declared | None = None

    def carry_out(self, campaign: Campaign) -> Receipt:
        correction = Correction(
            at=int(self.entry) if re.fullmatch("[0-9]{1,30}", str(self.entry)) else self.entry,
            changes=self.changes,
            drop=self.drop,
            insert=self.insert.model(campaign) if self.insert else None,
            also_drop=self.also_drop,
            also_amend=self.also_amend,
            keep_outcomes=self.keep_outcomes,
            drop_conflicts=self.drop_conflicts,
        )
        return campaign.correct(correction, **self.how())


class Merging(Settling):
    """The timeline to bring into the one in use."""

    source: str

    def carry_out(self, campaign: Campaign) -> Receipt:
        asked = Merge(source=self.source, **self.model_dump(exclude={"source", *self.how()}))
        return campaign.merge(asked, **self.how())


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


def _answer(visit: Visiting, request: GameCommand | HeadMove | Amendment | Merging) -> Answer:
    with visit.opened(writes=True) as context:
        receipt = request.carry_out(for_the_gm(context))
    events = [Told(each.type, each.date, each.text) for each in receipt.events]
    return Answer(
        entry=receipt.entry,
        timeline=receipt.timeline,
        date=receipt.date,
        dry_run=receipt.dry_run,
        repeated=receipt.repeated,
        in_effect=receipt.in_effect,
        events=events,
        remarks=receipt.remarks,
    )


@dataclass(frozen=True, kw_only=True)
class Declaration:
    command: str
    description: str
    # The fields that are arguments on the command line, in order.
    arguments: list[str]
    # JSON Schema. "x-refers-to" names the kind of thing that a field refers to.
    schema: dict[str, Any]


@dataclass(frozen=True)
class Declarations:
    commands: list[Declaration]


@api.get("/commands")
def commands() -> Declarations:
    """Every game command, with the schema of its fields."""
    return Declarations(
        [
            Declaration(
                command=words,
                description=model.summary(),
                arguments=[name.rstrip("_") for name in model.positional],
                schema=model.form_schema(),
            )
            for words, model in Campaign.commands().items()
        ]
    )


@api.post("/commands")
def give_command(visit: Visiting, request: GameCommand) -> Answer:
    """Give any game command."""
    return _answer(visit, request)


@api.post("/head")
def move_head(visit: Visiting, request: HeadMove) -> Answer:
    """Undo, redo, rewind, fork or archive."""
    return _answer(visit, request)


@dataclass(frozen=True)
class Conflicts(Refusal):
    conflicts: list[ImpossibleEntry]


_WITH_CONFLICTS: dict[str, Any] = {
    "response_model": Answer,
    "responses": {
        "4XX": {"model": Conflicts | Refusal, "description": "Refused, with any conflicts."}
    },
}


def _settling(visit: Visiting, request: Amendment | Merging) -> Answer | JSONResponse:
    try:
        return _answer(visit, request)
    except NoLongerPossible as error:
        return JSONResponse(error.document(), 400)


@api.post("/corrections", **_WITH_CONFLICTS)
def correct(visit: Visiting, request: Amendment) -> Answer | JSONResponse:
    """Fix the past. With `dry_run` it is a preview."""
    return _settling(visit, request)


@api.post("/merges", **_WITH_CONFLICTS)
def merge(visit: Visiting, request: Merging) -> Answer | JSONResponse:
    """Bring another timeline's commands into the one in use. With `dry_run` it is a preview."""
    return _settling(visit, request)
