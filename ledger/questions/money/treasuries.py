"""Every line of every treasury, and the books that they add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.events.base import Line, Names, Payment, UnitEvent
from ledger.events.books import ObligationEvent
from ledger.questions.teller import Teller
from ledger.values.calendar import Date
from ledger.values.errors import Refused
from ledger.values.messages import say
from projections.obligations import Contract, Loan
from projections.visibility import GM, Viewer
from projections.world import World

LINE_COLUMNS = (
    "position entry month date faction unit_id unit heading amount balance text "
    "category source other why"
)


def source_of(event: Payment, line: Line, names: Names) -> str | None:
    """The region, route, contract or loan behind a line, and what kept it from paying in full."""
    if line.source:
        return line.source.title_and_hindrance(names)
    return event.name if isinstance(event, ObligationEvent) else None


def treasury_lines(
    engine: Engine, point: Point, about: int | None = None, viewer: Viewer = GM
) -> Iterator[dict[str, Any]]:
    """Only the payments `about` a unit or a faction come quicker, with a partial `balance`."""
    teller, names = Teller(engine, point, viewer), engine.worlds.at(point).names
    balances: Counter[int] = Counter()
    reader = engine.reader
    for logged in (
        reader.of_types(point, [Payment]) if about is None else reader.about(point, about)
    ):
        if not isinstance(event := logged.event, Payment):
            continue
        told, unit = teller.tell(logged), event.unit if isinstance(event, UnitEvent) else None
        for line in (line for line in event.lines() if line.amount or line.source):
            balances[line.faction] += line.amount
            yield {
                "position": logged.position,
                "entry": logged.entry,
                "month": told.date.rpartition("-")[0],
                "date": told.date,
                "faction": names[line.faction],
                "unit_id": unit,
                "unit": unit and names[unit],
                "heading": line.heading,
                "amount": line.amount,
                "balance": balances[line.faction],
                "text": told.text,
                "category": line.category,
                "source": source_of(event, line, names),
                "other": line.other and names[line.other],
                "why": teller.why(logged.entry),
            }


@dataclass(frozen=True, kw_only=True)
class CategoryTotal:
    category: str
    received: int
    paid: int


@dataclass(frozen=True, kw_only=True)
class Owing:
    name: str
    # The other party. None is the outside world.
    other: str | None
    # With the arrears in it.
    owed: int
    arrears: int


@dataclass(frozen=True, kw_only=True)
class FactionBooks:
    name: str
    opening: int
    categories: list[CategoryTotal]
    closing: int
    debts: list[Owing]
    claims: list[Owing]


@dataclass(frozen=True, kw_only=True)
class Books:
    year: int | None
    # The last day that they cover.
    date: str
    factions: list[FactionBooks]


class _Flow(NamedTuple):
    category: str
    inward: bool


def _owing(world: World, obligation: Contract | Loan, other: int | None) -> Owing:
    return Owing(
        name=obligation.name,
        other=world.names.get(other or 0),
        owed=obligation.outstanding,
        arrears=obligation.arrears,
    )


def _faction_books(world: World, faction: int, flows: Counter[_Flow]) -> FactionBooks:
    unsettled = [each for each in map(world.obligation, world.dues) if each.outstanding]
    totals = [
        CategoryTotal(
            category=name, received=flows[_Flow(name, True)], paid=flows[_Flow(name, False)]
        )
        for name in dict.fromkeys(flow.category for flow in flows)
    ]
    closing = world.factions[faction].treasury
    return FactionBooks(
        name=world.names[faction],
        opening=closing - sum(each.received - each.paid for each in totals),
        categories=totals,
        closing=closing,
        debts=[_owing(world, each, each.payee) for each in unsettled if each.payer == faction],
        claims=[_owing(world, each, each.payer) for each in unsettled if each.payee == faction],
    )


def _end_of_year(engine: Engine, point: Point, year: int) -> Point:
    calendar = engine.reader.calendar
    first, last = (calendar.date(day).year for day in (engine.reader.start.day, point.day))
    if not first <= year <= last:
        raise Refused(
            say(
                "The books run from {first} to {last}, and have nothing of {year}.",
                *(first, last, year),
            )
        )
    if year == last:
        return point
    return engine.points.end_of_day(point.entry, calendar.day(Date(year + 1, 1, 1)) - 1)


def books_of(engine: Engine, point: Point, faction: int | str | None, year: int | None) -> Books:
    chosen = None if faction is None else engine.worlds.at(point).factions.ever(faction).id
    end = point if year is None else _end_of_year(engine, point, year)
    flows: defaultdict[int, Counter[_Flow]] = defaultdict(Counter)
    for _, _, event in engine.reader.of_types(end, [Payment]):
        assert isinstance(event, Payment)
        if year is None or engine.reader.calendar.date(event.day).year == year:
            for line in (line for line in event.lines() if line.amount):
                flows[line.faction][_Flow(line.category, line.amount > 0)] += abs(line.amount)
    world = engine.worlds.at(end)
    factions = [each for each in world.factions if chosen in (None, each)]
    return Books(
        year=year,
        date=world.date,
        factions=[_faction_books(world, each, flows[each]) for each in factions],
    )
