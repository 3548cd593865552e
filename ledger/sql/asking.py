"""`query`, and the audits that are made of it."""

import csv
import io
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from ledger.questions.lookout import CoreQuestion, Lookout
from ledger.questions.things import UnitId
from ledger.rules.fields import doc
from ledger.rules.layout import Layout
from ledger.rules.references import (
    FactionRef,
    UnitRef,
)
from ledger.sql import audits
from ledger.sql.queries import Answer, is_identifier, query
from ledger.sql.views import views_of, with_fields
from ledger.values import limits
from ledger.values.markup import in_cell
from ledger.values.messages import say
from ledger.values.names import printable

_ROWS_SHOWN = 1_000


def _csv_line(row: Sequence[object]) -> str:
    cells = (in_cell(printable(cell)) if isinstance(cell, str) else cell for cell in row)
    csv.writer(line := io.StringIO(), lineterminator="").writerow(cells)
    return line.getvalue()


class TableQuestion(CoreQuestion[Answer]):
    format: Annotated[Literal["table", "csv", "json"], doc("How to print it.")] = "table"

    def printed_as(self) -> Literal["text", "verbatim", "json"]:
        return "verbatim" if self.format == "csv" else "json" if self.format == "json" else "text"

    def document(self, answer: Answer) -> object:
        """A repeated column name would lose a value in `records`, so `rows` is given too."""
        records = [dict(zip(answer.columns, row, strict=True)) for row in answer.rows]
        return vars(answer) | {"records": records}

    def lay_out(self, answer: Answer, out: Layout) -> None:
        if self.format == "csv":
            for row in (answer.columns, *answer.rows):
                out.line(_csv_line(row))
        else:
            self._show_table(out, answer)

    def _show_table(self, out: Layout, table: Answer) -> None:
        labels = list(map(is_identifier, table.columns))
        rows = (
            [str(cell) if label and cell else cell for cell, label in zip(row, labels, strict=True)]
            for row in table.rows[:_ROWS_SHOWN]
        )
        out.table(table.columns, rows, decimals=None)
        if len(table.rows) > _ROWS_SHOWN:
            out.line(
                say("... of {count:,} rows: {--format} csv has all.", len(table.rows)), "faint"
            )


class Query(TableQuestion):
    """Ask in read-only SQL, in SQLite's dialect."""

    kind = "query"
    positional = ("sql",)
    one_of = (("sql", "views"),)

    sql: Annotated[str | None, doc("One SELECT.")] = None
    seconds: Annotated[float, Field(ge=0.01, le=3600), doc("The time limit.", "N")] = (
        limits.QUERY_SECONDS
    )
    views: Annotated[bool | None, doc("List the views and their columns.")] = None

    def answer(self, vantage: Lookout) -> Answer:
        if self.sql is not None:
            return query(vantage.engine, vantage.point, self.sql, seconds=self.seconds)
        views = with_fields(views_of(vantage.engine.games), vantage.world).items()
        rows = [[name, ", ".join(view.columns.split())] for name, view in views]
        return Answer(["view", "columns"], rows)


class AuditStatement(TableQuestion):
    """A faction's money in and out, with its balance."""

    kind = "audit statement"
    positional = ("faction",)

    faction: Annotated[FactionRef, doc("The faction.")]

    def answer(self, vantage: Lookout) -> Answer:
        return audits.statement(vantage.engine, vantage.point, self.faction)

    def _show_table(self, out: Layout, table: Answer) -> None:
        """A category is the heading unless the GM gave one, so a screen needs only the category."""
        columns = dict(zip(table.columns, zip(*table.rows, strict=True), strict=False))
        columns["heading"] = columns.pop("category", ())
        shown = {name: cells for name, cells in columns.items() if any(cells) or name == "balance"}
        names = ["category" if name == "heading" else name for name in shown]
        rows = [list(row) for row in zip(*shown.values(), strict=True)]
        super()._show_table(out, Answer(names, rows) if shown else table)


class AuditCost(TableQuestion):
    """All that a unit has cost."""

    kind = "audit cost"
    positional = ("unit",)
    one_of = (("unit", "id"),)

    unit: Annotated[UnitRef | None, doc("The unit.")] = None
    id: UnitId = None

    def answer(self, vantage: Lookout) -> Answer:
        return audits.lifetime_cost(vantage.engine, vantage.point, self.given("unit", "id"))


class AuditCasualties(TableQuestion):
    """Each side's losses in each battle."""

    kind = "audit casualties"

    def answer(self, vantage: Lookout) -> Answer:
        return audits.casualties(vantage.engine, vantage.point)


class AuditLosses(TableQuestion):
    """Every man that each faction has lost, by cause."""

    kind = "audit losses"

    def answer(self, vantage: Lookout) -> Answer:
        return audits.losses(vantage.engine, vantage.point)
