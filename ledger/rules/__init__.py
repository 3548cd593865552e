"""The core's rules: pure decisions from a world, a command and dice to events."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.rules import (
        auditing,
        battles,
        books,
        clock,
        command,
        core,
        engagement,
        fighting,
        house,
        house_rules,
        internal_commands,
        narrating,
        order_sheets,
        outcomes,
        profiles,
        question,
        rolls,
        rosters,
        rulebook,
        sheet_readings,
        surveys,
        upkeep,
    )
else:
    __getattr__ = modules_of(__name__)
