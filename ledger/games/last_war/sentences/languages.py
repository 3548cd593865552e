"""Which languages a line may be in. Each reads it by itself."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import NamedTuple

from ledger.games.last_war.sentences.tokens import Choice, KnownNames, Lexicon, key_of, own_words
from ledger.games.last_war.sentences.verbs import Verb
from ledger.games.last_war.vocabulary import STANDARD, Vocabulary, vocabularies
from ledger.plugin.world import Thing

Terms = Callable[[Vocabulary], Mapping[str, Mapping[str, str]]]


class LexedLine(NamedTuple):
    lexicon: Lexicon
    choices: list[Choice]

    @property
    def strange_words(self) -> int:
        return sum(choice[0].kind == "WORD" for choice in self.choices)


class Lexicons:
    """One for each language, all with the same names."""

    def __init__(
        self,
        things: Mapping[str, Iterable[Thing]],
        terms: Terms = lambda _: {},
        verbs: Mapping[str, Verb] | None = None,
    ) -> None:
        self._names = names = KnownNames(things)
        self._of = cache(lambda language: Lexicon(language, names, terms(language), verbs or {}))

    def _languages(self, line: str) -> list[Vocabulary]:
        """Those that have a word of it, less any that another outdoes by knowing those and more."""
        words = set(key_of(line))
        own = {each: words & own_words(each) for each in vocabularies().values()}
        lenders = {it for each in own if own[each] for it in each.with_borrowed[:-1]}
        known = {
            each: {word for it in each.with_borrowed for word in own[it]}
            for each in own
            if own[each] and each not in lenders
        }
        telling = {each: some - self._names.words for each, some in known.items()}
        best = [it for it in telling if not any(telling[it] < more for more in telling.values())]
        return sorted(best, key=lambda it: -len(known[it])) or [vocabularies()[STANDARD]]

    def has_a_name(self, line: str) -> bool:
        return any(map(self._names.tails_from, key_of(line)))

    def likeliest(self, line: str) -> Lexicon:
        """That of the language which has most of its words."""
        return self._of(self._languages(line)[0])

    def lexed(self, line: str) -> list[LexedLine]:
        """The language that makes most of it comes first."""
        lexicons = map(self._of, self._languages(line))
        every = [LexedLine(lexicon, lexicon.choices(line)) for lexicon in lexicons]
        return sorted(every, key=lambda each: each.strange_words)
