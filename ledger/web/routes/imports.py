"""Import by upload. The file stays in its form, and comes again with each preview."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Response
from pydantic import TypeAdapter

from ledger import files
from ledger.campaign import Campaign
from ledger.campaign.commands import is_a_world
from ledger.campaign.games import installed_games
from ledger.engine.receipts import Receipt
from ledger.files.forms import ImportOptions
from ledger.files.imports import Survey
from ledger.questions.importing import import_notes, imported
from ledger.values.errors import Refused
from ledger.values.messages import joined, listed, say, template
from ledger.values.terms import field_term
from ledger.web.context import Form, RequestContext, Visiting
from ledger.web.news import News, news_of
from ledger.web.numbers import plain_digits
from ledger.web.transfers import uploaded, without_folder
from ledger.web.writes import finished, how_of, redrawn, writing

router = APIRouter(include_in_schema=False)


_NAMES = ("name", "faction", "army")
_PLAIN = ("split", "skip_bad", "update", "advance", "decimal", "dates", "kind", "sheet")


def _pairs(form: Form, left: str, right: str) -> list[tuple[str, str]]:
    return list(zip(form.getlist(left), form.getlist(right), strict=False))


def _options(form: Form, matched: bool) -> ImportOptions:
    """What was `matched` for another file says nothing of this one."""
    given: dict[str, Any] = {name: form[name] for name in _PLAIN if form.get(name)}
    if matched:
        given["columns"] = {
            heading: field
            for heading, field in _pairs(form, "heading", "field")
            if (heading, field) not in _pairs(form, "heading", "guess")
        }
        given["values"] = {
            name: text if name in _NAMES else plain_digits(text, form)
            for name, text in _pairs(form, "lacks", "value")
            if text
        }
        given["replacements"] = {}
        for field, (word, meaning) in zip(
            form.getlist("word_of"), _pairs(form, "word", "meaning"), strict=False
        ):
            if meaning:
                given["replacements"].setdefault(field, {})[word] = meaning
    return TypeAdapter(ImportOptions).validate_python(given)


def _matching(campaign: Campaign, file: Path, options: ImportOptions) -> dict[str, Any]:
    """The boxes must outlast their answers, so the survey is made without those."""
    if file.suffix == ".gcs" or is_a_world(file):
        is_sheet = file.suffix == ".gcs"
        asked = (
            dict.fromkeys(("faction", "men"), "")
            if is_sheet
            else files.azgaar.war.assumable(installed_games())
        )
        lone = Survey(kind="characters", rows=1, fields=[], missing=list(asked), columns=[])
        return {"survey": lone, "guesses": [], "helps": asked}
    bare = replace(options, values={}, replacements={})
    guessed = campaign.survey(file, replace(bare, columns={}))
    survey = campaign.survey(file, bare) if options.columns else guessed
    return {"survey": survey, "guesses": guessed.columns}


def _require_answers(file: Path, survey: Survey, options: ImportOptions) -> None:
    """The import's own refusal would speak of flags."""
    needed = ["faction"] if file.suffix == ".gcs" else [] if is_a_world(file) else survey.missing
    if lacking := [name for name in needed if name not in options.values]:
        column = say("Or say which column has it.") if survey.columns else ""
        raise Refused(
            say("The file does not give the {lacking}.", listed(map(field_term, lacking))),
            joined([say("Fill that in above."), column]),
        )


def _news(context: RequestContext, receipt: Receipt) -> News:
    done = (
        template("This would import {things}.")
        if receipt.dry_run
        else template("Imported {things}.")
    )
    headline = say(done, imported(receipt))
    news = news_of(context.campaign, receipt, context.language, headline)
    return replace(news, lines=(*import_notes(receipt), *news.lines))


@router.post("/do/import")
def give(visit: Visiting) -> Response:
    with writing(visit) as context, uploaded(visit, "file") as file:
        campaign, how = context.campaign, how_of(visit.form)
        options = _options(visit.form, visit.form.get("matched") == file.name)
        shown: dict[str, Any] = {"survey": None, "helps": {}, "options": options, "file": file.name}
        try:
            if file.suffix == ".toml":
                receipt = campaign.import_scenario(file, **how)
            else:
                shown |= _matching(campaign, file, options)
                _require_answers(file, shown["survey"], options)
                receipt = campaign.import_file(file, options, **how)
        except Refused as refusal:
            if not how.get("dry_run"):
                raise
            return redrawn(context, "matching", without_folder(refusal, file), news=None, **shown)
        if receipt.dry_run:
            return redrawn(context, "matching", news=_news(context, receipt), **shown)
        return finished(context, _news(context, receipt), to="/")
