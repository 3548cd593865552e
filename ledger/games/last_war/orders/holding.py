"""What a faction does in a turn for which it has given no sheet."""

from collections.abc import Iterator
from typing import Annotated

from ledger.games.last_war.events.orders import Order, OrdersSubmitted
from ledger.games.last_war.realm.allegiance import armies_of
from ledger.games.last_war.state import LastWar, is_besieging, sieges_in, without_a_sheet
from ledger.plugin.commands import Command, FactionRef, doc
from ledger.plugin.events import Events
from ledger.plugin.values import Dice, Refused
from ledger.plugin.words import say
from ledger.plugin.world import Army, World


def _duty(world: World, army: Army) -> Iterator[Order]:
    posture = LastWar.of(world).posture(army.id)

    def order(action: str, target: int | None = None, words: str | None = None) -> Order:
        detail = world.names[target] if target else words
        text = f"{action} {army.name}" + (f": {detail}" if detail else "")
        return Order(
            action=action, text=text, army=army.id, target=target, words=words, place=army.region
        )

    if is_besieging(world, army):
        # A siege that the GM began goes on with no order.
        if army.id in sieges_in(world)[army.region].ordered:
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
                say("{faction} has given its orders.", faction.name),
                say("{`orders withdraw`} takes them back."),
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


def holds(world: World) -> list[Hold]:
    """For each player's faction that has no sheet, and no temper to write one."""
    absent = without_a_sheet(world)
    return [Hold(faction=each) for each in absent if LastWar.of(world).state(each).temper == "none"]
