"""A Mahar battle: its turn, and how each unit stands."""

from ledger.games.mahar.events import MaharEvent, MaharTurnBegan
from ledger.games.mahar.state import MaharField
from ledger.plugin.world import Projection, World

projection = Projection(MaharField)


@projection.on(MaharEvent)
def _play(world: World, event: MaharEvent) -> None:
    battle = world.battles[event.battle]
    field = battle.state = battle.state or MaharField()
    assert isinstance(field, MaharField)
    field.figures.update(event.figures)
    if isinstance(event, MaharTurnBegan):
        field.turn = event.turn
