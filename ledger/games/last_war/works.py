"""Building, and opening sea routes, by order."""

from typing import cast

from ledger.games.last_war import order_settings
from ledger.games.last_war.allegiance import at_war
from ledger.games.last_war.armies import free_name
from ledger.games.last_war.events.conquests import RouteOpened
from ledger.games.last_war.events.orders import Order
from ledger.games.last_war.events.realm_orders import (
    Building,
    RouteFittedOut,
    WorksBegun,
    WorksFinished,
    WorksLost,
)
from ledger.games.last_war.movement import shortest_way
from ledger.games.last_war.realm_year import RealmYear, is_held, require_home, require_price
from ledger.games.last_war.state import LastWar
from ledger.rules.command import Events
from ledger.values.errors import Refused
from projections.world import Region, World

_WITH_LEVELS = ("barracks", "city")


def _level(region: Region, building: str) -> int:
    return int(getattr(region.land, building) or 0)


def price_of(world: World, region: Region, building: str) -> int:
    """It refuses what cannot be built there."""
    rules, level = world.house_rules, _level(region, building)
    if building not in _WITH_LEVELS and level:
        raise Refused(f"{region.name} has a {building} already.")
    if building in _WITH_LEVELS and level >= order_settings.HIGHEST_LEVEL(rules):
        raise Refused(f"The {building} of {region.name} cannot be built above level {level}.")
    if building == "port" and not any(world.regions[each].land.sea for each in region.borders):
        raise Refused(f"{region.name} borders no sea, and so can have no port.")
    return order_settings.BUILDING_PRICES[building](rules) * (level + 1)


def build(year: RealmYear, faction: int, order: Order) -> Events:
    world, building = year.world, cast(Building, order.words)
    (region,) = (world.regions[each] for each in order.regions or ())
    require_home(world, faction, region)
    if any((each.region, each.building) == (region.id, building) for each in year.works):
        raise Refused(f"The {building} of {region.name} can be built up only once in a turn.")
    require_price(world, faction, price := price_of(world, region, building))
    begun = WorksBegun(
        day=year.day,
        faction=faction,
        region=region.id,
        building=building,
        level=_level(region, building) + 1,
        amount=-price,
    )
    year.works.append(begun)
    yield begun


def finish(world: World, begun: WorksBegun) -> WorksFinished | WorksLost:
    region, works = world.regions[begun.region], begun.model_dump(exclude={"amount"})
    if not is_held(region, begun.faction):
        return WorksLost(**works)
    built = begun.level if begun.building in _WITH_LEVELS else True
    return WorksFinished(**works, land=region.land.model_copy(update={begun.building: built}))


def _seas_between(world: World, home: Region, far: Region) -> list[Region]:
    way = shortest_way(
        world, home, lambda sea: far.id in sea.borders, lambda region: region.land.sea
    )
    if way is None:
        raise Refused(f"No sea joins {home.name} and {far.name}.")
    return way


def open_route(year: RealmYear, faction: int, order: Order) -> Events:
    world, rules = year.world, year.world.house_rules
    ports = [world.regions[each] for each in order.regions or ()]
    home, far = sorted(ports, key=lambda port: not is_held(port, faction))
    require_home(world, faction, home)
    if portless := [region for region in ports if not region.land.port]:
        raise Refused(f"{portless[0].name} has no port. One built now is ready in the next turn.")
    if home is far or at_war(world, faction, far.holder):
        raise Refused(f"A route from {home.name} must end in another port, and not an enemy's.")
    routes = LastWar.of(world).routes
    own = [route for route in routes.present() if route.faction == faction]
    if any(set(route.ports) == {home.id, far.id} for route in own):
        raise Refused(f"{world.names[faction]} has a route between those ports already.")
    for port in ports:
        if sum(port.id in route.ports for route in own) >= order_settings.PORT_ROUTES(rules):
            raise Refused(f"{world.names[faction]} has all the routes at {port.name} that it can.")
    seas = _seas_between(world, *ports)
    require_price(world, faction, price := order_settings.ROUTE_PRICE(rules))
    (route,) = order.makes or ()
    yield RouteOpened(
        day=year.day,
        faction=faction,
        route=route,
        name=free_name(order.words or "", world.names[faction], routes.named),
        ports=tuple(port.id for port in ports),
        seas=tuple(sea.id for sea in seas),
        profit=order_settings.ROUTE_PROFIT(rules),
    )
    yield RouteFittedOut(day=year.day, faction=faction, route=route, amount=-price)
