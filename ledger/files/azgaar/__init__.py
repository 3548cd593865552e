"""A world from Azgaar's Fantasy Map Generator, as a scenario. It loads the geometry library."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.files.azgaar import war
else:
    __getattr__ = modules_of(__name__)
