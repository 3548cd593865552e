"""What a game's commands are declared with."""

from ledger.rules.command import Changes, Command, Remarks, quoted
from ledger.rules.fields import Offering, a_command, added, doc, filled_in, from_file
from ledger.rules.references import (
    ArmyRef,
    BattleRef,
    Binding,
    CharacterRef,
    FactionRef,
    NewId,
    Refers,
    RegionRef,
    UnitOrCharacterRef,
    UnitRef,
    unit_or_character,
)
from ledger.rules.rulings import Ruling

__all__ = [
    "ArmyRef", "BattleRef", "Binding", "Changes", "CharacterRef", "Command", "FactionRef", "NewId",
    "Offering", "Refers", "RegionRef", "Remarks", "Ruling", "UnitOrCharacterRef", "UnitRef",
    "a_command", "added", "doc", "filled_in", "from_file", "quoted", "unit_or_character",
]  # fmt: skip
