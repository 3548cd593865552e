"""The game commands, for `campaign.execute(RaiseUnit(...))`. Their fields are their flags."""

from ledger.games.chronicle.board_commands import (
    ChronicleAttack,
    ChronicleCoordinate,
    ChronicleCunning,
    ChronicleDemotivate,
    ChronicleFall,
    ChronicleMerge,
    ChronicleMotivate,
    ChronicleMove,
    ChroniclePlace,
    ChronicleWait,
)
from ledger.games.chronicle.map_commands import (
    ChronicleClash,
    ChronicleEpic,
    ChronicleInitiative,
    ChronicleOrder,
    ChronicleRuling,
)
from ledger.games.empire.commands import (
    EmpireCharge,
    EmpireCombat,
    EmpireFire,
    EmpireMorale,
    EmpireMove,
    EmpirePlace,
    EmpireReform,
    EmpireResult,
    EmpireTurn,
)
from ledger.games.gurps.commands import (
    HexAttack,
    HexHold,
    HexMove,
    HexPrepare,
    HexReload,
    HexRest,
    HexRuling,
    HexShoot,
    HexStrategy,
    HexTurn,
)
from ledger.games.last_war.orders.answering import AnswerOrder
from ledger.games.last_war.orders.commands import StrikeOrder, SubmitOrders, WithdrawOrders
from ledger.games.last_war.orders.holding import Hold
from ledger.games.last_war.realm.diplomacy import (
    RuleAlliance,
    RuleCasusBelli,
    RulePassage,
    RulePeace,
    RuleWar,
)
from ledger.games.last_war.realm.states import SetState
from ledger.games.last_war.rulings import NoteRuling, RuleBattle, RuleFate, RuleScars, SetModifier
from ledger.games.last_war.war.armies import AssignMage, Deploy, LendArmy
from ledger.games.last_war.war.seas import CloseRoute, OpenRoute
from ledger.games.last_war.war.sieges import BeginSiege, LiftSiege
from ledger.games.mahar.commands import (
    MaharFlee,
    MaharMelee,
    MaharShoot,
    MaharTreat,
    MaharTurn,
    MaharWait,
)
from ledger.rules.battles import BeginBattle, EndBattle, FightBattle, SetSheet
from ledger.rules.books.contracts import AddContract, EndContract, Pay
from ledger.rules.books.loans import AddLoan, ForgiveLoan, RepayLoan
from ledger.rules.clock import Advance
from ledger.rules.command import Command
from ledger.rules.house.commands import ApplyRule, ImportBook, RollDice, RollOnTable, SetArmy
from ledger.rules.house_rules import SetRule
from ledger.rules.narrating import Narrate
from ledger.rules.realm.armies import (
    AddToArmy,
    AssignCommander,
    DisbandArmy,
    FormArmy,
    MoveArmy,
    RemoveFromArmy,
    RenameArmy,
)
from ledger.rules.realm.regions import AddRegion, SetRegion
from ledger.rules.rolls import Reroll, SetRoll
from ledger.rules.upkeep.aftermath import RecordBattle, Repair
from ledger.rules.upkeep.characters import AddCharacter, SetSkills
from ledger.rules.upkeep.equipment import Equip
from ledger.rules.upkeep.payday import SetPayOrder, WithholdPay
from ledger.rules.upkeep.recruiting import RaiseUnit, Recruit
from ledger.rules.upkeep.reorganising import DisbandUnit, MergeUnit, RenameUnit, SplitUnit
from ledger.rules.upkeep.rulings import SetUnit
from ledger.rules.upkeep.training import Train
from ledger.rules.upkeep.treasuries import AddFaction, Credit, Debit, SetFaction

__all__ = [
    "AddCharacter",
    "AddContract",
    "AddFaction",
    "AddLoan",
    "AddRegion",
    "AddToArmy",
    "Advance",
    "AnswerOrder",
    "ApplyRule",
    "AssignCommander",
    "AssignMage",
    "BeginBattle",
    "BeginSiege",
    "ChronicleAttack",
    "ChronicleClash",
    "ChronicleCoordinate",
    "ChronicleCunning",
    "ChronicleDemotivate",
    "ChronicleEpic",
    "ChronicleFall",
    "ChronicleInitiative",
    "ChronicleMerge",
    "ChronicleMotivate",
    "ChronicleMove",
    "ChronicleOrder",
    "ChroniclePlace",
    "ChronicleRuling",
    "ChronicleWait",
    "CloseRoute",
    "Command",
    "Credit",
    "Debit",
    "Deploy",
    "DisbandArmy",
    "DisbandUnit",
    "EmpireCharge",
    "EmpireCombat",
    "EmpireFire",
    "EmpireMorale",
    "EmpireMove",
    "EmpirePlace",
    "EmpireReform",
    "EmpireResult",
    "EmpireTurn",
    "EndBattle",
    "EndContract",
    "Equip",
    "FightBattle",
    "ForgiveLoan",
    "FormArmy",
    "HexAttack",
    "HexHold",
    "HexMove",
    "HexPrepare",
    "HexReload",
    "HexRest",
    "HexRuling",
    "HexShoot",
    "HexStrategy",
    "HexTurn",
    "Hold",
    "ImportBook",
    "LendArmy",
    "LiftSiege",
    "MaharFlee",
    "MaharMelee",
    "MaharShoot",
    "MaharTreat",
    "MaharTurn",
    "MaharWait",
    "MergeUnit",
    "MoveArmy",
    "Narrate",
    "NoteRuling",
    "OpenRoute",
    "Pay",
    "RaiseUnit",
    "RecordBattle",
    "Recruit",
    "RemoveFromArmy",
    "RenameArmy",
    "RenameUnit",
    "Repair",
    "RepayLoan",
    "Reroll",
    "RollDice",
    "RollOnTable",
    "RuleAlliance",
    "RuleBattle",
    "RuleCasusBelli",
    "RuleFate",
    "RulePassage",
    "RulePeace",
    "RuleScars",
    "RuleWar",
    "SetArmy",
    "SetFaction",
    "SetModifier",
    "SetPayOrder",
    "SetRegion",
    "SetRoll",
    "SetRule",
    "SetSheet",
    "SetSkills",
    "SetState",
    "SetUnit",
    "SplitUnit",
    "StrikeOrder",
    "SubmitOrders",
    "Train",
    "WithdrawOrders",
    "WithholdPay",
]  # fmt: skip
