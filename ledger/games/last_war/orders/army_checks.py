"""The part of a sheet's check that follows its armies from order to order."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ledger.games.last_war import settings
from ledger.games.last_war.battle.plans import men_left_out
from ledger.games.last_war.events.orders import Order
from ledger.games.last_war.orders.actions import (
    MARCHES,
    STANDING,
)
from ledger.games.last_war.orders.conditions import (
    AT_SEA,
    ON_LAND,
    CityNotTaken,
    prey,
    require_grounds,
)
from ledger.games.last_war.reading.writing import order_line, term
from ledger.games.last_war.realm import diplomacy
from ledger.games.last_war.realm.allegiance import armies_of, may_cross
from ledger.games.last_war.state import LastWar, sieges_in
from ledger.games.last_war.war.armies import require_mage, require_present
from ledger.games.last_war.war.marches import require_right_of_way
from ledger.games.last_war.war.movement import allowance, barrier, require_step
from ledger.plugin.troops import units_of
from ledger.plugin.values import Refused, folded
from ledger.plugin.words import counted, joined, listed, men, say, template
from ledger.plugin.world import Region, Unit, World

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


def is_given(sheet: Sequence[Order], action: str, army: int | None) -> bool:
    return any(each.action == action and each.army == army for each in sheet)


class ArmyWalk:
    def __init__(
        self,
        world: World,
        faction: int,
        sheet: Sequence[Order],
        enemies: set[int],
        known: World,
        warn: Callable[[str], None],
    ) -> None:
        """`enemies` and `known`, which names the sheet's new units, change as its walk goes on."""
        self.world, self.faction, self.sheet = world, faction, sheet
        self.enemies, self._known, self._warn = enemies, known, warn
        self.stormed: set[int] = set()
        self.own = armies_of(world, faction)
        self.sketches = {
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

    def lapsing_sieges(self) -> Iterator[str]:
        for army in self.own:
            siege = sieges_in(self.world).get(army.region)
            kept = self.sketches[army.id].besieging or army.region in self.stormed
            if siege and army.id in siege.ordered and not kept:
                lifts = say(
                    "{army} will lift its siege of {region}.",
                    *(army.name, self.world.names[army.region]),
                )
                advice = say("To keep it up: {order}", order_line(f"besiege {army.name}"))
                yield joined([lifts, advice])

    def find(self, army: int | None) -> Sketch:
        if not (sketch := self.sketches.get(army or 0)):
            raise Refused(
                say("{faction} does not command that army.", self.world.names[self.faction])
            )
        if sketch.gone:
            raise Refused(say(_GONE[sketch.gone], sketch.name))
        return sketch

    def follow(self, order: Order, earlier: Sequence[Order]) -> Order:
        army, action = self.find(order.army), order.action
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
            self._require_mobile(army, is_given(self.sheet, "defend", army.id))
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
            self._rearrange(army, order, earlier)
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
            if army.forced or not (path or is_given(self.sheet, "move", army.id)):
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
        forced = is_given(self.sheet, "forced march", army.id)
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

    def _rearrange(self, army: Sketch, order: Order, earlier: Sequence[Order]) -> None:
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
        if (order.action, target) in {(o.action, o.target) for o in earlier}:
            raise Refused(
                say("{character} has been given that post already on this sheet.", character.name)
            )

    def _reorganise(self, army: Sketch, order: Order) -> None:
        target, ids = order.target or 0, order.units or [unit.id for unit in army.units]
        if order.words:
            self.sketches[target] = Sketch(
                id=target, name=order.words, owner=army.owner, place=army.place, units=[]
            )
        other = self.find(target)
        if other is army or other.place is not army.place or other.owner != army.owner:
            raise Refused(
                say("Name another army of your own that is in {place} by then.", army.place.name)
            )
        if absent := set(ids) - {unit.id for unit in army.units}:
            known = self._known.names
            names = listed(known.get(unit, say("that unit")) for unit in sorted(absent))
            raise Refused(say("{army} does not have {names} by then.", army.name, names))
        other.units += [unit for unit in army.units if unit.id in ids]
        army.units = [unit for unit in army.units if unit.id not in ids]
        other.steps = max(other.steps, army.steps)
        army.gone = None if army.units else "merged"
        for units in filter(None, (army.units, other.units)):
            if cause := barrier(self.world, units, army.place):
                raise Refused(say("The troops cannot be divided so: {cause}.", cause))
