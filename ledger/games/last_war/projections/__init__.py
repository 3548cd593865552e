"""What keeps Last War's state."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.games.last_war.projections import conquests, orders, sieges, states
else:
    __getattr__ = modules_of(__name__)
