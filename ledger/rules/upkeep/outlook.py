"""Who will not be able to pay: at the next payday, or within a year."""

from collections import Counter, deque
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from ledger import rules
from ledger.rules.upkeep import formulas, settings
from ledger.rules.upkeep.payday import Shortfall, bills, pay_orders, wages_go_first
from ledger.values import limits
from ledger.values.calendar import Day
from ledger.values.dice import AverageDice
from ledger.values.fixed import ONE
from projections.fold import folding
from projections.register import Register
from projections.snapshots import copy_of
from projections.visibility import Viewer
from projections.world import Faction, Unit, World


class PaydayPlan:
    """A payday worked out in figures alone."""

    def __init__(self, world: World, day: Day, orders: Mapping[int, Sequence[Unit]]) -> None:
        self._coins = {each.id: each.treasury + each.takings for each in world.factions.values()}
        # What each would have if it paid everything, and the most that it would then be short.
        self._if_all_paid = dict(self._coins)
        self.short: Counter[int] = Counter()
        self.wages: Counter[int] = Counter()
        self.dues: Counter[int] = Counter()
        steps: list[Callable[[], None]] = [
            lambda: self._pay_dues(world, day),
            lambda: self._pay_wages(world, orders),
        ]
        for step in reversed(steps) if wages_go_first(world) else steps:
            step()

    def _ask(self, faction: int, coins: int, paid: bool) -> None:
        self._coins[faction] -= coins * paid
        self._if_all_paid[faction] -= coins
        self.short[faction] = max(self.short[faction], -self._if_all_paid[faction])

    def _pay_wages(self, world: World, orders: Mapping[int, Sequence[Unit]]) -> None:
        for faction, units in orders.items():
            owed = bills(world, units)
            self.wages[faction] = total = sum(owed)
            for bill in [total] if total <= self._coins[faction] else owed:
                self._ask(faction, bill, bill <= self._coins[faction])

    def _pay_dues(self, world: World, day: Day) -> None:
        asked = rules.books.dues.attempts(world, day, self._coins.__getitem__) if world.dues else ()
        for obligation, owed, _, paid in asked:
            if obligation.payer is not None:
                self.dues[obligation.payer] += owed.total
                self._ask(obligation.payer, owed.total, paid)
            if paid and obligation.payee is not None:
                self._ask(obligation.payee, -owed.total, paid)


def shortfalls(world: World, month_start: Day) -> list[Shortfall]:
    """Who could not pay everything, if this month began now."""
    if not world.calendar.month_of(month_start).payday:
        return []
    plan, date = PaydayPlan(world, month_start, pay_orders(world)), world.calendar.text(month_start)
    totals = {faction: plan.wages[faction] + plan.dues[faction] for faction in world.factions}
    return [
        Shortfall(world.names[faction], date, bill, bill - short, short)
        for faction, bill in totals.items()
        if (short := plan.short[faction])
    ]


def _highest_bill(world: World, unit: Unit) -> int:
    """However far its training takes it."""
    if formulas.own_upkeep(unit.type, world.house_rules) is not None:
        return formulas.bill(unit, world.house_rules)
    trainers = (world.characters[each] for each in unit.training.trainers) if unit.training else ()
    skill = max([unit.skill, *(level * ONE for each in trainers for level in each.skills.values())])
    mounts = formulas.mount_upkeep(unit, world.house_rules)
    return formulas.bill_of(unit.roll, skill, settings.WAGE(world.house_rules), mounts)


def _in_doubt(world: World) -> set[int]:
    """The factions that might fall short within a year, even if nobody paid them anything."""
    if world.book and any(rules.house.playing.rules_of(world)):
        return {world.book.reader} if world.book.reader else set(world.factions)
    paydays, monthly, arrears = world.calendar.paydays_a_year, Counter[int](), Counter[int]()
    for unit in filter(world.is_on_payroll, world.active_units()):
        monthly[unit.faction] += _highest_bill(world, unit)
    for obligation in map(world.obligation, world.dues):
        coming = islice(rules.books.instalments.instalments(obligation, world.calendar), paydays)
        monthly[obligation.payer or 0] += max((each.owed.total for each in coming), default=0)
        arrears[obligation.payer or 0] += obligation.arrears
    return {
        each.id
        for each in world.factions.values()
        for net in [each.takings - monthly[each.id]]
        if each.treasury - arrears[each.id] + min(net, net * paydays) < 0
    }


def _with_units_of(world: World, factions: Collection[int]) -> World:
    """An army abroad keeps its units too, since a game may cut the land's revenue by its size."""
    abroad = {
        unit
        for army in world.armies.present()
        if world.regions[army.region].owner != army.faction
        for unit in army.units
    }
    units = {u.id: u for u in world.active_units() if u.faction in factions or u.id in abroad}
    return replace(world, units=Register(Unit, units), sightings={})


def first_shortfalls(world: World) -> list[Shortfall]:
    """Each faction's first within a year, if nothing is done. The world is left as it is."""
    # Playing every wage of a large campaign is slow, so only those that can matter are played.
    if not (in_doubt := _in_doubt(world)):
        return []
    world, found = copy_of(_with_units_of(world, in_doubt)), dict[str, Shortfall]()
    for _ in world.calendar.months:
        month_start = world.calendar.next_month_start(world.day)
        found = {each.faction: each for each in shortfalls(world, month_start)} | found
        if len(found) == len(in_doubt):
            break
        core = rules.core.Core()
        deque(folding(world, rules.clock.pass_time(world, month_start, AverageDice(), [core])), 0)
    return sorted(found.values(), key=lambda each: world.calendar.parse(each.payday))


def supposing_others_pay(world: World, faction: int) -> World:
    """For a faction's own outlook, since whether its debtors can pay is their secret.

    It shares its things with `world`, so it is only to be read or copied.
    """
    factions = {
        id: each if id == faction else replace(each, treasury=limits.TREASURY)
        for id, each in world.factions.items()
    }
    own = [
        id
        for id in world.dues
        if faction in (world.obligation(id).payer, world.obligation(id).payee)
    ]
    book, world = (
        world.book and replace(world.book, reader=faction),
        _with_units_of(world, [faction]),
    )
    return replace(world, factions=Register(Faction, factions), dues=own, book=book)


def as_foreseen_by(viewer: Viewer, world: World) -> World:
    """Only the GM knows what every treasury will do."""
    return world if viewer.is_gm else supposing_others_pay(world, viewer.faction or 0)
