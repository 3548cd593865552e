"""The Sistema de Guerra: companies on a map of fronts, on the Chronicle System."""

from typing import TYPE_CHECKING

from ledger.plugin.game import modules_of

if TYPE_CHECKING:
    from ledger.games.chronicle import (
        battle,
        board_commands,
        board_events,
        lasting_events,
        map_commands,
        map_events,
        profile,
        projection,
        settings,
        wounds,
    )
else:
    __getattr__ = modules_of(__name__)
