"""A field battle, from its plans to the fates of the beaten."""

from typing import TYPE_CHECKING

from ledger.plugin.game import modules_of

if TYPE_CHECKING:
    from ledger.games.last_war.battle import battles
else:
    __getattr__ = modules_of(__name__)
