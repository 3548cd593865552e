"""The core's events."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.events import (
        battles,
        books,
        campaign,
        factions,
        fates,
        house,
        maps,
        narration,
        payday,
        profiles,
        realm,
        training,
        units,
    )
else:
    __getattr__ = modules_of(__name__)
