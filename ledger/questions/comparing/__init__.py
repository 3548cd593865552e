"""How two worlds differ."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.questions.comparing import asking, differences
else:
    __getattr__ = modules_of(__name__)
