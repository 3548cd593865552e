"""What a correction may keep of a game's events."""

from ledger.rules.outcomes import Fit, Keeping, is_settled, rebased, refit, stands

__all__ = ["Fit", "Keeping", "is_settled", "rebased", "refit", "stands"]
