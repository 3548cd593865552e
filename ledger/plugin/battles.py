"""How a game fights a battle, and what a unit has in it."""

from ledger.rules.arena import Arena
from ledger.rules.fighting import (
    AtTheTable,
    BattleRules,
    RollKeys,
    Setup,
    Situation,
    Tally,
    battle_of,
    conclude,
    units_on,
)
from ledger.rules.profiles import Profile, doublings
from ledger.rules.table import TableAction, Thrown
from ledger.rules.upkeep.aftermath import Loss, repair

__all__ = [
    "Arena", "AtTheTable", "BattleRules", "Loss", "Profile", "RollKeys", "Setup", "Situation",
    "TableAction", "Tally", "Thrown", "battle_of", "conclude", "doublings", "repair", "units_on",
]  # fmt: skip
