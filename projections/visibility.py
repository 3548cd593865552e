"""What a faction, or the public, may see. Every player-facing output goes through `seen`."""

from collections.abc import Collection
from dataclasses import dataclass
from string import Formatter
from typing import Any, overload

from ledger.events.audience import EVERYONE
from ledger.events.base import Event, Names
from projections.sightings import onlookers, sighting
from projections.world import Faction, Region, Sighting, Unit, World


@dataclass(frozen=True)
class Viewer:
    faction: int | None = None
    is_gm: bool = False


GM, PUBLIC = Viewer(is_gm=True), Viewer()


class _Outline(Formatter):
    """Fills a sentence from an event's fields, and from nothing else of it."""

    def __init__(self, event: Event, names: Names) -> None:
        self._event, self._names = event, names

    def get_value(self, key: int | str, args: object, kwargs: object) -> Any:
        return getattr(self._event, str(key))

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        return self._names[value] if conversion == "n" else value


def _factions_behind(world: World, thing: int) -> Collection[int]:
    if thing in world.battles:
        return world.battles[thing].factions
    if thing in world.armies:
        return (world.armies[thing].faction, *world.armies[thing].borrowers)
    owned = world.units.get(thing) or world.characters.get(thing)
    return (owned.faction if owned else thing,)


def _is_among(viewer: Viewer, world: World, event: Event, fields: str) -> bool:
    if fields == EVERYONE:
        return True
    values = (getattr(event, field) for field in fields.split())
    things = (each for value in values for each in (value if isinstance(value, tuple) else [value]))
    return viewer.faction is not None and any(
        viewer.faction in _factions_behind(world, thing) for thing in things
    )


def is_told_all(viewer: Viewer, world: World, event: Event) -> bool:
    return viewer.is_gm or _is_among(viewer, world, event, event.audience.all)


def _told(viewer: Viewer, world: World, event: Event, names: Names) -> str | None:
    if is_told_all(viewer, world, event):
        return (event if viewer.is_gm else event.without_dice()).tell(names)
    audience = event.audience
    if audience.when and not getattr(event, audience.when):
        return None
    if _is_among(viewer, world, event, audience.outline):
        return _Outline(event.without_dice(), names).format(audience.says)
    return None


def _seen_unit(faction: int | None, world: World, unit: Unit) -> Unit | Sighting | None:
    if faction is None:
        return None
    if unit.faction == faction:
        return unit
    region = None if unit.army is None else world.regions[world.armies[unit.army].region]
    if region and faction in onlookers(world, region):
        return sighting(world, unit, region.id)
    return world.sightings.get(faction, {}).get(unit.id)


@overload
def seen(viewer: Viewer, world: World, matter: Event, names: Names | None = None) -> str | None: ...
@overload
def seen(viewer: Viewer, world: World, matter: Unit) -> Unit | Sighting | None: ...
@overload
def seen(viewer: Viewer, world: World, matter: Faction | Region) -> bool: ...
def seen(
    viewer: Viewer,
    world: World,
    matter: Event | Unit | Faction | Region,
    names: Names | None = None,
) -> object:
    """What a viewer may know of something.

    Of an event, as much as its audience allows, in a sentence. Of a unit, the unit itself or how
    it stood when last met. Of a faction or a region, whether its private affairs are open; its name
    and its owner always are.
    """
    match matter:
        case Faction():
            return viewer.is_gm or viewer.faction == matter.id
        case Region():
            return viewer.is_gm or (viewer.faction is not None and viewer.faction == matter.owner)
        case Unit():
            return matter if viewer.is_gm else _seen_unit(viewer.faction, world, matter)
    return _told(viewer, world, matter, names or world.names)
