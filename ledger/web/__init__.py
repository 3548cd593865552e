"""The war room: the campaign in a browser."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.web import context, folder, server
else:
    __getattr__ = modules_of(__name__)
