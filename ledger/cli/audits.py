"""Asking why, and asking in SQL: `why`, `query` and `audit`."""

import csv
from enum import StrEnum
from itertools import groupby
from typing import Annotated

import typer

from ledger.campaign import Campaign
from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Reading
from ledger.cli.options import (
    Everything,
    FactionName,
    OptionalUnit,
    UnitId,
    argument,
    flag,
    option,
    unit_reference,
)
from ledger.cli.queries import AUDITED, ThingId, owners, show_corrections
from ledger.cli.screen import Screen
from ledger.events.books import OUTSIDE
from ledger.reports.queries import Answer
from ledger.reports.reasons import Step
from ledger.reports.treasuries import FactionBooks
from ledger.values import limits
from ledger.values.markup import in_cell
from ledger.values.names import printable
from ledger.values.wording import counted, figure

auditing = typer.Typer()
audits = typer.Typer()

_STEPS_SHOWN = 60
_ROWS_SHOWN = 1_000
_IDENTIFIERS = ("id", "entry", "position", "day")


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


AsFormat = Annotated[Format, typer.Option("--format", help="How to print it.")]


def _show_steps(screen: Screen, steps: list[Step], whose: str | None) -> None:
    """The steps of one event, which may have moved several of a formula's fields."""
    step = steps[0]
    changes = ", ".join(
        f"{each.field} {figure(each.before, None)} -> {figure(each.after, None)}" for each in steps
    )
    of = f" (of {whose})" if whose else ""
    screen.line(f"{step.date}  entry {step.entry}  {changes}{of}", "strong")
    screen.line(f"    {step.text}")
    for arithmetic in filter(None, (each.arithmetic for each in steps)):
        screen.line(f"    {arithmetic}")
    for roll in step.rolls:
        screen.line(f"    Roll: {roll}.")
    reason = f" {step.author}: {step.why}" if step.why else ""
    screen.line(f"    Rule: {step.rule}.{reason}", "faint")


@auditing.command(cls=Reading)
def why(
    context: typer.Context,
    words: Annotated[
        list[str],
        argument(
            "THING FIELD",
            "Of a unit, a region, an army or a character. "
            "Or: FACTION treasury, LOAN balance, LOAN or CONTRACT arrears",
            offers=AUDITED,
        ),
    ],
    unit_id: ThingId = None,
    everything: Everything = False,
) -> Reply:
    """Trace a value through every event that moved it."""
    *named, field = words
    if len(named) != (unit_id is None):
        raise typer.BadParameter('give a name and a field, as in: why "Iron Guard" men')
    call = Invocation.of(context)
    thing = unit_reference(next(iter(named), None), unit_id)
    limit = None if everything or call.json else _STEPS_SHOWN
    reason = call.campaign.why(thing, field, call.at, limit=limit)

    def show(screen: Screen) -> None:
        steps = sorted(reason.inherited + reason.steps, key=lambda step: step.entry or 0)
        shown = steps if everything else steps[-_STEPS_SHOWN:]
        if earlier := reason.omitted + len(steps) - len(shown):
            screen.line(f"... after {counted(earlier, 'earlier step')}: add --all.", "faint")
        whose = owners((step.of, step.of_id) for step in steps) if reason.inherited else {}
        for (owner, *_), of_one_event in groupby(
            shown, lambda step: ((step.of, step.of_id), step.entry, step.date, step.text)
        ):
            _show_steps(screen, list(of_one_event), whose.get(owner))
        show_corrections(screen, reason.corrections)
        formula = f": {reason.formula}" if reason.formula else ""
        value = figure(reason.value, None)
        screen.line(f"So for {reason.name}, {reason.field} = {value}{formula}.", "strong")

    return Reply(reason, show)


def _cell(value: object) -> object:
    return in_cell(printable(value)) if isinstance(value, str) else value


def _without_idle_columns(statement: Answer) -> Answer:
    """A category is the heading unless the GM gave one, so a screen needs only the category."""
    columns = dict(zip(statement.columns, zip(*statement.rows, strict=True), strict=False))
    columns["heading"] = columns.pop("category", ())
    shown = {name: cells for name, cells in columns.items() if any(cells) or name == "balance"}
    names = ["category" if name == "heading" else name for name in shown]
    return (
        Answer(names, [list(row) for row in zip(*shown.values(), strict=True)])
        if shown
        else statement
    )


def _answer_reply(
    context: typer.Context, answer: Answer, form: Format, on_screen: Answer | None = None
) -> Reply:
    Invocation.of(context).json |= form is Format.JSON

    def show_csv(screen: Screen) -> None:
        writer = csv.writer(screen.stream, lineterminator="\n")
        writer.writerows(map(_cell, row) for row in (answer.columns, *answer.rows))

    def show_table(screen: Screen) -> None:
        table = on_screen or answer
        labels = [column.rpartition("_")[2] in _IDENTIFIERS for column in table.columns]
        rows = (
            [str(cell) if label and cell else cell for cell, label in zip(row, labels, strict=True)]
            for row in table.rows[:_ROWS_SHOWN]
        )
        screen.table(table.columns, rows, decimals=None)
        if len(answer.rows) > _ROWS_SHOWN:
            screen.line(f"... of {len(answer.rows):,} rows: --format csv has all.", "faint")

    # A repeated column name would lose a value in `records`, so `rows` is given too.
    document = {
        "columns": answer.columns,
        "rows": answer.rows,
        "records": [dict(zip(answer.columns, row, strict=True)) for row in answer.rows],
    }
    if form is Format.CSV:
        return Reply(document, show_csv, for_programs=True)
    return Reply(document, show_table)


@auditing.command(cls=Reading)
def query(
    context: typer.Context,
    sql: Annotated[str | None, argument("SQL")] = None,
    form: AsFormat = Format.TABLE,
    seconds: Annotated[
        float, typer.Option(metavar="N", min=0.01, max=3600, help="The time limit.")
    ] = limits.QUERY_SECONDS,
    views: Annotated[bool, flag("--views", "List the views and their columns.")] = False,
) -> Reply:
    """Ask in read-only SQL, in SQLite's dialect."""
    call = Invocation.of(context)
    if views:
        listing = [[name, ", ".join(columns)] for name, columns in Campaign.views().items()]
        return _answer_reply(context, Answer(["view", "columns"], listing), form)
    if sql is None:
        raise typer.BadParameter("give a SELECT statement, or --views.")
    return _answer_reply(context, call.campaign.query(sql, at=call.at, seconds=seconds), form)


@audits.command(cls=Reading)
def statement(context: typer.Context, faction: FactionName, form: AsFormat = Format.TABLE) -> Reply:
    """A faction's money in and out, with its balance."""
    call = Invocation.of(context)
    answer = call.campaign.statement(faction, call.at)
    return _answer_reply(context, answer, form, _without_idle_columns(answer))


def _show_books(screen: Screen, books: FactionBooks) -> None:
    totals = books.categories
    rows: list[tuple[object, ...]] = [("at the start", None, None, books.opening)]
    rows += ((c.category, c.received or None, c.paid or None, c.received - c.paid) for c in totals)
    received, paid = sum(each.received for each in totals), sum(each.paid for each in totals)
    screen.table(
        (books.name, "In", "Out", "Net"), [*rows, ("at the end", received, paid, books.closing)]
    )
    for verb, owings in (("owes", books.debts), ("is owed", books.claims)):
        for each in owings:
            other = f"{'to' if verb == 'owes' else 'by'} {each.other or OUTSIDE}"
            overdue = f", of which {each.arrears:,} is overdue" if each.arrears else ""
            screen.line(f"{books.name} {verb} {each.owed:,} {other} under {each.name}{overdue}.")


@audits.command(cls=Reading)
def books(
    context: typer.Context,
    faction: Annotated[str | None, option("FACTION", "Only its books.", "--faction")] = None,
    year: Annotated[int | None, option("YEAR", "Only this year.", "--year")] = None,
) -> Reply:
    """Money in and out by category, with debts and claims."""
    call = Invocation.of(context)
    found = call.campaign.books(faction, year, call.at)

    def show(screen: Screen) -> None:
        screen.line(
            f"The books{'' if year is None else f' of {year}'}, up to {found.date}", "strong"
        )
        for each in found.factions:
            screen.line()
            _show_books(screen, each)

    return Reply(found, show)


@audits.command(cls=Reading)
def cost(
    context: typer.Context,
    unit: OptionalUnit = None,
    unit_id: UnitId = None,
    form: AsFormat = Format.TABLE,
) -> Reply:
    """All that a unit has cost."""
    call = Invocation.of(context)
    answer = call.campaign.lifetime_cost(unit_reference(unit, unit_id), call.at)
    return _answer_reply(context, answer, form)


@audits.command(cls=Reading)
def casualties(context: typer.Context, form: AsFormat = Format.TABLE) -> Reply:
    """Each side's losses in each battle."""
    call = Invocation.of(context)
    return _answer_reply(context, call.campaign.casualties(call.at), form)
