"""The command line: parse, call `Campaign`, print."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.cli import at_once, declared, grids, main, progress_bars, situations, wrapped_tables
else:
    __getattr__ = modules_of(__name__)
