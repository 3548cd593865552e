"""From the text of an order sheet to its orders."""

from typing import TYPE_CHECKING

from ledger.plugin.game import modules_of

if TYPE_CHECKING:
    from ledger.games.last_war.reading import writing
else:
    __getattr__ = modules_of(__name__)
