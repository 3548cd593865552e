"""The views that SQL can read, and the tables that are exported."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.sql import asking, audits, listings, queries, views
else:
    __getattr__ = modules_of(__name__)
