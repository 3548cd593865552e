"""Turning a player's sentences into orders in standard spelling.

It is loaded only for a sheet that needs it, as its libraries would slow every command's start.
"""

from typing import TYPE_CHECKING

from ledger.plugin.game import modules_of

if TYPE_CHECKING:
    from ledger.games.last_war.sentences import headers, interpreter, slips
else:
    __getattr__ = modules_of(__name__)
