"""The hex battle: the field, its turn and phase, and how each unit stands."""

from ledger.games.gurps.events import (
    AttackMade,
    BlowStruck,
    FieldLaidOut,
    HexAction,
    HexEvent,
    HexTurnBegan,
)
from ledger.games.gurps.state import HexField
from ledger.plugin.world import Projection, World

projection = Projection(HexField)


@projection.on(FieldLaidOut)
def _lay_out(world: World, event: FieldLaidOut) -> None:
    state = HexField(rows=event.rows, fighters=event.fighters, figures={})
    world.battles[event.battle].state = state


@projection.on(HexEvent)
def _play(world: World, event: HexEvent) -> None:
    field = world.battles[event.battle].state
    assert isinstance(field, HexField)
    field.figures.update(event.figures)
    match event:
        case HexTurnBegan():
            field.turn, field.phase, field.first = event.turn, 6, event.first
        case AttackMade():
            field.phase, field.last_attack_turn, field.last_balance = event.phase, field.turn, 0
        case BlowStruck():
            sign = 1 if field.fighters[event.striker].side == "attackers" else -1
            field.last_balance += sign * event.points
        case HexAction():
            field.phase = event.phase
