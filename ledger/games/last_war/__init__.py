"""Last War: the yearly turn."""

from typing import TYPE_CHECKING

from ledger.plugin.game import modules_of

if TYPE_CHECKING:
    from ledger.games.last_war import (
        autoplay,
        battle,
        events,
        keeping,
        order_settings,
        orders,
        profile,
        projections,
        questions,
        reading,
        realm,
        rulings,
        scenarios,
        sentences,
        settings,
        state,
        turn,
        views,
        war,
    )
else:
    __getattr__ = modules_of(__name__)
