"""All that a game needs, built in or installed, in a module for each topic. `Game` is the contract.

Each name can be had from here too. A game that takes it from its topic loads no other topic.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_TOPICS = (
    *("values", "words", "events", "world", "game", "commands", "questions", "battles", "troops"),
    *("orders", "sheets", "map_sheets", "reports", "outcomes", "imports", "audits"),
)

if TYPE_CHECKING:
    from ledger.plugin.audits import *
    from ledger.plugin.battles import *
    from ledger.plugin.commands import *
    from ledger.plugin.events import *
    from ledger.plugin.game import *
    from ledger.plugin.imports import *
    from ledger.plugin.map_sheets import *
    from ledger.plugin.orders import *
    from ledger.plugin.outcomes import *
    from ledger.plugin.questions import *
    from ledger.plugin.reports import *
    from ledger.plugin.sheets import *
    from ledger.plugin.troops import *
    from ledger.plugin.values import *
    from ledger.plugin.words import *
    from ledger.plugin.world import *
else:

    def __getattr__(name: str) -> object:
        topics = (import_module(f"{__name__}.{topic}") for topic in _TOPICS)
        if name == "__all__":
            return sorted(each for topic in topics for each in topic.__all__)
        for topic in topics:
            if name in topic.__all__:
                return getattr(topic, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
