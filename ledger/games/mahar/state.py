"""The state of an open Mahar battle."""

from dataclasses import dataclass, field
from typing import Literal

from ledger.games.mahar.events import Band
from ledger.plugin.world import GameState


@dataclass(slots=True, kw_only=True)
class MaharField(GameState):
    system: Literal["mahar"] = "mahar"
    figures: dict[int, Band] = field(default_factory=dict)
    turn: int = 0
