"""Last War as a GM reads it."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.games.last_war.views import drafts, map, order_sheets, reporter, states, turns
else:
    __getattr__ = modules_of(__name__)
