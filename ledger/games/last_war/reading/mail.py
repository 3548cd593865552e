"""Telling what a player wrote in a mail from the earlier mails that it repeats."""

import re
from collections.abc import Sequence
from itertools import takewhile

_DIVIDER = re.compile(
    r"[-_= ]*(?:original (?:message|appointment)|(?:begin )?forwarded message|reply message"
    r"|messaggio originale|(?:inizio )?messaggio inoltrato"
    r"|mensagem (?:original|encaminhada|reencaminhada))[-_=: ]*",
    re.IGNORECASE,
)
_WROTE = re.compile(r"\b(?:wrote|writes|ha scritto|escreveu) ?:$", re.IGNORECASE)
# A long "On Monday, ... wrote:" is wrapped.
_DATED = re.compile(r"(?:On|Il|Em|No dia) .*[0-9]")
_SENDER = re.compile(r"(?:from|da|de) ?:", re.IGNORECASE)
_FIELD = re.compile(
    r"(?:from|to|cc|date|sent|subject|reply-to|da|a|data|inviato|oggetto"
    r"|de|para|enviad[oa](?: em)?|assunto) ?:",
    re.IGNORECASE,
)
_ONLY_IN_MAIL = re.compile(r"@|^(?:subject|sent|oggetto|inviato|assunto|enviad[oa])", re.IGNORECASE)
_FIELDS = 6


def _is_a_heading(rows: Sequence[str]) -> bool:
    """A player may write "From: Vale" over "To: Ford", which is none."""
    fields = list(takewhile(_FIELD.match, rows))
    return len(fields) > 1 and any(map(_ONLY_IN_MAIL.search, fields))


def not_the_writers(rows: Sequence[str]) -> set[int]:
    """The indexes of a mail's own heading, and of all from where an earlier mail begins."""
    written = [at for at, row in enumerate(rows) if row]
    texts = [rows[at] for at in written]
    own = len(list(takewhile(_FIELD.match, texts))) if _is_a_heading(texts[:_FIELDS]) else 0
    left_out = set(written[:own])
    for nth, row in enumerate(texts[own:], own):
        if _DIVIDER.fullmatch(row) or (
            _SENDER.match(row) and _is_a_heading(texts[nth : nth + _FIELDS])
        ):
            return left_out.union(written[nth:])
        if _WROTE.search(row) and not row.startswith(">"):
            is_wrapped = nth > own and not _DATED.match(row) and _DATED.match(texts[nth - 1])
            first = nth - bool(is_wrapped)
            # Where each quoted line is marked, the reply may stand under them.
            if any(text.startswith((">", "[quote")) for text in texts[nth + 1 : nth + 2]):
                left_out.update(written[first : nth + 1])
            elif "@" in row or _DATED.match(texts[first]):
                return left_out.union(written[first:])
    return left_out
