"""Cutting a line into sentences, and the courtesies off each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise

from ledger.games.last_war.sentences.tokens import Choice, Token, misspelt_verb
from ledger.games.last_war.vocabulary import plain_words, small_words, vocabularies

# In tokens.
_LONGEST_SIGNATURE, _LONGEST_FAREWELL = 12, 20
# Too many short first names are a letter away from a verb.
_LONGEST_FIRST_NAME = 5
_PEOPLE = ("SELF", "CHARACTER")


@dataclass(frozen=True)
class TypedSentence:
    # Where it stands in its line.
    span: slice
    # All but its courtesies. Nothing, if it is a greeting or a signature.
    said: Sequence[Choice]
    # Whether a signature may come next.
    closes: bool

    @property
    def meant(self) -> list[Choice]:
        return without_fillers(self.said)


def without_fillers(choices: Sequence[Choice]) -> list[Choice]:
    return [choice for choice in choices if choice[0].kind != "FILLER"]


def _runs(choices: Sequence[Choice]) -> Iterator[list[Choice]]:
    """The full stop of a shortened name ends nothing, unless a capital follows."""
    kept = list(choices[:1])
    for at in range(1, len(choices)):
        after = choices[at + 1][0].text[0] if at + 1 < len(choices) else "A"
        if not (
            choices[at][0].text == "." and choices[at - 1][0].shortened and not after.isupper()
        ):
            kept.append(choices[at])
    runs = groupby(kept, lambda choice: choice[0].kind == "STOP")
    return (list(run) for is_stop, run in runs if not is_stop)


def _is_a_mark(token: Token) -> bool:
    return not any(map(str.isalnum, token.text))


@lru_cache(maxsize=256)
def _is_nearly_a_verb(word: str) -> bool:
    return any(misspelt_verb(word, each) for each in vocabularies().values())


def _is_a_name(choices: Sequence[Choice]) -> bool:
    """Such as "Aldric, Lord of Vale". A place or another faction may only follow "of"."""
    if not 0 < len(choices) <= _LONGEST_SIGNATURE or _is_a_mark(choices[0][0]):
        return False
    after_of, articles = False, small_words("articles")
    for token, *_ in choices:
        word = plain_words(token.text)
        if token.kind in ("OF", "COMMA") or word in ("(", ")", *articles, *small_words("titles")):
            after_of = token.kind == "OF" or (after_of and word in articles)
            continue
        strange = token.kind == "WORD" or token.shortened
        slip = strange and len(word) > _LONGEST_FIRST_NAME and _is_nearly_a_verb(word)
        known = token.kind in (*_PEOPLE, "LEADER", "SHEET")
        placed = after_of and token.kind in ("REGION", "FACTION")
        if not (known or placed or (strange and token.text[0].isupper() and not slip)):
            return False
    return True


def _is_a_signature(choices: Sequence[Choice], expected: bool) -> bool:
    """Where none is expected, only a title or a name of one's own tells it from "Raise Taxes"."""
    tokens = [it[0] for it in choices if plain_words(it[0].text) not in small_words("articles")]
    openers = [*tokens[:1], *(b for a, b in pairwise(tokens) if a.kind == "COMMA")]
    titled = any(plain_words(token.text) in small_words("titles") for token in openers)
    own = all(token.kind in (*_PEOPLE, "OF", "COMMA") and not token.shortened for token in tokens)
    return bool(tokens) and (expected or titled or own) and _is_a_name(choices)


def _after_courtesies(run: Sequence[Choice]) -> Sequence[Choice]:
    """Each may have a name after it, as in "Hi Anna, ..." and "Thanks, Aldric of Vale"."""
    while run and run[0][0].kind == "GREETING":
        courtesy, run = run[0][0].value, run[1:]
        while run and (_is_a_mark(run[0][0]) or run[0][0].kind == "AND"):
            run = run[1:]
        near = run[:_LONGEST_SIGNATURE]
        commas = [at for at, choice in enumerate(near) if choice[0].kind == "COMMA"]
        for end in (len(run), *commas[:1]) if courtesy.takes_a_name else ():
            # "Good luck, Karsk" names a reader. "Hi, Karsk, peace" may not.
            greeted = end == len(run) == 1 and run[0][0].kind == "FACTION"
            if greeted or _is_a_name(run[:end]):
                run = run[end + 1 :]
                break
    return run


def _without_courtesies(run: Sequence[Choice]) -> Sequence[Choice]:
    run = _after_courtesies(run)
    for at in range(max(0, len(run) - _LONGEST_FAREWELL), len(run)):
        if run[at][0].kind == "GREETING" and not _after_courtesies(run[at:]):
            end = at
            while end and run[end - 1][0].kind in ("COMMA", "AND", "COLON"):
                end -= 1
            return run[:end]
    return run


def sentences_of(choices: Sequence[Choice], *, signing: bool = False) -> Iterator[TypedSentence]:
    """`signing` is for a line where a signature is to be expected."""
    for run in _runs(choices):
        said = _without_courtesies(run)
        signs = _is_a_signature(said, signing)
        after_a_courtesy = signing and all(_is_a_mark(choice[0]) for choice in said)
        said = () if signs or after_a_courtesy else said
        closing = any(each[0].kind == "GREETING" and each[0].value.closes for each in run)
        signing = signs or closing or (signing and not said)
        yield TypedSentence(slice(run[0][0].start, run[-1][0].end), said, signing)
