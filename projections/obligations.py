"""What one party must pay another over time: contracts and loans."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ledger.events.books import Owed, Remainder
from ledger.values.fixed import Fixed
from ledger.values.messages import say
from projections.register import Thing


@dataclass(slots=True, kw_only=True)
class Obligation(Thing):
    noun = say("loan or contract")

    # None is the outside world.
    payer: int | None
    payee: int | None
    terms: Remainder
    # The instalments that fell due and were not paid, oldest first.
    overdue: list[Owed] = field(default_factory=list)
    # Their sum, and the part of it that is interest. Each payday asks, and they may be thousands.
    arrears: int = 0
    overdue_interest: int = 0

    def fall_behind(self, owed: Owed) -> None:
        self.overdue.append(owed)
        self.arrears += owed.total
        self.overdue_interest += owed.interest

    def pay_oldest(self) -> None:
        owed = self.overdue.pop(0)
        self.arrears -= owed.total
        self.overdue_interest -= owed.interest

    def leave_overdue(self, instalments: Iterable[Owed]) -> None:
        self.overdue, self.arrears, self.overdue_interest = [], 0, 0
        for owed in instalments:
            self.fall_behind(owed)

    @property
    def outstanding(self) -> int:
        """What it would take to settle it today."""
        return self.terms.undue + self.arrears


@dataclass(slots=True, kw_only=True)
class Contract(Obligation):
    noun = "contract"

    amount: int
    # In paydays.
    every: int
    category: str | None


@dataclass(slots=True, kw_only=True)
class Loan(Obligation):
    noun = "loan"

    principal: int
    # Per cent a year.
    rate: Fixed
    paydays_a_year: int
    instalment: int
    interest_paid: int = 0

    @property
    def balance(self) -> int:
        """The principal that is still owed, overdue or not."""
        return self.terms.undue + self.arrears - self.overdue_interest
