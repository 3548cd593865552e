"""The state of an open Bataille Empire battle."""

from dataclasses import dataclass, field
from typing import Literal

from ledger.games.empire.events import Regiment
from ledger.plugin.events import Side
from ledger.plugin.world import GameState


@dataclass(slots=True, kw_only=True)
class EmpireTable(GameState):
    system: Literal["empire"] = "empire"
    figures: dict[int, Regiment] = field(default_factory=dict)
    last_side: Side = "defenders"
    turn: int = 1
    # The command points used in this turn, by side and by the folded name of a division.
    spent: dict[Side, dict[str, int]] = field(default_factory=dict)
