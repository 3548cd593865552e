"""What every reader of a calendar gives, and what they all need."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from ledger.values.calendar import Date
from ledger.values.messages import say

Fields = dict[str, Any]
GREGORIAN_LEAPS = {"every": 4, "except_every": 100, "unless_every": 400}
_MOST_PARTS = 200
_WHOLE = TypeAdapter(int)


class CannotBeHeld(ValueError):
    pass


class Reading(NamedTuple):
    fields: Fields
    today: Date | None = None
    # A count that goes from -1 to 1 is ours only from year 1 on.
    has_year_zero: bool = True


def whole(value: object) -> int:
    """Also as 30.0 or "30", but never rounded."""
    return _WHOLE.validate_python(value)


def date_of(*parts: object) -> Date:
    return Date(*map(whole, parts))


def require_few(*lists: Any) -> None:
    if sum(map(len, lists)) > _MOST_PARTS:
        raise CannotBeHeld(say("it has more than {most_parts} months and added days", _MOST_PARTS))


def require_known(part: Mapping[str, Any], what: str, keys: str) -> None:
    """`keys` are those that are read or that move no day. Any other may move one, if it is set."""
    known = set(keys.split())
    for key, value in part.items():
        if value and key not in known:
            raise CannotBeHeld(
                say(
                    '{what} has the key "{key}", which is not read. '
                    "If that changes no count of days, take it out",
                    *(what, key[:60]),
                )
            )
