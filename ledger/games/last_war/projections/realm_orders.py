"""What levies, works and cessions do to the map."""

from ledger.games.last_war.events.realm_orders import LevyCalled, RegionCeded, WorksFinished
from ledger.games.last_war.state import LastWar
from ledger.plugin.world import Projection, World

projection = Projection(LastWar)


@projection.on(LevyCalled)
def _call_up(world: World, event: LevyCalled) -> None:
    world.regions[event.region].land = event.land
    LastWar.of(world).levied[event.region] = event.carried


@projection.on(WorksFinished)
def _finish(world: World, event: WorksFinished) -> None:
    world.regions[event.region].land = event.land


@projection.on(RegionCeded)
def _cede(world: World, event: RegionCeded) -> None:
    region, war = world.regions[event.region], LastWar.of(world)
    region.owner = region.holder = event.other
    # Nobody rises for a master who has signed it away.
    war.scarred[region.id] = war.scars(region.id).model_copy(
        update={"unrest": 0, "former_owner": None}
    )
