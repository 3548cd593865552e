"""SQL, and the audits that are made of it."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Response

from ledger import files
from ledger.reports.queries import Answer
from ledger.values.errors import Refused
from ledger.web.context import RequestContext, Visiting, for_the_gm
from ledger.web.places import Place
from ledger.web.rendering import page
from ledger.web.transfers import download

router = APIRouter(include_in_schema=False)

PLACES = {
    "query": Place("Ask a question in SQL", "/query#sql"),
    "audit statement": Place("See a faction's books, month by month", "/query#statement"),
    "audit cost": Place("See what a unit has cost", "/query#cost"),
    "audit casualties": Place("See the casualties", "/query?audit=casualties"),
}


@dataclass
class _Question:
    sql: str = ""
    audit: Literal["statement", "cost", "casualties"] | None = None
    faction: str = ""
    unit: str = ""

    def answer(self, context: RequestContext) -> Answer:
        campaign = for_the_gm(context)
        if self.audit == "statement":
            return campaign.statement(self.faction, context.at)
        if self.audit == "cost":
            return campaign.lifetime_cost(self.unit, context.at)
        if self.audit == "casualties":
            return campaign.casualties(context.at)
        return campaign.query(self.sql, at=context.at)


Asking = Annotated[_Question, Depends()]


@router.get("/query")
def query(visit: Visiting, question: Asking) -> Response:
    with visit.opened() as context:
        views, answer, refusal = for_the_gm(context).views(), None, None
        try:
            answer = question.answer(context) if question.sql or question.audit else None
        except Refused as error:
            refusal = error
        return page(
            context, "query", question=question, tables=views, answer=answer, refusal=refusal
        )


@router.get("/query/file")
def query_file(visit: Visiting, question: Asking) -> Response:
    with visit.opened() as context:
        answer, name = question.answer(context), str(question.audit or "answer")
        table = {name: (answer.columns, answer.rows)}
        return download(name, "csv", lambda path: files.exports.write_tables(path, table, False))
