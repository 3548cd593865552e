"""What a faction, or the public, may see. Every player-facing output goes through `seen`."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from operator import attrgetter
from string import Formatter
from typing import Any, NamedTuple, overload

from ledger.events.audience import EVERYONE
from ledger.events.base import Event, Names
from ledger.events.house import FieldChanged
from ledger.values.messages import say
from projections.sightings import onlookers, sees_now, sighting, whereabouts
from projections.world import Faction, Region, Sighting, Unit, World


@dataclass(frozen=True)
class Viewer:
    faction: int | None = None
    is_gm: bool = False


GM, PUBLIC = Viewer(is_gm=True), Viewer()


class Telling(NamedTuple):
    """As much of an event as a reader may know."""

    text: str
    # Whether the reader may know all of it, but for the keys of its rolls.
    whole: bool


_NOTHING, _OUTLINE, _AS_VICTIM, _ALL = range(4)


def _outline(template: str, event: Event, names: Names) -> str:
    """Fills a sentence from an event's fields, and from nothing else of it."""
    values = {}
    for _, place, _, conversion in Formatter().parse(template):
        if place:
            value = attrgetter(place)(event)
            value = value(names) if callable(value) else value
            values[place] = names[value] if conversion == "n" else value
    return say(template, *values.values())


def factions_behind(world: World, thing: int, happening: bool) -> Collection[int | None]:
    if thing in world.factions:
        return (thing,)
    if thing in world.battles:
        return world.battles[thing].factions
    if army := world.armies.get(thing):
        return (army.faction, army.lent_to) if happening else (army.faction, *army.borrowers)
    if region := world.regions.get(thing):
        # Its rulers of today must not learn what was told to those of that day.
        return (region.owner, region.holder) if happening else ()
    if thing not in world.names:
        return ()
    owned = (
        world.units.get(thing)
        or world.characters.get(thing)
        or next((register[thing] for register in world.registers() if thing in register), None)
    )
    return (getattr(owned, "faction", None),)


def _things(event: Event, fields: str) -> Iterator[Any]:
    for value in (getattr(event, field) for field in fields.split()):
        yield from filter(None, value if isinstance(value, tuple) else [value])


def _looks_on(faction: int, world: World, thing: int) -> bool:
    region = world.regions.get(world.armies[thing].region if thing in world.armies else thing)
    return region is not None and faction in onlookers(world, region)


def _share(viewer: Viewer, world: World, event: Event, happening: bool) -> int:
    audience, faction = event.audience, viewer.faction

    def is_among(fields: str) -> bool:
        if not fields:
            return False
        if fields == EVERYONE or EVERYONE in (things := list(_things(event, fields))):
            return True
        for thing in things if faction is not None else ():
            if faction in factions_behind(world, thing, happening):
                return True
        return False

    if viewer.is_gm or is_among(audience.all):
        return _ALL
    if is_among(audience.victims):
        return _AS_VICTIM
    if audience.when and not getattr(event, audience.when):
        return _NOTHING
    if isinstance(event, FieldChanged) and not knows_of(viewer, world, event.thing):
        # A field that everyone may see does not give away the thing that has it.
        return _OUTLINE if event.seen_by != "gm" and is_among("faction") else _NOTHING
    places = _things(event, audience.onlookers) if happening and audience.onlookers else None
    on_the_spot = places and faction and any(_looks_on(faction, world, at) for at in places)
    return _OUTLINE if on_the_spot or is_among(audience.outline) else _NOTHING


def is_told(viewer: Viewer, world: World, event: Event) -> bool:
    """Whether a viewer learns anything of an event that happens in this world."""
    return _share(viewer, world, event, happening=True) != _NOTHING


def befallen(world: World, event: Event) -> set[int]:
    """The factions that an event is about, and that are told more of it than its outline."""
    behind = (factions_behind(world, thing, happening=True) for thing in event.subjects())
    return {
        faction
        for faction in set().union(*behind)
        if faction and _share(Viewer(faction), world, event, happening=True) >= _AS_VICTIM
    }


def is_told_all(viewer: Viewer, world: World, event: Event) -> bool:
    return _share(viewer, world, event, happening=False) == _ALL


def is_own(viewer: Viewer, world: World, thing: int) -> bool:
    """Whether its figures are the viewer's to know. Those of a deal are both parties'."""
    if viewer.is_gm or thing not in world.names:
        return thing in world.names
    owners: Collection[int | None]
    if region := world.regions.get(thing):
        owners = (region.owner,)
    elif army := world.armies.get(thing):
        owners = (army.faction,)
    elif deal := world.contracts.get(thing) or world.loans.get(thing):
        owners = (deal.payer, deal.payee)
    else:
        owners = factions_behind(world, thing, happening=False)
    return viewer.faction is not None and viewer.faction in owners


def knows_of(viewer: Viewer, world: World, thing: int) -> bool:
    """Whether the viewer knows that it is there, and by the name that it has now."""
    if viewer.is_gm or thing in world.factions or thing in world.regions:
        return True
    if unit := world.units.get(thing):
        known = _seen_unit(viewer.faction, world, unit)
        return known is not None and known.name == unit.name
    owners = factions_behind(world, thing, happening=True)
    return viewer.faction is not None and viewer.faction in owners


def _told(viewer: Viewer, event: Event, share: int, names: Names) -> str:
    if share == _ALL:
        return (event if viewer.is_gm else event.without_dice()).tell(names)
    sentence = event.audience.victims_hear if share == _AS_VICTIM else event.audience.says
    return _outline(sentence, event.without_dice(), names)


def _seen_unit(faction: int | None, world: World, unit: Unit) -> Unit | Sighting | None:
    if faction is None:
        return None
    if unit.faction == faction:
        return unit
    if sees_now(world, faction, unit):
        return sighting(world, unit, whereabouts(world, unit))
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

    Of a past event, as much as its audience allows, in a sentence; but what was told only to those
    on the spot needs `seen_happening`. Of a unit, the unit itself or how it stood when last met. Of
    a faction or a region, whether its private affairs are open; its name and its owner always are.
    """
    match matter:
        case Faction():
            return viewer.is_gm or viewer.faction == matter.id
        case Region():
            return viewer.is_gm or (viewer.faction is not None and viewer.faction == matter.owner)
        case Unit():
            return matter if viewer.is_gm else _seen_unit(viewer.faction, world, matter)
    share = _share(viewer, world, matter, happening=False)
    return _told(viewer, matter, share, names or world.names) if share else None


def seen_happening(
    viewer: Viewer, world: World, event: Event, fold: Callable[[], None]
) -> Telling | None:
    """Have `fold` put an event into the world, and tell it by how things stood before and after."""
    before = _share(viewer, world, event, happening=True)
    fold()
    share = before if before == _ALL else max(before, _share(viewer, world, event, happening=True))
    return Telling(_told(viewer, event, share, world.names), share == _ALL) if share else None
