"""Checking a sheet by walking through it, as if no other faction did anything."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ledger.games.last_war import order_settings, settings
from ledger.games.last_war.battle.plans import men_left_out
from ledger.games.last_war.events.orders import Order
from ledger.games.last_war.orders.actions import (
    ACTIONS,
    MARCHES,
    OF_THE_BOOK,
    OF_THE_REALM,
    STANDING,
)
from ledger.games.last_war.orders.budget import Budget
from ledger.games.last_war.orders.conditions import (
    AT_SEA,
    ON_LAND,
    CityNotTaken,
    prey,
    require_grounds,
)
from ledger.games.last_war.orders.warnings import idle_orders
from ledger.games.last_war.reading.writing import order_line, term
from ledger.games.last_war.realm import diplomacy, offers
from ledger.games.last_war.realm.allegiance import armies_of, may_cross
from ledger.games.last_war.state import LastWar, sieges_in
from ledger.games.last_war.war.armies import require_mage, require_present
from ledger.games.last_war.war.marches import require_right_of_way
from ledger.games.last_war.war.movement import allowance, barrier, require_step
from ledger.plugin.events import EquipmentRepaired
from ledger.plugin.orders import book_orders
from ledger.plugin.troops import units_of
from ledger.plugin.values import Fixed, Refused, folded, shown
from ledger.plugin.words import counted, joined, listed, men, say, template
from ledger.plugin.world import Region, Unit, World

_PRICED = (*OF_THE_REALM, OF_THE_BOOK)
_GONE = {
    "disbanded": template("{army} has been disbanded by then."),
    "handed over": template("{army} has been handed over by then."),
    "merged": template("{army} has been merged by then."),
}


@dataclass(kw_only=True)
class Sketch:
    """An army as the orders so far would leave it."""

    id: int
    name: str
    owner: int
    place: Region
    units: list[Unit]
    steps: int = 0
    forced: bool = False
    defending: bool = False
    besieging: bool = False
    handed_over: bool = False
    gone: str | None = None
    # The goal of a march that is too long for this turn.
    goal: int | None = None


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
        self.stormed: set[int] = set()
        spends = priced and any(order.action in _PRICED for order in orders)
        self.purse = Budget(world, faction) if spends else None
        self.coins = world.factions[faction].treasury
        self.own = armies_of(world, faction)
        self.armies = {
            army.id: Sketch(
                id=army.id,
                name=army.name,
                owner=army.faction,
                place=world.regions[army.region],
                units=list(units_of(world, army)),
                handed_over=LastWar.of(world).posture(army.id).handed_over,
            )
            for army in self.own
        }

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
                    order = self._of_army(order) if order.army else self._of_faction(order)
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
        self._warn_of_lapsing_sieges()
        review.warnings += idle_orders(self.world, self.faction, review.orders)
        if self.purse:
            self._warn_of_musters(self.purse)
        review.armies = [army for army in self.armies.values() if not army.gone]
        review.enemies, review.allies = self.enemies, self.allies
        return review

    def _of_realm(self, purse: Budget, order: Order) -> None:
        standing = [army for army in self.armies.values() if army.units]
        for army in standing:
            purse.place(army.id, army.name, army.place.id, army.units)
        if order.action == "repair" and order.target:
            self._sketch(order.target)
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
            army = self.armies.get(order.target or 0) if order.action == "raise" else None
            if army and (army.gone or (army.place.id,) != order.regions):
                alone = say(
                    "{army} does not end the turn there, so they form their own army.", army.name
                )
                self.review.warnings.append((index, alone))
        if shortfall := purse.shortfall():
            upkeep = say("With all this bought today, the upkeep could not be met within the year.")
            self.review.warnings.append((None, joined([upkeep, str(shortfall)])))

    def _given(self, action: str, army: int | None) -> bool:
        return any(each.action == action and each.army == army for each in self.sheet)

    def _cost(self, order: Order) -> Fixed:
        """A forced march that is an army's only march pays for the move too."""
        if order.book_order:
            in_force = book_orders(self.world).get(order.book_order)
            return in_force.actions if in_force else 0
        rules = self.world.house_rules
        alone = order.action == "forced march" and order.regions
        move = ACTIONS["move"].cost(rules) if alone and not self._given("move", order.army) else 0
        return ACTIONS[order.action].cost(rules) + move

    def _warn(self, message: str) -> None:
        self.review.warnings.append((len(self.review.orders), message))

    def _warn_of_lapsing_sieges(self) -> None:
        for army in self.own:
            siege = sieges_in(self.world).get(army.region)
            kept = self.armies[army.id].besieging or army.region in self.stormed
            if siege and army.id in siege.ordered and not kept:
                lifts = say(
                    "{army} will lift its siege of {region}.",
                    *(army.name, self.world.names[army.region]),
                )
                advice = say("To keep it up: {order}", order_line(f"besiege {army.name}"))
                self.review.warnings.append((None, joined([lifts, advice])))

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
            if not (self._given("make peace", None) or self._given("break alliance", None)):
                diplomacy.require_room_for_alliance(world, self.faction, other)
        elif order.action == "break alliance":
            diplomacy.require_alliance(world, self.faction, other)
            self.allies.discard(other)
        return order

    def _sketch(self, army: int | None) -> Sketch:
        if not (sketch := self.armies.get(army or 0)):
            raise Refused(
                say("{faction} does not command that army.", self.world.names[self.faction])
            )
        if sketch.gone:
            raise Refused(say(_GONE[sketch.gone], sketch.name))
        return sketch

    def _of_army(self, order: Order) -> Order:
        army, action = self._sketch(order.army), order.action
        order = order.model_copy(update={"place": army.place.id})
        if army.handed_over and action not in MARCHES and action not in STANDING:
            raise Refused(say("{army} has just changed hands, and needs a move first.", army.name))
        if action in MARCHES:
            self._march(army, order)
        elif action in AT_SEA:
            target = prey(
                self.world, self.faction, self.enemies, action, army.units, army.place, order.target
            )
            return order.model_copy(update={"target": target})
        elif action in (*ON_LAND, "defend"):
            self._act_in_place(army, order)
        elif action == "react":
            self._require_mobile(army, self._given("defend", army.id))
        elif action == "deploy" and order.plan:
            if lacking := set(order.plan.slots.values()) - {folded(u.type) for u in army.units}:
                raise Refused(
                    say(
                        "{army} has no {lacking}.",
                        army.name,
                        listed(map(term, sorted(lacking)), "or"),
                    )
                )
            if order.plan.men and (idle := men_left_out(order.plan, army.units)):
                self._warn(
                    say("This leaves {men} of {army} out of any battle.", men(idle), army.name)
                )
        elif action != "tactic":
            self._rearrange(army, order)
        return order

    @staticmethod
    def _require_mobile(army: Sketch, defending: bool) -> None:
        if defending:
            raise Refused(
                say("{army} is defending, and cannot move.", army.name), say("Put its moves first.")
            )

    def _march(self, army: Sketch, order: Order) -> None:
        world, path = self.world, order.regions or ()
        self._require_mobile(army, army.defending)
        if order.action == "forced march":
            if army.forced or not (path or self._given("move", army.id)):
                raise Refused(
                    say("{army} can force its march once, and needs a way to march.", army.name)
                )
            army.forced = True
        # It is put at the path's end even after a fault, so that one slip is one fault.
        here, army.steps, army.handed_over = army.place, army.steps + len(path), False
        army.place = world.regions[path[-1]] if path else here
        if path:
            army.goal = order.onward[-1] if order.onward else None
        for region in (world.regions[each] for each in path):
            require_step(world, army.units, here, region)
            if not may_cross(world, self.faction, region) and region.owner not in self.enemies:
                owner = world.names[region.owner or 0]
                self._warn(
                    say(
                        "Entering {region} without leave gives {owner} a casus belli.",
                        *(region.name, owner),
                    )
                )
            here = region
        usual = allowance(world, army.owner, army.id, army.units)
        forced = self._given("forced march", army.id)
        if army.steps > usual + forced * settings.FORCED_MARCH(world.house_rules):
            more = (
                say("Shorten the way.")
                if forced
                else say("For more, add: {order}", order_line(f"forced march {army.name}"))
            )
            raise Refused(
                say(
                    "{army} would enter {regions}, and moves {usual} in a turn.",
                    army.name,
                    counted(army.steps, "region", "regions"),
                    usual,
                ),
                more,
            )
        if army.besieging and path:
            raise Refused(say("{army} would leave the siege that it has just laid.", army.name))
        if order.action in ("lend", "return"):
            self._hand_over(army, order.action, path)

    def _hand_over(self, army: Sketch, action: str, path: Sequence[int]) -> None:
        taker, borrowed = army.place.owner, army.owner != self.faction
        if borrowed != (action == "return"):
            raise Refused(
                say("{army} is on loan.", army.name)
                if borrowed
                else say("{army} is not on loan.", army.name)
            )
        if borrowed and taker != army.owner:
            raise Refused(
                say("The way must end in the land of {owner}.", self.world.names[army.owner])
            )
        if not borrowed:
            diplomacy.require_alliance(self.world, self.faction, taker)
        require_right_of_way(self.world, self.faction, taker or 0, path)
        army.gone = "handed over"

    def _act_in_place(self, army: Sketch, order: Order) -> None:
        region, action = army.place, order.action
        if order.regions and order.regions != (region.id,):
            raise Refused(
                say("{army} is in {region} by then.", army.name, region.name), say("Move it first.")
            )
        if action == "defend":
            army.defending = True
            return
        if army.goal and not order.regions:
            raise Refused(
                say(
                    "{army} does not reach {goal} in this turn, and halts in {region}.",
                    *(army.name, self.world.names[army.goal], region.name),
                ),
                say(
                    "To do it there, write: {order}",
                    order_line(f"{action} {army.name}: {region.name}"),
                ),
            )
        if army.defending:
            raise Refused(
                say("{army} is defending by then.", army.name),
                say("Put {`defend`} after its other orders."),
            )
        try:
            require_grounds(self.world, self.faction, self.enemies, action, army.units, region)
        except CityNotTaken as not_yet:
            if region.id not in self.stormed:
                self._warn(say("{refusal} Otherwise this is skipped.", str(not_yet)))
        if action == "besiege" and region.land.city == 0:
            self._warn(
                say(
                    "An empty ruin cannot be starved out. It takes: {order}",
                    order_line(f"assault {army.name}"),
                )
            )
        if action == "besiege" and army.besieging:
            raise Refused(say("{army} is besieging by then already.", army.name))
        army.besieging |= action == "besiege"
        self.stormed |= {region.id} if action == "assault" else set()

    def _rearrange(self, army: Sketch, order: Order) -> None:
        world, target = self.world, order.target or 0
        if army.owner != self.faction:
            raise Refused(say("{army} is on loan, and stays as its lender made it.", army.name))
        if order.action == "reorganise":
            self._reorganise(army, order)
            return
        character = world.characters[target]
        require_present(character)
        if order.action == "mage":
            require_mage(world, character)
        if (order.action, target) in {(o.action, o.target) for o in self.review.orders}:
            raise Refused(
                say("{character} has been given that post already on this sheet.", character.name)
            )

    def _reorganise(self, army: Sketch, order: Order) -> None:
        target, ids = order.target or 0, order.units or [unit.id for unit in army.units]
        if order.words:
            self.armies[target] = Sketch(
                id=target, name=order.words, owner=army.owner, place=army.place, units=[]
            )
        other = self._sketch(target)
        if other is army or other.place is not army.place or other.owner != army.owner:
            raise Refused(
                say("Name another army of your own that is in {place} by then.", army.place.name)
            )
        if absent := set(ids) - {unit.id for unit in army.units}:
            known = (self.purse.world if self.purse else self.world).names
            names = listed(known.get(unit, say("that unit")) for unit in sorted(absent))
            raise Refused(say("{army} does not have {names} by then.", army.name, names))
        other.units += [unit for unit in army.units if unit.id in ids]
        army.units = [unit for unit in army.units if unit.id not in ids]
        other.steps = max(other.steps, army.steps)
        army.gone = None if army.units else "merged"
        for units in filter(None, (army.units, other.units)):
            if cause := barrier(self.world, units, army.place):
                raise Refused(say("The troops cannot be divided so: {cause}.", cause))
