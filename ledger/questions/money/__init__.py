"""The books, and what will become of them."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.questions.money import asking, double_entry, forecasts, treasuries
else:
    __getattr__ = modules_of(__name__)
