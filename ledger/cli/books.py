"""Reading contracts and loans."""

from typing import Annotated

import typer

from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Reading
from ledger.cli.options import argument
from ledger.cli.screen import Screen
from ledger.events.books import OUTSIDE
from ledger.rules.books.views import ContractSummary, LoanSummary
from ledger.values.wording import counted, figure

contracts = typer.Typer()
loans = typer.Typer()


def _titled(each: ContractSummary | LoanSummary) -> str:
    return each.name if each.state == "active" else f"{each.name} ({each.state})"


@contracts.command("list", cls=Reading)
def list_contracts(context: typer.Context) -> Reply:
    """List the contracts, with their arrears."""
    call = Invocation.of(context)
    found = call.campaign.contracts(call.at)

    def row(each: ContractSummary) -> tuple[object, ...]:
        every = "payday" if each.every == 1 else counted(each.every, "payday")
        parties = each.payer or OUTSIDE, each.payee or OUTSIDE
        terms = each.amount, every, each.next_due, each.times_left
        return _titled(each), *parties, *terms, each.arrears

    def show(screen: Screen) -> None:
        if not found:
            screen.line("There are no contracts. `contract add` makes one.")
            return
        headings = ("Contract", "From", "To", "Amount", "Every", "Next", "Left", "Arrears")
        screen.table(headings, map(row, found))

    return Reply({"contracts": found}, show)


@loans.command("list", cls=Reading)
def list_loans(context: typer.Context) -> Reply:
    """List the loans, with what is owed on each."""
    call = Invocation.of(context)
    found = call.campaign.loans(call.at)

    def row(each: LoanSummary) -> tuple[object, ...]:
        owed = each.instalment, each.balance, each.arrears
        return _titled(each), each.borrower, each.lender or OUTSIDE, each.rate, *owed

    def show(screen: Screen) -> None:
        if not found:
            screen.line("There are no loans. `loan add` makes one.")
            return
        headings = ("Loan", "Borrower", "Lender", "Rate", "Instalment", "Balance", "Arrears")
        screen.table(headings, map(row, found), decimals=None)

    return Reply({"loans": found}, show)


@loans.command("show", cls=Reading)
def show_loan(
    context: typer.Context, name: Annotated[str, argument("LOAN", offers="loan")]
) -> Reply:
    """Show a loan, and the instalments to come."""
    call = Invocation.of(context)
    loan = call.campaign.loan(name, call.at)

    def show(screen: Screen) -> None:
        screen.line(f"{_titled(loan)}: {loan.borrower} from {loan.lender or OUTSIDE}", "strong")
        screen.pairs(
            {
                "Borrowed": f"{loan.amount:,} at {figure(loan.rate, None)}% a year",
                "Instalment": loan.instalment,
                "Balance": loan.balance,
                "Arrears": loan.arrears,
                "Interest paid": loan.interest_paid,
            }
        )
        if loan.schedule:
            screen.line()
            screen.table(
                ("Payday", "Instalment", "Interest", "Principal", "Then owed"),
                ((s.date, s.amount, s.interest, s.principal, s.balance) for s in loan.schedule),
            )

    return Reply(loan, show)
