"""The core's projections, and folding events into a world."""

from collections.abc import Iterable, Iterator

from ledger.events.base import Event
from projections.battles import battles
from projections.books import books
from projections.campaign import campaign
from projections.characters import characters
from projections.handlers import Handlers
from projections.house import house, unit_effects
from projections.map import the_map
from projections.morale import morale
from projections.profiles import profiles
from projections.roster import roster
from projections.sightings import sightings
from projections.strength import strength
from projections.training import training
from projections.treasury import treasury
from projections.wear import wear
from projections.world import World

# The roster comes first: it makes the unit that the others fill in.
_OF_UNITS = (roster, strength, wear, morale, training, profiles, unit_effects)
# The house book notes a battle's sides before `battles` forgets them.
_OF_THE_WAR = (the_map, house, battles, sightings)
CORE_PROJECTIONS = (campaign, treasury, books, characters, *_OF_UNITS, *_OF_THE_WAR)

# Enough to rebuild a unit from its own events, in an otherwise empty world.
UNIT_HANDLERS = Handlers(lambda kind: _OF_UNITS)


def apply(world: World, event: Event) -> None:
    world.games.handlers.apply(world, event)


def folding(world: World, events: Iterable[Event]) -> Iterator[Event]:
    """Each event, once it is in the world and before the next is asked for."""
    handlers = world.games.handlers
    for event in events:
        # As `apply`, which would add two calls to every event.
        world.day = event.day
        for handler in handlers[type(event)]:
            handler(world, event)
        yield event
