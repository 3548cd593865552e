"""The house book: a GM's own fields, rules, tables, orders and troops, written with no Python."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.rules.house import (
        by_hand,
        changes,
        commands,
        drafting,
        effects,
        fields,
        orders,
        outline,
        playing,
        reading,
        scope,
        troops,
        vocabulary,
    )
else:
    __getattr__ = modules_of(__name__)
