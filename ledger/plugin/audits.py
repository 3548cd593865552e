"""A game's own part of the audits."""

from ledger.rules.auditing import Auditor, Combatant, EventView, Headcount

__all__ = ["Auditor", "Combatant", "EventView", "Headcount"]
