"""The state of an open hex battle."""

from dataclasses import dataclass
from typing import Literal

from ledger.games.gurps.events import Fighter, Figure
from ledger.plugin.events import Side
from ledger.plugin.world import GameState


@dataclass(slots=True, kw_only=True)
class HexField(GameState):
    system: Literal["gurps"] = "gurps"
    rows: tuple[str, ...]
    fighters: dict[int, Fighter]
    figures: dict[int, Figure]
    turn: int = 0
    phase: int = 0
    # The side that acts first among equals in this turn.
    first: Side = "attackers"
    last_attack_turn: int = 0
    # The damage that the attackers dealt in the latest exchange, less the defenders'.
    last_balance: int = 0
