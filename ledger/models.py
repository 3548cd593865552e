"""What the calls on `Campaign` take and return, other than commands and events."""

from ledger.campaign.finding import Named
from ledger.campaign.player_sheets import PlayerDesk, StraySheet
from ledger.campaign.players import PlayerList
from ledger.campaign.reports import Coverage
from ledger.campaign.worker import Worker
from ledger.engine.corrections import Correction
from ledger.engine.links import Seat
from ledger.engine.merging import Merge
from ledger.engine.receipts import How, Receipt
from ledger.engine.records import SheetKept
from ledger.engine.restoring import Exported, Recovered, Restored
from ledger.engine.verification import Rebuilt, Verdict
from ledger.events.battles import Piece
from ledger.files.exports import Listed
from ledger.files.forms import ImportOptions
from ledger.files.imports import Survey
from ledger.games.chronicle.state import Board, WarMap
from ledger.games.empire.state import EmpireTable
from ledger.games.empire.views import Corps, GroupCheck, Itemised, Supposing
from ledger.games.gurps.state import HexField
from ledger.games.last_war.order_reading import Remark
from ledger.games.last_war.state import LastWar, Route
from ledger.games.last_war.views.drafts import DraftSheet, PlannedMarch
from ledger.games.last_war.views.order_sheets import (
    ArmyChoices,
    CheckedOrder,
    GivenSheet,
    RegionChoices,
    SheetCheck,
    Template,
    TurnStatus,
)
from ledger.games.last_war.views.states import RouteSheet, RulingSheet, SiegeOdds, StateSheet
from ledger.games.last_war.views.turns import TurnStory
from ledger.games.mahar.state import MaharField
from ledger.reports.battle_odds import BattleOdds, Spread
from ledger.reports.battles import BattleStory, SystemSheet, Toll
from ledger.reports.careers import Career, CareerLine
from ledger.reports.differences import Diff, Difference, Side
from ledger.reports.following import FollowedEvent, Update
from ledger.reports.forecasts import Desertion, Forecast, MissedPayment
from ledger.reports.forecasts import Outlook as FactionForecast
from ledger.reports.history import CorrectionNote, History, HistoryLine
from ledger.reports.journal import EntryDetail, EntrySheet, Filter, Journal
from ledger.reports.markups import Report
from ledger.reports.milestones import Mark, Milestones
from ledger.reports.outlooks import KnownRegion, MetUnit, Outlook
from ledger.reports.queries import Answer
from ledger.reports.reasons import Reason, Step
from ledger.reports.replaying import Chapters, Replayed
from ledger.reports.replays import BattleReplay, BattleResult, BattleTitle, Frame
from ledger.reports.rules_and_rolls import RollSheet, RuleSheet
from ledger.reports.status import (
    ArmySheet,
    CharacterSheet,
    FactionSheet,
    RegionSheet,
    Status,
    UnitSheet,
)
from ledger.reports.story_parts import Chart, Section, Story, Table
from ledger.reports.timelines import LeftLine, TagSheet, Timelines, TimelineSheet
from ledger.reports.treasuries import Books, CategoryTotal, FactionBooks, Owing
from ledger.rules.books.views import ContractSummary, LoanDetail, LoanSummary, ScheduledPayment
from ledger.rules.fighting import Situation
from ledger.rules.upkeep.payday import Shortfall
from ledger.scheduler.managing import FailedPost, PastRun, SchedulePlan, ScheduleSheet, TurnDeadline
from ledger.scheduler.passes import Pass, Post, RunOptions
from ledger.scheduler.ticking import ScheduleRun
from ledger.values.calendar import Calendar, LeapRule, Month
from ledger.values.dice import Roll, Say
from projections.game_state import GameState
from projections.narration import Happening, Narrator, Told
from projections.obligations import Contract, Loan
from projections.register import Register
from projections.sightings import Lookouts
from projections.visibility import Viewer
from projections.world import (
    Army,
    Battle,
    Character,
    Faction,
    Region,
    Siege,
    Sighting,
    Training,
    Unit,
    World,
)

__all__ = [
    "Answer",
    "Army",
    "ArmyChoices",
    "ArmySheet",
    "Battle",
    "BattleOdds",
    "BattleReplay",
    "BattleResult",
    "BattleStory",
    "BattleTitle",
    "Board",
    "Books",
    "Calendar",
    "Career",
    "CareerLine",
    "CategoryTotal",
    "Chapters",
    "Character",
    "CharacterSheet",
    "Chart",
    "CheckedOrder",
    "Contract",
    "ContractSummary",
    "Corps",
    "Correction",
    "CorrectionNote",
    "Coverage",
    "Desertion",
    "Diff",
    "Difference",
    "DraftSheet",
    "EmpireTable",
    "EntryDetail",
    "EntrySheet",
    "Exported",
    "Faction",
    "FactionBooks",
    "FactionForecast",
    "FactionSheet",
    "FailedPost",
    "Filter",
    "FollowedEvent",
    "Forecast",
    "Frame",
    "GameState",
    "GivenSheet",
    "GroupCheck",
    "Happening",
    "HexField",
    "History",
    "HistoryLine",
    "How",
    "ImportOptions",
    "Itemised",
    "Journal",
    "KnownRegion",
    "LastWar",
    "LeapRule",
    "LeftLine",
    "Listed",
    "Loan",
    "LoanDetail",
    "LoanSummary",
    "Lookouts",
    "MaharField",
    "Mark",
    "Merge",
    "MetUnit",
    "Milestones",
    "MissedPayment",
    "Month",
    "Named",
    "Narrator",
    "Outlook",
    "Owing",
    "Pass",
    "PastRun",
    "Piece",
    "PlannedMarch",
    "PlayerDesk",
    "PlayerList",
    "Post",
    "Reason",
    "Rebuilt",
    "Receipt",
    "Recovered",
    "Region",
    "RegionChoices",
    "RegionSheet",
    "Register",
    "Remark",
    "Replayed",
    "Report",
    "Restored",
    "Roll",
    "RollSheet",
    "Route",
    "RouteSheet",
    "RuleSheet",
    "RulingSheet",
    "RunOptions",
    "Say",
    "SchedulePlan",
    "ScheduleRun",
    "ScheduleSheet",
    "ScheduledPayment",
    "Seat",
    "Section",
    "SheetCheck",
    "SheetKept",
    "Shortfall",
    "Side",
    "Siege",
    "SiegeOdds",
    "Sighting",
    "Situation",
    "Spread",
    "StateSheet",
    "Status",
    "Step",
    "Story",
    "StraySheet",
    "Supposing",
    "Survey",
    "SystemSheet",
    "Table",
    "TagSheet",
    "Template",
    "TimelineSheet",
    "Timelines",
    "Told",
    "Toll",
    "Training",
    "TurnDeadline",
    "TurnStatus",
    "TurnStory",
    "Unit",
    "UnitSheet",
    "Update",
    "Verdict",
    "Viewer",
    "WarMap",
    "Worker",
    "World",
]  # fmt: skip
