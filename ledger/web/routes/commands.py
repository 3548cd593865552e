"""The form of every command, action and question, at /do/ and its words."""

from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from ledger.campaign.actions.action import Action
from ledger.campaign.declarations import declared
from ledger.corrections.correcting import Correction
from ledger.rules.command import Command
from ledger.rules.fields import Declared
from ledger.rules.question import Answerable
from ledger.values.errors import NotFound, unknown
from ledger.values.messages import say
from ledger.web.answers import question_page
from ledger.web.context import RequestContext, Visiting, for_the_gm
from ledger.web.declared_words import about_of, title_of
from ledger.web.fields import MOST_LISTED, Rows, command_from, fields_of, rows_in, rows_sent
from ledger.web.inner_commands import InnerCommands
from ledger.web.places import every_place, form_address
from ledger.web.rendering import page
from ledger.web.rewriting import rewritten
from ledger.web.served import Work
from ledger.web.writes import finished, how_of, redrawn, writing

router = APIRouter(include_in_schema=False)

_ON_THE_SHEET = {"defence": "defence_modifier", "armour": "resistance"}


def model_at(path: str) -> type[Declared]:
    if not (model := declared(words := path.replace("/", " "))):
        raise unknown(say("action"), words, every_place())
    return model


def _as_it_stands(
    context: RequestContext, model: type[Declared], rows: dict[str, Rows]
) -> dict[str, object]:
    """The figures that a ruling on a unit, a faction or a region would replace."""
    noun = model.kind.removesuffix(" set")
    if noun in ("unit", "faction", "region") and rows[noun]:
        with suppress(NotFound):
            sheet: dict[str, object] = vars(
                getattr(context.campaign, noun)(rows[noun][0][0], context.at)
            )
            return sheet | {name: sheet.get(its) for name, its in _ON_THE_SHEET.items()}
    return {}


@router.get("/do/{path:path}")
def form(visit: Visiting, path: str, back: str = "/") -> Response:
    """It is filled in from its address."""
    with visit.opened() as context:
        for_the_gm(context)
        words = path.replace("/", " ")
        if (place := every_place().get(words)) and place.address != form_address(words):
            address, _, anchor = place.address.partition("#")
            path, _, query = address.partition("?")
            link = context.link(path, **dict(parse_qsl(query)))
            return RedirectResponse(link + f"#{anchor}" * bool(anchor), 303)
        model = model_at(path)
        rows = rows_in(model, visit.request.query_params)
        fields = fields_of(context, model, rows, at=context.at)
        if issubclass(model, Answerable):
            return question_page(context, model, rows, fields)
        now = _as_it_stands(context, model, rows)
        fields = [replace(f, now=now.get(f.name)) for f in fields if not f.parameter.is_command]
        if inner := InnerCommands.of(model):
            inner.fill_in(context.campaign.world(context.at), rows)
        values: dict[str, Any] = {
            "title": title_of(model),
            "about": about_of(model),
            "is_command": issubclass(model, Command),
            "inner": inner and inner.shown(context),
        }
        return page(context, "command", model=model, fields=fields, back=back, **values)


@router.post("/do/{path:path}")
def give(visit: Visiting, path: str) -> Response:
    with writing(visit) as context:
        model = model_at(path)
        if not issubclass(model, Command | Action):
            raise NotFound(say("There is nothing at this address."))
        inner = InnerCommands.of(model, visit)
        if inner and "change_inner" in visit.form:
            return redrawn(context, "inner_commands", inner=inner.shown(context))
        command = command_from(model, rows_sent(model, visit))
        if inner and isinstance(command, Command):
            command = inner.given_to(command)
        campaign, how = context.campaign, how_of(visit.form)
        if isinstance(command, Action):
            receipt = campaign.execute(command, **how)
            return finished(
                context, receipt, timeline=receipt.timeline if command.changes_timeline else None
            )
        if not (past := visit.form.get("at")):
            return finished(context, campaign.execute(command, **how))
        return rewritten(
            context,
            lambda settled, how: campaign.correct(
                Correction(at=past, insert=command, **settled), **how
            ),
        )


@router.get("/names")
def names(visit: Visiting, noun: str, text: str = "") -> list[str]:
    """What a picker offers as it is typed into."""
    with visit.opened() as context:
        found = for_the_gm(context).find(text, noun, context.at)
        return [thing.reference for thing in found[:MOST_LISTED]]


@router.get("/progress")
async def progress(visit: Visiting, key: str) -> Work | None:
    """It needs no thread and no campaign, so it answers however busy they are."""
    work = visit.served.work.get(key)
    return work and work._replace(task=visit.language.word(work.task))
