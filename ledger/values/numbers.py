"""The numbers that a GM may give, as fields of a model."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field

from ledger.values import limits
from ledger.values.ids import HoldsNoId
from ledger.values.messages import say


class Bonus:
    """Marks a number that is a bonus, so that "+1" plainly means 1."""


def _whole(value: object) -> object:
    # Left to itself, Pydantic reads both True and "1.000" as 1.
    if isinstance(value, bool) or (
        isinstance(value, str) and not re.fullmatch(r"\s*[+-]?[0-9]{1,30}\s*", value)
    ):
        raise ValueError(say('must be a whole number in plain digits, not "{value}"', value))
    return value


def _number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(say('must be a number, not "{value}"', value))
    return value


Whole = Annotated[int, BeforeValidator(_whole), HoldsNoId()]
Number = Annotated[float, BeforeValidator(_number)]

Count = Annotated[Whole, Field(ge=0, le=limits.COUNT)]
Positive = Annotated[Whole, Field(ge=1, le=limits.COUNT)]
Coins = Annotated[Whole, Field(ge=0, le=limits.COINS)]
Level = Annotated[Number, Field(ge=0, le=limits.LEVEL)]
Modifier = Annotated[Number, Field(ge=-limits.LEVEL, le=limits.LEVEL), Bonus()]
Share = Annotated[Number, Field(ge=0, le=1)]
Rank = Annotated[Whole, Field(ge=0, le=limits.LEVEL)]
