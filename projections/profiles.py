"""What has been set on each unit's profile in each game."""

from ledger.events.profiles import SheetChanged
from projections.projection import Projection
from projections.world import World

profiles = Projection()


@profiles.on(SheetChanged)
def _change(world: World, event: SheetChanged) -> None:
    unit = world.units[event.unit]
    values = unit.sheets.get(event.system, {}) | {k: new for k, (_, new) in event.changes.items()}
    unit.sheets[event.system] = {k: value for k, value in values.items() if k not in event.unset}
