"""Formulas: checked for their names and kinds, and made into plain functions.

Nothing in a formula reaches Python: a name is only ever looked up in the vocabulary.
"""

import math
import operator
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from ledger.events.house import Noun, Sign
from ledger.rules.house.grammar import OPERATIONS, dice_in, modest, number_in, parsed, rounded
from ledger.rules.house.scope import Evaluate, Formula, Scope, Subject, ValuePath, is_called
from ledger.rules.house.vocabulary import NOUNS, Kind, Reader, Term, Vocabulary, skill
from ledger.values import limits
from ledger.values.errors import Refused, unknown
from ledger.values.messages import listed, say
from ledger.values.names import folded, printable
from projections.register import Thing

FUNCTIONS = ("min", "max", "round", "floor", "if", "sum", "count")
# Names that every formula, or a battle's or an order's, has already.
RESERVED = (
    *("and", "or", "not", "in", "true", "false", "roll", "month", "year"),
    *("won", "losses", "actor", "skills", *FUNCTIONS),
)
_KINDS = {"number": say("a number"), "truth": say("true or false"), "text": say("text")}
_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_NOTHING: dict[str, Any] = {"number": 0, "truth": False, "text": ""}


class _Node(NamedTuple):
    kind: Kind
    evaluate: Evaluate
    # For text in quotes; and for a thing or its name, what finds the thing.
    literal: str | None = None
    thing: Evaluate | None = None


def _kind_named(kind: Kind) -> str:
    return _KINDS.get(kind) or say("one {noun}", kind)


class Compiler:
    """Reads the formulas of one rule, row or order, and numbers their dice as they come."""

    def __init__(self, vocabulary: Vocabulary, subject: Subject, names: set[str]) -> None:
        """It adds to `names` each name that a formula compares a thing with."""
        self._vocabulary, self.subject, self._names = vocabulary, subject, names
        self.dice, self.tables = 0, Counter[str]()
        self._spans: list[tuple[int, int]] = []
        self._is_shown = False
        self._is_known, self._depth, self._gathering, self._takes_shares = True, 0, False, False

    def formula(self, text: str, kind: Kind | None, *, sign: Sign | None = None) -> Formula:
        """With the sign of its effect it can be filled in, and a bare share may be of the whole."""
        tree, self._is_shown = parsed(text), sign is not None
        self._spans, self._is_known, self._depth = [], True, 0
        self._gathering, self._takes_shares = False, sign in ("+=", "-=")
        node = self._node(tree) if kind is None else self._as(kind, tree)
        pieces, done = [], 0
        for start, end in sorted(self._spans):
            pieces.append((text[done:start], start, text[start:end]))
            done = end
        is_a_sum = tree.data == "arithmetic" and tree.children[1] in "+-"
        pieces.append((text[done:], -1, ""))
        return Formula(text, node.evaluate, self._is_known, is_a_sum, pieces)

    def place(self, steps: Iterable[str]) -> ValuePath:
        noun, is_own, links = self.subject.noun, self.subject.is_own, list[Reader]()
        start: Evaluate = operator.attrgetter("thing")
        *way, last = map(folded, steps)
        if way[-1:] == ["skills"]:
            last = f"{way.pop()}.{last}"
        if way[:1] == ["actor"] and self.subject.in_an_order:
            noun, is_own, start, way = "faction", True, operator.attrgetter("actor"), way[1:]
        for step in way:
            term = self._term(noun, step, is_own)
            if term.kind not in NOUNS or term.several:
                raise Refused(say('Nothing can follow "{step}" after a dot.', step))
            noun, is_own = term.kind, is_own and term.stays_home
            links.append(term.read)

        def holder(scope: Scope) -> Any:
            thing = start(scope)
            for link in links:
                thing = thing and link(scope.world, thing)
            return thing

        term = self._term(noun, last, is_own)
        is_a_skill = noun == "character" and term.bounds and not term.is_the_books
        name = f"skills.{last.removeprefix('skills.')}" if is_a_skill else last
        return ValuePath(holder if links else start, name, term, is_own)

    def _term(self, noun: Noun | None, name: str, is_own: bool) -> Term:
        terms = self._vocabulary[noun]
        if noun == "character" and name.startswith("skills."):
            term = skill(name.removeprefix("skills."))
        elif name in terms:
            term = terms[name]
        elif noun is None:
            raise Refused(
                say('There is no "{name}" in a rule that is for nothing.', name),
                say('Say what it is for, as in for = "unit".'),
            )
        else:
            advice = say("It has {names}.", listed(terms))
            known = [*terms, "month", "year"]
            raise unknown(say("{noun} value", noun), name, known, advice)
        self._is_known &= term.seen_by == "everyone" or (is_own and term.seen_by == "owner")
        return term

    def _node(self, tree: Any) -> _Node:
        if self._depth >= limits.FORMULA_DEPTH:
            raise Refused(say("A formula nests at most {limit} deep.", limits.FORMULA_DEPTH))
        self._depth += 1
        node: _Node = getattr(self, f"_{tree.data}")(tree, *tree.children)
        self._depth -= 1
        return node

    def _as(self, kind: Kind, tree: Any) -> _Node:
        node = self._node(tree)
        if kind == "truth" and node.kind in NOUNS:
            return _Node(kind, lambda scope: bool(node.evaluate(scope)))
        if node.kind != kind:
            raise Refused(
                say(
                    "There is {found} where {wanted} is needed.",
                    *(_kind_named(node.kind), _kind_named(kind)),
                )
            )
        return node

    def _plain(self, tree: Any, kind: Kind | None = None) -> _Node:
        """A part in which a share is only a number."""
        before, self._takes_shares = self._takes_shares, False
        node = self._as(kind, tree) if kind else self._node(tree)
        self._takes_shares = before
        return node

    def _noted(self, tree: Any, node: _Node) -> _Node:
        """Its value is shown in its place, when the formula is filled in."""
        if self._gathering or not self._is_shown:
            return node
        at, evaluate = tree.meta.start_pos, node.evaluate
        self._spans.append((at, tree.meta.end_pos))

        def noting(scope: Scope) -> Any:
            value = scope.read[at] = evaluate(scope)
            return value

        return node._replace(evaluate=noting)

    def _number(self, tree: Any, digits: str) -> _Node:
        value = number_in(digits)
        return _Node("number", lambda scope: value)

    def _share(self, tree: Any, text: str) -> _Node:
        share = Fraction(number_in(text.rstrip(" %")), 100)
        if self._takes_shares:
            at = tree.meta.start_pos
            self._spans.append((at, tree.meta.end_pos))

            def of_the_whole(scope: Scope) -> Any:
                scope.read[at] = (scope.whole, text)
                return share * scope.whole

            return _Node("number", of_the_whole)
        return _Node("number", lambda scope: share)

    def _text(self, tree: Any, quoted: str) -> _Node:
        if (text := str(quoted[1:-1])) != printable(text):
            raise Refused(say("Text must not hold a control character."))
        return _Node("text", lambda scope: text, literal=text)

    def _dice(self, tree: Any, text: str) -> _Node:
        count, sides = dice_in(text)
        self.dice += 1
        place = f"die-{self.dice}"

        def roll(scope: Scope) -> int:
            scope.rolls.append(scope.dice.pool(f"{scope.key}/{place}", count, sides=sides))
            return scope.rolls[-1].value

        return self._noted(tree, _Node("number", roll))

    def _path(self, tree: Any, *steps: str) -> _Node:
        word = folded(steps[0]) if len(steps) == 1 else ""
        if word in ("true", "false"):
            return _Node("truth", lambda scope: word == "true")
        if word in ("month", "year"):
            return self._noted(tree, _Node("number", operator.attrgetter(f"date.{word}")))
        if word in ("won", "losses") and self.subject.after_a_battle:
            kind: Kind = "truth" if word == "won" else "number"
            return self._noted(tree, _Node(kind, operator.attrgetter(word)))
        if word == "actor" and self.subject.in_an_order:
            actor = operator.attrgetter(word)
            return self._noted(tree, _Node("faction", actor, thing=actor))
        holder, name, term, _ = self.place(steps)
        if term.several:
            raise Refused(
                say("{name} are several things.", name.capitalize()),
                say("Write count({name}), or sum({name}, ...).", name),
            )
        read, nothing = term.read, _NOTHING.get(term.kind)

        def value(scope: Scope) -> Any:
            thing = holder(scope)
            return nothing if thing is None else read(scope.world, thing)

        thing = value if term.kind in NOUNS else holder if name == "name" else None
        return self._noted(tree, _Node(term.kind, value, thing=thing))

    def _negative(self, tree: Any, sign: str, operand: Any) -> _Node:
        evaluate = self._as("number", operand).evaluate
        return _Node("number", lambda scope: -evaluate(scope))

    def _arithmetic(self, tree: Any, first: Any, sign: str, second: Any) -> _Node:
        left, right = (
            (self._as("number", each) if sign in "+-" else self._plain(each, "number")).evaluate
            for each in (first, second)
        )
        operate = OPERATIONS[sign]
        return _Node("number", lambda scope: operate(left(scope), right(scope)))

    def _negation(self, tree: Any, operand: Any) -> _Node:
        evaluate = self._plain(operand, "truth").evaluate
        return _Node("truth", lambda scope: not evaluate(scope))

    def _both(self, tree: Any, *parts: Any) -> _Node:
        left, right = (self._plain(each, "truth").evaluate for each in parts)
        return _Node("truth", lambda scope: left(scope) and right(scope))

    def _either(self, tree: Any, *parts: Any) -> _Node:
        left, right = (self._plain(each, "truth").evaluate for each in parts)
        return _Node("truth", lambda scope: left(scope) or right(scope))

    def _equality(self, one: _Node, other: _Node) -> Callable[[Scope, Any], bool]:
        """Given the value of `one`, which is so worked out only once however many it meets."""
        for named, name in ((one, other), (other, one)):
            if (find := named.thing) and (text := name.literal) is not None:
                self._names.add(text)
                return lambda scope, value: is_called(scope, find(scope), text)
        if one.kind != other.kind:
            raise Refused(
                say(
                    "It compares {one} with {other}.",
                    *(_kind_named(one.kind), _kind_named(other.kind)),
                )
            )
        evaluate = other.evaluate
        if one.kind == "text":
            return lambda scope, value: folded(value) == folded(evaluate(scope))
        if one.kind in NOUNS:
            return lambda scope, value: isinstance(value, Thing) and value is evaluate(scope)
        return lambda scope, value: bool(value == evaluate(scope))

    def _comparison(self, tree: Any, first: Any, sign: str, second: Any) -> _Node:
        if compare := _ORDERINGS.get(sign):
            left, right = (self._plain(each, "number").evaluate for each in (first, second))
            return _Node("truth", lambda scope: compare(left(scope), right(scope)))
        one = self._plain(first)
        equals, evaluate, wanted = (
            self._equality(one, self._plain(second)),
            one.evaluate,
            sign != "!=",
        )
        return _Node("truth", lambda scope: equals(scope, evaluate(scope)) is wanted)

    def _among(self, tree: Any, first: Any, several: Any) -> _Node:
        one = self._plain(first)
        tests = [self._equality(one, self._plain(each)) for each in several.children]
        if all(each.data == "number" for each in several.children):
            numbers, evaluate = (
                {number_in(it.children[0]) for it in several.children},
                one.evaluate,
            )
            return _Node("truth", lambda scope: evaluate(scope) in numbers)

        def is_among(scope: Scope) -> bool:
            value = one.evaluate(scope)
            return any(test(scope, value) for test in tests)

        return _Node("truth", is_among)

    def _not_among(self, tree: Any, first: Any, several: Any) -> _Node:
        evaluate = self._among(tree, first, several).evaluate
        return _Node("truth", lambda scope: not evaluate(scope))

    def _call(self, tree: Any, name: str, several: Any) -> _Node:
        match folded(name), several.children:
            case "if", [test, yes, no]:
                holds, then = self._plain(test, "truth").evaluate, self._node(yes)
                one, other = then.evaluate, self._as(then.kind, no).evaluate
                return _Node(then.kind, lambda scope: one(scope) if holds(scope) else other(scope))
            case "min" | "max" as word, [_, _, *_] as given:
                parts, pick = (
                    [self._as("number", it).evaluate for it in given],
                    {"min": min, "max": max}[word],
                )
                return _Node("number", lambda scope: pick([part(scope) for part in parts]))
            case "round" | "floor" as word, [given]:
                part, whole = (
                    self._as("number", given).evaluate,
                    rounded if word == "round" else math.floor,
                )
                return _Node("number", lambda scope: whole(part(scope)))
            case "sum", [things, part]:
                return self._noted(tree, self._gathered(things, part, "number"))
            case "count", [things, *tests] if len(tests) < 2:
                return self._noted(tree, self._gathered(things, next(iter(tests), None), "truth"))
            case word, _ if word in FUNCTIONS:
                raise Refused(
                    say("{function} is given too much or too little.", word),
                    say(
                        "Write min(a, b), max(a, b), round(a), floor(a), if(test, a, b), "
                        "sum(units, men) or count(regions, city > 0)."
                    ),
                )
        raise unknown(
            say("function"), name, FUNCTIONS, say("There are {names}.", listed(FUNCTIONS))
        )

    def _gathered(self, things: Any, part: Any, kind: Kind) -> _Node:
        if self._gathering:
            raise Refused(say("A sum or a count cannot stand inside another."))
        place = self.place(things.children) if things.data == "path" else None
        if not (place and place.term.several):
            raise Refused(say("A sum or a count begins with several things, such as units."))
        holder, members, outer = place.holder, place.term.read, self.subject
        noun: Any = place.term.kind
        self.subject = replace(outer, noun=noun, is_own=place.is_own and place.term.stays_home)
        self._gathering = True
        try:
            evaluate = self._plain(part, kind).evaluate if part else lambda scope: 1
        finally:
            self.subject, self._gathering = outer, False

        def total(scope: Scope) -> Any:
            thing, key, owner, result = scope.thing, scope.key, holder(scope), 0
            found = members(scope.world, owner) if owner or outer.noun is None else ()
            scope.visited += len(found)
            if scope.visited > limits.THINGS_SUMMED:
                raise Refused(
                    say(
                        "One rule's sums and counts pass {limit:,} things in a day.",
                        limits.THINGS_SUMMED,
                    ),
                    say("Keep the sum in a field, with a rule of its own."),
                )
            try:
                for scope.thing in found:
                    scope.key = f"{key}/{scope.thing.key}"
                    result = modest(result + evaluate(scope))
            finally:
                scope.thing, scope.key = thing, key
            return result

        return _Node("number", total)
