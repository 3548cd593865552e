"""Units and their upkeep, which every game shares."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.rules.upkeep import (
        aftermath,
        characters,
        equipment,
        payday,
        recruiting,
        reorganising,
        rulings,
        settings,
        training,
        treasuries,
    )
else:
    __getattr__ = modules_of(__name__)
