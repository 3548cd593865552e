"""Which of the others' units each faction has met, and how they stood when it last saw them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ledger.events.battles import BattleBegan, CasualtiesTaken
from ledger.events.fates import MenLost
from ledger.events.realm import ArmyMoved, RegionEvent, UnitJoinedArmy, UnitLeftArmy
from projections.game_state import GameState
from projections.projection import Projection
from projections.world import Region, Sighting, Unit, World


@dataclass(slots=True, kw_only=True)
class Lookouts(GameState):
    """What is in plain sight needs no record, so one is made at the moment that sight is lost."""

    # By region, its onlookers before the latest event.
    watching: dict[int, list[int]] = field(default_factory=dict)
    # By faction and unit, whether it is known to be no longer where it was last seen.
    departed: dict[int, dict[int, bool]] = field(default_factory=dict)


sightings = Projection(Lookouts)


def sighting(world: World, unit: Unit, region: int | None) -> Sighting:
    return Sighting(world.day, unit.name, unit.faction, unit.type, unit.men, region)


def onlookers(world: World, region: Region) -> set[int | None]:
    """Whoever rules a region, or has troops in it."""
    present = {region.owner, region.holder}
    for army in (world.armies[each] for each in region.armies):
        present |= {army.faction, army.lent_to} if army.units else set()
    return present


def whereabouts(world: World, unit: Unit) -> int | None:
    return None if unit.army is None else world.armies[unit.army].region


def sees_now(world: World, faction: int, unit: Unit) -> bool:
    region = whereabouts(world, unit)
    return region is not None and faction in onlookers(world, world.regions[region])


def has_departed(world: World, faction: int, unit: Unit) -> bool:
    """Whether a faction knows that a unit is no longer where it last saw it."""
    gone = Lookouts.of(world).departed.get(faction, {}).get(unit.id, False)
    return gone and not sees_now(world, faction, unit)


def note_sighting(
    world: World,
    factions: Iterable[int | None],
    units: Iterable[int],
    region: int | None,
    *,
    departing: bool = False,
) -> None:
    watching = sorted(filter(None, factions))
    for unit in (world.units[each] for each in units):
        for faction in watching:
            if faction != unit.faction:
                world.sightings.setdefault(faction, {})[unit.id] = sighting(world, unit, region)
                if region:
                    Lookouts.of(world).departed.setdefault(faction, {})[unit.id] = departing


def change_watch(world: World, region: Region) -> None:
    """For after any event that may change who rules a region, or has troops in it."""
    lookouts, now = Lookouts.of(world), sorted(filter(None, onlookers(world, region)))
    before = lookouts.watching.get(region.id, [])
    if now == before:
        return
    lookouts.watching[region.id] = now
    for faction in (each for each in now if each not in before):
        for unit, last in world.sightings.get(faction, {}).items():
            if last.region == region.id:
                lookouts.departed[faction][unit] = (
                    whereabouts(world, world.units[unit]) != region.id
                )
    if leaving := set(before) - set(now):
        there = (unit for army in region.armies for unit in world.armies[army].units)
        # A forecast's world may hold only some factions' units.
        note_sighting(world, leaving, filter(world.units.__contains__, there), region.id)


def _see_off(world: World, region: int, units: Iterable[int]) -> None:
    watching = Lookouts.of(world).watching.get(region, [])
    note_sighting(world, watching, units, region, departing=True)
    change_watch(world, world.regions[region])


@sightings.on(RegionEvent)
def _rule(world: World, event: RegionEvent) -> None:
    change_watch(world, world.regions[event.region])


@sightings.on(ArmyMoved)
def _march(world: World, event: ArmyMoved) -> None:
    _see_off(world, event.left, world.armies[event.army].units)
    change_watch(world, world.regions[event.region])


@sightings.on(UnitJoinedArmy)
def _join(world: World, event: UnitJoinedArmy) -> None:
    change_watch(world, world.regions[world.armies[event.army].region])


@sightings.on(UnitLeftArmy)
def _leave(world: World, event: UnitLeftArmy) -> None:
    _see_off(world, world.armies[event.army].region, [event.unit])


def _meet(world: World, factions: Sequence[int | None], units: Iterable[int]) -> None:
    """In a battle that the GM staged between distant armies, nobody learns where they stand."""
    for unit in units:
        region = whereabouts(world, world.units[unit])
        for faction in filter(None, factions):
            near = sees_now(world, faction, world.units[unit])
            note_sighting(world, [faction], [unit], region if near else None)


@sightings.on(BattleBegan)
def _face(world: World, event: BattleBegan) -> None:
    units, battle = event.attackers + event.defenders, world.battles[event.battle]
    battle.factions = tuple(dict.fromkeys(world.units[unit].faction for unit in units))
    _meet(world, battle.factions, units)


@sightings.on(CasualtiesTaken)
def _count(world: World, event: CasualtiesTaken) -> None:
    _meet(world, world.battles[event.battle].factions, [event.unit])


@sightings.on(MenLost)
def _count_the_beaten(world: World, event: MenLost) -> None:
    witnesses = world.battles[event.battle].factions if event.battle else ()
    _meet(world, (event.captor, *witnesses), [event.unit])
