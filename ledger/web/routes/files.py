"""Exports and backups by download, and the care of the log."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from ledger.values.messages import say
from ledger.values.wording import counted
from ledger.web.context import Visiting, for_the_gm
from ledger.web.news import News
from ledger.web.rendering import page
from ledger.web.transfers import download
from ledger.web.writes import finished, writing

router = APIRouter(include_in_schema=False)


@router.get("/files")
def files(visit: Visiting) -> Response:
    with visit.opened() as context:
        return page(context, "files", tables=for_the_gm(context).exportable())


@router.get("/files/export")
def export(
    visit: Visiting,
    form: Annotated[Literal["csv", "xlsx", "journal", "jsonl"], Query(alias="format")] = "csv",
    what: str = "",
    faction: str = "",
    unit: str = "",
) -> Response:
    with visit.opened() as context:
        campaign, at, whose = for_the_gm(context), context.at, faction or None
        title = f"{campaign.name} {what} {campaign.date_of(campaign.day_of(at))}"
        if form == "jsonl":
            return download(campaign.name, form, campaign.export_jsonl)
        if form == "journal":
            return download(
                title, form, lambda path: campaign.export_journal(path, at, faction=whose)
            )
        tables, workbook = [what] if what else [], form == "xlsx"
        return download(
            title,
            form,
            lambda path: campaign.export_tables(
                path, tables, at, workbook=workbook, unit=unit or None, faction=whose
            ),
        )


@router.get("/files/backup")
def backup(visit: Visiting) -> Response:
    with visit.opened() as context:
        campaign = for_the_gm(context)
        title = say("{campaign} entry {entry}", campaign.name, campaign.pulse())
        return download(context.language.word(title), "db", campaign.backup)


@router.post("/do/verify")
def verify(visit: Visiting) -> Response:
    with visit.opened() as context:
        verdict = for_the_gm(context).verify()
        headline = say("The log is sound.") if verdict.ok else say("The log is damaged.")
        lines = [(line, True) for line in (*verdict.problems, *verdict.warnings)]
        lines.append(
            (
                say(
                    "{entries:,} entries, ending in the hash {hash}.", verdict.entries, verdict.hash
                ),
                False,
            )
        )
        return finished(context, News(headline, lines=tuple(lines)))


@router.post("/do/rebuild")
def rebuild(visit: Visiting) -> Response:
    with writing(visit) as context:
        events = counted(context.campaign.rebuild().events, "event", "events")
        return finished(
            context, News(say("Every figure is worked out afresh, from {events}.", events))
        )
