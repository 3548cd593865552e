"""What a sheet says to the GM after a "#"."""

from ledger.games.last_war.reading.pasted_text import lines_of
from ledger.plugin.values import limits, printable


def remarks_in(text: str) -> dict[int, str]:
    """By line."""
    comments = [line for line in lines_of(text) if line.is_comment and not line.quoted]
    kept = comments[: limits.LINES_IN_ONE_SHEET]
    return {line.number: printable(line.text[: limits.NOTE_LENGTH]) for line in kept}
