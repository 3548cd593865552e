"""Running a realm: states, diplomacy, levies, works and revenue."""

from typing import TYPE_CHECKING

from ledger.plugin.game import modules_of

if TYPE_CHECKING:
    from ledger.games.last_war.realm import diplomacy, revenue, states
else:
    __getattr__ = modules_of(__name__)
