"""Sea routes, and the fleets that close ports and prey on trade."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, StrictInt

from ledger.games.last_war.events.conquests import RouteClosed, RouteOpened
from ledger.games.last_war.state import LastWar, Route
from ledger.plugin.commands import Command, FactionRef, NewId, Refers, RegionRef, doc
from ledger.plugin.events import Events
from ledger.plugin.values import Coins, Dice, Name, Refused
from ledger.plugin.words import say
from ledger.plugin.world import Region, World

RouteRef = Annotated[
    StrictInt | str, Refers("sea route", lambda world, _: LastWar.of(world).routes)
]


def blockaded_ports(world: World) -> dict[int, int]:
    """Each with a fleet that closes it."""
    postures = LastWar.of(world).postures.items()
    return {posture.blockading: army for army, posture in postures if posture.blockading}


def pirated_routes(world: World) -> dict[int, int]:
    postures = reversed(LastWar.of(world).postures.items())
    return {posture.pirating: army for army, posture in postures if posture.pirating}


def ports_in_reach(world: World, station: Region) -> list[Region]:
    near = [station, *(world.regions[each] for each in station.borders if station.land.sea)]
    return [region for region in near if region.land.port]


def routes_in_reach(world: World, station: Region) -> list[Route]:
    routes = LastWar.of(world).routes.present()
    return [route for route in routes if station.id in (*route.seas, *route.ports)]


class OpenRoute(Command):
    """Open a sea route."""

    kind = "route add"
    positional = ("name",)
    labels = {"port": "Ports", "sea": "Seas", "profit": "Profit a month"}

    name: Annotated[Name, doc("Its name.")]
    faction: Annotated[FactionRef, doc("Whose it is.")]
    port: Annotated[Sequence[RegionRef], Field(min_length=2), doc("Once for each end.")]
    sea: Annotated[Sequence[RegionRef], doc("A sea that it crosses.")] = []
    profit: Annotated[Coins, doc("Coins that it brings each payday.")] = 0
    id: NewId = 0

    def decide(self, world: World, dice: Dice) -> Events:
        LastWar.of(world).routes.require_free(self.name)
        ports, seas = ([*map(world.regions.find, given)] for given in (self.port, self.sea))
        for region in (region for region in ports if not region.land.port):
            raise Refused(
                say("{region} has no port.", region.name),
                say("{`region set REGION port=yes`} gives it one."),
            )
        for region in (region for region in seas if not region.land.sea):
            raise Refused(say("{region} is not a sea.", region.name))
        yield RouteOpened(
            day=world.day,
            faction=world.factions.find(self.faction).id,
            route=self.id,
            name=self.name,
            ports=tuple(region.id for region in ports),
            seas=tuple(region.id for region in seas),
            profit=self.profit,
        )


class CloseRoute(Command):
    """Close a sea route."""

    kind = "route close"
    positional = ("route",)

    route: Annotated[RouteRef, doc("The route.")]

    def decide(self, world: World, dice: Dice) -> Events:
        route = LastWar.of(world).routes.find(self.route)
        yield RouteClosed(day=world.day, faction=route.faction, route=route.id)
