"""An order sheet after the past has changed: what has become impossible is skipped."""

from collections.abc import Iterable, Mapping, Sequence

from ledger.games.last_war.events.orders import (
    Order,
    OrderSkipped,
    OrdersSubmitted,
    OrderStruck,
    TurnBegan,
    TurnEnded,
)
from ledger.games.last_war.events.specials import Answer, AnswerLapsed
from ledger.games.last_war.orders.actions import ANYWHERE, MARCHES, STANDING
from ledger.games.last_war.orders.checks import review
from ledger.games.last_war.orders.commands import StrikeOrder, SubmitOrders, sheet_of
from ledger.games.last_war.orders.specials import answers_to, noting_lapses
from ledger.games.last_war.state import LastWar
from ledger.games.last_war.turn import is_awaited
from ledger.plugin.events import Event, Events, OrderRef
from ledger.plugin.outcomes import Fit
from ledger.plugin.values import Day, Dice, Refused, ids_in, with_ids_swapped
from ledger.plugin.words import say
from ledger.plugin.world import World


def _first_fault(world: World, faction: int, orders: Sequence[Order]) -> tuple[int, str] | None:
    try:
        faults = review(world, faction, orders).faults
    except KeyError:
        # A sheet that was read in this world could not name a thing that the world lacks.
        return _first_fault(world, faction, orders[:-1]) or (
            len(orders) - 1,
            say("something that it names is not there"),
        )
    return next(((index or 0, fault.reason) for index, fault in faults), None)


def _reserved_by(orders: Iterable[Order]) -> tuple[int, ...] | None:
    return tuple(each for order in orders for each in order.reserved_ids()) or None


def hand_in(command: SubmitOrders, world: World, dice: Dice, told: Sequence[Event]) -> Events:
    """The entry keeps the whole sheet, so that a later correction can bring an order back."""
    faction, skipped = world.factions.find(command.faction).id, dict[int, str]()
    left = dict(enumerate(command.orders))
    while left and (fault := _first_fault(world, faction, list(left.values()))):
        index = list(left)[fault[0]]
        order, skipped[index] = left.pop(index), fault[1]
        if order.action not in MARCHES:
            continue
        # Without its march, the army would do the rest in the wrong place.
        for later, other in list(left.items()):
            in_place = other.action not in STANDING and other.action not in ANYWHERE
            if later > index and other.army == order.army and in_place:
                skipped[later] = say("it follows a march that was skipped")
                del left[later]
    makes = _reserved_by(command.orders[index] for index in skipped)
    for event in command.model_copy(update={"orders": list(left.values())}).decide(world, dice):
        is_the_sheet = isinstance(event, OrdersSubmitted)
        yield event.model_copy(update={"makes": makes}) if is_the_sheet else event
    for index, reason in sorted(skipped.items()):
        yield OrderSkipped(
            day=world.day,
            faction=faction,
            turn=command.turn,
            priority=index + 1,
            text=command.orders[index].text,
            reason=reason,
        )


def as_told(event: OrdersSubmitted, fit: Fit) -> Events:
    """The sheet of a turn that is kept. Only an order about something that is not there goes."""
    if event.turn != fit.now.year:
        raise Refused(
            say("The sheet is for the turn of {turn}, and it is {year}.", event.turn, fit.now.year)
        )
    kept = tuple(
        order
        for order, told in zip(event.orders, fit.told.orders, strict=True)
        if all(
            now in fit.now.names or then not in fit.was.names
            for now, then in zip(ids_in(order), ids_in(told), strict=True)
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
    yield from noting_lapses(world, struck.model_copy(update=now))


def _meant(order: Order) -> Order:
    """Less its wording, which a mended name changes."""
    named = {"words": None, "into": None} if order.reserved_ids() else {}
    return order.model_copy(update={"text": "", "place": None, **named})


def order_now(order: OrderRef, fit: Fit) -> OrderRef | None:
    """Where the order of a kept event stands on the sheet that there now is."""
    was = LastWar.of(fit.was).sheets.get(fit.told.by_order.faction, ())
    if not LastWar.of(fit.was).resolving:
        return order
    meant = [_meant(with_ids_swapped(each, fit.swap)) for each in was[: order.number]]
    sheet = LastWar.of(fit.now).sheets.get(order.faction, ())
    places = [nth for nth, each in enumerate(sheet, 1) if _meant(each) == meant[-1]]
    # Of orders that are alike, the second is still the second.
    places = places[meant.count(meant[-1]) - 1 :]
    return order.model_copy(update={"number": places[0]}) if places else None


def left_out(began: TurnBegan, world: World, played: Mapping[int, Iterable[Order]]) -> Events:
    """A kept turn begins. An order that it was played without does not wait for the next."""
    yield began
    for faction, sheet in LastWar.of(world).sheets.items():
        given = list(map(_meant, played.get(faction, ())))
        for priority, order in enumerate(sheet, 1):
            if _meant(order) not in given:
                yield OrderSkipped(
                    day=began.day,
                    faction=faction,
                    turn=began.turn,
                    priority=priority,
                    text=order.text,
                    reason=say("the GM kept this turn as it had been played without that order"),
                )


def _ruled(answer: Answer) -> tuple[object, ...]:
    """Less the spelling of its commands, which a mended name changes."""
    return answer.line, answer.text, [(it.kind, it.stored, it.ids) for it in answer.commands]


def _unheard(began: TurnBegan, fit: Fit) -> Events:
    """The answers that a kept turn was played without, or with in other words."""
    played = [
        (fit.swap(faction), _ruled(with_ids_swapped(answer, fit.swap)))
        for faction in LastWar.of(fit.was).sheets
        for answer in answers_to(fit.was, faction).values()
    ]
    for faction in LastWar.of(fit.now).sheets:
        for priority, answer in answers_to(fit.now, faction).items():
            if (faction, _ruled(answer)) not in played:
                yield AnswerLapsed(
                    day=began.day,
                    faction=faction,
                    turn=began.turn,
                    priority=priority,
                    text=answer.line,
                    answer=answer.text,
                    reason=say("the GM kept this turn as it had been played without that answer"),
                )


def begin_as_told(event: TurnBegan, fit: Fit) -> Events:
    played = {
        fit.swap(faction): [with_ids_swapped(order, fit.swap) for order in sheet]
        for faction, sheet in LastWar.of(fit.was).sheets.items()
    }
    yield from left_out(event, fit.now, played)
    yield from _unheard(event, fit)


def end_a_quiet_year(world: World, day: Day, dice: Dice) -> Events:
    """It was told with no turn, so whatever has been given for its turn since then lapses."""
    if is_awaited(world):
        year = world.calendar.date(day).year - 1
        yield from left_out(TurnBegan(day=day, turn=year), world, {})
        yield TurnEnded(day=day, turn=year)
