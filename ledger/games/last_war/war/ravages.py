"""What an army does to a region that it stands in, and how the region bears it."""

from typing import Any

from ledger.games.last_war import settings
from ledger.games.last_war.events.conquests import (
    RegionConquered,
    RegionFreed,
    RegionHealed,
    RegionRavaged,
    RevoltRolled,
)
from ledger.games.last_war.events.hardships import ConquestResented
from ledger.games.last_war.realm.allegiance import master
from ledger.games.last_war.realm.diplomacy import alarm_neighbours
from ledger.games.last_war.realm.states import changed
from ledger.games.last_war.state import LastWar
from ledger.games.last_war.war.prisoners import keep_prisoners
from ledger.games.last_war.war.siege_odds import garrison
from ledger.games.last_war.war.token_forces import armies_for, force_of, is_token, require_force
from ledger.games.last_war.year import Year
from ledger.plugin.events import Events
from ledger.plugin.values import ONE, Fixed, Roll, divide_up, folded, times
from ledger.plugin.words import say, template
from ledger.plugin.world import Army, Region

_LOOT_DIE = 6


_OUTRAGES = {
    "slave raid": template("the slave raid in {region}"),
    "massacre": template("the massacre in {region}"),
}
_MASSACRED = "massacred the people of"


class Occupation:
    """One army, unopposed in one region."""

    def __init__(self, year: Year, army: Army, region: Region) -> None:
        self.year, self.army, self.region = year, army, region
        self.world, self.rules = year.world, year.world.house_rules
        self.faction = master(self.world, army)
        self.scars = LastWar.of(self.world).scars(region.id)
        self.men = force_of(self.world, [army], region)

    def conquer(self) -> Events:
        world, region = self.world, self.region
        self._require_force()
        # Free people are harder to win over for a known warmonger.
        distrust = max(0, -LastWar.of(world).state(self.faction).standing) * (region.owner is None)
        unrest = self.scars.unrest + settings.CONQUEST_UNREST(self.rules) + distrust
        razed = self.scars.sacked and region.land.city == 0
        calm = razed or self.scars.former_owner == self.faction or not region.land.population
        resented = self._resentment()
        unrest = max(0, unrest + resented.for_honour + resented.for_grudge)
        changes = {"unrest": 0 if calm else unrest, "former_owner": region.owner}
        yield RegionConquered(
            day=self.year.day,
            faction=self.faction,
            army=self.army.id,
            region=region.id,
            land=region.land,
            scars=self.scars.model_copy(update=changes),
        )
        if not calm and (resented.for_honour or resented.for_grudge):
            yield resented
        yield from alarm_neighbours(world, self.year.day, self.faction, region)

    def _require_force(self) -> None:
        require_force(self.world, armies_for(self.world, self.faction, self.region), self.region)

    def _carried(self, wealth: int) -> int:
        return min(wealth, self.men * settings.LOOT_LOAD(self.rules))

    def _resentment(self) -> ConquestResented:
        state = LastWar.of(self.world).state(self.faction)
        grudge = state.grudges.get(folded(self._race(self.region.owner) or ""), 0)
        return ConquestResented(
            day=self.year.day,
            faction=self.faction,
            region=self.region.id,
            for_honour=divide_up(-state.honour * settings.HONOUR_UNREST(self.rules), ONE),
            for_grudge=divide_up(grudge * settings.GRUDGE_UNREST(self.rules), ONE),
        )

    def _race(self, people: int | None) -> str | None:
        """Of the region's people: its own, or else that of the state whose people they are."""
        states = LastWar.of(self.world)
        return self.region.land.race or (None if people is None else states.state(people).race)

    def plunder(self) -> Events:
        land, rules = self.region.land, self.rules
        wealth = land.income * settings.LOOT_MONTHS(rules)
        wealth += land.population * settings.LOOT_PEOPLE(rules)
        return self._strip("plundered", "plunder", wealth, settings.PLUNDER_SLAVES(rules))

    def slave_raid(self) -> Events:
        yield from self._strip("raided", "slave-raid", 0, settings.RAID_SLAVES(self.rules))
        yield from self._outrage("slave raid", settings.SLAVING(self.rules))

    def sack(self) -> Events:
        self._require_force()
        roll = self._roll("sack")
        wealth = self._carried((self.region.land.city or 0) * settings.LOOT_CITY(self.rules))
        unrest = self.scars.unrest + settings.SACK_UNREST(self.rules)
        scars = {"sacked": True, "unrest": unrest, "ravaged": settings.RAVAGE_TURNS(self.rules)}
        yield self._ravaged("sacked", scars, coins=wealth * roll.value // _LOOT_DIE, roll=roll)

    def burn(self) -> Events:
        """Alone it costs the city a level. After a sack it leaves a ruin."""
        self._require_force()
        land = self.region.land
        level = 0 if self.scars.sacked else max(0, (land.city or 0) - 1)
        deaths = land.population * settings.BURNING_DEATHS(self.rules) // ONE
        scars = {"unrest": 0, "ravaged": settings.RAVAGE_TURNS(self.rules)}
        yield self._ravaged("burnt" if level else "razed", scars, deaths=deaths, city=level)

    def massacre(self) -> Events:
        self._require_force()
        land = self.region.land
        ruin = None if land.city is None else 0
        yield self._ravaged(_MASSACRED, {"unrest": 0}, deaths=land.population, city=ruin)
        yield from self._outrage("massacre", settings.MASSACRE(self.rules))

    def _roll(self, matter: str) -> Roll:
        return self.year.dice.roll(self.year.key(matter, self.region.key), _LOOT_DIE)

    def _strip(self, act: str, matter: str, wealth: int, enslaved: Fixed) -> Events:
        rules, roll = self.rules, self._roll(matter)
        left = ONE
        for _ in range(self.scars.plunders):
            left = times(left, settings.LOOT_REPEAT(rules))
        people = self.region.land.population * settings.PEOPLE(rules)
        driven = min(people * enslaved * left, self.men * settings.SLAVE_LOAD(rules) * ONE * ONE)
        slaves = driven * roll.value // (ONE * ONE * _LOOT_DIE)
        scars = {"plunders": self.scars.plunders + 1, "ravaged": settings.RAVAGE_TURNS(rules)}
        # A handful leave no mark, nor do those whom the city's own men could chase off.
        guards = 0 if self.region.holder == self.faction else garrison(self.world, self.region)
        if is_token(self.world, [self.army], self.region, against=guards):
            scars = {}
        coins = self._carried(wealth * left // ONE) * roll.value // _LOOT_DIE
        deaths = slaves // settings.PEOPLE(rules)
        yield self._ravaged(act, scars, coins=coins, slaves=slaves, deaths=deaths, roll=roll)
        cause = say("the people of {region}", self.region.name)
        yield from changed(self.world, self.year.day, self.faction, cause, slaves=slaves)

    def _ravaged(
        self,
        act: str,
        scars: dict[str, Any],
        *,
        coins: int = 0,
        slaves: int = 0,
        deaths: int = 0,
        city: int | None = None,
        roll: Roll | None = None,
    ) -> RegionRavaged:
        land = self.region.land.bereft_of(deaths)
        if city is not None:
            land = land.model_copy(update={"city": city})
        if city == 0:
            land = land.model_copy(update={"granary": False, "barracks": 0})
        if not land.population and act is _MASSACRED:
            land = land.model_copy(update={"income": 0})
        return RegionRavaged(
            day=self.year.day,
            faction=self.faction,
            army=self.army.id,
            region=self.region.id,
            act=act,
            land=land,
            scars=self.scars.model_copy(update=scars),
            amount=coins,
            slaves=slaves,
            population_lost=deaths,
            roll=roll,
        )

    def _outrage(self, act: str, price: dict[str, int]) -> Events:
        owners = (self.scars.former_owner, self.region.owner)
        people = next((each for each in owners if each not in (None, self.faction)), None)
        race = self._race(people)
        grudges = {race: settings.GRUDGES(self.rules).get(act, 0)} if race else {}
        cause = say(_OUTRAGES[act], self.region.name)
        return changed(self.world, self.year.day, self.faction, cause, grudges, **price)


def revolts_and_healing(year: Year) -> Events:
    """What the turns before have left: prisoners to feed, unrest, and ravaged land."""
    world = year.world
    yield from keep_prisoners(world, year.day)
    for region in [world.regions[each] for each in LastWar.of(world).scarred]:
        if LastWar.of(world).scars(region.id).unrest:
            yield from _roll_revolt(year, region)
        scars = LastWar.of(world).scars(region.id)
        if scars.unrest or scars.ravaged:
            fading = {"unrest": max(0, scars.unrest - 1), "ravaged": max(0, scars.ravaged - 1)}
            whole = {} if fading["ravaged"] else {"plunders": 0, "sacked": False}
            healed = scars.model_copy(update=fading | whole)
            yield RegionHealed(day=year.day, region=region.id, land=region.land, scars=healed)


def _roll_revolt(year: Year, region: Region) -> Events:
    world, ruler = year.world, region.holder
    scars = LastWar.of(world).scars(region.id)
    if ruler is None or not is_token(world, armies_for(world, ruler, region), region):
        return
    faces = scars.unrest + max(0, -LastWar.of(world).state(ruler).stability)
    sides = settings.REVOLT_DIE(world.house_rules)
    roll = year.dice.roll(year.key("revolt", region.key), sides)
    rolled = RevoltRolled(
        day=year.day,
        faction=ruler,
        region=region.id,
        roll=roll,
        revolts_from=max(1, sides - faces + 1),
    )
    yield rolled
    if roll.value >= rolled.revolts_from:
        owner = scars.former_owner if ruler == region.owner else region.owner
        yield RegionFreed(
            day=year.day, faction=ruler, region=region.id, owner=owner, cause=say("a revolt")
        )
