"""The core's rules of units, armies and money, for a game's own rules to call."""

from ledger.rules.realm.armies import armies_in, break_up, fit_men, free_commander, units_of
from ledger.rules.upkeep import bodies, formulas
from ledger.rules.upkeep.bodies import active_unit, body_of
from ledger.rules.upkeep.formulas import bounded_morale
from ledger.rules.upkeep.reorganising import merge_units, require_mergeable
from ledger.rules.upkeep.settings import (
    BOUNTY,
    EXTRA_TYPES,
    LARGEST_UNIT,
    MISSILE_TYPES,
    MOUNT_PRICES,
    SMALLEST_UNIT,
)
from ledger.rules.upkeep.treasuries import require_funds

__all__ = [
    "BOUNTY", "EXTRA_TYPES", "LARGEST_UNIT", "MISSILE_TYPES", "MOUNT_PRICES", "SMALLEST_UNIT",
    "active_unit", "armies_in", "bodies", "body_of", "bounded_morale", "break_up", "fit_men",
    "formulas", "free_commander", "merge_units", "require_funds", "require_mergeable", "units_of",
]  # fmt: skip
