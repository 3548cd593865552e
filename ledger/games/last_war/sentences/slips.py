"""Saying what a word that was not understood may have been meant for."""

from collections.abc import Sequence
from functools import partial

from ledger.games.last_war.orders.actions import ACTIONS, MARCHES
from ledger.games.last_war.sentences.tokens import Lexicon, Token, misspelt_verb
from ledger.games.last_war.sentences.words import sense_of
from ledger.games.last_war.vocabulary import plain_words
from ledger.plugin.values import Refused
from ledger.plugin.words import a_few, joined, say

NO_ORDER = say(
    'For the GM to judge it, put "special:" before it. If it is no order, begin the line with #.'
)
_PLACES = ("REGION", "FACTION", "ROUTE")
_ACTORS = ("ARMY", "UNIT", "CHARACTER")
_TOWARDS = ("TO", "IN", "VIA", "FROM", "ARROW")


def _kinds_taken(action: str) -> set[str]:
    """Those of the names in its standard spelling, and those that a sentence may add."""
    form = ACTIONS[action].form.replace("PORT", "REGION")
    kinds = {kind for kind in (*_PLACES, *_ACTORS) if kind in form}
    if form in (" ARMY", " ARMY[: field]"):
        kinds.add("REGION")
    return kinds | ({"FACTION"} if action in ("lend", "return") else set())


def _kinds_wanted(before: Sequence[Token], actions: Sequence[str]) -> list[str]:
    """What kinds of name could stand there, the likeliest first."""
    kinds = [token.kind for token in before]
    is_aimed = "ARMY" in kinds or any(kind in _TOWARDS for kind in kinds[-1:])
    if is_aimed and "AND" not in kinds[-1:] and {*actions} <= {*MARCHES, "send"}:
        wanted = [*_PLACES]
    else:
        wanted = [*_PLACES, *_ACTORS] if is_aimed else [*_ACTORS, *_PLACES]
    taken = {kind for action in actions for kind in _kinds_taken(action)}
    return [kind for kind in wanted if kind in taken or not actions]


def not_understood(lexicon: Lexicon, token: Token, among: Sequence[Token]) -> Refused:
    word, before = token.text[:60], [each for each in among if each.start < token.start]
    verbs = [each for each in (*reversed(before), *among) if each.kind == "VERB"]
    actions = [name for verb in verbs[:1] for name in verb.value.actions if name in ACTIONS]
    actions.sort(key=lambda name: name != verbs[0].text.lower())
    if sense_of(plain_words(word)).endswith("°") and among[len(before) + 1 :]:
        noun = among[len(before) + 1]
        if noun.kind == "FORCE":
            armies = a_few([army.name for army in lexicon.things["ARMY"]])
            return Refused(
                say('There is no "{word} {text}".', word, noun.text),
                say("The armies are {armies}.", armies),
            )
    near = None
    if token.kind == "WORD":
        name = lexicon.misspelt_name(word, _kinds_wanted(before, actions))
        verb = partial(misspelt_verb, word, lexicon.language, lexicon.book_verbs)
        near = (name or lexicon.misspelt_term(word) or verb()) if verbs else (verb() or name)
    if near:
        return Refused(
            say('"{word}" was not understood.', word), say('Did you mean "{near}"?', near)
        )
    form = say('Write it as "{form}".', ACTIONS[actions[0]].spelling) if actions else ""
    return Refused(say('"{word}" was not understood.', word), joined([form, NO_ORDER]))
