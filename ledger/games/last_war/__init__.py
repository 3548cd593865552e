"""Last War: the yearly turn."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.games.last_war import (
        armies,
        battles,
        diplomacy,
        events,
        holding,
        order_batches,
        order_commands,
        order_settings,
        overtaken,
        profile,
        projections,
        revenue,
        rulings,
        scenarios,
        seas,
        sentences,
        settings,
        sieges,
        state,
        states,
        turn,
        views,
    )
else:
    __getattr__ = modules_of(__name__)
