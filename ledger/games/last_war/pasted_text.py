"""Getting the words out of what was pasted from a forum."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from ledger.values import limits
from ledger.values.errors import NotFound, unknown
from ledger.values.names import folded
from projections.register import Thing

T = TypeVar("T", bound=Thing)

# Only real tags go, so that a name such as "Guard [elite]" keeps its brackets.
_TAGS = (
    "b|i|u|list|ol|ul|color|colour|size|font|spoiler|code|icode|plain|center|left|right|"
    "justify|indent|heading|h[1-6]|hr|br|url|user|table|tr|td"
)
_TAG = re.compile(rf"\[/?(?:{_TAGS})(?:[= ][^\[\]]{{0,300}})?\]|\[/(?:\*|li)\]|\*\*|__|`", re.I)
_ITEM = re.compile(r"\[(?:\*|li)\]", re.I)
_LINK = re.compile(r"\[url=[\"']?([^\[\]\"']+)[\"']?\]", re.I)
_STRUCK = re.compile(r"\[(s|strike)\].{0,2000}?\[/\1\]|~~.{0,2000}?~~", re.I | re.S)
_QUOTE_TAG = re.compile(r"\[(/?)quote(?:[= ][^\]\n]{0,300})?\]", re.I)
_BULLET = re.compile(r"^(?:[-*+•·◦▪‣\u2013\u2014]>?\s*|[(#]?[0-9]{1,3}\s*[.):°-]*\s*|[a-z]\)\s*)+")
# The same, but for a number that may be part of a sentence, as in "500 archers" or "1st Army".
_SURE_BULLET = re.compile(
    r"^(?:[-*+•·◦▪‣\u2013\u2014]>?\s*|[a-z]\)\s*"
    r"|[(#]?(?:[0-9]{1,3}\s*[.):°-]+(?![0-9])|[0-9]{1,2}\s(?![0-9]))\s*)+"
)
# Thousands may be marked in the English or the Italian way.
NUMBER = r"(?:[0-9]{1,3}(?:[.,' ][0-9]{3}){1,5}(?![0-9])|[0-9]{1,15}(?:[kK]| ?mila)?)"
_CONDITIONS = {"if", "unless", "when", "provided", "se", "qualora", "quando", "purche"}
_COST = re.compile(r"\s*\([0-9](?:[.,][0-9])?\)(?=\s|:|$)")
_INVISIBLE = re.compile(r"[\u200b\u2060\ufeff\xad]|\x1b\[[0-9;]*m")
_BREAK = re.compile(
    r"\s*(?:[:,;=(>→»]|-+>|[-\u2013\u2014]\s|\.?$)\s*|\s+(?:to|into|a|in|verso)\s+", re.I
)


def _unmarked(text: str) -> str:
    text = _INVISIBLE.sub("", _TAG.sub("", html.unescape(text)))
    return " ".join(text.split())


class Line(NamedTuple):
    number: int
    text: str
    # Whether the player is only quoting it, and so not ordering it.
    quoted: bool
    # The text with any number that it begins with, unless that is surely a list's.
    sentence: str = ""
    # Whether it is an item of a list. A dash before a name only signs it.
    listed: bool = False


def _passages(text: str) -> Iterator[Line]:
    """Each row, cut where a quote begins or ends. Quotes nest, and one left open runs on."""
    depth, quoted_to_the_end = 0, False
    for number, row in enumerate(text.split("\n"), 1):
        # On Discord, this quotes all the rest of a message.
        quoted_to_the_end |= _unmarked(row).startswith(">>> ")
        first, *rest = _QUOTE_TAG.split(row)
        yield Line(number, first, depth > 0 or quoted_to_the_end)
        for closes, passage in zip(rest[::2], rest[1::2], strict=True):
            depth = max(0, depth - 1) if closes else depth + 1
            yield Line(number, passage, depth > 0 or quoted_to_the_end)


def lines_of(text: str) -> Iterator[Line]:
    """Each line that says something. What was struck through says nothing."""
    text = _STRUCK.sub(lambda struck: "\n" * struck[0].count("\n"), text)
    for number, row, quoted, *_ in _passages(text):
        if row.lstrip().startswith("```"):
            continue
        for nth, item in enumerate(map(_unmarked, _ITEM.split(_LINK.sub(r" \1 ", row)))):
            line, sentence = _BULLET.sub("", item), _SURE_BULLET.sub("", item)
            numbered = nth > 0 or any(map(str.isalnum, item.removesuffix(sentence)))
            signs = sentence.partition(",")[0].replace(" of ", " ").replace(" di ", " ").istitle()
            listed = numbered or (sentence != item and not signs)
            quoted |= line.startswith(">")
            if any(map(str.isalnum, line)) and not line.startswith("#"):
                yield Line(number, line.lstrip("> "), quoted, sentence, listed)


def number_in(text: str) -> int | None:
    if not re.fullmatch(NUMBER, text := text.strip()):
        return None
    return int(re.sub(r"[^0-9]", "", text)) * (1 if text[-1].isdigit() else 1_000)


def sets_a_condition(text: str) -> bool:
    """For free text, such as a new name: "Van if Karsk attacks" is more than a name."""
    words = (word.strip("(,") for word in text.split())
    return any(word.islower() and plain_words(word) in _CONDITIONS for word in words)


def without_cost(text: str) -> str:
    """Players often write an action's cost beside it."""
    return _COST.sub("", text).strip()


def plain_words(text: str) -> str:
    """For matching a verb: no case and no accents, however they were typed."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("\u2019", "'"))
    return re.sub(r"[\u0300-\u036f]|'(?=\s|$)", "", letters)


def _key(name: str) -> str:
    return folded(_unmarked(name).replace("\u2019", "'").strip('"“”«»'))


class Finder(Generic[T]):
    """Finds names in running text, although they may hold colons, commas and arrows."""

    def __init__(self, what: str, things: Iterable[T], otherwise: str = "") -> None:
        self._what, self._otherwise = what, otherwise
        self._by_name = {_key(thing.name): thing for thing in things}

    def __iter__(self) -> Iterator[T]:
        return iter(self._by_name.values())

    def __len__(self) -> int:
        return len(self._by_name)

    def add(self, thing: T) -> None:
        self._by_name[_key(thing.name)] = thing

    def get(self, name: str) -> T | None:
        return self._by_name.get(_key(name))

    def leading(self, text: str) -> tuple[T, str]:
        """The longest name that the text begins with, and what follows its separator."""
        breaks = [each for each in _BREAK.finditer(text) if each.start() <= 2 * limits.NAME_LENGTH]
        for found in reversed(breaks):
            name = text[: found.start()]
            if thing := self.get(name) or self.get(without_cost(name)):
                return thing, text[found.end() :]
        raise self._unknown(re.split(r"\s*(?:[:,;=>→»]|->)", text)[0])

    def one(self, text: str) -> T:
        thing, rest = self.leading(text)
        if without_cost(f"({rest}") and rest:
            raise self._unknown(text)
        return thing

    def several(self, text: str) -> list[T]:
        found = []
        while text and without_cost(f"({text}"):
            thing, text = self.leading(text)
            found.append(thing)
        return found

    def _unknown(self, name: str) -> NotFound:
        known = (thing.name for thing in self._by_name.values())
        return unknown(self._what, name.strip()[: limits.NAME_LENGTH], known, self._otherwise)
