"""What a unit has in the hex battle besides its own values."""

from typing import Annotated

from pydantic import Field as Bounds

from ledger.games.gurps import settings
from ledger.plugin.battles import Profile
from ledger.plugin.events import Value
from ledger.plugin.troops import formulas
from ledger.plugin.values import HouseRules, Whole
from ledger.plugin.world import Unit


class Missiles(Profile):
    """All that the hex battle needs besides the unit's own sheet."""

    game = "gurps"

    range: Annotated[Whole, Bounds(ge=0, le=100)]
    direct_fire: bool

    @classmethod
    def usual(cls, unit: Unit, rules: HouseRules) -> dict[str, Value]:
        return {
            "range": settings.RANGE(rules) * formulas.shoots(unit, rules),
            "direct_fire": formulas.like(unit.type, rules) in settings.DIRECT_FIRE(rules),
        }
