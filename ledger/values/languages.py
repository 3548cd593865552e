"""Wording a message for a reader. Babel is slow to load, so only an edge imports this."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from gettext import NullTranslations
from numbers import Number
from string import Formatter

from babel.lists import format_list
from babel.numbers import get_decimal_symbol, get_group_symbol

from ledger.values.messages import (
    Capitalised,
    Clause,
    Joined,
    Listed,
    Message,
    Numeral,
    Plural,
    message_of,
    places,
    typed_place,
)

# What Babel's extractor looks for, and which arguments are the templates.
KEYWORDS = {
    "say": None,
    "template": None,
    "plural": (2, 3),
    "counted": (2, 3),
    "plural_forms": (1, 2),
}


@dataclass(frozen=True)
class Language:
    # Plain "en" would put a comma before a list's "and".
    locale: str = "en_GB"
    catalog: NullTranslations = field(default_factory=NullTranslations)

    def word(self, value: object, spec: str = "") -> str:
        """A plain string, such as a name or an outside game's sentence, stays as it is."""
        match value:
            case Plural(parts=(count, one, many, *values)):
                return self._fill(self.catalog.ngettext(one, many, count), many, values)
            case Message(parts=(template, *values)):
                return self._fill(self.catalog.gettext(template), template, values)
            case Listed(parts=(items, last)):
                worded = list(map(self.word, items))
                return format_list(worded, "or" if last == "or" else "standard", self.locale)
            case Joined(parts=(texts, between)):
                return self.word(between).join(map(self.word, texts))
            case Clause(parts=(sentence,)):
                return self.word(sentence).removesuffix(".")
            case Capitalised(parts=(text,)):
                return (whole := self.word(text))[:1].upper() + whole[1:]
            case Numeral() | Number():
                marks = get_group_symbol(self.locale), get_decimal_symbol(self.locale)
                digits = format(value, spec).translate(dict(zip(b",.", marks, strict=True)))
                return self.literal(digits)
            case str():
                return self.literal(format(value, spec))
        return self.word(message_of(value))

    def literal(self, text: str) -> str:
        """Every piece of text passes through here, for a markup to escape."""
        return text

    def _fill(self, translated: str, template: str, values: Iterable[object]) -> str:
        named, pieces = dict(zip(places(template), values, strict=False)), []
        for text, name, spec, _ in Formatter().parse(translated):
            pieces.append(self.literal(text))
            if name:
                pieces.append(self.word(typed_place(name) or named[name], spec or ""))
        return "".join(pieces)
