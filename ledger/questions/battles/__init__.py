"""A battle as it went, and as it might go."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.questions.battles import accounts, asking, odds, playback, processes
else:
    __getattr__ = modules_of(__name__)
