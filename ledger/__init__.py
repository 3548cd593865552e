"""Warledger: the campaign ledger for game masters who run wars."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.campaign import Campaign
else:
    __getattr__ = modules_of(__name__, Campaign="ledger.campaign")

__all__ = ["Campaign"]
