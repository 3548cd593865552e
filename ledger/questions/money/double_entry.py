"""The books as a journal for hledger. Each faction's postings balance on their own."""

import re
from calendar import monthrange
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.events.base import Event, Line, Names, Payment
from ledger.events.books import (
    ContractMade,
    ContractPaid,
    LoanMade,
    LoanPayment,
    ObligationClosed,
    ObligationEvent,
)
from ledger.events.factions import FactionAdded
from ledger.questions.outlooks import viewer_of
from ledger.questions.teller import Teller
from ledger.values.calendar import Date
from ledger.values.errors import Refused
from ledger.values.messages import say

Posting = tuple[str, int]

# hledger would leave `receivables` out of the balance sheet. With one type given, it guesses none.
_TYPES = {
    "assets": "Asset",
    "receivables": "Asset",
    "liabilities": "Liability",
    "equity": "Equity",
    "income": "Revenue",
    "expenses": "Expense",
}
ACCOUNTS = "".join(f"account {name}  ; type: {kind}\n" for name, kind in _TYPES.items())

# A colon would open a subaccount, a semicolon a comment, and a second blank would end the name.
_UNFIT_FOR_AN_ACCOUNT = re.compile(r"[:;]|(?<= ) |%(?=3A|3B|20|25)")
# In a description, a semicolon would open a comment, and a bar would name a payee.
_PLAIN = str.maketrans({";": ",", "|": "/", "×": "x", "−": "-"})


def _spaced(text: str) -> str:
    return re.sub(r"\s", " ", text)


def _part(name: str) -> str:
    """Written as in a URL, so that no two names become one."""
    return _UNFIT_FOR_AN_ACCOUNT.sub(lambda mark: f"%{ord(mark[0]):X}", _spaced(name))


def _account(*parts: str) -> str:
    return ":".join(map(_part, parts))


def _gregorian(date: Date) -> Date:
    """A day that hledger's calendar lacks becomes the last one before it."""
    if date.year < 0:
        raise Refused(
            say("hledger has no year before 0."),
            say("Export the table {`treasury`} as CSV instead."),
        )
    month, day = (date.month, date.day) if date.month <= 12 else (12, 31)
    return Date(date.year, month, min(day, monthrange(date.year, month)[1]))


def _loan_account(event: ObligationEvent, faction: int, names: Names) -> str:
    side = "liabilities" if faction == event.faction else "receivables"
    return _account(side, names[faction], event.name)


def _other_account(event: Payment, line: Line, names: Names) -> str:
    if isinstance(event, FactionAdded):
        return _account("equity", names[line.faction])
    if isinstance(event, LoanMade | LoanPayment) and line.heading == event.heading:
        return _loan_account(event, line.faction, names)
    source = [line.source.title(names)] if line.source else []
    side = "income" if line.amount > 0 else "expenses"
    return _account(side, names[line.faction], line.category, *source)


@dataclass
class _Debt:
    """What the journal has booked so far of a loan or a contract."""

    name: str
    # None is the outside world.
    payer: int | None
    payee: int | None
    # What its arrears are booked as.
    category: str
    is_loan: bool = False
    principal: int = 0
    # A contract's missed payments, or the interest in a loan's. Its principal is booked already.
    arrears: int = 0

    @classmethod
    def made_by(cls, event: ObligationEvent) -> Self:
        if not isinstance(event, ContractMade):
            return cls(event.name, event.faction, event.other, "interest", is_loan=True)
        category = event.category or ContractPaid.heading
        if event.amount < 0:
            return cls(event.name, event.faction, event.other, category)
        return cls(event.name, event.other, event.faction, category)

    def _owing(
        self, more: int, names: Names, *part: str, written_off_as: str = ""
    ) -> Iterator[Posting]:
        """The payer comes to owe so much more, or less."""
        category = written_off_as or self.category
        loss, gain = ("income", "expenses") if written_off_as else ("expenses", "income")
        for faction, side, other, sign in (
            (self.payer, "liabilities", loss, -1),
            (self.payee, "receivables", gain, 1),
        ):
            if faction is not None:
                yield _account(side, names[faction], self.name, *part), sign * more
                yield _account(other, names[faction], category), -sign * more

    def follow(self, event: ObligationEvent, names: Names) -> Iterator[Posting]:
        if isinstance(event, ObligationClosed):
            category = "loans forgiven" if self.is_loan else "arrears written off"
            yield from self._owing(-self.principal, names, written_off_as=category)
            yield from self._owing(-self.arrears, names, "arrears", written_off_as=category)
            return
        overdue_principal = event.balance - event.terms.undue if self.is_loan else 0
        arrears = event.arrears - overdue_principal
        yield from self._owing(arrears - self.arrears, names, "arrears")
        self.principal, self.arrears = event.balance, arrears


def _postings(event: Event, names: Names, debts: dict[int, _Debt]) -> Iterator[Posting]:
    if isinstance(event, Payment):
        for line in event.lines():
            yield _account("assets", names[line.faction]), line.amount
            yield _other_account(event, line, names), -line.amount
    if isinstance(event, ObligationEvent):
        if event.obligation not in debts:
            debts[event.obligation] = _Debt.made_by(event)
        yield from debts[event.obligation].follow(event, names)


def transactions(engine: Engine, point: Point, faction: int | str | None) -> Iterator[str]:
    """With a faction, only the postings of its own accounts."""
    teller, world = (
        Teller(engine, point, viewer_of(engine.worlds.at(point), faction)),
        engine.worlds.at(point),
    )
    names, calendar = world.names, world.calendar
    only = None if faction is None else _part(world.factions.ever(faction).name)
    debts: dict[int, _Debt] = {}
    for logged in engine.reader.of_types(point, [Payment, ObligationEvent]):
        event, told = logged.event, teller.tell(logged)
        postings = [
            f"    {account}  {amount}\n"
            for account, amount in _postings(event, names, debts)
            if amount and only in (None, account.split(":")[1])
        ]
        if postings:
            date, why = _gregorian(calendar.date(event.day)), teller.why(logged.entry)
            notes = [f"day: {told.date}"] * (str(date) != told.date) + [why] * bool(why)
            comments = (f"    ; {_spaced(note or '')}\n" for note in notes)
            heading = f"{date} ({logged.entry}) {_spaced(told.text).translate(_PLAIN)}\n"
            yield "".join([heading, *comments, *postings])
