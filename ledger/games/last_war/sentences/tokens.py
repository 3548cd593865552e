"""Cutting a line into tokens: words of the grammar, numbers, and the names that a faction knows."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ledger.games.last_war.pasted_text import NUMBER, number_in, plain_words
from ledger.games.last_war.sentences.verbs import verb_forms
from ledger.games.last_war.sentences.words import ARTICLES, KINDS
from projections.register import Thing

# An apostrophe, or a hyphen inside a word, only parts words.
_WORD = re.compile(
    rf"{NUMBER}(?![^\W_]|[.,][0-9])|[0-9]+(?:[.,][0-9]+)+|[^\W_]+"
    r"|-{0,3}>|=>|(?<![^\W_])-|-(?![^\W_])|[^\s'\u2019_-]"
)
_LONGEST_PHRASE, _SHORTEST_NAME, _SHORTEST_SLIP = 6, 3, 4
# One slip in five letters.
_ALIKE = 0.8
_PREPOSITIONS = ("TO", "INTO", "IN", "FROM", "WITH", "FOR")
# These may stand inside a phrase, as in "open a new route".
_IDLE = {*ARTICLES, "a", "new", "nuova", "nuovo"}

Key = tuple[str, ...]


class Token(NamedTuple):
    kind: str
    # A verb, a number, a thing, or the standard word for it.
    value: Any
    # As the player wrote it.
    text: str
    shortened: bool
    start: int
    end: int


# The tokens that some words could be.
Choice = list[Token]


@dataclass
class _Clause:
    """What the lexer must know of the tokens so far."""

    actions: tuple[str, ...] = ()
    last: str = ""
    names_a_faction: bool = False

    def follow(self, choice: Choice) -> None:
        self.last = choice[0].kind
        self.names_a_faction |= self.last == "FACTION"
        self.actions = next((t.value.actions for t in choice if t.kind == "VERB"), self.actions)


def key_of(text: str) -> Key:
    return tuple(map(plain_words, _WORD.findall(unicodedata.normalize("NFC", text))))


def _bare(key: Key) -> Key:
    return (key[0], *(word for word in key[1:] if word not in _IDLE))


@cache
def _vocabulary() -> dict[Key, tuple[str, Any]]:
    verbs = {_bare(key_of(form)): ("VERB", verb) for form, verb in verb_forms().items()}
    return {**verbs, **{key_of(word): (kind, word) for word, kind in KINDS.items()}}


@cache
def _rare_verbs() -> list[str]:
    return [form for form, verb in verb_forms().items() if not verb.everyday and " " not in form]


def _nearest(word: str, among: Iterable[str], least: float) -> str | None:
    found = process.extractOne(word, among, scorer=OSA.normalized_similarity, score_cutoff=least)
    return found[0] if found else None


def misspelt_verb(text: str) -> str | None:
    word = plain_words(text)
    return _nearest(word, _rare_verbs(), _ALIKE) if len(word) > _SHORTEST_SLIP else None


class Lexicon:
    """`things` and `terms` are by the kind of their tokens. A term maps to its standard word."""

    def __init__(
        self, things: Mapping[str, Iterable[Thing]], terms: Mapping[str, Mapping[str, str]]
    ) -> None:
        self._words = _vocabulary() | {
            key_of(word): (kind, standard)
            for kind, words in terms.items()
            for word, standard in words.items()
        }
        self._openers = {key[0] for key in self._words if len(key) > 1}
        # Each name from each of its words on, by that word's first letters.
        self._tails: defaultdict[str, list[tuple[str, Thing, Key, bool]]] = defaultdict(list)
        self._name_words: dict[str, str] = {}
        for kind, some in things.items():
            for thing in some:
                key = key_of(thing.name)
                for start, word in enumerate(key):
                    whole = start == 0 or (start == 1 and key[0] in ARTICLES)
                    self._tails[word[:_SHORTEST_NAME]].append((kind, thing, key[start:], whole))
                    if (word,) not in self._words:
                        self._name_words.setdefault(word, thing.name)

    def misspelt_name(self, text: str) -> str | None:
        word = plain_words(text)
        found = len(word) >= _SHORTEST_SLIP and _nearest(word, list(self._name_words), 0.75)
        return self._name_words[found] if found else None

    def choices(self, line: str) -> list[Choice]:
        line = unicodedata.normalize("NFC", line)
        spans = list(_WORD.finditer(line))
        words = tuple(plain_words(span[0]) for span in spans)
        found: list[Choice] = []
        at, clause = 0, _Clause()
        while at < len(words):
            length, meanings = self._free_text(clause, words[at:]) or self._longest(words[at:])
            start, end = spans[at].start(), spans[at + length - 1].end()
            again = meanings[0][0] == "TO" and [t.kind for c in found[-1:] for t in c] == ["TO"]
            if meanings[0][0] != "FILLER" and not again:
                found.append(
                    [Token(k, v, line[start:end], short, start, end) for k, v, short in meanings]
                )
                clause.follow(found[-1])
            at += length
        return found

    def _longest(self, words: Key) -> tuple[int, list[tuple[str, Any, bool]]]:
        """The longest match wins. A whole name beats a shortened one, and a word that is idle."""
        matches = [*self._names(words), *self._phrases(words)]
        if not matches:
            number = number_in(words[0])
            return 1, [("WORD", None, False) if number is None else ("NUMBER", number, False)]
        length = max(match[0] for match in matches)
        best = [match[1:] for match in matches if match[0] == length]
        best = [each for each in best if not each[2]] or best
        return length, [each for each in best if each[0] not in ("FILLER", "FORCE")] or best

    def _phrases(self, words: Key) -> Iterator[tuple[int, str, Any, bool]]:
        longest = _LONGEST_PHRASE if words[0] in self._openers else 1
        for length in range(1, min(len(words), longest) + 1):
            key = words[:length]
            meaning = self._words.get(key) or self._words.get(_bare(key))
            if meaning and (key in self._words or key[-1] not in _IDLE):
                yield length, meaning[0], meaning[1], False

    def _names(self, words: Key) -> Iterator[tuple[int, str, Thing, bool]]:
        for kind, thing, tail, whole in self._tails.get(words[0][:_SHORTEST_NAME], ()):
            if whole and words[: len(tail)] == tail:
                yield len(tail), kind, thing, False
            elif (words[0],) not in self._words and number_in(words[0]) is None:
                length = 0
                for word, full in zip(words, tail, strict=False):
                    if word != full and ((word,) in self._words or not full.startswith(word)):
                        break
                    length += 1
                if length:
                    yield length, kind, thing, True

    def _free_text(
        self, clause: _Clause, words: Key
    ) -> tuple[int, list[tuple[str, Any, bool]]] | None:
        """A new name or a public post, which may hold any words."""
        actions, last = clause.actions, clause.last
        length = 0
        if "ally" in actions and clause.names_a_faction and last in ("COMMA", "COLON"):
            first = self._longest(words)[1][0][0]
            length = 0 if first in ("IF", "MAYBE", "NOT", "AND", "THEN", "VERB") else len(words)
        elif "raise" in actions and last == "VERB" and ":" in words:
            named = words[: words.index(":")]
            known = any(each[:2] == (len(named), "UNIT") for each in self._names(words))
            length = 0 if known or not named or number_in(named[0]) else len(named)
        elif {"raise", "detach", "reorganise"} & {*actions} and last == "NAMED":
            length = self._name_length(words)
        return (length, [("TEXT", None, False)]) if length else None

    def _name_length(self, words: Key) -> int:
        """It runs to its closing quote, or else until the sentence is seen to go on."""
        if words[0] in ('"', "“", "«"):
            ends = (at for at, word in enumerate(words) if at and word in ('"', "”", "»"))
            return next(ends, len(words) - 1) + 1
        for at in range(len(words)):
            kind = self._words.get(words[at : at + 1], ("",))[0]
            rest = tuple(word for word in words[at + 1 : at + 9] if word not in ARTICLES)
            goes_on = kind in _PREPOSITIONS and rest and any(self._names(rest))
            if goes_on or kind in ("COMMA", "COLON", "STOP", "QUESTION", "IF", "NOT", "AND", "OR"):
                return at
        return len(words)
