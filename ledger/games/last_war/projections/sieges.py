"""The sieges under way, and who holds each city."""

from ledger.games.last_war.events.sieges import (
    CityFell,
    GarrisonRaised,
    SiegeLaid,
    SiegeLeft,
    SiegeRolled,
    UnitLostWithCity,
)
from ledger.games.last_war.state import LastWar, Siege, sieges_in
from ledger.plugin.world import Projection, World, sightings

projection = Projection(LastWar)


@projection.on(SiegeLaid)
def _lay(world: World, event: SiegeLaid) -> None:
    siege = sieges_in(world).setdefault(event.region, Siege(faction=event.faction))
    siege.armies.append(event.army)
    if event.ordered:
        siege.ordered.append(event.army)


@projection.on(SiegeLeft)
def _leave(world: World, event: SiegeLeft) -> None:
    siege = sieges_in(world)[event.region]
    siege.armies.remove(event.army)
    siege.ordered = [army for army in siege.ordered if army != event.army]
    if event.lifted:
        del sieges_in(world)[event.region]


@projection.on(SiegeRolled)
def _roll(world: World, event: SiegeRolled) -> None:
    sieges_in(world)[event.region].rolls = event.turn


@projection.on(CityFell)
def _fall(world: World, event: CityFell) -> None:
    region = world.regions[event.region]
    region.holder, region.fell = event.faction, event.day
    sieges_in(world).pop(event.region, None)


@projection.on(GarrisonRaised)
def _garrison(world: World, event: GarrisonRaised) -> None:
    world.regions[event.region].fell = None


@projection.on(UnitLostWithCity)
def _count_the_fallen(world: World, event: UnitLostWithCity) -> None:
    sightings.note_sighting(
        world, sightings.onlookers(world, world.regions[event.region]), [event.unit], event.region
    )
