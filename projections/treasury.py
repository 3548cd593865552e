"""Factions: what each has, what it earns, and whom it pays first."""

from ledger.events.base import Payment
from ledger.events.books import Transfer
from ledger.events.factions import (
    FactionAdded,
    FactionColoured,
    IncomeReceived,
    IncomeSet,
    PayOrderSet,
    PayrollSet,
)
from projections.projection import Projection, reading_only_fields
from projections.world import Faction, World

treasury = Projection()


@treasury.on(FactionAdded)
def _open(world: World, event: FactionAdded) -> None:
    world.enrol(world.factions, Faction(id=event.faction, name=event.name, income=event.income))


@treasury.on(Payment)
@reading_only_fields
def _pay(world: World, event: Payment) -> None:
    world.factions[event.faction].treasury += event.amount


@treasury.on(FactionColoured)
def _colour(world: World, event: FactionColoured) -> None:
    world.factions[event.faction].colour = event.colour


@treasury.on(IncomeSet)
def _income(world: World, event: IncomeSet) -> None:
    world.factions[event.faction].income = event.income


@treasury.on(PayOrderSet)
def _pay_order(world: World, event: PayOrderSet) -> None:
    world.factions[event.faction].paid_first = event.first


@treasury.on(Transfer)
def _pay_the_other_end(world: World, event: Transfer) -> None:
    if event.other is not None:
        world.factions[event.other].treasury -= event.amount


@treasury.on(IncomeReceived)
def _note_sources(world: World, event: IncomeReceived) -> None:
    world.factions[event.faction].sources = event.sources or ()


@treasury.on(PayrollSet)
def _payroll(world: World, event: PayrollSet) -> None:
    world.factions[event.faction].payroll = event.payroll
