"""Where a beaten army goes."""

from collections.abc import Callable

from ledger.games.last_war import settings
from ledger.games.last_war.battle.fates import Victor
from ledger.games.last_war.events.hardships import ArmyCornered, ArmySheltered
from ledger.games.last_war.events.orders import Defeat
from ledger.games.last_war.realm.allegiance import foes, friends, master
from ledger.games.last_war.state import is_besieging
from ledger.games.last_war.war import sieges
from ledger.games.last_war.war.movement import barrier, shortest_way
from ledger.games.last_war.war.token_forces import is_token
from ledger.games.last_war.year import Year, repostured
from ledger.plugin.events import ArmyMoved, Events
from ledger.plugin.troops import armies_in, fit_men, units_of
from ledger.plugin.words import say
from ledger.plugin.world import Army, Region, World


def _enemies_in(world: World, faction: int, region: Region) -> set[int]:
    present = {master(world, army) for army in armies_in(world, region)}
    return {other for other in present if foes(world, faction, other, region)}


def _is_friendly(world: World, faction: int, region: Region) -> bool:
    return friends(world, faction, region.owner) and friends(world, faction, region.holder)


def _flight(year: Year, army: Army, will_do: Callable[[Region], bool]) -> ArmyMoved | None:
    """To the nearest region that will do and has no enemy in it who could cut it off."""
    world, faction = year.world, master(year.world, army)
    units = list(units_of(world, army))

    def is_clear(region: Region) -> bool:
        enemies = _enemies_in(world, faction, region)
        barring = [each for each in armies_in(world, region) if master(world, each) in enemies]
        return is_token(world, barring, region, against=fit_men(world, army))

    way = shortest_way(
        world,
        world.regions[army.region],
        lambda region: will_do(region) and is_clear(region),
        lambda region: not barrier(world, units, region),
    )
    if not way:
        return None
    return ArmyMoved(
        day=year.day,
        faction=army.faction,
        army=army.id,
        left=army.region,
        region=way[-1].id,
        retreating=True,
    )


def _give_up_the_field(year: Year, army: Army, region: Region) -> Events:
    """It is in nobody's way for the rest of the turn."""
    world, faction = year.world, master(year.world, army)
    for enemy in _enemies_in(world, faction, region):
        year.stalemates.add((region.id, frozenset((faction, enemy))))
    yield ArmyCornered(day=year.day, faction=army.faction, army=army.id, region=region.id)
    if is_besieging(world, army):
        yield sieges.leave(world, year.day, army, region, say("it was beaten"))


def fall_back(year: Year, army: Army, victor: Victor, defeat: Defeat | None) -> Events:
    """`defeat` is None for an army that had nobody to fight with."""
    world, faction = year.world, master(year.world, army)
    here = world.regions[army.region]
    if homewards := _flight(year, army, lambda region: _is_friendly(world, faction, region)):
        yield homewards
    elif not settings.SAFE_RETREAT(world.house_rules):
        yield from victor.accept_surrender(army)
    elif here.land.city and _is_friendly(world, faction, here):
        inside = {"defending": "city", "engaged": False}
        where = {"region": here.id, "other": victor.faction}
        yield repostured(world, year.day, ArmySheltered, army, inside, **where)
    elif defeat != "retreat":
        # After a battle, whoever still has a post has rolled safe.
        yield from victor.accept_surrender(army, leaders_escape=defeat is not None)
    elif away := _flight(year, army, lambda region: True):
        yield away
    else:
        yield from _give_up_the_field(year, army, here)
