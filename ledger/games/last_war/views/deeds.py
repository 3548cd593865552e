"""The events of a turn that its reader knows of, as a report matches them with orders."""

from dataclasses import dataclass, field

from ledger.games.last_war.events.orders import Order
from ledger.plugin.events import Event
from ledger.plugin.reports import Sentence
from ledger.plugin.world import World


@dataclass
class Deed:
    event: Event
    sentence: Sentence | None
    # The ids of what it is about. For a battle, those are the armies in it.
    things: set[int]
    # Of a battle that its attackers did not march into, their armies.
    assailants: set[int] = field(default_factory=set)


def armies_under(world: World, order: Order) -> set[int]:
    return {order.army or 0, *({order.target or 0} & world.armies.keys())}
