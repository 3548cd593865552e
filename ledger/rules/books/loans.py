"""Lending, repaying early, and forgiving."""

from typing import Annotated

from ledger.events.books import LoanMade, LoanRepaid, Owed, Remainder
from ledger.rules.books.dues import about, close_if_settled, closing
from ledger.rules.books.instalments import Amount, Paydays, equal_instalment
from ledger.rules.command import Command, Events
from ledger.rules.fields import doc
from ledger.rules.references import FactionRef, LoanRef, NewId
from ledger.rules.upkeep.treasuries import require_funds, require_two_parties
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.fixed import fixed
from ledger.values.messages import say
from ledger.values.names import Name
from ledger.values.numbers import Level
from projections.obligations import Loan
from projections.world import World


class AddLoan(Command):
    """Lend coins now, to be paid back in equal instalments from the next payday on."""

    kind = "loan add"
    positional = ("name",)
    labels = {"rate": "Interest a year"}

    name: Annotated[Name, doc("Its name.")]
    borrower: Annotated[FactionRef, doc("Who gets the coins.")]
    lender: Annotated[FactionRef | None, doc("Who gives them. By default, the outside world.")] = (
        None
    )
    amount: Annotated[Amount, doc("How many coins.")]
    rate: Annotated[Level, doc("The yearly interest, divided over the year's paydays.", "PERCENT")]
    months: Annotated[Paydays, doc("How many instalments, one each payday.")]
    id: NewId = 0

    def decide(self, world: World, dice: Dice) -> Events:
        world.loans.require_free(self.name)
        borrower, calendar = world.factions.find(self.borrower), world.calendar
        lender = None if self.lender is None else world.factions.find(self.lender)
        if lender:
            require_two_parties(world, borrower.id, lender.id)
            require_funds(lender, self.amount, say("The loan"), say(", or lend less"))
        terms = Remainder(
            next_day=calendar.payday_after(world.day), left=self.months, undue=self.amount
        )
        rate, paydays = fixed(self.rate), calendar.paydays_a_year
        yield LoanMade(
            day=world.day,
            faction=borrower.id,
            other=lender.id if lender else None,
            obligation=self.id,
            name=self.name,
            amount=self.amount,
            balance=self.amount,
            terms=terms,
            rate=rate,
            paydays_a_year=paydays,
            instalment=equal_instalment(self.amount, rate, paydays, self.months),
        )


def _after_paying(loan: Loan, coins: int) -> tuple[list[Owed], int]:
    """What stays overdue, and the undue principal. The oldest interest is paid first."""
    overdue = []
    for owed in loan.overdue:
        interest, coins = max(0, owed.interest - coins), max(0, coins - owed.interest)
        principal, coins = max(0, owed.principal - coins), max(0, coins - owed.principal)
        if interest or principal:
            overdue.append(Owed(principal=principal, interest=interest))
    return overdue, loan.terms.undue - coins


class RepayLoan(Command):
    """Pay back a loan early. The instalment stays the same, so a part makes the loan shorter."""

    kind = "loan repay"
    positional = ("loan",)

    loan: Annotated[LoanRef, doc("The loan.")]
    amount: Annotated[Amount | None, doc("How many coins. By default, all that is owed.")] = None

    def decide(self, world: World, dice: Dice) -> Events:
        loan = world.loans.find(self.loan)
        owed = loan.outstanding
        if (coins := self.amount or owed) > owed:
            raise Refused(
                say("{loan} takes only {owed:,} to repay.", loan.name, owed),
                say("Leave out {--amount}."),
            )
        borrower = world.factions[loan.payer or 0]
        require_funds(
            borrower, coins, say("The repayment"), say(", or repay a part with {--amount}")
        )
        overdue, undue = _after_paying(loan, coins)
        balance = undue + sum(each.principal for each in overdue)
        yield LoanRepaid(
            **about(loan, world.day),
            amount=-coins,
            interest=coins - (loan.balance - balance),
            terms=loan.terms.model_copy(update={"undue": undue}) if undue else Remainder(left=0),
            overdue=tuple(overdue),
            balance=balance,
            arrears=sum(each.total for each in overdue),
        )
        yield from close_if_settled(loan, world.day)


class ForgiveLoan(Command):
    """Write off all that is owed on a loan."""

    kind = "loan forgive"
    positional = ("loan",)

    loan: Annotated[LoanRef, doc("The loan.")]

    def decide(self, world: World, dice: Dice) -> Events:
        yield closing(world.loans.find(self.loan), world.day, "forgiven")
