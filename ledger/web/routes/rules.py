"""House rules: the book in its editor, the settings, and the dice to come."""

from typing import Annotated, Any

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse
from pydantic import Field

from ledger.questions.house.asking import ExportBook
from ledger.rules.house.commands import ImportBook
from ledger.rules.house.reading import FaultyBook
from ledger.values import limits
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.model import Model, validated
from ledger.values.numbers import Whole
from ledger.web.book_drafts import BookDraft
from ledger.web.context import RequestContext, Visiting, for_the_gm
from ledger.web.rendering import page
from ledger.web.transfers import download
from ledger.web.writes import finished, how_of, redrawn, sent_by_script, writing

router = APIRouter(include_in_schema=False)


class _Ahead(Model):
    years: Annotated[Whole, Field(ge=1, le=limits.YEARS_IN_ONE_ADVANCE)]


def _page(
    context: RequestContext, draft: BookDraft | None, refusal: Refused | None = None
) -> Response:
    campaign, at = context.campaign, context.at
    values: dict[str, Any] = {"rules": campaign.rules(at), "in_force": campaign.house_book(at)}
    return page(context, "rules", 400 if refusal else 200, draft=draft, refusal=refusal, **values)


@router.get("/rules")
def rules(visit: Visiting) -> Response:
    with visit.opened() as context:
        if not context.viewer.is_gm:
            return page(context, "open_rules")
        return _page(context, None if context.at else BookDraft.in_force(context).checked(context))


@router.get("/rules/file")
def book_file(visit: Visiting) -> Response:
    with visit.opened() as context:
        book = for_the_gm(context).ask(ExportBook(), context.at).book
        return download(
            context.language.word(say("house book")),
            "toml",
            lambda path: path.write_bytes(book.encode()),
        )


def _saved(context: RequestContext, draft: BookDraft) -> Response:
    if draft.text.strip() == BookDraft.in_force(context).text.strip():
        raise Refused(say("Nothing has been changed."))
    how = how_of(context.visit.form)
    return finished(context, context.campaign.execute(ImportBook(book=draft.text), **how))


@router.post("/rules")
def edit(visit: Visiting) -> Response:
    """Every button of the editor. Whatever is refused, the page keeps what was typed."""
    saves = not {"dry_run", "add", "example"} & visit.form.keys()
    with writing(visit) if saves else visit.opened() as context:
        for_the_gm(context)
        draft, refusal = BookDraft.sent(visit), None
        try:
            draft = draft.edited(context)
            if saves:
                return _saved(context, draft)
        except Refused as error:
            if sent_by_script(visit.request) and not isinstance(error, FaultyBook):
                raise
            refusal = error
        draft = draft.checked(context)
        if sent_by_script(visit.request):
            return redrawn(context, "book_changes", refusal, draft=draft)
        return _page(context, draft, refusal)


@router.get("/dice")
def dice(visit: Visiting) -> HTMLResponse:
    with visit.opened() as context:
        years = validated(_Ahead, {"years": visit.asked_number("years") or 1}).years
        rolls = for_the_gm(context).coming_rolls(years, context.at)
        return page(context, "dice", rolls=rolls, years=years)
