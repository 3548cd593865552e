"""Real-time schedules that advance the game clock, each tick exactly once."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.scheduler import managing, passes, timing
else:
    __getattr__ = modules_of(__name__)
