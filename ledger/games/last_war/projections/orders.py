"""What waits for the year's end: order sheets and the GM's rulings. And each army's posture."""

from ledger.games.last_war.events.offers import OfferLapsed
from ledger.games.last_war.events.orders import (
    ModifierSet,
    Order,
    OrdersSubmitted,
    OrderStruck,
    OrdersWithdrawn,
    TurnEnded,
    VerdictGiven,
)
from ledger.games.last_war.events.postures import Postured
from ledger.games.last_war.state import LastWar, OpenOffer
from ledger.plugin.events import ArmyDisbanded, ArmyMoved
from ledger.plugin.world import FIRST_RULE_ID, Projection, World

projection = Projection(LastWar)


@projection.on(OrdersSubmitted)
def _submit(world: World, event: OrdersSubmitted) -> None:
    LastWar.of(world).sheets[event.faction] = event.orders
    LastWar.of(world).held.pop(event.faction, None)
    if event.held:
        LastWar.of(world).held[event.faction] = event.held
    # What a sheet will make has its id already, and nothing else may be given it.
    ids = [*(event.makes or ()), *(each for order in event.orders for each in order.reserved_ids())]
    world.last_id = max([world.last_id, *(each for each in ids if each < FIRST_RULE_ID)])


@projection.on(OrdersWithdrawn)
def _withdraw(world: World, event: OrdersWithdrawn) -> None:
    del LastWar.of(world).sheets[event.faction]
    LastWar.of(world).held.pop(event.faction, None)


@projection.on(OrderStruck)
def _strike(world: World, event: OrderStruck) -> None:
    sheet = LastWar.of(world).sheets[event.faction]
    LastWar.of(world).sheets[event.faction] = sheet[: event.priority - 1] + sheet[event.priority :]


@projection.on(OfferLapsed)
def _leave_open(world: World, event: OfferLapsed) -> None:
    if event.left_open:
        war, turn = LastWar.of(world), world.calendar.date(event.day).year
        action = "make peace" if event.offered == "peace" else "ally"
        order = Order(
            action=action, text="", target=event.other, terms=event.terms, words=event.post
        )
        war.open_offers = [each for each in war.open_offers if each.turn == turn]
        war.open_offers.append(OpenOffer(maker=event.faction, turn=turn, order=order))


@projection.on(VerdictGiven)
def _verdict(world: World, event: VerdictGiven) -> None:
    LastWar.of(world).verdicts.pop(event.region, None)
    if event.verdict:
        LastWar.of(world).verdicts[event.region] = event.verdict


@projection.on(ModifierSet)
def _modify(world: World, event: ModifierSet) -> None:
    new, modifiers = event.modifier, LastWar.of(world).modifiers
    others = [
        old
        for old in modifiers.get(event.thing, [])
        if (old.sector, old.this_turn) != (new.sector, new.this_turn)
    ]
    modifiers[event.thing] = [*others, new] if new.values else others


def _stops_left(sheet: tuple[Order, ...]) -> dict[int, tuple[int, ...]]:
    """Of each army's last march."""
    marches = {
        order.army: order.onward
        for order in sheet
        if order.onward or (order.regions and order.action in ("move", "forced march"))
    }
    return {army: stops for army, stops in marches.items() if army and stops}


@projection.on(TurnEnded)
def _end(world: World, event: TurnEnded) -> None:
    war = LastWar.of(world)
    war.onward = {who: left for who, sheet in war.sheets.items() if (left := _stops_left(sheet))}
    war.sheets, war.held, war.verdicts = {}, {}, {}
    war.modifiers = {
        thing: lasting
        for thing, modifiers in war.modifiers.items()
        if (lasting := [modifier for modifier in modifiers if not modifier.this_turn])
    }


@projection.on(Postured)
def _posture(world: World, event: Postured) -> None:
    LastWar.of(world).postures[event.army] = event.posture
    army = world.armies[event.army]
    army.lent_to = event.posture.lent_to
    if army.lent_to and army.lent_to not in army.borrowers:
        army.borrowers += (army.lent_to,)


@projection.on(ArmyMoved)
def _leave_station(world: World, event: ArmyMoved) -> None:
    if posture := LastWar.of(world).postures.get(event.army):
        off_duty = {"defending": None, "engaged": False, "blockading": None, "pirating": None}
        LastWar.of(world).postures[event.army] = posture.model_copy(update=off_duty)


@projection.on(ArmyDisbanded)
def _forget(world: World, event: ArmyDisbanded) -> None:
    LastWar.of(world).postures.pop(event.army, None)
    LastWar.of(world).modifiers.pop(event.army, None)
