"""Plain values: dates, dice, numbers, names, ids, settings and refusals."""

from ledger.values import hexes, limits
from ledger.values.adjustments import Adjustable
from ledger.values.calendar import Date, Day
from ledger.values.dice import Dice, Roll, RollDoesNotFit, aside
from ledger.values.errors import NotFound, Refused, unknown
from ledger.values.fixed import (
    ONE,
    Fixed,
    divide,
    divide_up,
    fixed,
    plain,
    shares,
    shown,
    times,
    within,
)
from ledger.values.hexes import Hex
from ledger.values.ids import Id, ids_in, with_ids_swapped
from ledger.values.model import Model, complaints, validated
from ledger.values.names import Name, Note, checked_name, checked_note, folded, printable, slug
from ledger.values.numbers import Coins, Count, Positive, Rank, Whole
from ledger.values.settings import (
    HouseRules,
    Setting,
    Settings,
    edition,
    folded_names,
    number,
    one_of,
    points,
    share,
    table,
    whole,
)

__all__ = [
    "ONE", "Adjustable", "Coins", "Count", "Date", "Day", "Dice", "Fixed", "Hex", "HouseRules",
    "Id", "Model", "Name", "NotFound", "Note", "Positive", "Rank", "Refused", "Roll",
    "RollDoesNotFit", "Setting", "Settings", "Whole", "aside", "checked_name", "checked_note",
    "complaints", "divide", "divide_up", "edition", "fixed", "folded", "folded_names", "hexes",
    "ids_in", "limits", "number", "one_of", "plain", "points", "printable", "share", "shares",
    "shown", "slug", "table", "times", "unknown", "validated", "whole", "with_ids_swapped",
    "within",
]  # fmt: skip
