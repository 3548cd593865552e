"""Passive sieges: laid by an army, rolled at each year's end, ended by a fall or a lifting."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from ledger.games.last_war import settings
from ledger.games.last_war.battle.fates import leaders_of, seal_fate
from ledger.games.last_war.events.conquests import FamineStruck
from ledger.games.last_war.events.hardships import SiegeFellShort
from ledger.games.last_war.events.sieges import (
    CityFell,
    GarrisonRaised,
    SiegeLaid,
    SiegeLeft,
    SiegeRolled,
    UnitLostWithCity,
)
from ledger.games.last_war.realm.allegiance import at_war, fight_together, master
from ledger.games.last_war.state import LastWar, Siege, sieges_in
from ledger.games.last_war.war.siege_odds import (
    armies_inside,
    besiegers,
    cordon,
    defenders,
    famine,
    garrison,
    is_invested,
    siege_odds,
)
from ledger.plugin.commands import ArmyRef, Command, doc
from ledger.plugin.events import Events
from ledger.plugin.game import ComingRoll
from ledger.plugin.troops import bodies, break_up, fit_men, units_of
from ledger.plugin.values import ONE, Date, Day, Dice, Refused, Roll
from ledger.plugin.words import say
from ledger.plugin.world import Army, Region, World


def roll_key(region: Region, year: int) -> str:
    return f"siege/{year}/{region.key}"


def _parties(world: World, region: Region, outside: Iterable[int]) -> tuple[int, ...]:
    armies = [*(world.armies[army] for army in outside), *armies_inside(world, region)]
    holder = () if region.holder is None else (region.holder,)
    return (*holder, *(party for army in armies for party in (army.id, *army.units)))


def _obstacle(world: World, army: Army, region: Region) -> str | None:
    """Why this army cannot be besieging this region."""
    if army.gone:
        return say("it was broken up")
    if army.region != region.id:
        return say("it marched away")
    if region.land.city is None:
        return say("there is no city")
    if region.holder == master(world, army):
        return say("{master} holds the city", world.names[master(world, army)])
    return None if fit_men(world, army) else say("it has no fit men")


def leave(world: World, day: Day, army: Army, region: Region, reason: str) -> SiegeLeft:
    siege = sieges_in(world)[region.id]
    return SiegeLeft(
        day=day,
        faction=siege.faction,
        region=region.id,
        army=army.id,
        parties=_parties(world, region, [army.id]),
        lifted=siege.armies == [army.id],
        reason=reason,
    )


def lay(world: World, day: Day, army: Army, *, ordered: bool) -> SiegeLaid:
    region, faction = world.regions[army.region], master(world, army)
    if obstacle := _obstacle(world, army, region):
        raise Refused(
            say("{army} cannot besiege {region}: {obstacle}.", army.name, region.name, obstacle)
        )
    if siege := sieges_in(world).get(region.id):
        if army.id in siege.armies:
            raise Refused(say("{army} is besieging {region} already.", army.name, region.name))
        if not fight_together(world, siege.faction, faction, region.holder or 0):
            raise Refused(
                say(
                    "{faction} is besieging {region} already.",
                    *(world.names[siege.faction], region.name),
                )
            )
    outside = besiegers(world, [army.id, *(siege.armies if siege else ())])
    return SiegeLaid(
        day=day,
        faction=faction,
        region=region.id,
        army=army.id,
        parties=_parties(world, region, [army.id]),
        famine=famine(region) if outside >= cordon(world, region) else 0,
        ordered=ordered,
    )


def make_room(world: World, day: Day, army: Army, region: Region) -> Events:
    """Besiegers who are too few to cut the city off do not keep a rival from its walls."""
    siege = sieges_in(world).get(region.id)
    if not siege or fight_together(world, siege.faction, master(world, army), region.holder or 0):
        return
    if not is_invested(world, region) and fit_men(world, army) >= cordon(world, region):
        for other in [world.armies[each] for each in siege.armies]:
            yield leave(world, day, other, region, say("a stronger army took its place"))


class BeginSiege(Command):
    """Have an army besiege the city of the region that it is in."""

    kind = "siege begin"
    positional = ("army",)

    army: Annotated[ArmyRef, doc("The besieger.")]

    def decide(self, world: World, dice: Dice) -> Events:
        yield lay(world, world.day, world.armies.find(self.army), ordered=False)


class LiftSiege(Command):
    """Have an army give up its siege."""

    kind = "siege lift"
    positional = ("army",)

    army: Annotated[ArmyRef, doc("The besieger.")]

    def decide(self, world: World, dice: Dice) -> Events:
        army = world.armies.find(self.army)
        siege = sieges_in(world).get(army.region)
        if not siege or army.id not in siege.armies:
            raise Refused(say("{army} is not besieging anything.", army.name))
        yield leave(world, world.day, army, world.regions[army.region], say("it was ordered to"))


def is_interrupted(world: World, siege: Siege) -> bool:
    return any(LastWar.of(world).posture(army).engaged for army in siege.armies)


def review_siege(world: World, day: Day, region: Region) -> Events:
    """A siege lasts only while someone keeps it up, and someone holds out against it."""
    if not (siege := sieges_in(world).get(region.id)):
        return
    for army in [world.armies[army] for army in siege.armies]:
        by_order = army.id in siege.ordered and region.holder is not None
        at_peace = by_order and not at_war(world, master(world, army), region.holder)
        if reason := _obstacle(world, army, region) or (at_peace and say("there is peace")):
            yield leave(world, day, army, region, reason)
    is_open = not (defenders(world, region) or is_interrupted(world, siege))
    if siege.armies and is_open and is_invested(world, region):
        yield from fall(world, day, region, _besieger(world, siege), siege.armies, None)


def review_sieges(world: World, day: Day, dice: Dice) -> Events:
    for region in list(sieges_in(world)):
        yield from review_siege(world, day, world.regions[region])


def _besieger(world: World, siege: Siege) -> int:
    """Whoever has been there longest, if the faction that laid the siege has left it to allies."""
    return master(world, world.armies[siege.armies[0]])


def roll_sieges(world: World, day: Day, dice: Dice) -> Events:
    year_ended = world.calendar.date(day).year - 1
    for region_id, siege in list(sieges_in(world).items()):
        if is_interrupted(world, siege):
            continue
        region = world.regions[region_id]
        if not is_invested(world, region):
            yield SiegeFellShort(
                day=day,
                faction=_besieger(world, siege),
                region=region.id,
                parties=_parties(world, region, siege.armies),
                men=besiegers(world, siege.armies),
                needed=cordon(world, region),
            )
            continue
        odds = siege_odds(world, region, siege, siege.rolls)
        roll = dice.roll(roll_key(region, year_ended), odds.sides)
        held, shortfall = roll.value <= odds.holds_up_to, famine(region)
        if deaths := shortfall * settings.FAMINE_DEATHS(world.house_rules) // ONE:
            yield FamineStruck(
                day=day,
                region=region.id,
                land=region.land.bereft_of(deaths),
                scars=LastWar.of(world).scars(region.id),
                shortfall=shortfall,
                population_lost=deaths,
            )
        yield SiegeRolled(
            day=day,
            faction=_besieger(world, siege),
            region=region.id,
            parties=_parties(world, region, siege.armies),
            turn=siege.rolls + 1,
            attackers=odds.attackers,
            defenders=odds.defenders,
            resist=odds.resist,
            surrender=odds.surrender,
            roll=roll,
            held=held,
            famine=shortfall,
        )
        if not held:
            yield from fall(world, day, region, _besieger(world, siege), siege.armies, roll)


def fall(
    world: World, day: Day, region: Region, faction: int, takers: Iterable[int], roll: Roll | None
) -> Events:
    inside = armies_inside(world, region)
    yield CityFell(
        day=day,
        faction=faction,
        region=region.id,
        parties=_parties(world, region, takers),
        garrison=garrison(world, region),
        armies_lost=len(inside),
    )
    for army in inside:
        for leader in leaders_of(world, army):
            yield from seal_fate(world, day, leader, "captured", faction)
        for unit in units_of(world, army):
            yield UnitLostWithCity(
                day=day,
                faction=unit.faction,
                unit=unit.id,
                men=unit.men,
                wounded=unit.wounded,
                region=region.id,
                roll=roll,
            )
            yield from bodies.destroy_if_empty(unit, day)
        yield from break_up(world, day, army)


def raise_garrisons(world: World, day: Day, dice: Dice) -> Events:
    calendar = world.calendar
    for region in world.regions.values():
        if region.fell is not None and region.land.city and not is_invested(world, region):
            months_since = calendar.month_index(day) - calendar.month_index(region.fell)
            if months_since >= len(calendar.months):
                yield GarrisonRaised(day=day, region=region.id)


def coming_siege_rolls(world: World, until: Day) -> Iterator[ComingRoll]:
    this_year, last_year = world.calendar.date(world.day).year, world.calendar.date(until).year
    for region_id, siege in sieges_in(world).items():
        if not is_invested(world, region := world.regions[region_id]):
            continue
        for rolls_made, year in enumerate(range(this_year, last_year), siege.rolls):
            odds = siege_odds(world, region, siege, rolls_made)
            yield ComingRoll(
                key=roll_key(region, year),
                sides=odds.sides,
                day=world.calendar.day(Date(year + 1, 1, 1)),
                meaning=say(
                    "{region} holds on {holds_up_to} or less", region.name, odds.holds_up_to
                ),
            )
