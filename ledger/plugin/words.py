"""What a game's sentences are made with. A plain string serves too, but is never translated."""

from ledger.values.messages import (
    Glossary,
    by_language,
    capitalised,
    clause,
    command_line,
    filled,
    flag,
    glossary_of,
    in_context,
    joined,
    listed,
    plural,
    plural_forms,
    say,
    template,
)
from ledger.values.stored_messages import Said
from ledger.values.terms import coded, field_term, listed_fields
from ledger.values.wording import (
    a_few,
    counted,
    figure,
    listed_values,
    men,
    percent,
)

__all__ = [
    "Glossary",
    "Said",
    "a_few",
    "by_language",
    "capitalised",
    "clause",
    "coded",
    "command_line",
    "counted",
    "field_term",
    "figure",
    "filled",
    "flag",
    "glossary_of",
    "in_context",
    "joined",
    "listed",
    "listed_fields",
    "listed_values",
    "men",
    "percent",
    "plural",
    "plural_forms",
    "say",
    "template",
]  # fmt: skip
