"""The words of an order other than its verb and its names, by their kind in the grammar."""

from functools import lru_cache

from ledger.games.last_war.vocabulary import Vocabulary, meanings, pattern

_MARKS = {
    # These add nothing to an order.
    "FILLER": '( ) " “ ” «',
    "AND": "& +",
    "COMMA": ",",
    "COLON": ": = - \u2013 \u2014",
    "ARROW": "> -> --> => → »",
    "STOP": ". ! ; …",
    "QUESTION": "?",
    "OR": "/",
}


def kinds_of_words(vocabulary: Vocabulary) -> dict[str, str]:
    rows = (row for each in vocabulary.with_borrowed for row in each.table("kinds").items())
    return {
        **dict.fromkeys(vocabulary.small("articles"), "FILLER"),
        **{word: kind for kind, words in rows for word in words},
        **{mark: kind for kind, marks in _MARKS.items() for mark in marks.split()},
    }


@lru_cache(maxsize=1024)
def sense_of(word: str) -> str:
    """What "third", "3rd" and "terzo" have in common in a name, or "fleet" and "flotta".

    It knows every language, since a name need not be in that of the sentence.
    """
    ordinal = pattern(r"([0-9]{1,4})(?:@ordinal_ending|[oa^])").fullmatch(word)
    return f"{ordinal[1]}°" if ordinal else meanings("senses").get(word, word)
