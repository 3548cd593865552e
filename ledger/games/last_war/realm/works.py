"""Building, and opening sea routes, by order."""

from typing import cast

from ledger.games.last_war import order_settings
from ledger.games.last_war.events.conquests import RouteOpened
from ledger.games.last_war.events.orders import Order
from ledger.games.last_war.events.realm_orders import (
    Building,
    RouteFittedOut,
    WorksBegun,
    WorksFinished,
    WorksLost,
)
from ledger.games.last_war.realm.allegiance import at_war
from ledger.games.last_war.realm.year import RealmYear, is_held, require_home, require_price
from ledger.games.last_war.state import LastWar
from ledger.games.last_war.war.armies import free_name
from ledger.games.last_war.war.movement import shortest_way
from ledger.plugin.events import Events
from ledger.plugin.values import Refused
from ledger.plugin.words import field_term, say
from ledger.plugin.world import Region, World

_WITH_LEVELS = ("barracks", "city")


def _level(region: Region, building: str) -> int:
    return int(getattr(region.land, building) or 0)


def price_of(world: World, region: Region, building: str) -> int:
    """It refuses what cannot be built there."""
    rules, level = world.house_rules, _level(region, building)
    if building not in _WITH_LEVELS and level:
        raise Refused(say("{region} has a {building} already.", region.name, field_term(building)))
    if building in _WITH_LEVELS and level >= order_settings.HIGHEST_LEVEL(rules):
        raise Refused(
            say(
                "The {building} of {region} cannot be built above level {level}.",
                *(field_term(building), region.name, level),
            )
        )
    if building == "port" and not any(world.regions[each].land.sea for each in region.borders):
        raise Refused(say("{region} borders no sea, and so can have no port.", region.name))
    return order_settings.BUILDING_PRICES[building](rules) * (level + 1)


def build(year: RealmYear, faction: int, order: Order) -> Events:
    world, building = year.world, cast(Building, order.words)
    (region,) = (world.regions[each] for each in order.regions or ())
    require_home(world, faction, region)
    if any((each.region, each.building) == (region.id, building) for each in year.works):
        raise Refused(
            say(
                "The {building} of {region} can be built up only once in a turn.",
                *(field_term(building), region.name),
            )
        )
    require_price(world, faction, price := price_of(world, region, building))
    begun = WorksBegun(
        day=year.day,
        by_order=year.obeying,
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
        raise Refused(say("No sea joins {home} and {far}.", home.name, far.name))
    return way


def open_route(year: RealmYear, faction: int, order: Order) -> Events:
    world, rules = year.world, year.world.house_rules
    ports = [world.regions[each] for each in order.regions or ()]
    home, far = sorted(ports, key=lambda port: not is_held(port, faction))
    require_home(world, faction, home)
    if portless := [region for region in ports if not region.land.port]:
        raise Refused(
            say("{portles} has no port.", portless[0].name),
            say("One built now is ready in the next turn."),
        )
    if home is far or at_war(world, faction, far.holder):
        raise Refused(
            say("A route from {home} must end in another port, and not an enemy's.", home.name)
        )
    routes = LastWar.of(world).routes
    own = [route for route in routes.present() if route.faction == faction]
    if any(set(route.ports) == {home.id, far.id} for route in own):
        raise Refused(
            say("{faction} has a route between those ports already.", world.names[faction])
        )
    for port in ports:
        if sum(port.id in route.ports for route in own) >= order_settings.PORT_ROUTES(rules):
            raise Refused(
                say(
                    "{faction} has all the routes at {port} that it can.",
                    *(world.names[faction], port.name),
                )
            )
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
