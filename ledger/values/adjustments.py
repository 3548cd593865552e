"""A figure given as a change to what it is now. It is kept as the text "+=N" or "-=N"."""

import re
from decimal import Decimal
from typing import Annotated, TypeAlias, TypeVar

from pydantic import AfterValidator, Discriminator, Tag, WithJsonSchema

from ledger.values.errors import Refused
from ledger.values.messages import say

T = TypeVar("T")

SIGNS = ("+=", "-=")
_NUMBER = r"(?:[0-9]{1,20}(?:\.[0-9]{1,6})?|\.[0-9]{1,6})"


class Adjusts:
    """Marks a field, or a pair's value, that may be an adjustment."""


def is_adjustment(value: object) -> bool:
    return isinstance(value, str) and value.startswith(SIGNS)


def _checked(text: str) -> str:
    if not re.fullmatch(_NUMBER, amount := text[2:].strip()):
        raise ValueError(
            say('must change by a number in plain digits, not "{amount}"', amount[:60])
        )
    return text[:2] + amount


_Adjustment = Annotated[
    str,
    AfterValidator(_checked),
    WithJsonSchema({"type": "string", "pattern": f"^[+-]={_NUMBER}$"}),
]
# The tags are no words, so that an error does not take them for part of a field's name.
Adjustable: TypeAlias = Annotated[
    Annotated[T, Tag("=")] | Annotated[_Adjustment, Tag("±")],
    Discriminator(lambda value: "±" if is_adjustment(value) else "="),
    Adjusts(),
]


def with_sign_moved(name: str, text: str) -> tuple[str, str]:
    """Cut at its equals sign, men+=5 has left the sign on its name."""
    return (name[:-1].rstrip(), f"{name[-1]}={text}") if name.endswith(("+", "-")) else (name, text)


def assignment(name: str, text: str) -> str:
    return f"{name}{text}" if is_adjustment(text) else f"{name}={text}"


def bare_plus(value: object) -> str | None:
    """The number in "+1", which may be meant as 1 or as one more."""
    found = isinstance(value, str) and re.fullmatch(rf"\s*\+\s*({_NUMBER}%?)\s*", value)
    return found[1] if found else None


def two_spellings(name: str, number: str, between: str = "=") -> str:
    return say(
        "+{number} could mean two things. Write {name}{between}{number} to set it, "
        "or {name}{other_between}+={number} to add to it",
        *(number, name, between, between.rstrip("=")),
    )


def adjusted(name: str, now: object, adjustment: str, *, whole: bool = False) -> str:
    """The new figure, as it would be typed."""
    if isinstance(now, bool) or not re.fullmatch(rf"-?{_NUMBER}", start := _digits(now)):
        raise Refused(
            say("{name} is not one number, so give its new value in full.", name.capitalize())
        )
    # "1.000" may be meant as a thousand.
    if not re.fullmatch("[0-9]{1,20}" if whole else _NUMBER, amount := adjustment[2:].strip()):
        kind = say("whole number") if whole else say("number")
        raise Refused(
            say(
                '{name} must change by a {kind} in plain digits, not "{amount}".',
                *(name.capitalize(), kind, amount[:60]),
            )
        )
    return f"{(Decimal(start) + Decimal(adjustment[0] + amount)).normalize():f}"


def _digits(figure: object) -> str:
    return f"{figure:.6f}" if isinstance(figure, float) else str(figure)
