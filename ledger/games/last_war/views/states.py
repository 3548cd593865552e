"""What Last War knows of states, sieges, sea routes and the GM's standing rulings."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ledger.games.last_war.events.orders import VerdictGiven
from ledger.games.last_war.events.states import Tie
from ledger.games.last_war.realm.allegiance import master, tech_of
from ledger.games.last_war.state import LastWar, sieges_in
from ledger.games.last_war.war import siege_odds, sieges
from ledger.games.last_war.war.seas import blockaded_ports, pirated_routes
from ledger.plugin.game import View
from ledger.plugin.values import Refused
from ledger.plugin.words import say
from ledger.plugin.world import Faction, Region, World


@dataclass(frozen=True, kw_only=True)
class StateSheet:
    id: int
    name: str
    race: str | None
    npc: bool
    temper: str
    stability: int
    honour: int
    standing: int
    rumours: int
    tech: int
    naval_tech: int
    at_war_with: list[str]
    allies: list[str]
    casus_belli: list[str]
    grants_passage_to: list[str]
    grudges: dict[str, int]
    slaves: int
    prisoners: int
    prisoner_food: int
    captives: list[str]
    revenues: dict[str, int]


def state_sheet(world: World, faction: Faction) -> StateSheet:
    def tied(tie: Tie) -> list[str]:
        return [world.names[other] for other in LastWar.of(world).tied(faction.id, tie)]

    return StateSheet(
        id=faction.id,
        name=faction.name,
        tech=tech_of(world, faction.id, at_sea=False),
        naval_tech=tech_of(world, faction.id, at_sea=True),
        temper=LastWar.of(world).state(faction.id).temper,
        at_war_with=tied("war"),
        allies=tied("alliance"),
        casus_belli=tied("casus belli"),
        grants_passage_to=tied("passage"),
        captives=[each.name for each in world.characters.values() if each.captor == faction.id],
        revenues=dict(LastWar.of(world).revenues.get(faction.id, {})),
        **LastWar.of(world).state(faction.id).model_dump(exclude={"tech", "naval_tech", "temper"}),
    )


@dataclass(frozen=True, kw_only=True)
class SiegeOdds:
    region: str
    besieger: str
    turn: int
    attackers: int
    defenders: int
    resist: int
    surrender: int
    resist_from: dict[str, int]
    surrender_from: dict[str, int]
    chance_to_hold: float
    famine: int
    key: str
    # The men that it takes to cut the city off. With fewer there is no roll.
    needed: int = 0


def siege_odds_of(world: World, region: Region) -> SiegeOdds:
    if not (siege := sieges_in(world).get(region.id)):
        raise Refused(
            say("No siege is under way in {region}.", region.name),
            say("{`siege begin ARMY`} lays one."),
        )
    weights = siege_odds.siege_odds(world, region, siege, siege.rolls)
    invested = siege_odds.is_invested(world, region)
    return SiegeOdds(
        region=region.name,
        besieger=world.names[siege.faction],
        turn=siege.rolls + 1,
        attackers=weights.attackers,
        defenders=weights.defenders,
        resist=weights.holds_up_to,
        surrender=weights.sides - weights.holds_up_to,
        resist_from=weights.resist,
        surrender_from=weights.surrender,
        chance_to_hold=weights.holds_up_to / weights.sides if invested else 1.0,
        famine=siege_odds.famine(region) if invested else 0,
        needed=siege_odds.cordon(world, region),
        key=sieges.roll_key(region, world.calendar.date(world.day).year),
    )


@dataclass(frozen=True, kw_only=True)
class RouteSheet:
    id: int
    name: str
    faction: str
    ports: list[str]
    seas: list[str]
    profit: int
    blockaded: bool
    pirated_by: str | None


def route_sheets(world: World) -> list[RouteSheet]:
    names, closed = world.names, blockaded_ports(world)
    pirates = {route: world.armies[army] for route, army in pirated_routes(world).items()}
    return [
        RouteSheet(
            id=route.id,
            name=route.name,
            faction=names[route.faction],
            ports=[names[port] for port in route.ports],
            seas=[names[sea] for sea in route.seas],
            profit=route.profit,
            blockaded=not closed.keys().isdisjoint(route.ports),
            pirated_by=names[master(world, pirates[route.id])] if route.id in pirates else None,
        )
        for route in LastWar.of(world).routes.present()
    ]


@dataclass(frozen=True, kw_only=True)
class RulingSheet:
    id: int
    name: str
    ruling: str


def ruling_sheets(world: World) -> list[RulingSheet]:
    war, names = LastWar.of(world), world.names
    rulings = [(thing, str(each)) for thing, given in war.modifiers.items() for each in given]
    rulings += (
        (region, VerdictGiven(day=world.day, region=region, verdict=verdict).tell(names))
        for region, verdict in war.verdicts.items()
    )
    return [RulingSheet(id=thing, name=names[thing], ruling=ruling) for thing, ruling in rulings]


def _state_rows(world: World) -> Iterator[dict[str, Any]]:
    for faction in world.factions.values():
        orders = LastWar.of(world).sheets.get(faction.id, ())
        yield vars(state_sheet(world, faction)) | {"orders": [order.text for order in orders]}


VIEWS = {
    "states": View(
        " ".join([*StateSheet.__annotations__, "orders"]),
        _state_rows,
        of_factions=True,
        open_to="name",
        secret="npc temper rumours grudges",
    ),
    "routes": View(
        " ".join(RouteSheet.__annotations__),
        lambda world: map(vars, route_sheets(world)),
        open_to="faction",
        secret="pirated_by",
    ),
}
