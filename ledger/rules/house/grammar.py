"""A formula's grammar, which Lark parses, and the limits on its numbers and dice."""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

import lark

from ledger.rules.house.vocabulary import Exact
from ledger.values import limits
from ledger.values.errors import Refused
from ledger.values.messages import say

_GRAMMAR = r"""
start: any
?any: all | any "or"i all -> either
?all: negated | all "and"i negated -> both
?negated: compared | "not"i negated -> negation
?compared: total | total COMPARES total -> comparison
    | total "in"i "(" several ")" -> among | total "not"i "in"i "(" several ")" -> not_among
?total: product | total (PLUS | MINUS) product -> arithmetic
?product: signed | product TIMES signed -> arithmetic
?signed: atom | MINUS signed -> negative
?atom: DICE -> dice | SHARE -> share | NUMBER -> number | TEXT -> text | path
    | NAME "(" several ")" -> call | "(" any ")"
several: any ("," any)*
path: NAME ("." NAME)*
COMPARES: /[<>!=]=|[<>=]/
PLUS: "+"
MINUS: "-"
TIMES: /[*\/]/
DICE.3: /[0-9]*d[0-9]+\b/i
SHARE.2: /([0-9]+(\.[0-9]+)?|\.[0-9]+) ?%/
NUMBER: /[0-9]+(\.[0-9]+)?|\.[0-9]+/
TEXT: /"[^"]*"|'[^']*'/
NAME: /[^\W\d]\w*/i
%ignore /\s+/
"""
_LARGEST = 10**60


@cache
def _parser() -> lark.Lark:
    return lark.Lark(_GRAMMAR, parser="lalr", propagate_positions=True)


def parsed(text: str) -> Any:
    if len(text) > limits.FORMULA_LENGTH:
        raise Refused(say("A formula has at most {limit} characters.", limits.FORMULA_LENGTH))
    try:
        return _parser().parse(text).children[0]
    except lark.UnexpectedInput as error:
        if isinstance(error, lark.UnexpectedToken) and error.token.type == "$END":
            raise Refused(say('"{formula}" ends too soon.', text)) from error
        rest = text[error.pos_in_stream or 0 :][:20]
        raise Refused(say('"{formula}" cannot be read from "{rest}" on.', text, rest)) from error


def number_in(digits: str) -> Exact:
    if (number := Fraction(digits)) > limits.BOOK_NUMBER or len(digits.partition(".")[2]) > 12:
        raise Refused(
            say(
                "A number is at most {limit:,}, with 12 digits after its point.", limits.BOOK_NUMBER
            )
        )
    return number.numerator if number.denominator == 1 else number


def modest(value: Any) -> Any:
    if abs(value.numerator) > _LARGEST or value.denominator > _LARGEST:
        raise OverflowError
    return value


def _divided(dividend: Any, divisor: Any) -> Any:
    if type(dividend) is int is type(divisor) and not dividend % divisor:
        return dividend // divisor
    return modest(Fraction(dividend, divisor))


OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": lambda left, right: modest(left * right),
    "/": _divided,
}


def rounded(value: Any) -> int:
    """Halves go away from zero, as in a spreadsheet."""
    return int(value + Fraction(1 if value > 0 else -1, 2))


def dice_in(text: str) -> tuple[int, int]:
    """How many, and their sides."""
    count, _, sides = text.strip().lower().partition("d")
    if not (1 <= int(count or 1) <= limits.BOOK_DICE and 2 <= int(sides) <= limits.BOOK_SIDES):
        raise Refused(
            say(
                "{dice} is not 1 to {most} dice of 2 to {sides:,} sides.",
                *(text, limits.BOOK_DICE, limits.BOOK_SIDES),
            )
        )
    return int(count or 1), int(sides)
