"""The state of an open Chronicle war."""

from dataclasses import dataclass, field
from typing import Literal

from ledger.games.chronicle.board_events import Piece, Square
from ledger.games.chronicle.map_events import Area, Company, Front, Hero, Troop
from ledger.plugin.events import Side
from ledger.plugin.world import GameState


@dataclass(slots=True, kw_only=True)
class Board:
    area: str
    size: Square
    pieces: dict[int, Piece]
    round: int = 0
    first: Side = "attackers"


@dataclass(slots=True, kw_only=True)
class WarMap(GameState):
    system: Literal["chronicle"] = "chronicle"
    areas: dict[str, Area]
    fronts: dict[str, Front]
    holders: dict[str, Side]
    companies: dict[str, Company] = field(default_factory=dict)
    figures: dict[int, Troop] = field(default_factory=dict)
    heroes: dict[int, Hero] = field(default_factory=dict)
    turn: int = 0
    # The areas that have had their clash in this turn.
    clashed: list[str] = field(default_factory=list)
    # The side that entered each area last.
    last_in: dict[str, Side] = field(default_factory=dict)
    last_epic_turn: int = 0
    board: Board | None = None
