"""An order sheet after the past has changed: what has become impossible is skipped."""

from collections.abc import Iterable, Sequence

from ledger.events.base import Event
from ledger.games.last_war.actions import ACTIONS, ANYWHERE, MARCHES
from ledger.games.last_war.events.orders import Order, OrderSkipped, OrdersSubmitted, OrderStruck
from ledger.games.last_war.order_checks import review
from ledger.games.last_war.order_commands import StrikeOrder, SubmitOrders, sheet_of
from ledger.rules.command import Events
from ledger.rules.outcomes import Fit
from ledger.rules.renumbering import noting, with_ids_swapped
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.wording import without_advice
from projections.world import World


def _first_fault(world: World, faction: int, orders: Sequence[Order]) -> tuple[int, str] | None:
    try:
        faults = review(world, faction, orders).faults
    except KeyError:
        # A sheet that was read in this world could not name a thing that the world lacks.
        return _first_fault(world, faction, orders[:-1]) or (
            len(orders) - 1,
            "something that it names is not there",
        )
    return next(((index or 0, fault) for index, fault in faults), None)


def _reserved_by(orders: Iterable[Order]) -> tuple[int, ...] | None:
    return tuple(each for order in orders for each in order.reserved_ids()) or None


def hand_in(command: SubmitOrders, world: World, dice: Dice, told: Sequence[Event]) -> Events:
    """The entry keeps the whole sheet, so that a later correction can bring an order back."""
    faction, skipped = world.factions.find(command.faction).id, dict[int, str]()
    left = dict(enumerate(command.orders))
    while left and (fault := _first_fault(world, faction, list(left.values()))):
        index = list(left)[fault[0]]
        order, skipped[index] = left.pop(index), without_advice(fault[1])
        if order.action not in MARCHES:
            continue
        # Without its march, the army would do the rest in the wrong place.
        for later, other in list(left.items()):
            in_place = not ACTIONS[other.action].standing and other.action not in ANYWHERE
            if later > index and other.army == order.army and in_place:
                skipped[later] = "it follows a march that was skipped"
                del left[later]
    makes = _reserved_by(command.orders[index] for index in skipped)
    for event in command.model_copy(update={"orders": list(left.values())}).decide(world, dice):
        yield event.model_copy(update={"makes": makes})
    for index, reason in sorted(skipped.items()):
        yield OrderSkipped(
            day=world.day,
            faction=faction,
            turn=command.turn,
            priority=index + 1,
            text=command.orders[index].text,
            reason=reason,
        )


def _ids_in(order: Order) -> list[int]:
    found: list[int] = []
    with_ids_swapped(order, noting(found))
    return found


def as_told(event: OrdersSubmitted, fit: Fit) -> Events:
    """The sheet of a turn that is kept. Only an order about something that is not there goes."""
    if event.turn != fit.now.year:
        raise Refused(f"The sheet is for the turn of {event.turn}, and it is {fit.now.year}.")
    kept = tuple(
        order
        for order, told in zip(event.orders, fit.told.orders, strict=True)
        if all(
            now in fit.now.names or then not in fit.was.names
            for now, then in zip(_ids_in(order), _ids_in(told), strict=True)
        )
    )
    makes = _reserved_by(order for order in event.orders if order not in kept) or event.makes
    yield event.model_copy(update={"orders": kept, "makes": makes})
    yield from fit.cut(event.faction, "orders", len(event.orders), len(kept))


def strike(command: StrikeOrder, world: World, dice: Dice, told: Sequence[Event]) -> Events:
    """The same order is struck, wherever it now stands. One that is gone takes no other along."""
    faction = world.factions.find(command.faction).id
    texts = [order.text for order in sheet_of(world, faction)]
    struck = next(event for event in told if isinstance(event, OrderStruck))
    places = [nth for nth, text in enumerate(texts, 1) if text == struck.text] or [len(texts) + 1]
    place = command.number if command.number in places else places[0]
    now = {"day": world.day, "faction": faction, "turn": world.year, "priority": place}
    yield struck.model_copy(update=now)
