"""A question's own page: its form, and its answer as the question lays it out."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from fastapi.responses import HTMLResponse

from ledger.campaign.replies import reply_to
from ledger.rules.layout import Layout, Style
from ledger.rules.question import Answerable
from ledger.values.errors import Refused
from ledger.web.context import RequestContext
from ledger.web.declared_words import title_of
from ledger.web.fields import FormField, Rows, command_from
from ledger.web.rendering import page


class _Blocks(Layout):
    """What question.html draws: the name of each block, and its values."""

    def __init__(self) -> None:
        self.blocks: list[tuple[object, ...]] = []

    def line(self, text: str = "", style: Style = "plain") -> None:
        self.blocks.append(("line", text, style))

    def pairs(self, pairs: Mapping[str, object]) -> None:
        self.blocks.append(("pairs", pairs, None))

    def table(
        self, headings: Sequence[str], rows: Iterable[Sequence[object]], decimals: int | None = 2
    ) -> None:
        self.blocks.append(("table", (headings, list(rows)), decimals))


def question_page(
    context: RequestContext,
    model: type[Answerable[Any, Any]],
    rows: dict[str, Rows],
    fields: list[FormField],
) -> HTMLResponse:
    out, refusal = _Blocks(), None
    needs_more = model.one_of or any(each.parameter.required for each in fields)
    try:
        if any(rows.values()) or not needs_more:
            question = command_from(model, rows)
            reply = reply_to(context.campaign, question, context.at, context.viewer, brief=True)
            reply.show(out)
            for warning in reply.warnings:
                out.line(warning, "warning")
    except Refused as error:
        refusal = error
    # A whole command has a form of its own, and no box can hold one.
    boxes = [each for each in fields if not each.parameter.is_command]
    values = {"title": title_of(model), "fields": boxes, "blocks": out.blocks, "refusal": refusal}
    return page(context, "question", 200, model=model, **values)
