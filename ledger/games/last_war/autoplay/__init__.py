"""Realms that play themselves: what one knows, what it wishes for, and the sheet that it writes."""

from typing import TYPE_CHECKING

from ledger.plugin.game import modules_of

if TYPE_CHECKING:
    from ledger.games.last_war.autoplay import sheets
else:
    __getattr__ = modules_of(__name__)
