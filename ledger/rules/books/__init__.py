"""Money between factions: payments, contracts and loans."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.rules.books import contracts, dues, instalments, loans, views
else:
    __getattr__ = modules_of(__name__)
