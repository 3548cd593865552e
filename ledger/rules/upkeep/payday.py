"""Payday: income, then contracts and loans, then wages, and desertion where they fail."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Annotated

from ledger.events.base import Source
from ledger.events.factions import IncomeReceived, PayOrderSet
from ledger.events.payday import MoraleRestored, PayResumed, PayWithheld, WagesMissed, WagesPaid
from ledger.rules import books
from ledger.rules.command import Command, Events
from ledger.rules.fields import doc
from ledger.rules.references import FactionRef, UnitRef
from ledger.rules.upkeep import bodies, formulas, settings
from ledger.values.calendar import Day
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.fixed import ONE
from ledger.values.messages import in_context, say
from projections.book_types import BOOK_TYPES
from projections.world import Faction, Unit, World

_LOST = in_context("why a source pays less", "lost")


@dataclass(frozen=True)
class Shortfall:
    faction: str
    payday: str
    bill: int
    available: int
    short: int

    def __str__(self) -> str:
        return say(
            "{faction} is {short:,} short for the payday of {payday}: "
            "its bill is {bill:,}, and it will have {available:,}.",
            *(self.faction, self.short, self.payday, self.bill, self.available),
        )


def pay_orders(world: World) -> dict[int, list[Unit]]:
    """Each faction's units: those that the GM put first, then the rest in the order raised."""
    orders: dict[int, list[Unit]] = {faction: [] for faction in world.factions}
    for unit in world.active_units():
        orders[unit.faction].append(unit)
    for faction, units in orders.items():
        if first := world.factions[faction].paid_first:
            units.sort(key=lambda unit: first.index(unit.id) if unit.id in first else len(first))
    return orders


def bills(world: World, units: Sequence[Unit]) -> list[int]:
    """What the next payday asks for each of these units. Withheld pay is not owed."""
    rules, wage = world.house_rules, settings.WAGE(world.house_rules)
    has_types = BOOK_TYPES.name in rules
    return [
        formulas.bill(unit, rules)
        if has_types
        else formulas.bill_of(unit.roll, unit.skill, wage, formulas.mount_upkeep(unit, rules))
        for unit in units
        if world.is_on_payroll(unit) and not unit.withheld
    ]


def wages_go_first(world: World) -> bool:
    return settings.WAGES_FIRST(world.house_rules) == "yes"


def payday(world: World, day: Day, dice: Dice) -> Events:
    if not world.calendar.month_of(day).payday:
        return iter(())
    dues, wages = books.dues.pay_dues(world, day) if world.dues else (), _pay_wages(world, day)
    return chain(_income(world, day), *((wages, dues) if wages_go_first(world) else (dues, wages)))


def _income(world: World, day: Day) -> Events:
    sources: defaultdict[int, list[Source]] = defaultdict(list)
    for game in world.games:
        for faction_id, source in game.revenues(world):
            sources[faction_id].append(source)
    for faction in world.factions.values():
        now = {(source.kind, source.thing) for source in sources[faction.id]}
        lost = [
            source.model_copy(update={"amount": 0, "hindrance": _LOST})
            for source in faction.sources
            if (source.kind, source.thing) not in now and source.hindrance != _LOST
        ]
        itemised = (*sources[faction.id], *lost)
        # With no income at all, it is told only when a source has just stopped.
        if faction.takings or (itemised and itemised != faction.sources):
            yield IncomeReceived(
                day=day,
                faction=faction.id,
                amount=faction.takings,
                revenue=faction.revenue or None,
                sources=itemised or None,
            )


def _pay_wages(world: World, day: Day) -> Events:
    rules, wage = world.house_rules, settings.WAGE(world.house_rules)
    has_types = BOOK_TYPES.name in rules
    for faction_id, units in pay_orders(world).items():
        faction = world.factions[faction_id]
        for unit in units if faction.payroll else ():
            if not unit.payroll:
                continue
            roll, upkeep = unit.roll, formulas.own_upkeep(unit.type, rules) if has_types else None
            mounts = formulas.mount_upkeep(unit, rules) if upkeep is None else 0
            bill = (
                formulas.bill_of(roll, unit.skill, wage, mounts)
                if upkeep is None
                else upkeep * roll
            )
            if unit.withheld or bill > faction.treasury:
                yield from _leave_unpaid(world, day, faction, unit, bill)
                continue
            yield WagesPaid.unchecked(
                day=day,
                by_order=None,
                faction=faction_id,
                amount=-bill,
                unit=unit.id,
                roll=roll,
                skill=unit.skill,
                wage=wage,
                mount_upkeep=mounts or None,
                upkeep=upkeep,
            )
            if unit.grievance:
                yield from _forgive(world, day, unit)


def _forgive(world: World, day: Day, unit: Unit) -> Events:
    won_back = min(settings.PAID_MORALE(world.house_rules), unit.grievance)
    morale = formulas.bounded_morale(unit.morale + won_back)
    if gain := morale - unit.morale:
        yield MoraleRestored(day=day, faction=unit.faction, unit=unit.id, gain=gain, morale=morale)


def _leave_unpaid(world: World, day: Day, faction: Faction, unit: Unit, bill: int) -> Events:
    desertion = settings.DESERTION(world.house_rules)
    deserters = unit.men * desertion // ONE
    morale = formulas.bounded_morale(unit.morale - settings.UNPAID_MORALE(world.house_rules))
    yield WagesMissed(
        day=day,
        faction=faction.id,
        unit=unit.id,
        bill=bill,
        treasury=faction.treasury,
        withheld=unit.withheld,
        desertion=desertion,
        deserters=deserters,
        men=unit.men - deserters,
        morale_lost=unit.morale - morale,
        morale=morale,
    )
    yield from bodies.destroy_if_empty(unit, day)


class SetPayOrder(Command):
    """Pay these units first, and the rest in the order raised."""

    kind = "faction pay-order"
    positional = ("faction", "unit")
    labels = {"unit": "Units to pay first"}

    faction: Annotated[FactionRef, doc("Who pays.")]
    unit: Annotated[Sequence[UnitRef], doc("The units to pay first, in order.")] = []

    def decide(self, world: World, dice: Dice) -> Events:
        faction = world.factions.find(self.faction)
        units = [world.units.find(unit) for unit in self.unit]
        for unit in units:
            if unit.faction != faction.id:
                raise Refused(say("{unit} is not paid by {faction}.", unit.name, faction.name))
        first = tuple(dict.fromkeys(unit.id for unit in units))
        yield PayOrderSet(day=world.day, faction=faction.id, first=first)


class WithholdPay(Command):
    """Leave a unit unpaid on purpose, from now on."""

    kind = "unit withhold"
    positional = ("unit",)
    labels = {"stop": "Stop withholding"}

    unit: Annotated[UnitRef, doc("The unit.")]
    stop: Annotated[bool, doc("Pay it again.")] = False

    def decide(self, world: World, dice: Dice) -> Events:
        unit = bodies.active_unit(world, self.unit)
        event = PayResumed if self.stop else PayWithheld
        yield event(day=world.day, faction=unit.faction, unit=unit.id)
