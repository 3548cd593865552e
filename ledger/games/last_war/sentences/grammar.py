"""The grammar of a sentence of orders. It is the same in every language."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import lark

from ledger.games.last_war.orders.actions import MARCHES
from ledger.games.last_war.sentences.tokens import Token
from ledger.games.last_war.sentences.verbs import Verb

_GRAMMAR = """
sentence: link? part (link part)* link?
link: (AND | THEN | COMMA)+

// "First Army: march to Ford", "to Ford with the First Army", or only a verb
part: _phrases | _phrases? verb _phrases?
_phrases: (phrase | COLON)+
verb: TO? VERB

phrase: preposition* (thing | amount)
preposition: TO | INTO | IN | VIA | FOR | FROM | WITH | OF | NAMED | PAID | ARROW
amount: NUMBER (MEN | COINS | FOOD | TURNS | TURN)?
thing: ARMY | UNIT | REGION | FACTION | SELF | CHARACTER | ROUTE | TEXT
     | TROOPS | TACTIC | SLOT | FORCE | ALL | REST | MAGE | LEADER | FORCED | PUBLIC | SURPRISE
     | CITY | COUNTRY | FIELD | PORT | GRANARY | BARRACKS | TRADE
     | TRIBUTE | CEDE | PAYING | RECEIVING | EACH
"""


# What an army's order can be given to.
WHO = ("ARMY", "ALL", "REST")


class WordGroup(NamedTuple):
    # A token's kind, or for an amount what it counts.
    kind: str
    value: Any
    text: str
    # The kind of its first preposition, if it has any.
    role: str = ""
    # Whether "and" alone parts it from the phrase before.
    coupled: bool = False
    before_verb: bool = False


@dataclass
class OrderClause:
    verb: Verb | None = None
    phrases: list[WordGroup] = field(default_factory=list)

    def has(self, *kinds: str) -> bool:
        return any(phrase.kind in kinds for phrase in self.phrases)


class Ungrammatical(Exception):
    def __init__(self, token: Token) -> None:
        self.token = token


@cache
def _parser() -> lark.Lark:
    # The terminals are the kinds of `tokens`, which does the lexing.
    terminals = " ".join(sorted(set(re.findall(r"\b[A-Z]{2,}\b", _GRAMMAR))))
    return lark.Lark(
        f"{_GRAMMAR}%declare {terminals}", start="sentence", parser="lalr", lexer="basic"
    )


def _phrase(tree: Any, tokens: Sequence[Token]) -> WordGroup:
    *prepositions, head = ([tokens[int(leaf)] for leaf in each.children] for each in tree.children)
    kind = head[-1].kind.replace("TURNS", "TURN")
    value = head[0].text.strip('"“”«» ') if kind == "TEXT" else head[0].value
    text = " ".join(token.text for group in (*prepositions, head) for token in group)
    return WordGroup(kind, value, text, prepositions[0][0].kind if prepositions else "")


def _part(tree: Any, tokens: Sequence[Token], coupled: bool) -> OrderClause:
    part = OrderClause()
    for child in (child for child in tree.children if isinstance(child, lark.Tree)):
        if child.data == "verb":
            part.verb = tokens[int(str(child.children[-1]))].value
            part.phrases = [phrase._replace(before_verb=True) for phrase in part.phrases]
        else:
            first = coupled and not part.phrases
            part.phrases.append(_phrase(child, tokens)._replace(coupled=first))
    return part


def _is_a_way(part: OrderClause, last: OrderClause, headed: bool) -> bool:
    """An arrow needs no verb, once it is known whose way it is: "Host: Vale > Ford"."""
    arrowed = any(phrase.kind == "REGION" and phrase.role == "ARROW" for phrase in part.phrases)
    if last.verb is None:
        return arrowed and (headed or part.has("ARMY") or last.has("ARMY"))
    return arrowed and part.has("ARMY") and last.verb.actions[0] not in MARCHES


def _payment(part: OrderClause) -> list[WordGroup]:
    """Whoever is named before "pays" is the payer, and otherwise the writer is."""
    for at, phrase in enumerate(part.phrases):
        if phrase.kind == "FACTION" and phrase.before_verb and not phrase.role:
            others = part.phrases[:at] + part.phrases[at + 1 :]
            return [WordGroup("TRIBUTE", None, "pay"), phrase._replace(role="PAID"), *others]
    return [WordGroup("PAYING", None, "pay"), *part.phrases]


def _add(clauses: list[OrderClause], part: OrderClause, headed: bool) -> None:
    """A part with no verb goes with the clause before it, unless it is that clause over again."""
    last = clauses[-1]
    if part.verb is None and _is_a_way(part, last, headed):
        part.verb = Verb(("move",))
    if part.verb is None and all(c.has(*WHO) and c.has("REGION") for c in (last, part)):
        # "Move the Host to Ford, and the Van to Moor"
        clauses.append(OrderClause(last.verb, part.phrases))
    elif part.verb is None:
        last.phrases += part.phrases
    elif last.verb is None:
        opening = [phrase._replace(before_verb=True) for phrase in last.phrases]
        clauses[-1] = OrderClause(part.verb, opening + part.phrases)
    elif part.verb.actions == last.verb.actions and all(p.before_verb for p in last.phrases):
        # "Hold and defend" is one order, but "the Host holds and the Van defends" is two.
        if part.has(*WHO) and last.has(*WHO):
            clauses.append(part)
        else:
            last.phrases += part.phrases
    elif last.verb.actions == ("make peace",) and "send" in part.verb.actions:
        # "Make peace and pay a tribute": paid by itself, it would bind nobody to the peace.
        last.phrases += _payment(part)
    else:
        clauses.append(part)


def clauses_of(tokens: Sequence[Token], *, headed: bool) -> list[OrderClause]:
    """`headed` is for a sentence whose army has been named before it."""
    parser = _parser().parse_interactive("")
    at = 0
    try:
        for at, token in enumerate(tokens):
            parser.feed_token(lark.Token(token.kind, str(at)))
        tree = parser.feed_token(lark.Token("$END", ""))
    except lark.UnexpectedToken as error:
        raise Ungrammatical(tokens[at]) from error
    clauses, coupled = [OrderClause()], False
    for child in tree.children:
        if child.data == "link":
            coupled = [leaf.type for leaf in child.children] == ["AND"]
        else:
            _add(clauses, _part(child, tokens, coupled), headed)
    return clauses
