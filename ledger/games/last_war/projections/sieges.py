"""The sieges under way, and who holds each city."""

from ledger.games.last_war.events.sieges import (
    CityFell,
    GarrisonRaised,
    SiegeLaid,
    SiegeLeft,
    SiegeRolled,
    UnitLostWithCity,
)
from projections.projection import Projection
from projections.sightings import note_sighting, onlookers
from projections.world import Siege, World

projection = Projection()


@projection.on(SiegeLaid)
def _lay(world: World, event: SiegeLaid) -> None:
    siege = world.sieges.setdefault(event.region, Siege(faction=event.faction))
    siege.armies.append(event.army)
    if event.ordered:
        siege.ordered.append(event.army)


@projection.on(SiegeLeft)
def _leave(world: World, event: SiegeLeft) -> None:
    siege = world.sieges[event.region]
    siege.armies.remove(event.army)
    siege.ordered = [army for army in siege.ordered if army != event.army]
    if event.lifted:
        del world.sieges[event.region]


@projection.on(SiegeRolled)
def _roll(world: World, event: SiegeRolled) -> None:
    world.sieges[event.region].rolls = event.turn


@projection.on(CityFell)
def _fall(world: World, event: CityFell) -> None:
    region = world.regions[event.region]
    region.holder, region.fell = event.faction, event.day
    world.sieges.pop(event.region, None)


@projection.on(GarrisonRaised)
def _garrison(world: World, event: GarrisonRaised) -> None:
    world.regions[event.region].fell = None


@projection.on(UnitLostWithCity)
def _count_the_fallen(world: World, event: UnitLostWithCity) -> None:
    note_sighting(world, onlookers(world, world.regions[event.region]), [event.unit], event.region)
