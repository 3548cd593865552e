"""Pricing a sheet, by carrying out on a copy of the world those orders that run the realm."""

from collections import deque
from collections.abc import Iterable, Sequence

from ledger.events.base import Event
from ledger.events.realm import ArmyFormed, ArmyMoved, UnitJoinedArmy, UnitLeftArmy
from ledger.games.last_war.events.orders import Order
from ledger.games.last_war.realm_orders import carry_out, finish_the_year
from ledger.games.last_war.realm_year import RealmYear
from ledger.games.last_war.revenue import assess_revenue
from ledger.rules.upkeep.outlook import first_shortfalls
from ledger.values import limits
from ledger.values.dice import Dice
from projections.fold import folding
from projections.snapshots import copy_of
from projections.world import Unit, World


class Budget:
    def __init__(self, world: World, faction: int) -> None:
        self.world, self.faction = copy_of(world), faction
        self._year = RealmYear(self.world, world.day, Dice("", {}), world.year)

    @property
    def treasury(self) -> int:
        return self.world.factions[self.faction].treasury

    def _fold(self, events: Iterable[Event]) -> None:
        deque(folding(self.world, events), maxlen=0)

    def place(self, army_id: int, name: str, region: int, units: Sequence[Unit]) -> None:
        """Put an army as the orders so far would leave it."""
        world, day, faction = self.world, self.world.day, self.faction
        if army_id not in world.armies:
            self._fold(
                [ArmyFormed(day=day, faction=faction, army=army_id, name=name, region=region)]
            )
        army = world.armies[army_id]
        if army.region != region:
            left = army.region
            self._fold(
                [ArmyMoved(day=day, faction=faction, army=army.id, left=left, region=region)]
            )
        for unit in (world.units[each.id] for each in units):
            if unit.army != army.id:
                leaves = UnitLeftArmy(day=day, faction=faction, unit=unit.id, army=unit.army or 0)
                joins = UnitJoinedArmy(day=day, faction=faction, unit=unit.id, army=army.id)
                self._fold([leaves, joins])

    def units_in(self, army: int) -> list[Unit]:
        return [self.world.units[unit] for unit in self.world.armies[army].units]

    def spend(self, order: Order) -> list[Event]:
        return list(folding(self.world, carry_out(self._year, self.faction, order)))

    def shortfall(self) -> str | None:
        """The first payday that could not be met, were all of it bought today. It ends the copy."""
        world = self.world
        # Where others' armies stand is their secret, so none of them may scatter a levy here.
        for region in world.regions.values():
            region.armies = [a for a in region.armies if world.armies[a].faction == self.faction]
        self._fold(finish_the_year(self._year))
        self._fold(assess_revenue(world, world.day, self._year.dice))
        # Whether others can pay what they owe it is their secret.
        for other in world.factions.values():
            other.treasury = other.treasury if other.id == self.faction else limits.TREASURY
        own = (
            each for each in first_shortfalls(world) if each.faction == world.names[self.faction]
        )
        return next(map(str, own), None)
