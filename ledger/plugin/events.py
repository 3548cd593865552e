"""What a game's events derive from, and the core's events that it may yield or fold."""

from ledger.events.audience import COMBATANTS, EVERYONE, GM_ONLY, OWN_FACTION, PUBLIC_NEWS, Audience
from ledger.events.base import (
    Event,
    FactionEvent,
    Line,
    Names,
    OrderRef,
    Payment,
    Source,
    UnitEvent,
)
from ledger.events.battles import (
    SIDE_NAMES,
    SIDES,
    BattleBegan,
    BattleDetail,
    BattleRecorded,
    Block,
    EquipmentRepaired,
    HexPicture,
    Piece,
    Side,
    other_side,
)
from ledger.events.books import FactionPaid
from ledger.events.campaign import KeyKept
from ledger.events.factions import SkillsSet
from ledger.events.fates import CharacterFated, LeaderFate, MenLost
from ledger.events.house import RealmChanged
from ledger.events.profiles import SheetChanged, Value
from ledger.events.realm import (
    ArmyDisbanded,
    ArmyEvent,
    ArmyFormed,
    ArmyMoved,
    CommanderAssigned,
    Land,
    Posting,
    RegionRuled,
    UnitJoinedArmy,
    UnitLeftArmy,
)
from ledger.events.training import TrainingEnded
from ledger.events.units import (
    Body,
    Emptied,
    Founded,
    MenRecruited,
    MoraleChanged,
    Mustered,
    UnitDetached,
)
from ledger.rules.command import Events

__all__ = [
    "COMBATANTS",
    "EVERYONE",
    "GM_ONLY",
    "OWN_FACTION",
    "PUBLIC_NEWS",
    "SIDES",
    "SIDE_NAMES",
    "ArmyDisbanded",
    "ArmyEvent",
    "ArmyFormed",
    "ArmyMoved",
    "Audience",
    "BattleBegan",
    "BattleDetail",
    "BattleRecorded",
    "Block",
    "Body",
    "CharacterFated",
    "CommanderAssigned",
    "Emptied",
    "EquipmentRepaired",
    "Event",
    "Events",
    "FactionEvent",
    "FactionPaid",
    "Founded",
    "HexPicture",
    "KeyKept",
    "Land",
    "LeaderFate",
    "Line",
    "MenLost",
    "MenRecruited",
    "MoraleChanged",
    "Mustered",
    "Names",
    "OrderRef",
    "Payment",
    "Piece",
    "Posting",
    "RealmChanged", "RegionRuled",
    "SheetChanged",
    "Side",
    "SkillsSet",
    "Source",
    "TrainingEnded",
    "UnitDetached",
    "UnitEvent",
    "UnitJoinedArmy",
    "UnitLeftArmy",
    "Value",
    "other_side",
]  # fmt: skip
