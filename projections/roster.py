"""Which units there are: their names, sides, kinds and postings."""

from ledger.events.payday import PayResumed, PayWithheld, UnitPayrollSet
from ledger.events.realm import Posting, UnitJoinedArmy
from ledger.events.units import (
    Founded,
    UnitDisbanded,
    UnitEquipped,
    UnitMerged,
    UnitRenamed,
    UnitRuled,
    UnitTransferred,
)
from projections.projection import Projection
from projections.world import Unit, World

roster = Projection()


@roster.on(Founded)
def _found(world: World, event: Founded) -> None:
    unit = Unit(
        id=event.unit, name=event.name, faction=event.faction, type=event.type, mount=event.mount
    )
    world.enrol(world.units, unit)


@roster.on(UnitRenamed)
def _rename(world: World, event: UnitRenamed) -> None:
    world.rename(world.units, world.units[event.unit], event.name)


@roster.on(UnitRuled)
def _rule(world: World, event: UnitRuled) -> None:
    unit = world.units[event.unit]
    unit.type, unit.mount = event.type, event.mount


@roster.on(UnitEquipped)
def _mount(world: World, event: UnitEquipped) -> None:
    world.units[event.unit].mount = event.mount


@roster.on(UnitPayrollSet)
def _payroll(world: World, event: UnitPayrollSet) -> None:
    world.units[event.unit].payroll = event.payroll


@roster.on(UnitTransferred)
def _transfer(world: World, event: UnitTransferred) -> None:
    world.units[event.unit].faction = event.faction


@roster.on(PayWithheld, PayResumed)
def _withhold(world: World, event: PayWithheld | PayResumed) -> None:
    world.units[event.unit].withheld = isinstance(event, PayWithheld)


@roster.on(Posting)
def _post(world: World, event: Posting) -> None:
    world.units[event.unit].army = event.army if isinstance(event, UnitJoinedArmy) else None


@roster.on(UnitDisbanded, UnitMerged)
def _retire(world: World, event: UnitDisbanded | UnitMerged) -> None:
    how = "merged" if isinstance(event, UnitMerged) else "disbanded"
    world.units.retire(world.units[event.unit], how)
