"""What a faction does in a turn for which it has given no sheet."""

from collections.abc import Iterator
from typing import Annotated

from ledger.games.last_war.allegiance import armies_of
from ledger.games.last_war.events.orders import Order, OrdersSubmitted
from ledger.games.last_war.state import LastWar
from ledger.rules.command import Command, Events
from ledger.rules.fields import doc
from ledger.rules.references import FactionRef
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from projections.world import Army, World


def _duty(world: World, army: Army) -> Iterator[Order]:
    posture = LastWar.of(world).posture(army.id)

    def order(action: str, target: int | None = None, words: str | None = None) -> Order:
        detail = world.names[target] if target else words
        text = f"{action} {army.name}" + (f": {detail}" if detail else "")
        return Order(
            action=action, text=text, army=army.id, target=target, words=words, place=army.region
        )

    if world.is_besieging(army):
        # A siege that the GM began goes on with no order.
        if army.id in world.sieges[army.region].ordered:
            yield order("besiege")
    elif posture.blockading:
        yield order("blockade", posture.blockading)
    elif posture.pirating:
        yield order("piracy", posture.pirating)
    elif not posture.handed_over:
        yield order("defend", words="field" if posture.defending == "field" else None)


class Hold(Command):
    """Have a faction with no sheet defend, and keep up its sieges and blockades."""

    kind = "orders hold"
    positional = ("faction",)

    faction: Annotated[FactionRef, doc("Who holds. It costs no actions.")]

    def decide(self, world: World, dice: Dice) -> Events:
        faction = world.factions.find(self.faction)
        if faction.id in LastWar.of(world).sheets:
            raise Refused(
                f"{faction.name} has given its orders. `orders withdraw` takes them back."
            )
        orders = (order for army in armies_of(world, faction.id) for order in _duty(world, army))
        yield OrdersSubmitted(
            day=world.day,
            faction=faction.id,
            turn=world.year,
            orders=tuple(orders),
            replaces=False,
            in_default=True,
        )
