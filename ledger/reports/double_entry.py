"""The books as a journal for hledger. Each faction's postings balance on their own."""

from calendar import monthrange
from collections import Counter
from collections.abc import Iterator

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.events.base import Event, Line, Names, Payment
from ledger.events.books import LoanMade, LoanPayment, ObligationClosed, ObligationEvent
from ledger.events.factions import FactionAdded
from ledger.reports.sentences import Teller
from ledger.values.calendar import Date
from ledger.values.errors import Refused

Posting = tuple[str, int]

# A colon would open a subaccount and a semicolon a comment, so their wide twins stand in. Names
# are matched by their plain forms, so no two names can become one.
_WIDE = str.maketrans(":;|", "\uff1a\uff1b\uff5c")


def _text(text: str) -> str:
    """Two blanks would end an account's name, so the second of them is made visible."""
    blanks = "".join(" " if character.isspace() else character for character in text)
    return blanks.replace("  ", " \u2423").translate(_WIDE)


def _account(*parts: str) -> str:
    return ":".join(map(_text, parts))


def _gregorian(date: Date) -> Date:
    """A day that hledger's calendar lacks becomes the last one before it."""
    if date.year < 0:
        raise Refused("hledger has no year before 0. Export the table `treasury` as CSV instead.")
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


def _postings(event: Event, names: Names, principals: Counter[int]) -> Iterator[Posting]:
    if isinstance(event, Payment):
        for line in (line for line in event.lines() if line.amount):
            yield _account("assets", names[line.faction]), line.amount
            yield _other_account(event, line, names), -line.amount
    elif isinstance(event, ObligationClosed) and (forgiven := principals[event.obligation]):
        for faction, side, sign in ((event.faction, "income", 1), (event.other, "expenses", -1)):
            if faction is not None:
                yield _loan_account(event, faction, names), sign * forgiven
                yield _account(side, names[faction], "loans forgiven"), -sign * forgiven


def transactions(engine: Engine, point: Point, faction: int | str | None) -> Iterator[str]:
    """With a faction, only the postings of its own accounts."""
    teller, world = Teller(engine, point), engine.worlds.at(point)
    names, calendar = world.names, world.calendar
    only = None if faction is None else _text(world.factions.ever(faction).name)
    principals: Counter[int] = Counter()
    for logged in engine.reader.of_types(point, [Payment, ObligationClosed]):
        event, told = logged.event, teller.tell(logged)
        postings = [
            f"    {account}  {amount}\n"
            for account, amount in _postings(event, names, principals)
            if only in (None, account.split(":")[1])
        ]
        if isinstance(event, ObligationEvent):
            principals[event.obligation] = event.balance
        if postings:
            date, why = _gregorian(calendar.date(event.day)), teller.entry(logged.entry).why
            notes = [f"day: {told.date}"] * (str(date) != told.date) + [_text(why or "")] * bool(
                why
            )
            comments = (f"    ; {note}\n" for note in notes)
            yield "".join([f"{date} ({logged.entry}) {_text(told.text)}\n", *comments, *postings])
