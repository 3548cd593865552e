"""The log itself: its entries, its lines, and keeping up with it."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.questions.log import asking, following, journal, replaying, timelines
else:
    __getattr__ = modules_of(__name__)
