"""What one party must pay another over time: contracts and loans."""

from dataclasses import dataclass, field

from ledger.events.books import Owed, Remainder
from ledger.values.fixed import Fixed
from projections.register import Thing


@dataclass(slots=True, kw_only=True)
class Obligation(Thing):
    noun = "loan or contract"

    # None is the outside world.
    payer: int | None
    payee: int | None
    terms: Remainder
    # The instalments that fell due and were not paid, oldest first.
    overdue: list[Owed] = field(default_factory=list)

    @property
    def arrears(self) -> int:
        return sum(owed.total for owed in self.overdue)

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
        return self.terms.undue + sum(owed.principal for owed in self.overdue)
