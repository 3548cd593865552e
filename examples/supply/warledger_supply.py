"""Supply: each payday uses a month of a unit's stock, and a unit with none left loses heart."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any

from ledger import plugin
from ledger.event_types import WagesMissed, WagesPaid
from ledger.plugin import Day, Dice, Events, Names, Setting, World, doc

HUNGER = Setting("supply-hunger", "1", plugin.number(), "Morale lost at a payday with no stock")


class StockChanged(plugin.SheetChanged):
    rule = "each payday uses a month of stock"

    def tell(self, names: Names) -> str:
        return f"{names[self.unit]} {self.cause}. Months left: {self.changes['months'][1]}."


class WentHungry(plugin.MoraleChanged):
    audience = plugin.Audience(all="faction")
    rule = "a unit whose stock has run out loses Morale"
    chapter = "In camp"
    alarming = True

    def tell(self, names: Names) -> str:
        return f"{names[self.unit]} went hungry."


class Stock(plugin.Profile):
    game = "supply"
    event = StockChanged

    months: plugin.Count = 0


class StockUnit(plugin.Command):
    """Add to a unit's stock."""

    kind = "supply stock"
    positional = ("unit",)

    unit: Annotated[plugin.UnitRef, doc("The unit.")]
    months: Annotated[plugin.Positive, doc("How many paydays it lasts.")]

    def decide(self, world: World, dice: Dice) -> Events:
        unit = plugin.active_unit(world, self.unit)
        stock = Stock.of(unit, world.house_rules)
        return stock.changed(unit, world.day, "was stocked", months=stock.months + self.months)


class ListStocks(plugin.Question[dict[str, int]]):
    """List the months of stock that each of a faction's units has left."""

    kind = "supply list"
    positional = ("faction",)
    listed_as = "stocks"

    faction: Annotated[plugin.FactionRef, doc("Whose units they are.")]

    def answer(self, vantage: plugin.Vantage) -> dict[str, int]:
        world = vantage.world
        faction = world.factions.find(self.faction)
        units = (unit for unit in world.active_units() if unit.faction == faction.id)
        return {u.name: Stock.of(u, world.house_rules).months for u in units if Stock.is_set(u)}

    def lay_out(self, answer: dict[str, int], out: plugin.Layout) -> None:
        out.table(("Unit", "Months left"), answer.items())


@dataclass
class Rations(plugin.GameState):
    """By unit: all its paydays, and those on which it went hungry."""

    paydays: dict[int, int] = field(default_factory=dict)
    hungry: dict[int, int] = field(default_factory=dict)


rations = plugin.Projection(Rations)


@rations.on(WagesPaid, WagesMissed, WentHungry)
def _count(world: World, event: plugin.UnitEvent) -> None:
    state = Rations.of(world)
    counts = state.hungry if isinstance(event, WentHungry) else state.paydays
    counts[event.unit] = counts.get(event.unit, 0) + 1


def _rows(world: World) -> Iterator[dict[str, Any]]:
    state = Rations.of(world)
    for unit, paydays in state.paydays.items():
        yield {"name": world.names[unit], "paydays": paydays, "hungry": state.hungry.get(unit, 0)}


class Supply(plugin.Game):
    name = "supply"
    groups = {"supply": "Stocks, which each payday uses up."}

    def events(self) -> list[type[plugin.Event]]:
        return [StockChanged, WentHungry]

    def commands(self) -> list[type[plugin.Command]]:
        return [StockUnit]

    def questions(self) -> list[type[plugin.Question[Any]]]:
        return [ListStocks]

    def settings(self) -> list[Setting[Any]]:
        return [HUNGER]

    def profile(self) -> type[Stock]:
        return Stock

    def projections(self) -> list[plugin.Projection]:
        return [rations]

    def views(self) -> dict[str, plugin.View]:
        return {"rations": plugin.View("name paydays hungry", _rows)}

    def each_month(self, world: World, day: Day, dice: Dice) -> Events:
        if not world.calendar.month_of(day).payday:
            return
        for unit in filter(Stock.is_set, world.active_units()):
            stock = Stock.of(unit, world.house_rules)
            if stock.months:
                yield from stock.changed(unit, day, "ate from its stock", months=stock.months - 1)
            else:
                morale = plugin.bounded_morale(unit.morale - HUNGER(world.house_rules))
                yield WentHungry(
                    day=day, faction=unit.faction, unit=unit.id, before=unit.morale, morale=morale
                )
