"""The map that every game plays on: regions, and the armies in them."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.rules.realm import armies, maps, regions, settings
else:
    __getattr__ = modules_of(__name__)
