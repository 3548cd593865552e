"""What the calls on `Campaign` take and return, other than commands and events."""

from ledger.campaign.actions.action import Action
from ledger.campaign.agenda import Task
from ledger.campaign.finding import Named
from ledger.campaign.player_sheets import PlayerDesk, StraySheet
from ledger.campaign.players import PlayerList
from ledger.campaign.reports import Coverage
from ledger.campaign.worker import Worker
from ledger.corrections.correcting import Correction
from ledger.corrections.merging import Merge
from ledger.engine.links import Seat
from ledger.engine.mailboxes import Letter
from ledger.engine.receipts import How, Receipt
from ledger.engine.records import SheetKept
from ledger.engine.restoring import Exported, Recovered, Restored
from ledger.engine.verification import Rebuilt, Verdict
from ledger.events.base import OrderRef
from ledger.events.battles import Piece
from ledger.files.exports import Listed
from ledger.files.forms import ImportOptions
from ledger.files.imports import Survey
from ledger.games.chronicle.state import Board, WarMap
from ledger.games.empire.state import EmpireTable
from ledger.games.empire.views import Corps, GroupCheck, Itemised, Supposing
from ledger.games.gurps.state import HexField
from ledger.games.last_war.state import LastWar, Route, Siege
from ledger.games.last_war.views.order_sheets import (
    ArmyChoices,
    GivenSheet,
    LapsedAnswer,
    RegionChoices,
    Template,
    TurnStatus,
)
from ledger.games.last_war.views.states import RouteSheet, RulingSheet, SiegeOdds, StateSheet
from ledger.games.last_war.views.turns import TurnStory
from ledger.games.mahar.state import MaharField
from ledger.questions.battles.accounts import BattleStory, SystemSheet, Toll
from ledger.questions.battles.odds import BattleOdds, Spread
from ledger.questions.battles.playback import BattleReplay, BattleResult, BattleTitle, Frame
from ledger.questions.comparing.differences import Diff, Difference, Side
from ledger.questions.house.asking import BookText
from ledger.questions.house.checking import BookCheck, BookFault, FormulaName
from ledger.questions.house.contents import BookRule
from ledger.questions.house.expectations import Expected
from ledger.questions.log.following import FollowedEvent, Update
from ledger.questions.log.journal import EntryDetail, EntrySheet, Filter, Journal
from ledger.questions.log.replaying import Chapters, Replayed
from ledger.questions.log.timelines import LeftLine, TagSheet, Timelines, TimelineSheet
from ledger.questions.map_sheets import ArmySheet, KnownRegion, RegionSheet
from ledger.questions.milestones import Mark, Milestones
from ledger.questions.money.forecasts import Desertion, Forecast, MissedPayment
from ledger.questions.money.forecasts import Outlook as FactionForecast
from ledger.questions.money.treasuries import Books, CategoryTotal, FactionBooks, Owing
from ledger.questions.outlooks import MetUnit, Outlook
from ledger.questions.past.careers import Career
from ledger.questions.past.history import CorrectionNote, History, HistoryLine
from ledger.questions.past.history import HistoryLine as CareerLine
from ledger.questions.past.steps import Reason, Step
from ledger.questions.past.trends import Trend
from ledger.questions.rules_and_rolls import RollSheet, RuleSheet
from ledger.questions.status import (
    CharacterSheet,
    FactionSheet,
    Status,
    UnitSheet,
)
from ledger.rules.books.views import ContractSummary, LoanDetail, LoanSummary, ScheduledPayment
from ledger.rules.fighting import Situation
from ledger.rules.order_sheets import SpecialAction
from ledger.rules.question import Answerable
from ledger.rules.sheet_readings import (
    CheckedOrder,
    DraftSheet,
    OfferReceived,
    PlannedMarch,
    Remark,
    SheetCheck,
)
from ledger.rules.upkeep.payday import Shortfall
from ledger.scheduler.listing import FailedPost, PastRun, ScheduleSheet, TurnDeadline
from ledger.scheduler.passes import Pass, Post, RunOptions
from ledger.scheduler.plans import SchedulePlan
from ledger.scheduler.runs import ScheduleRun
from ledger.sql.queries import Answer
from ledger.stories.markups import Report
from ledger.stories.parts import Chart, Section, Story, Table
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
    Sighting,
    Training,
    Unit,
    World,
)

__all__ = [
    "Action",
    "Answer",
    "Answerable",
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
    "BookCheck",
    "BookFault",
    "BookRule",
    "BookText",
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
    "Expected",
    "Exported",
    "Faction",
    "FactionBooks",
    "FactionForecast",
    "FactionSheet",
    "FailedPost",
    "Filter",
    "FollowedEvent",
    "Forecast",
    "FormulaName",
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
    "LapsedAnswer",
    "LastWar",
    "LeapRule",
    "LeftLine",
    "Letter",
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
    "OfferReceived",
    "OrderRef",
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
    "SpecialAction",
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
    "Task",
    "Template",
    "TimelineSheet",
    "Timelines",
    "Told",
    "Toll",
    "Training",
    "Trend",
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
