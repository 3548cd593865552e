"""Greetings, thanks and signatures: all that a sheet may hold besides its orders.

They are a closed list, as a fault costs a moment and an order passed over costs a year.
Any language's will do in any line, since they order nothing.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.games.last_war.vocabulary import pattern

_LONGEST = 14


class Courtesy(NamedTuple):
    # Whether a name may come next: that of its reader, or that of its writer.
    takes_a_name: bool
    # Whether a letter may end with it, so that the next line may be a signature.
    closes: bool


_READER = "(?:(?: ,)? @reader)"
_KINDS = {
    f"@hello{_READER}+": Courtesy(takes_a_name=False, closes=False),
    "@hello": Courtesy(takes_a_name=True, closes=False),
    f"@goodbye{_READER}*": Courtesy(takes_a_name=True, closes=True),
    "(?:@small_talk|@sent_from @device)": Courtesy(takes_a_name=False, closes=False),
}
_ANY = f"(?:{'|'.join(_KINDS)})(?= |$)"


def courtesy_at(words: Sequence[str]) -> tuple[int, Courtesy] | None:
    """The longest that these words begin with, and how many of them it takes."""
    text = " ".join(words[:_LONGEST])
    if not pattern(_ANY, 0).match(text):
        return None
    matches = ((pattern(f"{it}(?= |$)", 0).match(text), kind) for it, kind in _KINDS.items())
    found = [(match[0], kind) for match, kind in matches if match]
    longest, kind = max(found, key=lambda each: len(each[0]))
    return len(longest.split()), kind
