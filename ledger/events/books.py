"""Events of money between factions: payments, contracts and loans."""

from typing import Literal

from ledger.events.audience import Audience
from ledger.events.base import FactionEvent, Line, Names, Payment
from ledger.events.factions import as_category
from ledger.values.calendar import Day
from ledger.values.fixed import Fixed, shown
from ledger.values.model import Model
from ledger.values.wording import counted

OUTSIDE = "the outside world"
_CHAPTER = "Loans and contracts"


class BetweenParties(FactionEvent):
    audience = Audience(all="faction other")

    # None is the outside world.
    other: int | None = None
    category: str | None = None

    def subjects(self) -> tuple[int, ...]:
        return (self.faction,) if self.other is None else (self.faction, self.other)

    def other_name(self, names: Names) -> str:
        return OUTSIDE if self.other is None else names[self.other]

    def payer_and_payee(self, names: Names, amount: int) -> tuple[str, str]:
        """Of an amount that the faction receives, or pays when it is negative."""
        if amount < 0:
            return names[self.faction], self.other_name(names)
        return "The outside world" if self.other is None else names[self.other], names[self.faction]


class Transfer(BetweenParties, Payment):
    """A payment whose other end may be a treasury too."""

    def parts(self) -> dict[str, int]:
        """The amount, by heading."""
        return {self.heading: self.amount}

    def lines(self) -> list[Line]:
        ends = [
            (self.faction, 1, self.other),
            *([(self.other, -1, self.faction)] if self.other else []),
        ]
        return [
            Line(faction, sign * amount, heading, self.category or heading, other)
            for faction, sign, other in ends
            for heading, amount in self.parts().items()
            if amount
        ]


class FactionPaid(Transfer):
    chapter = _CHAPTER
    heading = "payments"

    def tell(self, names: Names) -> str:
        payer, payee = self.payer_and_payee(names, self.amount)
        return f"{payer} paid {payee} {abs(self.amount):,}{as_category(self.category)}."


class Owed(Model):
    """One instalment. A contract's has no interest."""

    principal: int
    interest: int = 0

    @property
    def total(self) -> int:
        return self.principal + self.interest


class Remainder(Model):
    """What is still to fall due."""

    # None when nothing is.
    next_day: Day | None = None
    # How many more instalments. None for a contract with no end.
    left: int | None = None
    # Of a loan: the principal that has not fallen due yet.
    undue: int = 0


class ObligationEvent(BetweenParties):
    """Of a contract or a loan. Its figures are those that stand after it."""

    obligation: int
    name: str
    terms: Remainder
    # All the principal that is owed, and all that is overdue.
    balance: int = 0
    arrears: int = 0

    def subjects(self) -> tuple[int, ...]:
        return (self.obligation, *super().subjects())

    def matter(self) -> tuple[object, ...]:
        return (self.kind, self.day, self.name)


class ContractMade(ObligationEvent):
    chapter = _CHAPTER

    # What the faction receives each time, or pays when it is negative.
    amount: int
    every: int

    def tell(self, names: Names) -> str:
        payer, payee = self.payer_and_payee(names, self.amount)
        often = "each payday" if self.every == 1 else f"every {self.every:,} paydays"
        times = f", {counted(self.terms.left, 'time')}" if self.terms.left else ""
        terms = f"{abs(self.amount):,} {often}{times}{as_category(self.category)}"
        return f"{payer} is to pay {payee} {terms}, under {self.name}."


class LoanMade(ObligationEvent, Transfer):
    """The faction is the borrower, here and in every event of a loan."""

    chapter = _CHAPTER
    rule = "instalments are equal, to the nearest coin, and the last settles the rest"
    heading = "loans"

    rate: Fixed
    paydays_a_year: int
    instalment: int

    def tell(self, names: Names) -> str:
        instalments = f"{counted(self.terms.left or 0, 'instalment')} of {self.instalment:,}"
        return (
            f"{names[self.faction]} borrowed {self.amount:,} from {self.other_name(names)} at "
            f"{shown(self.rate)}% a year, as {self.name}: {instalments}."
        )


class DuePaid(ObligationEvent, Transfer):
    rule = "a payday pays arrears first, and then contracts and loans in the order made"

    # Whether it was in arrears.
    late: bool

    @property
    def coins(self) -> int:
        return abs(self.amount)


class ContractPaid(DuePaid):
    heading = "contracts"

    def tell(self, names: Names) -> str:
        payer, payee = self.payer_and_payee(names, self.amount)
        arrears = " of arrears" * self.late
        return f"{payer} paid {payee} {self.coins:,}{arrears} under {self.name}."


class LoanPayment(ObligationEvent, Transfer):
    heading = "loans"

    interest: int

    def parts(self) -> dict[str, int]:
        return {self.heading: self.amount + self.interest, "interest": -self.interest}

    def working(self, field: str) -> str | None:
        principal = -self.amount - self.interest
        if field == "balance":
            return f"{self.balance + principal:,} − {principal:,} = {self.balance:,}"
        paid = f"principal {principal:,} + interest {self.interest:,} = {-self.amount:,}"
        return paid if field == "treasury" else None


class InstalmentPaid(LoanPayment, DuePaid):
    def tell(self, names: Names) -> str:
        paid = f"{names[self.faction]} paid {self.other_name(names)} {-self.amount:,}"
        return f"{paid}{' of arrears' * self.late} on {self.name}, and owes {self.balance:,}."


class LoanRepaid(LoanPayment):
    chapter = _CHAPTER
    rule = "a repayment goes to the arrears first, and then shortens the loan"

    overdue: tuple[Owed, ...]

    def tell(self, names: Names) -> str:
        repaid = f"{names[self.faction]} repaid {-self.amount:,} of {self.name}"
        return f"{repaid}, and owes {self.balance:,}."


class PaymentMissed(ObligationEvent):
    """The faction is the payer."""

    chapter = _CHAPTER
    rule = "what cannot be paid whole is not paid, and becomes arrears"
    alarming = True
    mark = "missed payday"

    # What fell due today. None if only older arrears stay unpaid.
    owed: Owed | None = None

    def tell(self, names: Names) -> str:
        missed = f"the {self.owed.total:,} due" if self.owed else "its arrears"
        return (
            f"{names[self.faction]} could not pay {self.other_name(names)} {missed} under "
            f"{self.name}, and is {self.arrears:,} in arrears."
        )

    def working(self, field: str) -> str | None:
        more = self.owed.total if self.owed else 0
        return (
            f"{self.arrears - more:,} + {more:,} = {self.arrears:,}" if field == "arrears" else None
        )


class ObligationClosed(ObligationEvent):
    """Nothing more is ever charged for it."""

    chapter = _CHAPTER

    how: Literal["fulfilled", "ended", "repaid", "forgiven"]
    # What was still owed: a contract's arrears, or a loan's balance with its overdue interest.
    written_off: int = 0

    def tell(self, names: Names) -> str:
        written_off = f", and {self.written_off:,} written off" if self.written_off else ""
        return f"{self.name} was {self.how}{written_off}."
