"""Last War's events."""

from typing import TYPE_CHECKING

from ledger.plugin.game import modules_of

if TYPE_CHECKING:
    from ledger.games.last_war.events import (
        conquests,
        field_battles,
        orders,
        postures,
        sieges,
        states,
    )
else:
    __getattr__ = modules_of(__name__)
