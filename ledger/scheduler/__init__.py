"""Real-time schedules that advance the game clock, each tick exactly once."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.scheduler import (
        host,
        listing,
        managing,
        passes,
        plans,
        schedules,
        sentences,
        timing,
        webhooks,
    )
else:
    __getattr__ = modules_of(__name__)
