"""A Chronicle war: its map, its companies, and the board of an epic clash."""

from ledger.games.chronicle.board_events import BoardEvent, EpicBegan, EpicEnded, RoundBegan
from ledger.games.chronicle.map_events import (
    AreaTaken,
    ClashFought,
    WarEvent,
    WarMapLaidOut,
    WarTurnBegan,
)
from ledger.games.chronicle.state import Board, WarMap
from ledger.plugin.world import Projection, World

projection = Projection(WarMap)


def _war(world: World, event: WarEvent) -> WarMap:
    war = world.battles[event.battle].state
    assert isinstance(war, WarMap)
    return war


@projection.on(WarMapLaidOut)
def _lay_out(world: World, event: WarMapLaidOut) -> None:
    war = WarMap(areas=event.areas, fronts=dict(event.fronts), holders=dict(event.holders))
    world.battles[event.battle].state = war


@projection.on(WarEvent)
def _on_the_map(world: World, event: WarEvent) -> None:
    war = _war(world, event)
    for name, company in event.companies.items():
        if war.companies.get(name, company).area != company.area:
            war.last_in[company.area] = company.side
    war.companies.update(event.companies)
    war.figures.update(event.figures)
    war.heroes.update(event.heroes)
    match event:
        case WarTurnBegan():
            war.turn, war.clashed = event.turn, []
            for name, roll in event.initiative.items():
                war.fronts[name] = war.fronts[name].model_copy(update={"initiative": roll.value})
        case AreaTaken():
            war.holders[event.area] = event.side
        case ClashFought() | EpicBegan():
            war.clashed.append(event.area)


@projection.on(BoardEvent)
def _on_the_board(world: World, event: BoardEvent) -> None:
    war = _war(world, event)
    if isinstance(event, EpicBegan):
        war.board = Board(area=event.area, size=event.size, pieces={})
    assert war.board
    war.board.pieces.update(event.pieces)
    if isinstance(event, RoundBegan):
        war.board.round, war.board.first = event.round, event.first
    elif isinstance(event, EpicEnded):
        war.board, war.last_epic_turn = None, war.turn
