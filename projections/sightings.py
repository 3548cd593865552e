"""Which of the others' units each faction has met, and how they stood then."""

from collections.abc import Iterable

from ledger.events.battles import BattleBegan, CasualtiesTaken
from ledger.events.fates import MenLost
from ledger.events.realm import ArmyMoved, UnitJoinedArmy
from projections.projection import Projection
from projections.world import Army, Region, Sighting, Unit, World

sightings = Projection()


def sighting(world: World, unit: Unit, region: int | None) -> Sighting:
    return Sighting(world.day, unit.name, unit.faction, unit.type, unit.men, region)


def onlookers(world: World, region: Region) -> set[int | None]:
    """Whoever rules a region, or has troops in it."""
    present = {region.owner, region.holder}
    for army in (world.armies[each] for each in region.armies):
        present |= {army.faction, army.lent_to} if army.units else set()
    return present


def note_sighting(
    world: World, factions: Iterable[int | None], units: Iterable[int], region: int | None
) -> None:
    watching = [faction for faction in factions if faction]
    for unit in (world.units[each] for each in units):
        for faction in watching:
            if faction != unit.faction:
                world.sightings.setdefault(faction, {})[unit.id] = sighting(world, unit, region)


def _meet(world: World, army: Army, region: Region, units: Iterable[int]) -> None:
    note_sighting(world, onlookers(world, region), units, region.id)
    for other in (world.armies[each] for each in region.armies if each != army.id):
        if other.faction != army.faction and army.units:
            note_sighting(world, {army.faction, army.lent_to}, other.units, region.id)


@sightings.on(ArmyMoved)
def _march(world: World, event: ArmyMoved) -> None:
    army = world.armies[event.army]
    for region in (event.left, event.region):
        _meet(world, army, world.regions[region], army.units)


@sightings.on(UnitJoinedArmy)
def _join(world: World, event: UnitJoinedArmy) -> None:
    army = world.armies[event.army]
    _meet(world, army, world.regions[army.region], [event.unit])


@sightings.on(BattleBegan)
def _face(world: World, event: BattleBegan) -> None:
    units, battle = event.attackers + event.defenders, world.battles[event.battle]
    battle.factions = tuple(dict.fromkeys(world.units[unit].faction for unit in units))
    note_sighting(world, battle.factions, units, None)


@sightings.on(CasualtiesTaken)
def _count(world: World, event: CasualtiesTaken) -> None:
    note_sighting(world, world.battles[event.battle].factions, [event.unit], None)


@sightings.on(MenLost)
def _count_the_beaten(world: World, event: MenLost) -> None:
    witnesses = world.battles[event.battle].factions if event.battle else ()
    note_sighting(world, {event.captor, *witnesses}, [event.unit], None)
