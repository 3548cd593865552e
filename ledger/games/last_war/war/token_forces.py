"""How few men are too few to count. Such a token force can march, watch and fight, and no more."""

from collections.abc import Iterable

from ledger.games.last_war import settings
from ledger.games.last_war.battle.hosts import is_ship
from ledger.games.last_war.realm.allegiance import friends, master
from ledger.plugin.troops import armies_in, formulas, units_of
from ledger.plugin.values import ONE, Refused, divide_up, folded
from ledger.plugin.words import say
from ledger.plugin.world import Army, Region, Unit, World


def hands(world: World, units: Iterable[Unit], *, afloat: bool = False) -> int:
    """The fit soldiers, or else the crews. One of the house book's types may count as many."""
    return sum(
        unit.men * formulas.counts_as(folded(unit.type), world.house_rules)
        for unit in units
        if is_ship(world, unit) == afloat
    )


def armies_for(world: World, faction: int, region: Region) -> list[Army]:
    """Its own there, and its allies'."""
    return [a for a in armies_in(world, region) if friends(world, faction, master(world, a))]


def force_of(world: World, armies: Iterable[Army], region: Region) -> int:
    """Their men who can act there."""
    return sum(hands(world, units_of(world, army), afloat=region.land.sea) for army in armies)


def least_force(world: World, region: Region, against: int = 0) -> int:
    """The fewest men who count among a region's people, and against so many others."""
    rules = world.house_rules
    people = region.land.population * settings.PEOPLE(rules)
    return max(
        settings.TOKEN_MEN(rules),
        divide_up(people * settings.TOKEN_SHARE(rules), ONE),
        divide_up(against * settings.SIEGE_CORDON(rules), ONE),
    )


def is_token(world: World, armies: Iterable[Army], region: Region, against: int = 0) -> bool:
    return force_of(world, armies, region) < max(1, least_force(world, region, against))


def require_force(world: World, armies: Iterable[Army], region: Region) -> None:
    """It gives no figure, which would tell the region's population."""
    if is_token(world, armies, region):
        raise Refused(say("So few men cannot master {region}.", region.name))


def has_a_crew(world: World, units: Iterable[Unit]) -> bool:
    return hands(world, units, afloat=True) >= max(1, settings.TOKEN_MEN(world.house_rules))


def is_decoy(world: World, army: Army) -> bool:
    """Whether it is a token force where it stands, with all its side and their ships."""
    region, faction = world.regions[army.region], master(world, army)
    units = [unit for each in armies_for(world, faction, region) for unit in units_of(world, each)]
    return hands(world, units) < least_force(world, region) and not has_a_crew(world, units)
