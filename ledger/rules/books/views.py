"""Contracts and loans as a GM reads them."""

from dataclasses import dataclass

from ledger.rules.books.instalments import instalments
from ledger.rules.game import View
from ledger.values.fixed import plain
from projections.obligations import Contract, Loan
from projections.world import World


@dataclass(frozen=True, kw_only=True)
class ContractSummary:
    id: int
    name: str
    # None is the outside world.
    payer: str | None
    payee: str | None
    amount: int
    every: int
    category: str | None
    next_due: str | None
    # None when it has no end.
    times_left: int | None
    arrears: int
    # "active", "fulfilled" or "ended".
    state: str


@dataclass(frozen=True, kw_only=True)
class ScheduledPayment:
    date: str
    amount: int
    interest: int
    principal: int
    # What is owed afterwards, besides any arrears.
    balance: int


@dataclass(frozen=True, kw_only=True)
class LoanSummary:
    id: int
    name: str
    borrower: str
    lender: str | None
    amount: int
    rate: float
    instalment: int
    # The principal that is still owed, overdue or not.
    balance: int
    arrears: int
    interest_paid: int
    next_due: str | None
    # "active", "repaid" or "forgiven".
    state: str


@dataclass(frozen=True, kw_only=True)
class LoanDetail(LoanSummary):
    # The instalments that have yet to fall due.
    schedule: list[ScheduledPayment]


def _next_due(world: World, obligation: Contract | Loan) -> str | None:
    day = obligation.terms.next_day
    return None if day is None else world.calendar.text(day)


def contract_summary(world: World, contract: Contract) -> ContractSummary:
    return ContractSummary(
        id=contract.id,
        name=contract.name,
        payer=world.names.get(contract.payer or 0),
        payee=world.names.get(contract.payee or 0),
        amount=contract.amount,
        every=contract.every,
        category=contract.category,
        next_due=_next_due(world, contract),
        times_left=0 if contract.gone else contract.terms.left,
        arrears=contract.arrears,
        state=contract.gone or "active",
    )


def loan_summary(world: World, loan: Loan) -> LoanSummary:
    return LoanSummary(
        id=loan.id,
        name=loan.name,
        borrower=world.names[loan.payer or 0],
        lender=world.names.get(loan.payee or 0),
        amount=loan.principal,
        rate=plain(loan.rate),
        instalment=loan.instalment,
        balance=loan.balance,
        arrears=loan.arrears,
        interest_paid=loan.interest_paid,
        next_due=_next_due(world, loan),
        state=loan.gone or "active",
    )


def loan_detail(world: World, loan: Loan) -> LoanDetail:
    schedule = [
        ScheduledPayment(
            date=world.calendar.text(day),
            amount=owed.total,
            interest=owed.interest,
            principal=owed.principal,
            balance=then.undue,
        )
        for day, owed, then in instalments(loan, world.calendar)
    ]
    return LoanDetail(**vars(loan_summary(world, loan)), schedule=schedule)


VIEWS = {
    "contracts": View(
        " ".join(ContractSummary.__annotations__),
        lambda world: (vars(contract_summary(world, each)) for each in world.contracts.values()),
        open_to="payer payee",
    ),
    "loans": View(
        " ".join(LoanSummary.__annotations__),
        lambda world: (vars(loan_summary(world, each)) for each in world.loans.values()),
        open_to="borrower lender",
    ),
}
