"""Armies on the map: marches, clashes, sieges, ravages and the sea."""

from typing import TYPE_CHECKING

from ledger.plugin.game import modules_of

if TYPE_CHECKING:
    from ledger.games.last_war.war import armies, seas, sieges
else:
    __getattr__ = modules_of(__name__)
