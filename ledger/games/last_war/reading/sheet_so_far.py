"""What a faction's sheet can name, as the lines read so far leave it. None of it is another's."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property

from ledger.games.last_war.events.orders import Order
from ledger.games.last_war.events.postures import Plan
from ledger.games.last_war.orders.actions import MARCHES, OF_THE_BOOK, book_action
from ledger.games.last_war.reading.pasted_text import Finder
from ledger.games.last_war.realm.allegiance import armies_of
from ledger.games.last_war.state import LastWar
from ledger.plugin.commands import Binding
from ledger.plugin.orders import book_orders, rules_known_to
from ledger.plugin.troops import units_of
from ledger.plugin.values import Refused, folded
from ledger.plugin.words import listed, say
from ledger.plugin.world import Faction, Region, Thing, Unit


def _ids_made(orders: Sequence[Order]) -> dict[tuple[str, str], tuple[int, ...]]:
    made = {}
    for order in orders:
        if order.makes:
            made[order.action, folded(order.words or "")] = order.makes
        elif order.action == "reorganise" and order.words:
            made[order.action, folded(order.words)] = (order.target or 0,)
    return made


class SheetSoFar:
    """`kept` is an earlier version of the sheet, whose new things keep their ids."""

    def __init__(self, binding: Binding, faction: Faction, kept: Sequence[Order] = ()) -> None:
        self.world, self.faction = binding.world, faction
        self._binding, self.kept, self._kept_ids = binding, kept, _ids_made(kept)
        world, own = self.world, armies_of(binding.world, faction.id)
        have = say("Its armies are {own}.", listed(army.name for army in own))
        have = have if own else say("It has no army.")
        self.armies: Finder[Thing] = Finder(say("army of {faction} named", faction.name), own, have)
        self.units = defaultdict(list, {army.id: list(units_of(world, army)) for army in own})
        self.places = {army.id: army.region for army in own}
        # By army: the regions that it has entered, and the stops that lie beyond this turn's march.
        self.steps: Counter[int] = Counter()
        self.onward: dict[int, tuple[int, ...]] = {}
        self.forced: set[int] = set()
        self.enemies = set(LastWar.of(world).tied(faction.id, "war"))
        self.former_allies: set[int] = set()
        known = (
            u for u in world.units.present() if u.faction == faction.id or u.army in self.units
        )
        self.all_units = Finder(say("unit of {faction} named", faction.name), known)
        serving = (each for each in world.characters.present() if each.faction == faction.id)
        self.characters = Finder(say("character of {faction} named", faction.name), serving)
        self.rules = rules_known_to(world, faction.id)
        # Under keys that no action of the game's own can have.
        self.book_orders = {f"{OF_THE_BOOK} {name}": it for name, it in book_orders(world).items()}
        self.book_actions = {key: book_action(order) for key, order in self.book_orders.items()}
        self.plans: dict[int, Plan] = {}
        # What will be there only when the turn ends.
        self.levies: set[str] = set()
        self.mustering: dict[str, Thing] = {}

    @cached_property
    def regions(self) -> Finder[Region]:
        return Finder(say("region"), self.world.regions.present())

    def unit_names(self) -> set[str]:
        return {folded(unit.name) for unit in self.all_units} | self.levies

    def new_ids(self, action: str, name: str, count: int = 1) -> tuple[int, ...]:
        kept = self._kept_ids.pop((action, folded(name)), None)
        return kept or tuple(self._binding.new_id() for _ in range(count))

    def other_faction(self, text: str) -> tuple[Faction, str]:
        other, rest = Finder(say("faction"), self.world.factions.present()).leading(text)
        if other is self.faction:
            raise Refused(
                say("This is the sheet of {other}.", other.name), say("Name another faction.")
            )
        return other, rest

    def follow(self, order: Order) -> None:
        army, target, name = order.army or 0, order.target or 0, order.words or ""
        if order.action in MARCHES:
            self._march(army, order)
        elif order.action == "declare war":
            self.enemies.add(target)
        elif order.action == "make peace":
            self.enemies.discard(target)
        elif order.action == "break alliance":
            self.former_allies.add(target)
        elif order.plan:
            self.plans[army] = order.plan
        elif order.action == "reorganise":
            if name:
                self.armies.add(Thing(id=target, name=name))
                self.places[target] = self.places[army]
            self.units[target] += self._leaving(army, order.units)
            self.steps[target] = max(self.steps[target], self.steps[army])
        elif order.action == "raise":
            self.levies.add(folded(name))
            if target not in self.places:
                self.mustering[folded(order.into or name)] = Thing(
                    id=target, name=order.into or name
                )
        elif order.action in ("detach", "disband"):
            self._divide(order)

    def _march(self, army: int, order: Order) -> None:
        if order.action == "forced march":
            self.forced.add(army)
        if order.regions:
            self.places[army] = order.regions[-1]
            self.steps[army] += len(order.regions)
            self.onward.pop(army, None)
        if order.onward:
            self.onward[army] = order.onward

    def _leaving(self, army: int, named: Collection[int] | None) -> list[Unit]:
        leaving = [unit for unit in self.units[army] if named is None or unit.id in named]
        self.units[army] = [unit for unit in self.units[army] if unit not in leaving]
        return leaving

    def _divide(self, order: Order) -> None:
        unit = next(unit for unit in self.all_units if (unit.id,) == order.units)
        men, parts = order.amount or 0, []
        if order.makes:
            part = replace(unit, id=order.makes[0], name=order.words or "", men=men)
            parts = [replace(unit, men=max(0, unit.men - men)), part]
        for part in parts:
            self.all_units.add(part)
        for army in list(self.units):
            if self._leaving(army, order.units):
                self.units[army] += parts
