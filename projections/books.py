"""The contracts and loans, and how far each has been paid."""

from ledger.events.books import (
    ContractMade,
    DuePaid,
    LoanMade,
    LoanPayment,
    LoanRepaid,
    ObligationClosed,
    ObligationEvent,
    PaymentMissed,
)
from projections.obligations import Contract, Loan
from projections.projection import Projection
from projections.world import World

books = Projection()


@books.on(ContractMade)
def _agree(world: World, event: ContractMade) -> None:
    payer, payee = (
        (event.faction, event.other) if event.amount < 0 else (event.other, event.faction)
    )
    contract = Contract(
        id=event.obligation,
        name=event.name,
        payer=payer,
        payee=payee,
        terms=event.terms,
        amount=abs(event.amount),
        every=event.every,
        category=event.category,
    )
    world.enrol(world.contracts, contract)
    world.dues.append(contract.id)


@books.on(LoanMade)
def _lend(world: World, event: LoanMade) -> None:
    loan = Loan(
        id=event.obligation,
        name=event.name,
        payer=event.faction,
        payee=event.other,
        terms=event.terms,
        principal=event.amount,
        rate=event.rate,
        paydays_a_year=event.paydays_a_year,
        instalment=event.instalment,
    )
    world.enrol(world.loans, loan)
    world.dues.append(loan.id)


@books.on(ObligationEvent)
def _settle(world: World, event: ObligationEvent) -> None:
    obligation = world.obligation(event.obligation)
    obligation.terms = event.terms
    match event:
        case DuePaid(late=True):
            obligation.pay_oldest()
        case PaymentMissed(owed=owed) if owed:
            obligation.fall_behind(owed)
        case LoanRepaid():
            obligation.leave_overdue(event.overdue)


@books.on(LoanPayment)
def _count_interest(world: World, event: LoanPayment) -> None:
    world.loans[event.obligation].interest_paid += event.interest


@books.on(ObligationClosed)
def _close(world: World, event: ObligationClosed) -> None:
    obligation = world.obligation(event.obligation)
    obligation.leave_overdue(())
    world.dues.remove(obligation.id)
    if isinstance(obligation, Loan):
        world.loans.retire(obligation, event.how)
    else:
        world.contracts.retire(obligation, event.how)
