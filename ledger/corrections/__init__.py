"""Changing the past: corrections and merges, what they keep, and what they must own up to."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.corrections import answers, conflicts, correcting, errata, merging, published
else:
    __getattr__ = modules_of(__name__)
