"""A report's money: what came and went, income by source, debts, and the year ahead."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ledger.events.base import Payment
from ledger.events.books import OUTSIDE
from ledger.events.factions import IncomeReceived
from ledger.questions.status import faction_sheet
from ledger.rules.rulebook import Rulebook
from ledger.rules.upkeep.outlook import as_foreseen_by, first_shortfalls
from ledger.rules.upkeep.payday import pay_orders
from ledger.stories.parts import Chart, Section, Table
from ledger.values.calendar import Day
from ledger.values.messages import capitalised, in_context, joined, plural, say
from ledger.values.terms import coded
from projections.obligations import Loan
from projections.visibility import Viewer, seen
from projections.world import Faction, World

_FIXED, _UNITEMISED = say("fixed income"), say("the map, not itemised")


def shortfall_warnings(world: World, viewer: Viewer) -> dict[int, str]:
    """By faction: the first payday within a year that it cannot meet, if the reader may know."""
    world = as_foreseen_by(viewer, world)
    open_ = {each.name: each for each in world.factions.present() if seen(viewer, world, each)}
    coming = [each for each in first_shortfalls(world) if each.faction in open_] if open_ else []
    orders = pay_orders(world) if coming else {}
    return {
        faction.id: faction_sheet(world, faction, orders[faction.id]).shortfall or str(each)
        for each in coming
        for faction in [open_[each.faction]]
    }


class MoneyNotes:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._by_heading: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self._by_day: defaultdict[Day, Counter[int]] = defaultdict(Counter)
        self._by_source: defaultdict[int, Counter[str]] = defaultdict(Counter)
        # By faction and source, whatever has kept it from paying in full.
        self._hindrances: defaultdict[tuple[int, str], dict[str, None]] = defaultdict(dict)

    def enter(self, world: World, payment: Payment) -> None:
        for line in payment.lines():
            if not seen(self._viewer, world, world.factions[line.faction]):
                continue
            if line.amount:
                self._by_heading[line.faction][line.heading] += line.amount
                self._by_day[payment.day][line.faction] += line.amount
            if line.source:
                title = line.source.title(world.names)
                self._by_source[line.faction][title] += line.amount
                if line.source.hindrance:
                    self._hindrances[line.faction, title][line.source.trouble() or ""] = None
            elif isinstance(payment, IncomeReceived):
                of_the_map = 0 if payment.sources else payment.revenue or 0
                self._by_source[line.faction].update(
                    +Counter({_FIXED: line.amount - of_the_map, _UNITEMISED: of_the_map})
                )

    def sections(self, world: World) -> Iterator[Section]:
        if factions := [f for f in world.factions.present() if seen(self._viewer, world, f)]:
            yield self._treasuries(world, factions)
            yield from self._income(world, factions)
            yield from _obligations(world, {each.id for each in factions})

    def _treasuries(self, world: World, factions: list[Faction]) -> Section:
        money = self._by_heading
        opening = {f.id: f.treasury - money[f.id].total() for f in factions}
        headings = list(dict.fromkeys(each for f in factions for each in money[f.id]))
        rows: list[Sequence[object]] = [
            (f.name, opening[f.id], *(money[f.id][each] for each in headings), f.treasury)
            for f in factions
        ]
        series = {f.name: [opening[f.id]] for f in factions}
        for flow in self._by_day.values():
            for faction in factions:
                series[faction.name].append(series[faction.name][-1] + flow[faction.id])
        dates = list(map(world.calendar.text, self._by_day))
        return Section(
            plural(len(rows), "The treasury", "The treasuries"),
            list(shortfall_warnings(world, self._viewer).values())
            or [say("As things stand, every payday of the coming year can be met.")],
            table=Table(
                (say("Faction"), say("Before"), *map(capitalised, headings), say("After")), rows
            ),
            chart=Chart(say("Treasury"), [say("before"), *dates], series) if dates else None,
        )

    def _income(self, world: World, factions: list[Faction]) -> Iterator[Section]:
        coming = {f.id: +Counter({_FIXED: f.income}) for f in factions}
        trouble: dict[tuple[int, str], str | None] = {}
        for game in Rulebook.of(world):
            for owner, source in game.revenues(world):
                if owner in coming:
                    coming[owner][source.title(world.names)] += source.amount
                    trouble[owner, source.title(world.names)] = source.trouble()

        def note(faction: int, title: str) -> str | None:
            gone = title not in coming[faction] and title not in (_FIXED, _UNITEMISED)
            now = (
                in_context("why a source pays less", "lost")
                if gone
                else trouble.get((faction, title))
            )
            past = [
                say("was {hindrance}", each)
                for each in self._hindrances[faction, title]
                if each != now
            ]
            return joined([*past, now or ""], say(", then ")) or None

        rows: list[Sequence[object]] = [
            (f.name, capitalised(title), received[title], coming[f.id][title], note(f.id, title))
            for f in factions
            for received in [self._by_source[f.id]]
            for title in dict.fromkeys([*received, *coming[f.id]])
        ]
        if rows:
            headings = say("Source"), say("Received"), say("Next payday"), say("Why less")
            table = Table((say("Faction"), *headings), rows)
            yield Section(
                say("Income by source"), table=table.without(*["Faction"] * (not factions[1:]))
            )


def _obligations(world: World, factions: set[int]) -> Iterator[Section]:
    rows: list[Sequence[object]] = []
    for each in map(world.obligation, world.dues):
        if {each.payer, each.payee} & factions:
            parties = (world.names.get(p or 0, OUTSIDE) for p in (each.payer, each.payee))
            terms = each.terms
            rows.append(
                (
                    each.name,
                    coded("thing", each.noun),
                    *parties,
                    each.instalment if isinstance(each, Loan) else each.amount,
                    None if terms.next_day is None else world.calendar.text(terms.next_day),
                    terms.left,
                    each.balance if isinstance(each, Loan) else None,
                    each.arrears,
                )
            )
    if rows:
        headings = (
            *(say("Name"), say("Kind"), say("From"), say("To"), say("Each time")),
            *(
                in_context("instalment", "Next"),
                in_context("instalments", "Left"),
                say("Balance"),
                say("Arrears"),
            ),
        )
        yield Section(say("Debts and claims"), table=Table(headings, rows).without())
