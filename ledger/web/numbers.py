"""Numbers in boxes, which are shown as their page's language writes them, and read back so.

Everywhere else a number is in plain digits, as it is in an address that a link fills in.
"""

import re
from collections.abc import Mapping

from ledger.campaign.games import installed_games
from ledger.locales import code_in
from ledger.rules.fields import Declared
from ledger.rules.house_rules import SetRule
from ledger.values.messages import Numeral

_PLAIN = re.compile(r"(?:[+-]=?)?[0-9]+(?:\.[0-9]+)?%?")


def as_number(text: str) -> str:
    """If it is one, a template then prints it in its own language."""
    return Numeral(text) if _PLAIN.fullmatch(text) else text


def is_number(text: str) -> bool:
    return isinstance(as_number(text), Numeral)


def plain_digits(typed: str, form: Mapping[str, str]) -> str:
    """By the form's own language, whatever its reader has switched to since it was drawn.

    One that is sent by GET calls it `numbers_in`, since an address's `language` is its page's.
    """
    code = code_in(form.get("numbers_in") or form.get("language", ""))
    return installed_games().language(code).in_plain_digits(typed)


def fields_of_numbers(model: type[Declared], rows: Mapping[str, list[tuple[str, ...]]]) -> set[str]:
    """A setting may be a list or a table, which is written in one way as a formula is."""
    fields = {name for name, each in model.parameters().items() if each.takes_a_number}
    if model is SetRule:
        settings = installed_games().settings
        named = (settings.get(row[0].strip().lower()) for row in rows.get("name", ()))
        if not all(is_number(each.default) for each in named if each):
            fields.remove("value")
    return fields
