"""Orders: handing them in, checking them, and carrying them out."""

from typing import TYPE_CHECKING

from ledger.plugin.game import modules_of

if TYPE_CHECKING:
    from ledger.games.last_war.orders import answering, commands, desk, holding
else:
    __getattr__ = modules_of(__name__)
