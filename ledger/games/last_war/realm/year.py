"""What a turn remembers of the orders that run a realm, and what they all require."""

from dataclasses import dataclass, field

from ledger.games.last_war.events.orders import Order
from ledger.games.last_war.events.realm_orders import WorksBegun
from ledger.games.last_war.war.siege_odds import is_invested
from ledger.games.last_war.year import Year
from ledger.plugin.events import Body, OrderRef
from ledger.plugin.values import Refused
from ledger.plugin.words import say
from ledger.plugin.world import Region, World


@dataclass(frozen=True)
class Levy:
    """Men who have been paid for, and have yet to muster."""

    faction: int
    region: Region
    order: Order
    body: Body
    mount: int
    by_order: OrderRef | None = None


@dataclass
class RealmYear(Year):
    levies: list[Levy] = field(default_factory=list)
    # By region, once it has given any.
    levy_left: dict[int, int] = field(default_factory=dict)
    works: list[WorksBegun] = field(default_factory=list)


def is_held(region: Region, faction: int) -> bool:
    return region.owner == region.holder == faction


def require_home(world: World, faction: int, region: Region) -> None:
    if region.land.sea or not is_held(region, faction):
        raise Refused(
            say(
                "{region} is not land that {faction} owns and holds.",
                *(region.name, world.names[faction]),
            )
        )
    if is_invested(world, region):
        raise Refused(say("{region} is under siege.", region.name))


def require_price(world: World, faction: int, price: int) -> None:
    if price > (coins := world.factions[faction].treasury):
        raise Refused(
            say("The price is {price:,}, and the treasury has {coins:,} by then.", price, coins)
        )
