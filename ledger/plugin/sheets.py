"""Order sheets: how a game takes them, and how it says what it has read."""

from ledger.rules.order_sheets import OrderSheets, SheetChange, SpecialAction
from ledger.rules.sheet_readings import (
    Addressee,
    Blank,
    CheckedOrder,
    DraftLine,
    DraftSheet,
    FaultySheet,
    Offer,
    OfferReceived,
    PlannedMarch,
    Remark,
    SheetCheck,
)

__all__ = [
    "Addressee", "Blank", "CheckedOrder", "DraftLine", "DraftSheet", "FaultySheet", "Offer",
    "OfferReceived", "OrderSheets", "PlannedMarch", "Remark", "SheetChange", "SheetCheck",
    "SpecialAction",
]  # fmt: skip
