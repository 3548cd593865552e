"""The GURPS mass battle, on a map of hexes."""

from typing import TYPE_CHECKING

from ledger.plugin.game import modules_of

if TYPE_CHECKING:
    from ledger.games.gurps import battle, commands, events, profile, projection, settings
else:
    __getattr__ = modules_of(__name__)
