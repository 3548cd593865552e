"""SQL, and the audits that are made of it."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Response

from ledger import files
from ledger.campaign import Campaign
from ledger.sql.audits import USUAL_QUESTIONS
from ledger.sql.charting import plot_of
from ledger.sql.queries import Answer
from ledger.values.errors import Refused
from ledger.values.model import validated
from ledger.web.context import RequestContext, Visiting, for_the_gm
from ledger.web.rendering import page
from ledger.web.transfers import download

router = APIRouter(include_in_schema=False)


@dataclass
class _Question:
    sql: str = ""
    audit: Literal["statement", "cost", "casualties", "losses"] | None = None
    faction: str = ""
    unit: str = ""
    chart: bool = False

    def answer(self, context: RequestContext) -> Answer:
        model = Campaign.questions()[f"audit {self.audit}" if self.audit else "query"]
        fields = {name: value for name, value in vars(self).items() if name in model.parameters()}
        answer: Answer = context.campaign.ask(validated(model, fields), context.at, context.viewer)
        return answer


Asking = Annotated[_Question, Depends()]


@router.get("/query")
def query(visit: Visiting, question: Asking) -> Response:
    with visit.opened() as context:
        views, answer, refusal = for_the_gm(context).views(), None, None
        try:
            answer = question.answer(context) if question.sql or question.audit else None
        except Refused as error:
            refusal = error
        shown = {"answer": answer, "plot": answer and plot_of(answer), "refusal": refusal}
        return page(
            context, "query", 200, question=question, tables=views, usual=USUAL_QUESTIONS, **shown
        )


@router.get("/query/file")
def query_file(visit: Visiting, question: Asking) -> Response:
    with visit.opened() as context:
        answer, name = question.answer(context), str(question.audit or "answer")
        table = {name: (answer.columns, answer.rows)}
        return download(name, "csv", lambda path: files.exports.write_tables(path, table, False))
