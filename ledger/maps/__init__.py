"""The map as one reader knows it. Its modules load the geometry library, so each waits for use."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.maps import colours, drawing, pictures, scene
else:
    __getattr__ = modules_of(__name__)
