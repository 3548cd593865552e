"""What a contract or a loan will ask for, and when."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, NamedTuple

from pydantic import Field

from ledger.events.books import Owed, Remainder
from ledger.values import limits
from ledger.values.calendar import Calendar, Day
from ledger.values.fixed import ONE, Fixed
from ledger.values.numbers import Whole
from projections.obligations import Contract, Loan

Amount = Annotated[Whole, Field(ge=1, le=limits.COINS)]
Paydays = Annotated[Whole, Field(ge=1, le=limits.PAYDAYS_OF_A_TERM)]


class Instalment(NamedTuple):
    day: Day
    owed: Owed
    # What is still to fall due after it.
    then: Remainder


def _share_a_payday(rate: Fixed, paydays_a_year: int) -> Fraction:
    return Fraction(rate, 100 * ONE * paydays_a_year)


def equal_instalment(principal: int, rate: Fixed, paydays_a_year: int, count: int) -> int:
    share = _share_a_payday(rate, paydays_a_year)
    exact = principal * share / (1 - (1 + share) ** -count) if share else Fraction(principal, count)
    return round(exact)


def _owed_on(loan: Loan, terms: Remainder) -> Owed:
    interest = round(terms.undue * _share_a_payday(loan.rate, loan.paydays_a_year))
    principal = terms.undue if terms.left == 1 else min(terms.undue, loan.instalment - interest)
    return Owed(principal=principal, interest=interest)


def instalments(obligation: Contract | Loan, calendar: Calendar) -> Iterator[Instalment]:
    """All that have yet to fall due, in order. A contract's may never end."""
    terms = obligation.terms
    while (day := terms.next_day) is not None:
        left = None if terms.left is None else terms.left - 1
        if isinstance(obligation, Loan):
            owed, every = _owed_on(obligation, terms), 1
            undue = terms.undue - owed.principal
            left = left if undue else 0
        else:
            owed, every, undue = Owed(principal=obligation.amount), obligation.every, 0
        next_day = None if left == 0 else calendar.payday_after(day, every)
        terms = Remainder(next_day=next_day, left=left, undue=undue)
        yield Instalment(day, owed, terms)
