"""Events of money between factions: payments, contracts and loans."""

from typing import Literal

from ledger.events.audience import Audience
from ledger.events.base import FactionEvent, Line, Names, Payment
from ledger.events.factions import as_category
from ledger.values.calendar import Day
from ledger.values.fixed import Fixed, shown
from ledger.values.ids import Id
from ledger.values.messages import capitalised, joined, plural, say, template
from ledger.values.model import Model
from ledger.values.wording import counted, figure

OUTSIDE = say("the outside world")
_CHAPTER = say("Loans and contracts")
_CLOSINGS = {
    "fulfilled": template("{contract} was fulfilled{loss}."),
    "ended": template("{contract} was ended{loss}."),
    "repaid": template("{loan} was repaid{loss}."),
    "forgiven": template("{loan} was forgiven{loss}."),
}


class BetweenParties(FactionEvent):
    audience = Audience(all="faction other")

    # None is the outside world.
    other: Id | None = None
    category: str | None = None

    def subjects(self) -> tuple[int, ...]:
        return (self.faction,) if self.other is None else (self.faction, self.other)

    def other_name(self, names: Names) -> str:
        return OUTSIDE if self.other is None else names[self.other]

    def payer_and_payee(self, names: Names, amount: int) -> tuple[str, str]:
        """Of an amount that the faction receives, or pays when it is negative."""
        if amount < 0:
            return names[self.faction], self.other_name(names)
        payer = capitalised(OUTSIDE) if self.other is None else names[self.other]
        return payer, names[self.faction]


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
    heading = say("payments")

    def tell(self, names: Names) -> str:
        payer, payee = self.payer_and_payee(names, self.amount)
        return say(
            "{payer} paid {payee} {amount:,}{category}.",
            *(payer, payee, abs(self.amount), as_category(self.category)),
        )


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

    obligation: Id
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
        often = plural(self.every, "each payday", "every {count:,} paydays", self.every)
        if self.terms.left:
            often = joined([often, counted(self.terms.left, "time", "times")], ", ")
        coins, category = abs(self.amount), as_category(self.category)
        return say(
            "{payer} is to pay {payee} {coins:,} {often}{category}, under {name}.",
            *(payer, payee, coins, often, category, self.name),
        )


class LoanMade(ObligationEvent, Transfer):
    """The faction is the borrower, here and in every event of a loan."""

    chapter = _CHAPTER
    rule = say("instalments are equal, to the nearest coin, and the last settles the rest")
    heading = say("loans")

    rate: Fixed
    paydays_a_year: int
    instalment: int

    def tell(self, names: Names) -> str:
        instalments = say(
            "{instalments} of {instalment:,}",
            counted(self.terms.left or 0, "instalment", "instalments"),
            self.instalment,
        )
        return self.say(
            "{faction} borrowed {amount:,} from {other} at {rate}% a year, as {name}: "
            "{instalments}.",
            names,
            other=self.other_name(names),
            rate=shown(self.rate),
            instalments=instalments,
        )


class DuePaid(ObligationEvent, Transfer):
    rule = say("a payday pays arrears first, and then contracts and loans in the order made")

    # Whether it was in arrears.
    late: bool

    @property
    def coins(self) -> int:
        return abs(self.amount)

    @property
    def paid(self) -> str:
        return say("{coins:,} of arrears", self.coins) if self.late else figure(self.coins)


class ContractPaid(DuePaid):
    heading = say("contracts")

    def tell(self, names: Names) -> str:
        payer, payee = self.payer_and_payee(names, self.amount)
        return self.say(
            "{payer} paid {payee} {paid} under {name}.",
            names,
            payer=payer,
            payee=payee,
        )


class LoanPayment(ObligationEvent, Transfer):
    heading = say("loans")

    interest: int

    def parts(self) -> dict[str, int]:
        return {self.heading: self.amount + self.interest, say("interest"): -self.interest}

    def working(self, field: str) -> str | None:
        principal = -self.amount - self.interest
        if field == "balance":
            return say("{a:,} − {b:,} = {c:,}", self.balance + principal, principal, self.balance)
        paid = say(
            "principal {principal:,} + interest {interest:,} = {amount:,}",
            *(principal, self.interest, -self.amount),
        )
        return paid if field == "treasury" else None


class InstalmentPaid(LoanPayment, DuePaid):
    def tell(self, names: Names) -> str:
        return self.say(
            "{faction} paid {other} {paid} on {name}, and owes {balance:,}.",
            names,
            other=self.other_name(names),
        )


class LoanRepaid(LoanPayment):
    chapter = _CHAPTER
    rule = say("a repayment goes to the arrears first, and then shortens the loan")

    overdue: tuple[Owed, ...]

    def tell(self, names: Names) -> str:
        return self.say(
            "{faction} repaid {coins:,} of {name}, and owes {balance:,}.", names, coins=-self.amount
        )


class PaymentMissed(ObligationEvent):
    """The faction is the payer."""

    chapter = _CHAPTER
    rule = say("what cannot be paid whole is not paid, and becomes arrears")
    alarming = True
    mark = "missed payday"

    # What fell due today. None if only older arrears stay unpaid.
    owed: Owed | None = None

    def tell(self, names: Names) -> str:
        missed = say("the {total:,} due", self.owed.total) if self.owed else say("its arrears")
        return self.say(
            "{faction} could not pay {other} {missed} under {name}, and is {arrears:,} in arrears.",
            names,
            other=self.other_name(names),
            missed=missed,
        )

    def working(self, field: str) -> str | None:
        more = self.owed.total if self.owed else 0
        return (
            say("{a:,} + {b:,} = {c:,}", self.arrears - more, more, self.arrears)
            if field == "arrears"
            else None
        )


class ObligationClosed(ObligationEvent):
    """Nothing more is ever charged for it."""

    chapter = _CHAPTER

    how: Literal["fulfilled", "ended", "repaid", "forgiven"]
    # What was still owed: a contract's arrears, or a loan's balance with its overdue interest.
    written_off: int = 0

    def tell(self, names: Names) -> str:
        loss = say(", and {coins:,} written off", self.written_off) if self.written_off else ""
        return say(_CLOSINGS[self.how], self.name, loss)
