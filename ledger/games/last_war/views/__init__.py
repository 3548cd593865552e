"""Last War as a GM reads it."""

from typing import TYPE_CHECKING

from ledger.plugin.game import modules_of

if TYPE_CHECKING:
    from ledger.games.last_war.views import (
        auditor,
        map,
        order_rows,
        order_sheets,
        reporter,
        states,
        turns,
    )
else:
    __getattr__ = modules_of(__name__)
