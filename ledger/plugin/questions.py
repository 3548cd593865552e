"""What a game's questions are declared with. Their fields are declared as a command's are."""

from ledger.rules.layout import Layout
from ledger.rules.question import Everything, Question, Vantage

__all__ = ["Everything", "Layout", "Question", "Vantage"]
