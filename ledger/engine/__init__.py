"""Loading, deciding and appending; heads and timelines. It knows no game."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.engine import founding, restoring, verification
else:
    __getattr__ = modules_of(__name__)
