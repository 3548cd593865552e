"""The questions of money: contracts, loans, the books and the forecast."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import InstanceOf

from ledger.events.books import OUTSIDE
from ledger.questions.house.expectations import show_expected
from ledger.questions.lookout import CoreQuestion, Lookout
from ledger.questions.money.forecasts import Forecast, forecast_of
from ledger.questions.money.treasuries import Books, FactionBooks, books_of
from ledger.rules.books.views import (
    ContractSummary,
    LoanDetail,
    LoanSummary,
    contract_summary,
    loan_detail,
    loan_summary,
)
from ledger.rules.command import Command
from ledger.rules.fields import a_command, doc
from ledger.rules.layout import Layout
from ledger.rules.question import Everything
from ledger.rules.references import (
    FactionRef,
    LoanRef,
)
from ledger.values.messages import in_context, plural_forms, say, template
from ledger.values.terms import coded
from ledger.values.wording import counted, figure

_ROWS_SHOWN = 50


def _titled(each: ContractSummary | LoanSummary) -> str:
    return each.name if each.state == "active" else say("{name} ({state})", each.name, each.state)


class ListContracts(CoreQuestion[list[ContractSummary]]):
    """List the contracts, with their arrears."""

    kind = "contract list"
    listed_as = "contracts"

    def answer(self, vantage: Lookout) -> list[ContractSummary]:
        return [contract_summary(vantage.world, each) for each in vantage.world.contracts.values()]

    def lay_out(self, answer: list[ContractSummary], out: Layout) -> None:
        def row(each: ContractSummary) -> tuple[object, ...]:
            every = say("payday") if each.every == 1 else counted(each.every, "payday", "paydays")
            parties = each.payer or OUTSIDE, each.payee or OUTSIDE
            terms = each.amount, every, each.next_due, each.times_left
            return _titled(each), *parties, *terms, each.arrears

        if not answer:
            out.line(say("There are no contracts. {`contract add`} makes one."))
            return
        headings = (
            say("Contract"),
            say("From"),
            say("To"),
            say("Amount"),
            say("Every"),
            in_context("column of dates", "Next"),
            in_context("column of what remains", "Left"),
            say("Arrears"),
        )
        out.table(headings, map(row, answer))


class ListLoans(CoreQuestion[list[LoanSummary]]):
    """List the loans, with what is owed on each."""

    kind = "loan list"
    listed_as = "loans"

    def answer(self, vantage: Lookout) -> list[LoanSummary]:
        return [loan_summary(vantage.world, each) for each in vantage.world.loans.values()]

    def lay_out(self, answer: list[LoanSummary], out: Layout) -> None:
        def row(each: LoanSummary) -> tuple[object, ...]:
            owed = each.instalment, each.balance, each.arrears
            return _titled(each), each.borrower, each.lender or OUTSIDE, each.rate, *owed

        if not answer:
            out.line(say("There are no loans. {`loan add`} makes one."))
            return
        headings = (
            say("Loan"),
            say("Borrower"),
            say("Lender"),
            say("Rate"),
            say("Instalment"),
            say("Balance"),
            say("Arrears"),
        )
        out.table(headings, map(row, answer), decimals=None)


class ShowLoan(CoreQuestion[LoanDetail]):
    """Show a loan, and the instalments to come."""

    kind = "loan show"
    positional = ("loan",)

    loan: Annotated[LoanRef, doc("The loan.")]

    def answer(self, vantage: Lookout) -> LoanDetail:
        return loan_detail(vantage.world, vantage.world.loans.latest(self.loan))

    def lay_out(self, answer: LoanDetail, out: Layout) -> None:
        out.line(
            say(
                "{titled}: {borrower} from {lender}",
                *(_titled(answer), answer.borrower, answer.lender or OUTSIDE),
            ),
            "strong",
        )
        out.pairs(
            {
                say("Borrowed"): say(
                    "{amount:,} at {rate}% a year", answer.amount, figure(answer.rate, None)
                ),
                say("Instalment"): answer.instalment,
                say("Balance"): answer.balance,
                say("Arrears"): answer.arrears,
                say("Interest paid"): answer.interest_paid,
            }
        )
        if answer.schedule:
            out.line()
            out.table(
                (
                    say("Payday"),
                    say("Instalment"),
                    say("Interest"),
                    say("Principal"),
                    say("Then owed"),
                ),
                ((s.date, s.amount, s.interest, s.principal, s.balance) for s in answer.schedule),
            )


_OWES = template("{faction} owes {coins:,} to {other} under {deal}{overdue}.")
_IS_OWED = template("{faction} is owed {coins:,} by {other} under {deal}{overdue}.")


def _show_books(out: Layout, books: FactionBooks) -> None:
    totals = books.categories
    rows: list[tuple[object, ...]] = [(say("at the start"), None, None, books.opening)]
    rows += (
        (coded("category", c.category), c.received or None, c.paid or None, c.received - c.paid)
        for c in totals
    )
    received, paid = sum(each.received for each in totals), sum(each.paid for each in totals)
    out.table(
        (
            books.name,
            in_context("column of money", "In"),
            in_context("column of money", "Out"),
            say("Net"),
        ),
        [*rows, (say("at the end"), received, paid, books.closing)],
    )
    for line, owings in ((_OWES, books.debts), (_IS_OWED, books.claims)):
        for each in owings:
            overdue = say(", of which {arrears:,} is overdue", each.arrears) if each.arrears else ""
            out.line(say(line, books.name, each.owed, each.other or OUTSIDE, each.name, overdue))


class AuditBooks(CoreQuestion[Books]):
    """Money in and out by category, with debts and claims."""

    kind = "audit books"

    faction: Annotated[FactionRef | None, doc("Only its books.")] = None
    year: Annotated[int | None, doc("Only this year.", "YEAR")] = None

    def answer(self, vantage: Lookout) -> Books:
        return books_of(vantage.engine, vantage.point, self.faction, self.year)

    def lay_out(self, answer: Books, out: Layout) -> None:
        title = say("The books") if self.year is None else say("The books of {year}", self.year)
        out.line(say("{title}, up to {date}", title, answer.date), "strong")
        for each in answer.factions:
            out.line()
            _show_books(out, each)


class ShowForecast(CoreQuestion[Forecast]):
    """Show who runs out of money when, and who would desert."""

    kind = "forecast"

    months: Annotated[int, doc("How far ahead.")] = 12
    with_: Annotated[
        Sequence[InstanceOf[Command]],
        a_command("Suppose that this is done first. Nothing is written."),
    ] = ()
    all_: Everything = False

    def answer(self, vantage: Lookout) -> Forecast:
        world, progress = vantage.world_to_play(), vantage.engine.progress
        return forecast_of(world, self.months, progress, self.with_, vantage.seed)

    def _show_some(
        self,
        out: Layout,
        headings: Sequence[str],
        rows: Sequence[Sequence[object]],
        nouns: tuple[str, str],
    ) -> None:
        if shown := rows[: None if self.all_ else _ROWS_SHOWN]:
            out.line()
            out.table(headings, shown)
        if more := len(rows) - len(shown):
            out.line(say("... and {more}: add {--all}.", counted(more, *nouns)), "faint")

    def lay_out(self, answer: Forecast, out: Layout) -> None:
        span = answer.date, answer.until
        out.line(
            say("From {date} to {until}, if only this is done:", *span)
            if answer.supposed
            else say("From {date} to {until}, if nothing is done", *span),
            "strong",
        )
        for command in answer.supposed:
            out.line(f"    {command}")
        columns = {
            say("Faction"): "name",
            say("Treasury"): "treasury_now",
            say("At the end"): "treasury",
            say("Runs out"): "runs_out",
            say("Short by"): "short",
            say("Deserters"): "deserters",
            **({say("Debts left"): "debts"} if any(each.debts for each in answer.factions) else {}),
        }
        rows = ([getattr(each, field) for field in columns.values()] for each in answer.factions)
        out.table(list(columns), rows)
        missed = [(m.date, m.name, m.faction, m.amount, m.arrears) for m in answer.missed]
        self._show_some(
            out,
            (
                say("Payday"),
                say("Not paid"),
                in_context("column of who owes", "By"),
                in_context("column of money", "Due"),
                say("Arrears"),
            ),
            missed,
            plural_forms("more missed payment", "more missed payments"),
        )
        left = [
            (d.date, d.unit, d.faction, d.deserters or None, d.men_left) for d in answer.desertions
        ]
        self._show_some(
            out,
            (
                say("Payday"),
                say("Unpaid"),
                say("Faction"),
                say("Deserters"),
                in_context("column of what remains", "Left"),
            ),
            left,
            plural_forms("more desertion", "more desertions"),
        )
        show_expected(out, answer.effects, answer.assumed_dice)
        if not (left or any(each.runs_out for each in answer.factions)):
            out.line()
            out.line(say("Everyone is paid, and nobody deserts."))
