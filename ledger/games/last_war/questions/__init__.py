"""What can be asked of Last War."""

from typing import TYPE_CHECKING

from ledger.plugin.game import modules_of

if TYPE_CHECKING:
    from ledger.games.last_war.questions import orders, realm, turns
else:
    __getattr__ = modules_of(__name__)
