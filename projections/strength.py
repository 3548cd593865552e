"""How many men each unit has, and how good they are."""

from ledger.events.battles import CasualtiesTaken, WoundedRecovered
from ledger.events.fates import MenLost
from ledger.events.payday import WagesMissed
from ledger.events.training import TrainingSettled
from ledger.events.units import Emptied, Mustered
from projections.projection import Projection
from projections.world import World

strength = Projection()


@strength.on(Mustered)
def _muster(world: World, event: Mustered) -> None:
    unit, body = world.units[event.unit], event.body
    unit.men, unit.wounded = body.men, body.wounded
    unit.skill, unit.strength, unit.drill = body.skill, body.strength, body.drill


@strength.on(CasualtiesTaken, WoundedRecovered, MenLost)
def _count(world: World, event: CasualtiesTaken | WoundedRecovered | MenLost) -> None:
    unit = world.units[event.unit]
    unit.men, unit.wounded = event.men, event.wounded


@strength.on(WagesMissed)
def _desert(world: World, event: WagesMissed) -> None:
    world.units[event.unit].men = event.men


@strength.on(TrainingSettled)
def _improve(world: World, event: TrainingSettled) -> None:
    unit = world.units[event.unit]
    unit.skill, unit.drill = event.skill, event.drill


@strength.on(Emptied)
def _empty(world: World, event: Emptied) -> None:
    unit = world.units[event.unit]
    unit.men = unit.wounded = 0
