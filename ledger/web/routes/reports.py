"""Reports and errata, for any reader and span, to read, copy or download."""

from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from ledger.campaign.reports import Coverage
from ledger.stories.markups import Report, rendered
from ledger.stories.parts import EXTENSIONS, Format, Story
from ledger.values.errors import Refused, blaming
from ledger.values.messages import say
from ledger.values.model import Model, validated
from ledger.web.context import RequestContext, Visiting, for_the_gm
from ledger.web.rendering import page
from ledger.web.transfers import download
from ledger.web.writes import finished, how_of, writing

router = APIRouter(include_in_schema=False)

_TURNS_OFFERED = 2


class _Span(Model):
    month: str | None = None
    turn: int | None = None
    since: str | None = None
    until: str | None = None


@dataclass
class _Asked:
    """A form sends its empty boxes too, so each comes as text."""

    month: str = ""
    turn: str = ""
    since: str = ""
    until: str = ""
    # The GM's choice: "public" or a faction's id. Anyone else reads their own.
    reader: str = ""
    errata: str = ""
    form: Annotated[Format | None, Query(alias="format")] = None

    def coverage(self, context: RequestContext) -> Coverage:
        viewer = context.viewer
        if viewer.is_gm and self.reader:
            viewer = context.viewer_named(self.reader)
        typed = {name: getattr(self, name) or None for name in _Span.model_fields}
        span = validated(
            _Span, typed | {"turn": context.visit.asked_number("turn") or typed["turn"]}
        )
        public = not (viewer.is_gm or viewer.faction)
        return Coverage(faction=viewer.faction, public=public, **span.model_dump())

    def story(self, context: RequestContext) -> Story:
        coverage = self.coverage(context)
        if not self.errata:
            return context.campaign.story(coverage, context.at)
        reader = Coverage(faction=coverage.faction, public=coverage.public)
        return for_the_gm(context).errata_story(self.errata, reader, context.at)

    def markup(self, context: RequestContext, form: Format) -> Report:
        if self.errata:
            return rendered(self.story(context), form, context.language)
        return context.campaign.report(self.coverage(context), form, context.at)


Asking = Annotated[_Asked, Depends()]


@router.get("/report")
def report(visit: Visiting, asked: Asking) -> Response:
    with visit.opened() as context:
        campaign, viewer = context.campaign, context.viewer
        if viewer.faction and viewer.faction not in campaign.faction_names(context.at):
            return page(context, "absent", message=say("That faction is not in the campaign yet."))
        story, absence = None, None
        try:
            story = asked.story(context)
        except Refused as refusal:
            # The slider can be dragged to before a turn began.
            absence = refusal
        tags = campaign.tags() if viewer.is_gm else []
        first_year = campaign.year_of(visit.served.milestones(campaign, viewer).first_day)
        this_year = campaign.year_of(campaign.day_of(context.at))
        return page(
            context,
            "report",
            turns=range(this_year - 1, first_year - 1, -1)[:_TURNS_OFFERED],
            asked=asked,
            story=story,
            absence=absence,
            markup=story and asked.form and asked.markup(context, asked.form),
            published=[tag for tag in tags if tag.report is not None],
        )


@router.get("/report/file")
def report_file(visit: Visiting, asked: Asking) -> Response:
    with visit.opened() as context:
        form = asked.form or "markdown"
        made = asked.markup(context, form)
        return download(
            context.language.word(say("{title} for {reader}", made.title, made.reader)),
            EXTENSIONS[form],
            lambda path: path.write_text(f"{made.text}\n", encoding="utf-8"),
        )


@router.post("/do/report")
def publish(visit: Visiting) -> Response:
    with writing(visit) as context:
        form = visit.form
        span = {name: form.get(name, "") for name in _Span.model_fields}
        asked = _Asked(**span, reader=form.get("reader", ""), form=None)
        coverage = asked.coverage(replace(context, at=form.get("at") or None))
        with blaming("name"):
            receipt = context.campaign.publish(
                form.get("name", ""), coverage, form.get("at") or None, **how_of(form)
            )
        return finished(context, receipt)
