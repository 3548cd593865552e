"""What the calls on `Campaign` raise. Each is a `LedgerError`, with a message for the GM."""

from ledger.corrections.conflicts import NoLongerPossible
from ledger.corrections.published import ChangesPublished
from ledger.files.forms import BadRows
from ledger.files.scenarios import FaultyScenario
from ledger.games.last_war.orders.batches import NoSheetTaken
from ledger.games.last_war.orders.conditions import CityNotTaken
from ledger.games.last_war.sentences.frames import Unclear
from ledger.rules.sheet_readings import FaultySheet
from ledger.store.chain import BrokenChain
from ledger.values.dice import RollDoesNotFit
from ledger.values.errors import (
    Conflict,
    Damaged,
    LedgerError,
    MissingGame,
    NotFound,
    Refused,
    TooMany,
    Unavailable,
    Unconfirmed,
)
from ledger.values.paths import PathTaken
from ledger.values.stored import UnknownType
from projections.register import UnknownId

__all__ = [
    "BadRows",
    "BrokenChain",
    "ChangesPublished",
    "CityNotTaken",
    "Conflict",
    "Damaged",
    "FaultyScenario",
    "FaultySheet",
    "LedgerError",
    "MissingGame",
    "NoLongerPossible",
    "NoSheetTaken",
    "NotFound",
    "PathTaken",
    "Refused",
    "RollDoesNotFit",
    "TooMany",
    "Unavailable",
    "Unclear",
    "Unconfirmed",
    "UnknownId",
    "UnknownType",
]  # fmt: skip
