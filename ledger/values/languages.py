"""Wording a message for a reader. English needs no catalog, and so no Babel."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from gettext import NullTranslations
from numbers import Number
from string import Formatter
from typing import Literal, Self

from ledger.values.messages import (
    ByLanguage,
    Capitalised,
    Clause,
    Joined,
    Listed,
    Message,
    Moment,
    Numeral,
    Plural,
    Term,
    capitalised,
    listed,
    message_of,
    moment,
    places,
    typed_place,
)

_PROSE = (Message, Plural, Term, Listed, Joined)


@cache
def _pieces(template: str) -> list[tuple[str, str | None, str]]:
    return [(text, name, spec or "") for text, name, spec, _ in Formatter().parse(template)]


@dataclass(frozen=True)
class Language:
    """By default it is English. `ledger.locales` makes the others."""

    code: str = "en"
    catalog: NullTranslations = field(default_factory=NullTranslations)
    # What parts thousands, and what comes before a fraction.
    marks: tuple[str, str] = ",", "."
    listing: Callable[[Sequence[str], Literal["and", "or"]], str] = listed
    timing: Callable[[str, bool], str] = moment

    @classmethod
    def of(cls, language: "Language") -> Self:
        """The same language, worded by a subclass that writes some markup."""
        return cls(*(getattr(language, each.name) for each in fields(Language)))

    def word(self, value: object, spec: str = "") -> str:
        """A plain string, such as a name or an outside game's sentence, stays as it is."""
        match value:
            case Plural(parts=(count, one, many, *values)):
                return self._fill(self.catalog.ngettext(one, many, count), many, values)
            case Message(parts=(template, *values)):
                # To gettext, the empty message is a catalog's header.
                return self._fill(template and self.catalog.gettext(template), template, values)
            case Term(parts=(context, word)):
                return self.literal(self.catalog.pgettext(context, word))
            case Listed(parts=(items, last)):
                return str(self.listing(list(map(self.word, items)), last))
            case Joined(parts=(texts, between)):
                return self.word(between).join(map(self.word, texts))
            case Clause(parts=(sentence,)):
                return self.word(sentence).removesuffix(".")
            case Capitalised(parts=(text,)):
                return (whole := self.word(text))[:1].upper() + whole[1:]
            case ByLanguage(parts=(english, *others)):
                return self.word(dict(others).get(self.code, english))
            case Moment(parts=(stamp, with_weekday)):
                return self.literal(str(self.timing(stamp, with_weekday)))
            case Numeral() | Number():
                marks = dict(zip(b",.", self.marks, strict=True))
                return self.literal(format(value, spec).translate(marks))
            case str():
                return self.literal(format(value, spec) if spec else value)
        return self.word(message_of(value))

    def literal(self, text: str) -> str:
        """Every piece of text passes through here, for a markup to escape."""
        return text

    def in_plain_digits(self, typed: str) -> str:
        """A number as this language shows it, as a command takes it. Other text stays as it is."""
        group, point = map(re.escape, self.marks)
        whole = rf"[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+|[0-9]+"
        if re.fullmatch(rf"\s*(?:[+-]=?)?(?:{whole})(?:{point}[0-9]+)?%?\s*", typed):
            return typed.replace(self.marks[0], "").replace(self.marks[1], ".")
        return typed

    def _fill(self, translated: str, template: str, values: Iterable[object]) -> str:
        named, pieces = dict(zip(places(template), values, strict=False)), []
        for text, name, spec in _pieces(translated):
            pieces.append(self.literal(text))
            if name:
                value = named[name] if name in named else typed_place(name)
                # A translation may open with what the English has further on.
                opens = template[:1].isupper() and not any(pieces) and type(value) in _PROSE
                pieces.append(self.word(capitalised(message_of(value)) if opens else value, spec))
        return "".join(pieces)


class _AsWritten(Language):
    def word(self, value: object, spec: str = "") -> str:
        """A message reads as its English already."""
        return value if isinstance(value, str) else super().word(value, spec)


ENGLISH: Language = _AsWritten()
