"""Checking a sheet by walking through it, as if no other faction did anything."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ledger.games.last_war import order_settings
from ledger.games.last_war.events.orders import Order
from ledger.games.last_war.orders.actions import (
    ACTIONS,
    OF_THE_BOOK,
    OF_THE_REALM,
)
from ledger.games.last_war.orders.army_checks import ArmyWalk, Sketch, is_given
from ledger.games.last_war.orders.budget import Budget
from ledger.games.last_war.orders.warnings import idle_orders
from ledger.games.last_war.reading.writing import order_line
from ledger.games.last_war.realm import diplomacy, offers
from ledger.games.last_war.state import LastWar
from ledger.plugin.events import EquipmentRepaired
from ledger.plugin.orders import book_orders
from ledger.plugin.values import Fixed, Refused, shown
from ledger.plugin.words import joined, say
from ledger.plugin.world import World

_PRICED = (*OF_THE_REALM, OF_THE_BOOK)


@dataclass
class Review:
    budget: Fixed
    costs: list[Fixed] = field(default_factory=list)
    # After each order, the coins that are left.
    left: list[int] = field(default_factory=list)
    prices: list[int] = field(default_factory=list)
    # By the index of a levy, its `income_lost` and `wages` in a month.
    upkeep: dict[int, dict[str, int]] = field(default_factory=dict)
    # The orders with what the walk has filled in: their places, and targets left unnamed.
    orders: list[Order] = field(default_factory=list)
    # Each with the index of its order, or None for the sheet as a whole.
    faults: list[tuple[int | None, Refused]] = field(default_factory=list)
    warnings: list[tuple[int | None, str]] = field(default_factory=list)
    # How the whole sheet would leave things.
    armies: list[Sketch] = field(default_factory=list)
    enemies: set[int] = field(default_factory=set)
    allies: set[int] = field(default_factory=set)


def review(
    world: World,
    faction: int,
    orders: Sequence[Order],
    astray: Mapping[int, int] | None = None,
    *,
    priced: bool = True,
) -> Review:
    """From its index in `astray` on, nobody knows where an army is, so its orders go unjudged.

    Pricing takes a copy of the world. Without it, only the turn will refuse what cannot be paid.
    """
    return _Walk(world, faction, orders, priced).through(astray or {})


class _Walk:
    def __init__(self, world: World, faction: int, orders: Sequence[Order], priced: bool) -> None:
        self.world, self.faction, self.sheet = world, faction, orders
        self.review = Review(order_settings.ACTIONS(world.house_rules))
        self.enemies = set(LastWar.of(world).tied(faction, "war"))
        self.allies = set(LastWar.of(world).tied(faction, "alliance"))
        spends = priced and any(order.action in _PRICED for order in orders)
        self.purse = Budget(world, faction) if spends else None
        self.coins = world.factions[faction].treasury
        known = self.purse.world if self.purse else world
        self.armies = ArmyWalk(world, faction, orders, self.enemies, known, self._warn)

    def through(self, astray: Mapping[int, int]) -> Review:
        review = self.review
        for index, order in enumerate(self.sheet):
            spent = sum(review.costs)
            review.costs.append(self._cost(order))
            coins = self.coins
            try:
                if self.purse and order.action in _PRICED:
                    self._of_realm(self.purse, order)
                elif index < astray.get(order.army or 0, len(self.sheet)):
                    order = (
                        self.armies.follow(order, review.orders)
                        if order.army
                        else self._of_faction(order)
                    )
            except Refused as fault:
                review.faults.append((index, fault))
            review.orders.append(order)
            review.prices.append(coins - self.coins)
            review.left.append(self.coins)
            if spent <= review.budget < spent + review.costs[-1]:
                total = shown(sum(map(self._cost, self.sheet)))
                over = say(
                    "The sheet costs {total} actions, and the budget is {budget}.",
                    *(total, shown(review.budget)),
                )
                review.faults.append((index, Refused(over, say("It runs out here."))))
        review.warnings += ((None, warning) for warning in self.armies.lapsing_sieges())
        review.warnings += idle_orders(self.world, self.faction, review.orders)
        if self.purse:
            self._warn_of_musters(self.purse)
        review.armies = [army for army in self.armies.sketches.values() if not army.gone]
        review.enemies, review.allies = self.enemies, self.allies
        return review

    def _of_realm(self, purse: Budget, order: Order) -> None:
        standing = [army for army in self.armies.sketches.values() if army.units]
        for army in standing:
            purse.place(army.id, army.name, army.place.id, army.units)
        if order.action == "repair" and order.target:
            self.armies.find(order.target)
        events = purse.spend(order)
        if upkeep := purse.upkeep_of(events):
            self.review.upkeep[len(self.review.orders)] = upkeep
        self.coins = purse.treasury
        for army in standing:
            army.units = purse.units_in(army.id)
            army.gone = army.gone if army.units else "disbanded"
        if any(isinstance(event, EquipmentRepaired) and not event.men for event in events):
            self._warn(
                say("Nothing is worn now, so this has no effect unless a battle comes first.")
            )
        if order.book_order and order.words:
            self._warn(say('Only the turn will show whether there is a "{name}".', order.words))
        if order.into and order.makes and order.target == order.makes[1]:
            self._warn(say('There is no army "{into}" yet, so this forms one.', order.into))

    def _warn_of_musters(self, purse: Budget) -> None:
        for index, order in enumerate(self.sheet):
            army = self.armies.sketches.get(order.target or 0) if order.action == "raise" else None
            if army and (army.gone or (army.place.id,) != order.regions):
                alone = say(
                    "{army} does not end the turn there, so they form their own army.", army.name
                )
                self.review.warnings.append((index, alone))
        if shortfall := purse.shortfall():
            upkeep = say("With all this bought today, the upkeep could not be met within the year.")
            self.review.warnings.append((None, joined([upkeep, str(shortfall)])))

    def _cost(self, order: Order) -> Fixed:
        """A forced march that is an army's only march pays for the move too."""
        if order.book_order:
            in_force = book_orders(self.world).get(order.book_order)
            return in_force.actions if in_force else 0
        rules = self.world.house_rules
        alone = order.action == "forced march" and order.regions
        move = (
            ACTIONS["move"].cost(rules)
            if alone and not is_given(self.sheet, "move", order.army)
            else 0
        )
        return ACTIONS[order.action].cost(rules) + move

    def _warn(self, message: str) -> None:
        self.review.warnings.append((len(self.review.orders), message))

    def _of_faction(self, order: Order) -> Order:
        world, other = self.world, order.target or 0
        if doubt := offers.doubt_about(world, self.faction, order, self.sheet):
            self._warn(doubt)
        if order.action == "declare war":
            if other in self.allies:
                raise Refused(
                    say("That is an ally."),
                    say(
                        "Put before it: {order}",
                        order_line(f"break alliance: {world.names[other]}"),
                    ),
                )
            if other in self.enemies:
                self._warn(say("There is war with {other} already.", world.names[other]))
            elif diplomacy.breaks_peace(world, world.year, self.faction, other):
                self._warn(say("This breaks a recent peace, and costs more than an ordinary war."))
            elif not diplomacy.has_casus_belli(world, self.faction, other):
                self._warn(say("There is no casus belli, so this will cost stability and honour."))
            self.enemies.add(other)
        elif order.action == "make peace":
            # The sheet that made the offer may be the one that begins the war.
            if other not in self.enemies and not order.accepts:
                diplomacy.require_war(world, self.faction, other)
            if order.terms and not order.accepts:
                theirs = offers.StandingOffer(self.faction, order).acceptance(world.names).text
                self._warn(
                    say(
                        "These terms bind only if {other} orders: {theirs}",
                        *(world.names[other], order_line(theirs)),
                    )
                )
        elif order.action == "ally":
            # Either of these may make the room that is lacking today.
            if not (
                is_given(self.sheet, "make peace", None)
                or is_given(self.sheet, "break alliance", None)
            ):
                diplomacy.require_room_for_alliance(world, self.faction, other)
        elif order.action == "break alliance":
            diplomacy.require_alliance(world, self.faction, other)
            self.allies.discard(other)
        return order
