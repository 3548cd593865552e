"""Each unit's permanent Morale, and how much of it missed pay has cost."""

from ledger.events.payday import MoraleRestored, WagesMissed
from ledger.events.training import TrainingSettled
from ledger.events.units import MoraleChanged, Mustered
from projections.projection import Projection
from projections.world import World

morale = Projection()


@morale.on(Mustered)
def _muster(world: World, event: Mustered) -> None:
    unit = world.units[event.unit]
    unit.morale, unit.grievance = event.body.morale, event.body.grievance


@morale.on(WagesMissed)
def _resent(world: World, event: WagesMissed) -> None:
    unit = world.units[event.unit]
    unit.morale = event.morale
    unit.grievance += event.morale_lost


@morale.on(MoraleRestored)
def _forgive(world: World, event: MoraleRestored) -> None:
    unit = world.units[event.unit]
    unit.morale = event.morale
    unit.grievance -= event.gain


@morale.on(TrainingSettled, MoraleChanged)
def _change(world: World, event: TrainingSettled | MoraleChanged) -> None:
    world.units[event.unit].morale = event.morale
