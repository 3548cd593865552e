"""Regions, their borders, and where each army stands."""

from ledger.events.realm import (
    ArmyDisbanded,
    ArmyFormed,
    ArmyMoved,
    ArmyRenamed,
    CommanderAssigned,
    RegionAdded,
    RegionEvent,
    RegionRuled,
    UnitJoinedArmy,
    UnitLeftArmy,
)
from projections.projection import Projection
from projections.world import Army, Region, World

the_map = Projection()


@the_map.on(RegionAdded)
def _add_region(world: World, event: RegionAdded) -> None:
    region = Region(
        id=event.region, name=event.name, land=event.land, owner=event.owner, holder=event.owner
    )
    world.enrol(world.regions, region)


@the_map.on(RegionRuled)
def _rule_region(world: World, event: RegionRuled) -> None:
    region = world.regions[event.region]
    region.land, region.owner, region.holder = event.land, event.owner, event.holder
    if event.garrisoned:
        region.fell = None
    elif region.fell is None:
        region.fell = event.day


@the_map.on(RegionEvent)
def _draw_borders(world: World, event: RegionEvent) -> None:
    region = world.regions[event.region]
    for changed in set(region.borders) ^ set(event.borders):
        neighbour = world.regions[changed]
        others = tuple(border for border in neighbour.borders if border != region.id)
        neighbour.borders = (*others, region.id) if changed in event.borders else others
    region.borders = event.borders


@the_map.on(ArmyFormed)
def _form(world: World, event: ArmyFormed) -> None:
    army = Army(
        id=event.army,
        name=event.name,
        faction=event.faction,
        region=event.region,
        commander=event.commander,
    )
    world.enrol(world.armies, army)
    world.regions[army.region].armies.append(army.id)


@the_map.on(UnitJoinedArmy)
def _join(world: World, event: UnitJoinedArmy) -> None:
    world.armies[event.army].units.append(event.unit)


@the_map.on(UnitLeftArmy)
def _leave(world: World, event: UnitLeftArmy) -> None:
    world.armies[event.army].units.remove(event.unit)


@the_map.on(ArmyMoved)
def _move(world: World, event: ArmyMoved) -> None:
    world.armies[event.army].region = event.region
    world.regions[event.left].armies.remove(event.army)
    world.regions[event.region].armies.append(event.army)


@the_map.on(CommanderAssigned)
def _command(world: World, event: CommanderAssigned) -> None:
    world.armies[event.army].commander = event.commander


@the_map.on(ArmyRenamed)
def _rename(world: World, event: ArmyRenamed) -> None:
    world.rename(world.armies, world.armies[event.army], event.name)


@the_map.on(ArmyDisbanded)
def _disband(world: World, event: ArmyDisbanded) -> None:
    army = world.armies[event.army]
    world.armies.retire(army, "broken up")
    world.regions[army.region].armies.remove(army.id)
