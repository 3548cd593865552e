"""The append-only log in SQL. It keeps text and hashes, and knows no game."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.store import migrating, postgres
else:
    __getattr__ = modules_of(__name__)
