"""What the map adds to each faction's income."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache

from ledger.games.last_war import order_settings, settings
from ledger.games.last_war.events.states import RevenueAssessed
from ledger.games.last_war.realm.allegiance import master
from ledger.games.last_war.state import LastWar
from ledger.games.last_war.war.seas import blockaded_ports, pirated_routes
from ledger.games.last_war.war.siege_odds import is_invested
from ledger.games.last_war.war.token_forces import hands
from ledger.plugin.events import Events, Source
from ledger.plugin.troops import units_of
from ledger.plugin.values import ONE, Day, Dice
from ledger.plugin.world import Army, Region, World

# How an assessment names each kind of source.
_TOTALS = {
    "region": "regions",
    "sea route": "sea routes",
    "piracy on": "piracy",
    "slaves": "slaves",
}
_REGIONS_KEPT = 2_048


def city_income(world: World, level: int | None) -> int:
    """What a city adds to its region's income at a payday: a share of what all its levels cost."""
    rules = world.house_rules
    if not (level and (share := order_settings.CITY_YIELD(rules))):
        return 0
    cost = order_settings.BUILDING_PRICES["city"](rules) * level * (level + 1) // 2
    return cost * share // (ONE * max(1, world.calendar.paydays_a_year))


def income_of(world: World, region: Region) -> int:
    """At a payday, with its city's, if nothing hinders it."""
    return region.land.income + city_income(world, region.land.city)


@lru_cache(_REGIONS_KEPT)
def _of_region(region: int, amount: int, hindrance: str | None) -> Source:
    """Most regions pay the same at every payday of every forecast."""
    return Source(kind="region", thing=region, amount=amount, hindrance=hindrance)


def _taxes(world: World, war: LastWar, region: Region, income: int) -> Source:
    """A region pays nothing while its city is cut off by a siege or in other hands."""
    hindrance, lost = None, 0
    if region.holder != region.owner or (region.id in war.sieges and is_invested(world, region)):
        hindrance, lost = "besieged" if region.holder == region.owner else "occupied", ONE
    elif war.scars(region.id).ravaged:
        hindrance, lost = "ravaged", settings.RAVAGE_LOSS(world.house_rules)
    return _of_region(region.id, income * (ONE - lost) // ONE, hindrance)


def _hold(world: World, fleet: Army) -> int:
    """What its crews can take at a payday: a load each in a year."""
    loads = hands(world, units_of(world, fleet), afloat=True)
    return loads * settings.LOOT_LOAD(world.house_rules) // max(1, world.calendar.paydays_a_year)


def _trade(world: World) -> Iterator[tuple[int, Source]]:
    closed, pirates = blockaded_ports(world), pirated_routes(world)
    for route in LastWar.of(world).routes.present():
        source = Source(kind="sea route", thing=route.id, amount=route.profit)
        if not closed.keys().isdisjoint(route.ports):
            yield route.faction, source.model_copy(update={"amount": 0, "hindrance": "blockaded"})
        elif pirate := pirates.get(route.id):
            yield route.faction, source.model_copy(update={"amount": 0, "hindrance": "pirated"})
            fleet = world.armies[pirate]
            taken = {"kind": "piracy on", "amount": min(route.profit, _hold(world, fleet))}
            yield master(world, fleet), source.model_copy(update=taken)
        else:
            yield route.faction, source


def sources(world: World) -> Iterator[tuple[int, Source]]:
    war = LastWar.of(world)
    for region in world.regions.values():
        if region.owner is not None and (income := income_of(world, region)):
            yield region.owner, _taxes(world, war, region, income)
    yield from _trade(world)
    for faction, state in war.states.items():
        if earned := state.slaves * settings.SLAVE_INCOME(world.house_rules):
            yield faction, Source(kind="slaves", amount=earned)


def assess_revenue(world: World, day: Day, dice: Dice) -> Events:
    totals: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for faction, source in sources(world):
        if source.amount:
            totals[faction][_TOTALS[source.kind]] += source.amount
    for faction in world.factions:
        if (paying := dict(totals[faction])) != LastWar.of(world).revenues.get(faction, {}):
            yield RevenueAssessed(day=day, faction=faction, sources=paying)
