"""A Bataille Empire battle: how each unit stands, and which side acted last."""

from ledger.games.empire.events import (
    CommandPointsRenewed,
    CommandPointsSpent,
    EmpireEvent,
    RegimentEvent,
)
from ledger.games.empire.state import EmpireTable
from ledger.plugin.events import BattleDetail
from ledger.plugin.values import folded
from ledger.plugin.world import Projection, World

projection = Projection(EmpireTable)


def _table(world: World, event: BattleDetail) -> EmpireTable:
    battle = world.battles[event.battle]
    table = battle.state = battle.state or EmpireTable()
    assert isinstance(table, EmpireTable)
    return table


@projection.on(EmpireEvent)
def _play(world: World, event: EmpireEvent) -> None:
    table = _table(world, event)
    table.figures.update(event.figures)
    if isinstance(event, RegimentEvent):
        table.last_side = table.figures[event.unit].side


@projection.on(CommandPointsSpent)
def _spend(world: World, event: CommandPointsSpent) -> None:
    spent, division = _table(world, event).spent.setdefault(event.side, {}), folded(event.division)
    spent[division] = spent.get(division, 0) + event.points


@projection.on(CommandPointsRenewed)
def _renew(world: World, event: CommandPointsRenewed) -> None:
    table = _table(world, event)
    table.turn, table.spent = event.turn, {}
