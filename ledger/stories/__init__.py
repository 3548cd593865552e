"""Reports: what a reader is told of a month or a turn, in any markup."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.stories import charts, composing, markups, money, parts, spans
else:
    __getattr__ = modules_of(__name__)
