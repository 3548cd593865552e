"""What a realm wishes to buy, and what it can afford."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import count, cycle, islice

from ledger.games.last_war import settings
from ledger.games.last_war.autoplay.knowledge import Knowledge
from ledger.games.last_war.autoplay.wishes import Line, Wish
from ledger.games.last_war.realm import levies, works
from ledger.games.last_war.realm.revenue import income_of
from ledger.games.last_war.state import LastWar, sieges_in
from ledger.plugin.battles import repair
from ledger.plugin.troops import LARGEST_UNIT, SMALLEST_UNIT, formulas, units_of
from ledger.plugin.values import ONE, Refused, divide_up, folded
from ledger.plugin.words import say
from ledger.plugin.world import Region, Unit

_TROOPS = ("heavy infantry", "archers", "light infantry")
# Of its income, how much more goes on wages when it is at war, or fears a neighbour.
_WAR_FOOTING = 0.2
# The sieges that one enemy's actions can keep up.
_SIEGES = 3
# The years over which it turns into wages what it has beyond a year's income.
_HOARD_YEARS = 3
_WORN = 0.7 * ONE
# How many levies, and how many works of each kind, it thinks about.
_CHOICES = 6
_SHORT_NAME = 40


class Economy:
    """It is reckoned on the year's last day, for the paydays until the next turn's end."""

    def __init__(self, knows: Knowledge) -> None:
        world = knows.world
        self.knows, self.world, self.rules = knows, world, world.house_rules
        faction, self.year = world.factions[knows.id], max(1, world.calendar.paydays_a_year)
        self.units = [unit for unit in world.active_units() if unit.faction == knows.id]
        self.bills = {
            unit.id: formulas.bill(unit, self.rules)
            for unit in self.units
            if world.is_on_payroll(unit) and not unit.withheld
        }
        self.free_homes = [
            home
            for home in knows.homes
            if home.id not in sieges_in(world) and not knows.foes_in[home.id]
        ]
        income, wages = faction.takings - self._dues(), sum(self.bills.values())
        # The new year's payday comes before the turn.
        treasury = faction.treasury + income - wages
        richest = sorted((income_of(world, home) for home in knows.homes), reverse=True)
        safe = income - sum(richest[: _SIEGES * max(1, len(knows.enemies))])
        # What it would have left, were its richest cities cut off for the whole year.
        spare = treasury - self.year * max(0, wages - safe)
        self.is_ready_for_war = spare + wages >= 0
        # The wages that it must shed at each payday. In peace no city is cut off.
        self.excess = wages - (safe if knows.enemies else income) - treasury // self.year

        share = knows.temper.arms + _WAR_FOOTING * bool(knows.enemies or knows.feared)
        hoard = max(0, spare - self.year * income)
        wanted = round(share * income) + hoard // (_HOARD_YEARS * self.year) - wages
        covered = max(0, safe - wages)
        self.upkeep = max(0, min(wanted, covered + spare // (2 * self.year)))
        spare -= self.year * max(0, self.upkeep - covered)
        # It spends none of this year's savings, so its sheet would pass on any day of the year.
        self.coins = max(0, min(spare, faction.treasury - self.year * max(0, income - wages)))

    def _dues(self) -> int:
        """At an average payday."""
        world, own = self.world, self.knows.id
        contracts = (each for each in world.contracts.values() if each.id in world.dues)
        loans = (each for each in world.loans.values() if each.id in world.dues)
        return sum(each.amount // each.every for each in contracts if each.payer == own) + sum(
            each.instalment for each in loans if each.payer == own
        )

    def wishes(self) -> Iterator[Wish]:
        yield from self._retrench()
        yield from self._feed()
        yield from self._repair()
        yield from self._raise()
        yield from self._build()

    def _retrench(self) -> Iterator[Wish]:
        """Men who are sent home do not desert. Those who fight this turn go when it is over."""
        short, armies = self.excess, self.world.armies.present()
        on_loan = {army.id for army in armies if army.lent_to}
        fighting = {unit.id for column in self.knows.columns for unit in column.units}
        paid = (u for u in self.units if self.bills.get(u.id) and u.army not in on_loan)
        for unit in sorted(paid, key=lambda unit: (unit.id in fighting, self.bills[unit.id])):
            if short <= 0 or self.knows.is_stand_in:
                return
            short -= self.bills[unit.id]
            line = Line("disband", f" {unit.name}", say("its wages might not be met"))
            yield Wish(100, [line], last=True)

    def _feed(self) -> Iterator[Wish]:
        state = LastWar.of(self.world).state(self.knows.id)
        if (food := divide_up(state.prisoners, settings.PEOPLE(self.rules))) > state.prisoner_food:
            yield Wish(10, [Line("feed prisoners", f": {food}", say("or they would starve"))])

    def _repair(self) -> Iterator[Wish]:
        for column in self.knows.columns[:1]:
            is_worn = any(unit.condition < _WORN for unit in column.units)
            if is_worn and column.army.faction == self.knows.id:
                price = -sum(repair(unit, self.world.day).amount for unit in column.units)
                line = Line("repair", f" {column.army.name}", say("its kit is worn"))
                yield Wish(60, [line], price=price)

    def _raise(self) -> Iterator[Wish]:
        world, knows = self.world, self.knows
        if not self.coins:
            return
        kinds = [each for each in _TROOPS if levies.can_be_levied(world, knows.id, each)]
        stands = {column.army.region for column in knows.columns[:1]}
        homes = sorted(
            self.free_homes,
            key=lambda home: (home.id not in stands, -levies.levy_of(world, home)),
        )
        largest, coins, upkeep = LARGEST_UNIT(self.rules), self.coins, self.upkeep
        places = (
            (home, min(largest, left))
            for home in homes
            for left in range(levies.levy_of(world, home), 0, -largest)
        )
        in_turn = islice(cycle(kinds), world.year % len(_TROOPS), None)
        score, fewest = 65 if knows.enemies else 45, SMALLEST_UNIT(self.rules)
        for (home, most), troops in zip(islice(places, _CHOICES), in_turn, strict=False):
            price, wage = self._a_man(home, troops)
            men = min(most, coins // max(1, price), upkeep // wage if wage else most)
            # A handful is not worth an action.
            if men >= max(fewest, min(most, knows.strength // 20)):
                coins, upkeep = coins - men * price, upkeep - men * wage
                reason = say("for the war") if knows.enemies else say("it can pay for more men")
                levy = f" {self._new_name(home)}: {men} {troops}, in {home.name}"
                yield Wish(
                    score, [Line("raise", levy, reason)], price=men * price, upkeep=men * wage
                )
                score -= 8

    @cached_property
    def _names(self) -> set[str]:
        units = (unit for unit in self.world.units.present() if unit.faction == self.knows.id)
        lent = (unit for army in self.knows.armies for unit in units_of(self.world, army))
        return {folded(each.name) for each in (*units, *lent, *self.knows.armies)}

    def _new_name(self, home: Region) -> str:
        first = " ".join(re.findall(r"\w+", home.name[:_SHORT_NAME])) + " Levy"
        names = (first if nth == 1 else f"{first} {nth}" for nth in count(1))
        name = next(name.strip() for name in names if folded(name) not in self._names)
        self._names.add(folded(name))
        return name

    def _a_man(self, home: Region, troops: str) -> tuple[int, int]:
        """His price, and what he costs at each payday in wages and in taxes lost."""
        body, mount = levies.recruits_of(self.world, home, troops, 1)
        man = Unit(id=0, name="", faction=0, type=troops, mount=mount, men=1, skill=body.skill)
        people = home.land.population * settings.PEOPLE(self.rules)
        wage = formulas.bill(man, self.rules) + divide_up(home.land.income, people)
        return levies.price_of_one(self.world, troops, body, mount), wage

    def _build(self) -> Iterator[Wish]:
        """The dearest of a kind first, since actions are scarcer than coins."""
        if not self.coins:
            return
        for building, score, reason in (
            ("city", 42, say("for its taxes and its walls")),
            ("barracks", 30, say("for better recruits")),
            ("granary", 25, say("to outlast a siege")),
        ):
            prices = {}
            for home in (each for each in self.free_homes if building == "city" or each.land.city):
                with suppress(Refused):
                    prices[home.name] = works.price_of(self.world, home, building)
            within_reach = [name for name, price in prices.items() if price <= self.coins]
            for name in sorted(within_reach, key=lambda name: -prices[name])[:_CHOICES]:
                line = Line("build", f" {name}: {building}", reason)
                yield Wish(score, [line], price=prices[name])
