"""Questions of the house book."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.questions.house import asking, checking, contents, expectations, tables
else:
    __getattr__ = modules_of(__name__)
