"""What a unit has in the hex battle besides its own values."""

from typing import Annotated

from pydantic import Field as Bounds

from ledger.events.profiles import Value
from ledger.games.gurps import settings
from ledger.rules.profiles import Profile
from ledger.rules.upkeep import formulas
from ledger.values.names import folded
from ledger.values.numbers import Whole
from ledger.values.settings import HouseRules
from projections.world import Unit


class Missiles(Profile):
    """All that the hex battle needs besides the unit's own sheet."""

    game = "gurps"

    range: Annotated[Whole, Bounds(ge=0, le=100)]
    direct_fire: bool

    @classmethod
    def usual(cls, unit: Unit, rules: HouseRules) -> dict[str, Value]:
        return {
            "range": settings.RANGE(rules) * formulas.shoots(unit, rules),
            "direct_fire": folded(unit.type) in settings.DIRECT_FIRE(rules),
        }
