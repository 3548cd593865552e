"""Cutting a line into tokens: words of the grammar, numbers, and the names that a faction knows."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches
from functools import cache
from itertools import chain, repeat
from typing import Any, NamedTuple

from ledger.games.last_war.orders.actions import MARCHES
from ledger.games.last_war.reading.pasted_text import NUMBER, number_in
from ledger.games.last_war.sentences.courtesies import courtesy_at
from ledger.games.last_war.sentences.verbs import Verb, verb_forms
from ledger.games.last_war.sentences.words import kinds_of_words, sense_of
from ledger.games.last_war.vocabulary import (
    Vocabulary,
    pattern,
    plain_words,
    small_words,
)
from ledger.plugin.world import Thing

# An apostrophe, or a hyphen inside a word, only parts words.
_WORD = (
    rf"[0-9]{{1,4}}[°^]|{NUMBER}(?![^\W_]|[.,][0-9])|[0-9]+(?:[.,][0-9]+)+|[^\W_]+"
    r"|-{0,3}>|=>|(?<![^\W_])-|-(?![^\W_])|[^\s'\u2019_-]"
)
_BEFORE_THOUSANDS = re.compile(r"\b([^\W\d_]+ [0-9]{1,3}) (?=[0-9]{3}\b)")
_LONGEST_PHRASE, _SHORTEST_NAME, _SHORTEST_SLIP = 6, 3, 4
# One slip in five letters.
_ALIKE = 0.8
_PREPOSITIONS = ("TO", "INTO", "IN", "FROM", "WITH", "FOR")
_TERMS = ("TROOPS", "TACTIC", "FORCE", "GRANARY", "BARRACKS", "TRIBUTE", "COINS")
# With these actions, a word that is both "of" and "from" is "from", unless it follows such a noun.
_GOING_FROM = {*MARCHES, "make peace", "open route"}
_HAD_BY = ("CITY", "COUNTRY", "PORT", "FORCE")

Key = tuple[str, ...]
# A name's kind and thing, its words from one of them on, and whether those are the whole of it.
_Tail = tuple[str, Thing, Key, bool]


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

    def of_or_from(self) -> str:
        return "FROM" if _GOING_FROM & {*self.actions} and self.last not in _HAD_BY else "OF"

    def follow(self, choice: Choice) -> None:
        if choice[0].kind == "FILLER":
            return
        self.last = choice[0].kind
        self.names_a_faction |= self.last == "FACTION"
        self.actions = next((t.value.actions for t in choice if t.kind == "VERB"), self.actions)


def key_of(text: str) -> Key:
    return tuple(map(plain_words, pattern(_WORD).findall(unicodedata.normalize("NFC", text))))


@cache
def _idle(vocabulary: Vocabulary) -> frozenset[str]:
    """These may stand inside a phrase, as in "open a new route"."""
    return frozenset((*vocabulary.small("articles"), *vocabulary.small("inside_a_phrase")))


def _bare(key: Key, idle: frozenset[str]) -> Key:
    return (key[0], *(word for word in key[1:] if word not in idle))


@cache
def _words_of(vocabulary: Vocabulary) -> dict[Key, tuple[str, Any]]:
    forms, idle = verb_forms(vocabulary).items(), _idle(vocabulary)
    verbs = {_bare(key_of(form), idle): ("VERB", verb) for form, verb in forms}
    return verbs | {key_of(word): (kind, word) for word, kind in kinds_of_words(vocabulary).items()}


@cache
def own_words(vocabulary: Vocabulary) -> frozenset[str]:
    """Every word that a language has, less those that it only borrows."""
    alone = Vocabulary(vocabulary.code, {**vocabulary.data, "borrows": None})
    terms = (
        term for name in ("terms", "plan") for row in alone.table(name).values() for term in row
    )
    text = plain_words(" ".join([*verb_forms(alone), *kinds_of_words(alone), *terms]))
    return frozenset(re.findall(r"[^\W\d_]+", text))


@cache
def _one_word_verbs(vocabulary: Vocabulary) -> list[str]:
    return [
        form for form, verb in verb_forms(vocabulary).items() if verb.actions and " " not in form
    ]


def _heads(word: str) -> Iterable[str]:
    return dict.fromkeys((word[:_SHORTEST_NAME], sense_of(word)[:_SHORTEST_NAME]))


def _keys_of(name: str) -> Iterable[Key]:
    """The 2nd (Vale) Regiment is also the 2nd Vale Regiment, and the 2nd Regiment."""
    spellings = (name, re.sub(r"[()]", " ", name), re.sub(r"\([^()]*\)", " ", name))
    return dict.fromkeys(filter(None, map(key_of, spellings)))


def _nearest(word: str, among: list[str], least: float) -> str | None:
    """Of those that are as near, the first."""
    near = set(get_close_matches(word, among, n=len(among) or 1, cutoff=least))
    alike = (each for each in among if each in near)
    return max(alike, key=lambda each: SequenceMatcher(None, each, word).ratio(), default=None)


def misspelt_verb(text: str, language: Vocabulary, more: Iterable[str] = ()) -> str | None:
    if len(word := plain_words(text)) <= _SHORTEST_SLIP:
        return None
    return _nearest(word, [*more, *_one_word_verbs(language)], _ALIKE)


class KnownNames:
    """`things` is by the kind of their tokens."""

    def __init__(self, things: Mapping[str, Iterable[Thing]]) -> None:
        self.things = {kind: list(some) for kind, some in things.items()}
        names = [key_of(thing.name) for some in self.things.values() for thing in some]
        self.words = {word for key in names for word in key}
        self.numbered_ends = {key[-2:] for key in names if key and key[-1].isdigit()}
        # Each name from each of its words on, by that word's first letters.
        self._tails: defaultdict[str, list[_Tail]] = defaultdict(list)
        self.tails_from = cache(self._tails_from)
        for kind, some in self.things.items():
            for thing, key in ((each, key) for each in some for key in _keys_of(each.name)):
                for start, word in enumerate(key):
                    whole = start == 0 or (start == 1 and key[0] in small_words("articles"))
                    for head in _heads(word):
                        self._tails[head].append((kind, thing, key[start:], whole))

    def _tails_from(self, word: str) -> list[_Tail]:
        near = (tail for head in _heads(word) for tail in self._tails.get(head, ()))
        return [
            it for it in near if it[2][0].startswith(word) or sense_of(it[2][0]) == sense_of(word)
        ]


class Lexicon:
    """Of one language. `terms` is by the kind of their tokens, and gives each standard word."""

    def __init__(
        self,
        language: Vocabulary,
        names: KnownNames,
        terms: Mapping[str, Mapping[str, str]],
        book_verbs: Mapping[str, Verb],
    ) -> None:
        self.language, self.book_verbs, self.things = language, book_verbs, names.things
        self._tails_from, self._numbered_ends = names.tails_from, names.numbered_ends
        self._idle, self._articles = _idle(language), frozenset(language.small("articles"))
        self._words = _words_of(language) | {
            key_of(word): (kind, standard)
            for kind, words in terms.items()
            for word, standard in words.items()
        }
        for form, verb in book_verbs.items():
            # A verb of the house book takes no word from the game, but may share a verb with it.
            kind, known = self._words.get(
                key := _bare(key_of(form), self._idle), ("VERB", Verb(()))
            )
            if isinstance(known, Verb):
                self._words[key] = kind, Verb(tuple(dict.fromkeys(known.actions + verb.actions)))
        phrases = [_bare(key, self._idle) for key in self._words if len(key) > 1]
        self._beginnings = {key[:end] for key in phrases for end in range(1, len(key) + 1)}

    def is_an_article(self, text: str) -> bool:
        return plain_words(text) in self._articles

    def misspelt_name(self, text: str, kinds: Iterable[str]) -> str | None:
        """Of names that are as near, that of the first kind, and then the shortest."""
        if len(word := plain_words(text)) < _SHORTEST_SLIP:
            return None
        names: dict[str, str] = {}
        for kind in kinds:
            for name in sorted((thing.name for thing in self.things.get(kind, ())), key=len):
                for each in key_of(name):
                    if (each,) not in self._words:
                        names.setdefault(each, name)
        found = _nearest(word, list(names), 0.75)
        return names[found] if found else None

    def misspelt_term(self, text: str) -> str | None:
        word = plain_words(text)
        terms = [key[0] for key, (kind, _) in self._words.items() if kind in _TERMS and not key[1:]]
        return _nearest(word, terms, _ALIKE) if len(word) > _SHORTEST_SLIP else None

    def _with_names_ended(self, line: str) -> str:
        """Where a name ends in a digit, the count after it is not its thousands: Guard 2 150."""

        def ended(found: re.Match[str]) -> str:
            is_a_name = key_of(found[1]) in self._numbered_ends
            return found[1] + "\t" if is_a_name else found[0]

        return _BEFORE_THOUSANDS.sub(ended, line) if self._numbered_ends else line

    def choices(self, line: str) -> list[Choice]:
        line = unicodedata.normalize("NFC", line)
        spans = list(pattern(_WORD).finditer(self._with_names_ended(line)))
        words = tuple(plain_words(span[0]) for span in spans)
        found: list[Choice] = []
        at, clause = 0, _Clause()
        while at < len(words):
            length, meanings = self._free_text(clause, words[at:]) or self._longest(words[at:])
            start, end = spans[at].start(), spans[at + length - 1].end()
            if meanings[0][0] == "OF_OR_FROM":
                meanings = [(clause.of_or_from(), None, False)]
            again = meanings[0][0] == "TO" == clause.last
            meanings = [("FILLER", None, False)] if again else meanings
            found.append(
                [Token(k, v, line[start:end], short, start, end) for k, v, short in meanings]
            )
            clause.follow(found[-1])
            at += length
        return found

    def _longest(self, words: Key) -> tuple[int, list[tuple[str, Any, bool]]]:
        """The longest match wins. A whole name beats a shortened one, and a word that is idle."""
        matches = [*self._names(words), *self._phrases(words)]
        if courtesy := courtesy_at(words):
            matches.append((courtesy[0], "GREETING", courtesy[1], False))
        if not matches:
            number = number_in(words[0])
            return 1, [("WORD", None, False) if number is None else ("NUMBER", number, False)]
        if len(matches) == 1:
            return matches[0][0], [matches[0][1:]]
        length = max(match[0] for match in matches)
        # One thing may be found by several spellings of its name.
        best = list({(m[1], id(m[2]), m[3]): m[1:] for m in matches if m[0] == length}.values())
        best = [each for each in best if not each[2]] or best
        idle = ("FILLER", "FORCE", "GREETING")
        return length, [each for each in best if each[0] not in idle] or best

    def _phrases(self, words: Key) -> Iterator[tuple[int, str, Any, bool]]:
        for length in range(1, min(len(words), _LONGEST_PHRASE) + 1):
            key = words[:length]
            bare = _bare(key, self._idle) if length > 1 else key
            meaning = self._words.get(key) or self._words.get(bare)
            if meaning and (key in self._words or key[-1] not in self._idle):
                yield length, meaning[0], meaning[1], False
            if bare not in self._beginnings:
                return

    def _names(self, words: Key) -> Iterator[tuple[int, str, Thing, bool]]:
        if not (tails := self._tails_from(words[0])):
            return
        may_be_short = (words[0],) not in self._words and number_in(words[0]) is None
        senses = tuple(map(sense_of, words[:_LONGEST_PHRASE]))
        for kind, thing, tail, whole in tails:
            if whole and words[: len(tail)] == tail:
                yield len(tail), kind, thing, False
            elif may_be_short:
                length = 0
                for word, sense, full in zip(words, chain(senses, repeat("")), tail, strict=False):
                    begins = full.startswith(word) and (word == full or (word,) not in self._words)
                    if not begins and sense != sense_of(full):
                        break
                    length += 1
                # By itself, "prima" is more often "before" than the First Army.
                if length > 1 or (length and tail[0].startswith(words[0])):
                    alike = whole and senses[: len(tail)] == tuple(map(sense_of, tail))
                    yield length, kind, thing, not alike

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
            rest = tuple(word for word in words[at + 1 : at + 9] if word not in self._articles)
            goes_on = kind in _PREPOSITIONS and rest and any(self._names(rest))
            if goes_on or kind in ("COMMA", "COLON", "STOP", "QUESTION", "IF", "NOT", "AND", "OR"):
                return at
        return len(words)
