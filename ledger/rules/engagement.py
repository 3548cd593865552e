"""While a battle is open, its units stay as and where they are."""

from collections.abc import Iterable

from ledger.events.base import Event
from ledger.events.battles import CasualtiesTaken, EquipmentRepaired
from ledger.events.house import UnitChanged
from ledger.events.profiles import SheetChanged
from ledger.events.realm import Posting
from ledger.events.training import TrainingBegan
from ledger.events.units import Emptied, Mustered
from ledger.rules.command import Events
from ledger.rules.fighting import battle_of, still_open
from ledger.values.messages import say
from projections.world import World

_OF_UNITS = (
    Mustered
    | Emptied
    | Posting
    | TrainingBegan
    | CasualtiesTaken
    | EquipmentRepaired
    | SheetChanged
    | UnitChanged
)


def _disturbed(world: World, event: Event) -> Iterable[int]:
    if army := event.occupied_army():
        return world.armies[army].units
    return (event.unit,) if isinstance(event, _OF_UNITS) else ()


def sparing_open_battles(world: World, events: Events) -> Events:
    """The guard is on events, so that it holds for whichever command would cause them."""
    for event in events:
        for unit in _disturbed(world, event):
            if battle := battle_of(world, unit):
                raise still_open(say("{unit} is in a battle", world.names[unit]), battle)
        yield event
