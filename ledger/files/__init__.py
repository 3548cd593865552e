"""Import and export: tables, scenarios, run files, calendars and whole campaigns."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.files import (
        azgaar,
        battle_results,
        calendars,
        exports,
        forms,
        imports,
        jsonl,
        new_workbooks,
        scenarios,
        scripts,
        text,
        transfers,
        workbooks,
    )
else:
    __getattr__ = modules_of(__name__)
