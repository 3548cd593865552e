"""Who can see into a region, once it or an army in it has changed hands.

Projections run in the order of their modules' names, so this one finds the change made.
"""

from ledger.games.last_war.events.conquests import RegionConquered, RegionFreed
from ledger.games.last_war.events.postures import ArmyHandedOver
from ledger.games.last_war.events.realm_orders import RegionCeded
from ledger.games.last_war.events.sieges import CityFell
from ledger.plugin.world import Projection, World, sightings

projection = Projection()


@projection.on(RegionConquered, RegionFreed, RegionCeded, CityFell)
def _take_region(
    world: World, event: RegionConquered | RegionFreed | RegionCeded | CityFell
) -> None:
    sightings.change_watch(world, world.regions[event.region])


@projection.on(ArmyHandedOver)
def _take_army(world: World, event: ArmyHandedOver) -> None:
    sightings.change_watch(world, world.regions[world.armies[event.army].region])
