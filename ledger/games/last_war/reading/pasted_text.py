"""Getting the words out of what was pasted from a forum, a chat or a mail."""

import html
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Generic, NamedTuple, TypeVar

from ledger.games.last_war.reading.mail import not_the_writers
from ledger.games.last_war.vocabulary import meanings, pattern, plain_words, small_words
from ledger.plugin.values import NotFound, folded, limits, unknown
from ledger.plugin.world import Thing

T = TypeVar("T", bound=Thing)

# Only real tags go, so that a name such as "Guard [elite]" keeps its brackets.
_TAGS = (
    "b|i|u|list|ol|ul|color|colour|size|font|spoiler|code|icode|plain|center|left|right|"
    "justify|indent|heading|h[1-6]|hr|br|url|user|table|tr|td"
)
_TAG = re.compile(
    rf"\[/?(?:{_TAGS})(?:[= ][^\[\]]{{0,300}})?\]|\[/(?:\*|li)\]|\*\*|__|`|\|\||>!|!<", re.I
)
_SPOILER_TITLE = re.compile(r"\[spoiler=[\"']?([^\[\]\"']{1,300})[\"']?\]", re.I)
_ITEM = re.compile(r"\[(?:\*|li)\]", re.I)
_LINK = re.compile(r"\[url=[\"']?([^\[\]\"']+)[\"']?\]", re.I)
_STRUCK = re.compile(r"\[(s|strike)\].{0,2000}?\[/\1\]|~~.{0,2000}?~~", re.I | re.S)
_QUOTE_TAG = re.compile(r"\[(/?)quote(?:[= ][^\]\n]{0,300})?\]", re.I)
# A number is no bullet where it is part of a sentence, as in "500 archers" or "3° reggimento".
_BULLET = (
    r"(?:(?:[-*+~•·◦▪‣\u2013\u2014]>?|[a-z]\)"
    r"|(?:@one_order ?(?:#|n[o.°]{1,2} ?)?(?:[0-9]{1,2}|@nth)"
    r"|(?:[0-9]{1,2}(?:@ordinal_ending|[°ºª])|@ordinal) @one_order)(?: ?[:.)\u2013\u2014-]|$)"
    r"|(?![0-9]+[°º]? ?@force\b)"
    r"[(#]?(?:[0-9]{1,3} ?[.):°º-]+(?![0-9])|[0-9]{1,2}(?:\.[0-9])?(?: (?![0-9])|$)"
    r"|[0-9]{1,2}(?!@multiples\b)(?=[a-z]{4}))) ?)*"
)
# For `pattern`. Thousands and fractions may have any language's marks, so 1.500k is no number.
NUMBER = (
    r"(?:[0-9]{1,15}(?:@decimal_mark[0-9]{1,2})? ?@multiples\b"
    r"|[0-9]{1,3}(?:(?:@thousands_mark|[' ])[0-9]{3}){1,5}(?![0-9])|[0-9]{1,15})"
)
# It begins each note of a blank sheet, which is thus no remark of its player's in any language.
NOTE_MARK = "#|"
_COST = re.compile(r"\s*\([0-9](?:[.,][0-9])?\)(?=\s|:|$)")
_INVISIBLE = re.compile(r"[\u200b\u2060\ufeff\xad]|\x1b\[[0-9;]*m")
_BREAK = r"\s*(?:[:,;=(>→»]|-+>|[-\u2013\u2014]\s|\.?$)\s*|\s+@after_a_name\s+"


def _unmarked(text: str) -> str:
    text = _INVISIBLE.sub("", _TAG.sub("", html.unescape(text)))
    return " ".join(text.split())


class PastedLine(NamedTuple):
    number: int
    text: str
    # Whether the player is only quoting it, and so not ordering it.
    quoted: bool
    # What marked it as an item of a list, or as a signature.
    bullet: str = ""
    # A comment, or a spoiler's title. It orders nothing, but may head what follows.
    is_comment: bool = False


def _passages(text: str) -> Iterator[PastedLine]:
    """Each row, cut where a quote begins or ends. Quotes nest, and one left open runs on."""
    rows = text.split("\n")
    bare = [_unmarked(row) for row in rows]
    depth, quoted_to_the_end, repeated = 0, False, not_the_writers(bare)
    for at, row in enumerate(rows):
        # The first quotes all the rest of a message on Discord. The second begins a mail's foot.
        quoted_to_the_end |= bare[at].startswith(">>> ") or row == "-- "
        quoted = quoted_to_the_end or at in repeated
        first, *rest = _QUOTE_TAG.split(row)
        yield PastedLine(at + 1, first, depth > 0 or quoted)
        for closes, passage in zip(rest[::2], rest[1::2], strict=True):
            depth = max(0, depth - 1) if closes else depth + 1
            yield PastedLine(at + 1, passage, depth > 0 or quoted)


def lines_of(text: str) -> Iterator[PastedLine]:
    """Each line that says something. What was struck through says nothing."""
    text = _STRUCK.sub(lambda struck: "\n" * struck[0].count("\n"), text)
    # Two dashes on a row of their own sign the next.
    text = re.sub(r"(?m)^--\n(?=\w)", "\n--", text)
    for number, row, quoted, *_ in _passages(text):
        if row.lstrip().startswith("```"):
            continue
        for title in _SPOILER_TITLE.findall(row):
            yield PastedLine(number, _unmarked(title), quoted, is_comment=True)
        for nth, item in enumerate(map(_unmarked, _ITEM.split(_LINK.sub(r" \1 ", row)))):
            line = pattern(_BULLET).sub("", item, count=1)
            bullet = "[*]" if nth else item.removesuffix(line).strip()
            quoted |= line.startswith(">")
            if any(map(str.isalnum, line)) and not line.startswith(NOTE_MARK):
                yield PastedLine(number, line.lstrip("#> "), quoted, bullet, line.startswith("#"))


def number_in(text: str) -> int | None:
    if not pattern(NUMBER).fullmatch(text := text.strip()):
        return None
    if multiple := re.fullmatch(r"([0-9.,]+) ?([^\W\d]+)", plain_words(text)):
        return int(Decimal(multiple[1].replace(",", ".")) * int(meanings("multiples")[multiple[2]]))
    return int(re.sub(r"[^0-9]", "", text))


def sets_a_condition(text: str) -> bool:
    """For free text, such as a new name: "Van if Karsk attacks" is more than a name."""
    words = (word.strip("(,") for word in text.split())
    return any(word.islower() and plain_words(word) in small_words("conditions") for word in words)


def without_cost(text: str) -> str:
    """Players often write an action's cost beside it."""
    return _COST.sub("", text).strip()


def _key(name: str) -> str:
    return folded(_unmarked(name).replace("\u2019", "'").strip('"“”«»'))


class UnknownName(NotFound):
    def __init__(self, refusal: NotFound, given: str, among: Iterable[Thing]) -> None:
        super().__init__(refusal.cause, refusal.advice)
        self.given, self.among = given, list(among)


class Finder(Generic[T]):
    """Finds names in running text, although they may hold colons, commas and arrows."""

    def __init__(self, what: str, things: Iterable[T], otherwise: str = "") -> None:
        self._what, self._otherwise = what, otherwise
        self._by_name = {_key(thing.name): thing for thing in things}
        # A sheet may have been written before the GM renamed something.
        self._by_former_name = {
            _key(name): thing for thing in self for name in getattr(thing, "former_names", ())
        }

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
        every = pattern(_BREAK).finditer(text)
        breaks = [each for each in every if each.start() <= 2 * limits.NAME_LENGTH]
        for found in reversed(breaks):
            name = text[: found.start()]
            thing = self.get(name) or self.get(without_cost(name))
            if thing := thing or self._by_former_name.get(_key(name)):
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

    def _unknown(self, name: str) -> UnknownName:
        name, known = name.strip()[: limits.NAME_LENGTH], (thing.name for thing in self)
        return UnknownName(unknown(self._what, name, known, self._otherwise), name, self)
