"""The JSON routes, which /openapi.json describes."""

from dataclasses import dataclass
from typing import Any, Literal

from fastapi import APIRouter, Depends
from fastapi.security import HTTPBearer
from pydantic import ConfigDict, with_config

from ledger.campaign import Campaign
from ledger.engine.corrections import Correction
from ledger.engine.receipts import How, Receipt
from ledger.reports.careers import Career
from ledger.reports.differences import Diff
from ledger.reports.milestones import Milestones
from ledger.reports.outlooks import Outlook
from ledger.reports.replays import BattleReplay
from ledger.reports.timelines import Timelines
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
async def pulse(visit: Visiting) -> Pulse:
    """A number that grows whenever anything is written."""
    with visit.opened() as context:
        return Pulse(context.pulse, context.campaign.day_of())


@api.get("/status")
async def status(visit: Visiting) -> Status:
    """Treasuries, units, armies and regions."""
    with visit.opened() as context:
        return Status(**vars(context.campaign.outlook(context.viewer, context.at)))


@api.get("/milestones")
async def milestones(visit: Visiting) -> Milestones:
    """The battles, sieges and missed paydays of the whole timeline."""
    with visit.opened() as context:
        return visit.served.milestones(context.campaign, context.viewer)


@api.get("/units/{unit}")
async def career(visit: Visiting, unit: int) -> UnitCareer:
    """A unit's sheet, its history and its figures month by month."""
    with visit.opened() as context:
        return UnitCareer(**vars(context.campaign.career(unit, context.viewer, context.at)))


@api.get("/battles/{battle}")
async def battle(visit: Visiting, battle: int) -> BattleReplay:
    """A battle step by step."""
    with visit.opened() as context:
        return context.campaign.battle_replay(battle, context.viewer, context.at)


@api.get("/timelines")
async def timelines(visit: Visiting) -> Timelines:
    """The timelines, the lines left behind and the tags."""
    with visit.opened() as context:
        return for_the_gm(context).timelines()


@api.get("/diff")
async def diff(visit: Visiting, a: str, b: str) -> Diff:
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


class GameCommand(Request):
    """A command and its fields, spelt as on the command line: "unit recruit", with unit and men."""

    command: str
    fields: dict[str, Any] = {}

    def carry_out(self, campaign: Campaign) -> Receipt:
        if not (model := (known := campaign.commands()).get(self.command)):
            raise unknown("command", self.command, known)
        fields = {model.field_named(name): value for name, value in self.fields.items()}
        return campaign.execute(validated(model, fields), **self.how())


class HeadMove(Request):
    """`point` is where to rewind to, or where to fork; `name` is the new timeline's."""

    move: Literal["undo", "redo", "rewind", "fork"]
    point: str | None = None
    name: str = ""

    def carry_out(self, campaign: Campaign) -> Receipt:
        if self.move == "fork":
            return campaign.fork(self.name, self.point, **self.how())
        if self.move == "rewind":
            return campaign.rewind(self.point or "", **self.how())
        return (campaign.undo if self.move == "undo" else campaign.redo)(**self.how())


class Amendment(Request):
    """FIELD and VALUE pairs as `correct` takes them, or `drop`."""

    entry: int
    changes: list[tuple[str, str]] = []
    drop: bool = False
    also_drop: list[int] = []

    def carry_out(self, campaign: Campaign) -> Receipt:
        correction = Correction(
            at=self.entry, changes=self.changes, drop=self.drop, also_drop=self.also_drop
        )
        return campaign.correct(correction, **self.how())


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


def _answer(visit: Visiting, request: GameCommand | HeadMove | Amendment) -> Answer:
    with visit.opened() as context:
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
async def commands() -> Declarations:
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
async def give_command(visit: Visiting, request: GameCommand) -> Answer:
    """Give any game command."""
    return _answer(visit, request)


@api.post("/head")
async def move_head(visit: Visiting, request: HeadMove) -> Answer:
    """Undo, redo, rewind or fork."""
    return _answer(visit, request)


@api.post("/corrections")
async def correct(visit: Visiting, request: Amendment) -> Answer:
    """Fix the past. With `dry_run` it is a preview."""
    return _answer(visit, request)
