"""Pricing a sheet, by carrying out on a copy of the world those orders that run the realm."""

from collections.abc import Sequence

from ledger.games.last_war import settings
from ledger.games.last_war.events.orders import Order
from ledger.games.last_war.events.realm_orders import LevyCalled
from ledger.games.last_war.realm.realm_orders import carry_out, finish_the_year, from_the_book
from ledger.games.last_war.realm.revenue import assess_revenue
from ledger.games.last_war.realm.year import RealmYear
from ledger.games.last_war.state import sieges_in
from ledger.games.last_war.war.siege_odds import is_invested
from ledger.plugin.events import ArmyFormed, ArmyMoved, Event, UnitJoinedArmy, UnitLeftArmy
from ledger.plugin.orders import Trial
from ledger.plugin.troops import formulas
from ledger.plugin.values import Dice
from ledger.plugin.world import Unit, World


class Budget(Trial):
    def __init__(self, world: World, faction: int) -> None:
        super().__init__(world)
        self.faction = faction
        # By region, before the order in hand.
        self._incomes = {each.id: each.land.income for each in world.regions.values()}
        self._year = RealmYear(self.world, world.day, Dice("", {}), world.year)
        # Each siege stays as tight as it is today, or moving men about would count the besiegers.
        for region in sieges_in(world):
            if not is_invested(world, world.regions[region]):
                del sieges_in(self.world)[region]
        self.world.house_rules = {**world.house_rules, settings.SIEGE_CORDON.name: "0"}

    @property
    def treasury(self) -> int:
        return self.world.factions[self.faction].treasury

    def place(self, army_id: int, name: str, region: int, units: Sequence[Unit]) -> None:
        """Put an army as the orders so far would leave it."""
        world, day, faction = self.world, self.world.day, self.faction
        if army_id not in world.armies:
            self.fold(
                [ArmyFormed(day=day, faction=faction, army=army_id, name=name, region=region)]
            )
        army = world.armies[army_id]
        if army.region != region:
            left = army.region
            self.fold([ArmyMoved(day=day, faction=faction, army=army.id, left=left, region=region)])
        for unit in (world.units[each.id] for each in units):
            if unit.army != army.id:
                leaves = UnitLeftArmy(day=day, faction=faction, unit=unit.id, army=unit.army or 0)
                joins = UnitJoinedArmy(day=day, faction=faction, unit=unit.id, army=army.id)
                self.fold([leaves, joins])

    def units_in(self, army: int) -> list[Unit]:
        return [self.world.units[unit] for unit in self.world.armies[army].units]

    def spend(self, order: Order) -> list[Event]:
        if order.book_order:
            return self.fold(from_the_book(self.world, self.faction, order).foreseen())
        return self.fold(carry_out(self._year, self.faction, order))

    def upkeep_of(self, events: Sequence[Event]) -> dict[str, int]:
        """What the levy that was just called, if one was, will cost each month."""
        if not (called := next((each for each in events if isinstance(each, LevyCalled)), None)):
            return {}
        rules, levy = self.world.house_rules, self._year.levies[-1]
        lost = self._incomes[called.region] - called.land.income
        self._incomes[called.region] = called.land.income
        recruits = Unit(id=0, name="", faction=self.faction, type=called.troops, mount=levy.mount)
        recruits.men, recruits.skill = levy.body.men, levy.body.skill
        return {"income_lost": lost, "wages": formulas.bill(recruits, rules)}

    def shortfall(self) -> str | None:
        """The first payday that could not be met, were all of it bought today. It ends the copy."""
        world = self.world
        # Where others' armies stand is their secret, so none of them may scatter a levy here.
        for region in world.regions.values():
            region.armies = [a for a in region.armies if world.armies[a].faction == self.faction]
        self.fold(finish_the_year(self._year))
        self.fold(assess_revenue(world, world.day, self._year.dice))
        return self.first_shortfall(self.faction)
