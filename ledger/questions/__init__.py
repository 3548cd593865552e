"""Answers to a GM's questions. Nothing here writes."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.questions import (
        battles,
        comparing,
        editions,
        field_values,
        house,
        log,
        map_sheets,
        milestones,
        money,
        outlooks,
        past,
        rules_and_rolls,
        status,
        teller,
        things,
    )
else:
    __getattr__ = modules_of(__name__)
