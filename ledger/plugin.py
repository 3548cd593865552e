"""All that a game in a package of its own needs. `Game` is the contract.

The core's own events, which a projection may handle too, are in `ledger.event_types`.
"""

from ledger.events.audience import EVERYONE, Audience
from ledger.events.base import Event, FactionEvent, Line, Names, Payment, Source, UnitEvent
from ledger.events.battles import BattleDetail
from ledger.events.profiles import SheetChanged
from ledger.events.units import MoraleChanged, Mustered
from ledger.rules.command import Command, Events
from ledger.rules.fields import Offering, doc, from_file
from ledger.rules.fighting import AtTheTable, BattleRules, Setup, Situation, conclude, units_on
from ledger.rules.game import ComingRoll, Game, ScenarioStep, View
from ledger.rules.outcomes import Fit, refit, stands
from ledger.rules.profiles import Profile
from ledger.rules.references import (
    ArmyRef,
    BattleRef,
    CharacterRef,
    FactionRef,
    NewId,
    Refers,
    RegionRef,
    UnitRef,
)
from ledger.rules.reporting import Part, Reporter, Sentence
from ledger.rules.table import TableAction, Thrown
from ledger.rules.upkeep.aftermath import Loss
from ledger.rules.upkeep.bodies import active_unit, body_of
from ledger.rules.upkeep.formulas import bounded_morale
from ledger.rules.upkeep.treasuries import require_funds
from ledger.values.calendar import Day
from ledger.values.dice import Dice, Roll, aside
from ledger.values.errors import Refused
from ledger.values.fixed import ONE, Fixed, fixed, shown
from ledger.values.model import Model
from ledger.values.names import Name, Note
from ledger.values.numbers import Coins, Count, Positive
from ledger.values.settings import Setting, number, one_of, share, whole
from projections.game_state import GameState
from projections.projection import Projection
from projections.register import Register, Thing
from projections.visibility import Telling, Viewer
from projections.world import Army, Battle, Character, Faction, Region, Unit, World

__all__ = [
    "EVERYONE", "ONE", "Army", "ArmyRef", "AtTheTable", "Audience", "Battle", "BattleDetail",
    "BattleRef", "BattleRules", "Character", "CharacterRef", "Coins", "ComingRoll", "Command",
    "Count", "Day", "Dice", "Event", "Events", "Faction", "FactionEvent", "FactionRef", "Fit",
    "Fixed", "Game", "GameState", "Line", "Loss", "Model", "MoraleChanged", "Mustered", "Name",
    "Names", "NewId", "Note", "Offering", "Part", "Payment", "Positive", "Profile",
    "Projection", "Refers",
    "Refused", "Region", "RegionRef", "Register", "Reporter", "Roll", "ScenarioStep", "Sentence",
    "Setting", "Setup", "SheetChanged", "Situation", "Source", "TableAction", "Telling", "Thing",
    "Thrown", "Unit", "UnitEvent", "UnitRef", "View", "Viewer", "World", "active_unit", "aside",
    "body_of", "bounded_morale", "conclude", "doc", "fixed", "from_file", "number", "one_of",
    "refit", "require_funds", "share", "shown", "stands", "units_on", "whole",
]  # fmt: skip
