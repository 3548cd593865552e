"""Who owns each region, what war has done to it, and the sea routes."""

from ledger.games.last_war.events.conquests import (
    RegionConquered,
    RegionFreed,
    RouteClosed,
    RouteOpened,
    Scarred,
)
from ledger.games.last_war.state import LastWar, Route
from ledger.plugin.world import Projection, World

projection = Projection(LastWar)


@projection.on(Scarred)
def _scar(world: World, event: Scarred) -> None:
    world.regions[event.region].land = event.land
    LastWar.of(world).scarred[event.region] = event.scars


@projection.on(RegionConquered)
def _conquer(world: World, event: RegionConquered) -> None:
    region = world.regions[event.region]
    region.owner = region.holder = event.faction


@projection.on(RegionFreed)
def _free(world: World, event: RegionFreed) -> None:
    region, war = world.regions[event.region], LastWar.of(world)
    region.owner = region.holder = event.owner
    calm = {"unrest": 0, "former_owner": None}
    war.scarred[region.id] = war.scars(region.id).model_copy(update=calm)


@projection.on(RouteOpened)
def _open(world: World, event: RouteOpened) -> None:
    route = Route(
        id=event.route,
        name=event.name,
        faction=event.faction,
        ports=event.ports,
        seas=event.seas,
        profit=event.profit,
    )
    world.enrol(LastWar.of(world).routes, route)


@projection.on(RouteClosed)
def _close(world: World, event: RouteClosed) -> None:
    routes = LastWar.of(world).routes
    routes.retire(routes[event.route], "closed")
