"""What the map adds to each faction's income."""

from collections import Counter, defaultdict

from ledger.games.last_war import settings
from ledger.games.last_war.allegiance import master
from ledger.games.last_war.events.states import RevenueAssessed
from ledger.games.last_war.seas import blockaded_ports, pirated_routes
from ledger.games.last_war.state import LastWar
from ledger.rules.command import Events
from ledger.values.calendar import Day
from ledger.values.dice import Dice
from ledger.values.fixed import ONE
from projections.world import Region, World


def taxes(world: World, region: Region) -> int:
    """A region pays nothing while its city is besieged or in other hands."""
    if region.holder != region.owner or region.id in world.sieges:
        return 0
    ravaged = LastWar.of(world).scars(region.id).ravaged
    lost = settings.RAVAGE_LOSS(world.house_rules) if ravaged else 0
    return region.land.income * (ONE - lost) // ONE


def _sources(world: World) -> dict[int, Counter[str]]:
    sources: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for region in world.regions.values():
        if region.land.income and region.owner is not None:
            sources[region.owner]["regions"] += taxes(world, region)
    if routes := list(LastWar.of(world).routes.present()):
        closed, pirates = blockaded_ports(world), pirated_routes(world)
        for route in (route for route in routes if closed.keys().isdisjoint(route.ports)):
            if pirate := pirates.get(route.id):
                sources[master(world, world.armies[pirate])]["piracy"] += route.profit
            else:
                sources[route.faction]["sea routes"] += route.profit
    for faction, state in LastWar.of(world).states.items():
        sources[faction]["slaves"] += state.slaves * settings.SLAVE_INCOME(world.house_rules)
    return sources


def assess_revenue(world: World, day: Day, dice: Dice) -> Events:
    sources = _sources(world)
    for faction in world.factions:
        paying = dict(+sources[faction]) if faction in sources else {}
        if paying != LastWar.of(world).revenues.get(faction, {}):
            yield RevenueAssessed(day=day, faction=faction, sources=paying)
