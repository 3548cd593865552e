"""A Bataille Empire battle: how each unit stands, and which side acted last."""

from ledger.games.empire.events import EmpireEvent, RegimentEvent
from ledger.games.empire.state import EmpireTable
from projections.projection import Projection
from projections.world import World

projection = Projection(EmpireTable)


@projection.on(EmpireEvent)
def _play(world: World, event: EmpireEvent) -> None:
    battle = world.battles[event.battle]
    table = battle.state = battle.state or EmpireTable()
    assert isinstance(table, EmpireTable)
    table.figures.update(event.figures)
    if isinstance(event, RegimentEvent):
        table.last_side = table.figures[event.unit].side
