"""Actions: the writes that are no game command, such as undo, fork, publish and invite."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.campaign.actions import (
        correcting,
        languages,
        letters,
        players,
        schedules,
        time_travel,
    )
else:
    __getattr__ = modules_of(__name__)
