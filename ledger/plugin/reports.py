"""A game's own part of a report."""

from ledger.rules.reporting import Part, Reporter, Sentence
from projections.narration import Happening, Narrator

__all__ = ["Happening", "Narrator", "Part", "Reporter", "Sentence"]
