"""Mahar's abstract mass combat."""

from typing import TYPE_CHECKING

from ledger.plugin.game import modules_of

if TYPE_CHECKING:
    from ledger.games.mahar import battle, commands, events, profile, projection, settings
else:
    __getattr__ = modules_of(__name__)
