"""A game's part in the import of a whole world."""

from ledger.rules.surveys import ImportPart, Survey

__all__ = ["ImportPart", "Survey"]
