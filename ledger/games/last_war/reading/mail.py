"""Telling what a player wrote in a mail from the earlier mails that it repeats."""

from collections.abc import Sequence
from itertools import takewhile

from ledger.games.last_war.vocabulary import pattern

_DIVIDER = r"[-_= ]*@mail_divider[-_=: ]*"
_WROTE = r"\b@mail_wrote ?:$"
# A long "On Monday, ... wrote:" is wrapped.
_DATED = r"(?-i:@mail_dated) .*[0-9]"
_SENDER = r"@mail_sender ?:"
_FIELD = r"(?:@mail_sender|@mail_field|@only_in_mail) ?:"
_ONLY_IN_MAIL = r"@|^@only_in_mail"
_FIELDS = 6


def _is_a_heading(rows: Sequence[str]) -> bool:
    """A player may write "From: Vale" over "To: Ford", which is none."""
    fields = list(takewhile(pattern(_FIELD).match, rows))
    return len(fields) > 1 and any(map(pattern(_ONLY_IN_MAIL).search, fields))


def not_the_writers(rows: Sequence[str]) -> set[int]:
    """The indexes of a mail's own heading, and of all from where an earlier mail begins."""
    written = [at for at, row in enumerate(rows) if row]
    texts = [rows[at] for at in written]
    is_field, is_dated = pattern(_FIELD).match, pattern(_DATED).match
    own = len(list(takewhile(is_field, texts))) if _is_a_heading(texts[:_FIELDS]) else 0
    left_out = set(written[:own])
    for nth, row in enumerate(texts[own:], own):
        if pattern(_DIVIDER).fullmatch(row) or (
            pattern(_SENDER).match(row) and _is_a_heading(texts[nth : nth + _FIELDS])
        ):
            return left_out.union(written[nth:])
        if pattern(_WROTE).search(row) and not row.startswith(">"):
            is_wrapped = nth > own and not is_dated(row) and is_dated(texts[nth - 1])
            first = nth - bool(is_wrapped)
            # Where each quoted line is marked, the reply may stand under them.
            if any(text.startswith((">", "[quote")) for text in texts[nth + 1 : nth + 2]):
                left_out.update(written[first : nth + 1])
            elif "@" in row or is_dated(texts[first]):
                return left_out.union(written[first:])
    return left_out
