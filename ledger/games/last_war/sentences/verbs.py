"""The verbs of orders, in each of their common forms."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from ledger.games.last_war.orders.actions import OrderKind
from ledger.games.last_war.vocabulary import Vocabulary, vocabularies


class Verb(NamedTuple):
    # What it can order. With none, it orders something that the rules do not have.
    actions: tuple[str, ...]


@cache
def verb_forms(vocabulary: Vocabulary) -> dict[str, Verb]:
    """Those of the standard spelling too, although a sentence may give one more meanings."""
    forms: dict[str, Verb] = {}
    for table in ("spellings", "verbs", "fixed_verbs"):
        for language in vocabulary.with_borrowed:
            for names, phrases in language.table(table).items():
                verb = Verb(tuple(filter(None, names.split(", "))))
                for phrase in phrases:
                    every = language.forms_of(phrase) if table == "verbs" else [phrase]
                    forms |= dict.fromkeys(every, verb)
    return forms


def book_verb_forms(actions: Mapping[str, OrderKind]) -> dict[str, Verb]:
    """Those of the house book's orders. It does not say which language a word is in."""
    given = {verb.lower(): Verb((key,)) for key, it in actions.items() for verb in it.verbs}
    forms = {
        form: verb
        for phrase, verb in given.items()
        for language in vocabularies().values()
        for form in language.forms_of(phrase)
    }
    return forms | given
