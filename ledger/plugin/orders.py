"""The core's commands and the house book's orders, for a game that gives them or tries them out."""

from ledger.events.house import BookOrder, BookOrderGiven
from ledger.rules.book_orders import (
    GivenOrder,
    book_orders,
    may_raise,
    rules_known_to,
)
from ledger.rules.books.contracts import contract_made
from ledger.rules.books.dues import closing
from ledger.rules.kept_commands import KeptCommand
from ledger.rules.realm.settings import TERRAINS
from ledger.rules.trials import Trial
from ledger.rules.upkeep.reorganising import DisbandUnit, SplitUnit
from ledger.rules.upkeep.training import Train

__all__ = [
    "TERRAINS", "BookOrder", "BookOrderGiven", "DisbandUnit", "GivenOrder", "KeptCommand",
    "SplitUnit", "Train", "Trial", "book_orders", "closing", "contract_made", "may_raise",
    "rules_known_to",
]  # fmt: skip
