"""A unit's sheet in Bataille Empire, and the cohesion that it wins back with time."""

from typing import Annotated

from pydantic import Field

from ledger.games.empire import settings
from ledger.games.empire.events import Arm, Regiment, Status
from ledger.plugin.battles import Profile, doublings
from ledger.plugin.events import Events, Value
from ledger.plugin.troops import formulas
from ledger.plugin.values import ONE, Day, Dice, HouseRules, Name, Rank, Whole, within
from ledger.plugin.words import say
from ledger.plugin.world import Unit, World

_FROM_SKILL = ((15, "guard"), (13, "elite"), (9, "line"), (7, "militia"), (0, "irregular"))
_COHESION = {"guard": 1, "elite": 1, "line": 0, "militia": -1, "irregular": -1}
OneToSix = Annotated[Whole, Field(ge=1, le=6)]


class EmpireProfile(Profile):
    game = "empire"

    arm: Arm
    status: Status
    level: OneToSix
    # Before its status is counted in.
    cohesion: OneToSix
    cohesion_lost: Rank = 0
    attrition: bool = False
    bases: Annotated[Whole, Field(ge=1, le=3)]
    # Of one base, in centimetres.
    frontage: Annotated[Whole, Field(ge=3, le=4)] = 3
    impetuous: bool = False
    elan: bool = False
    tenacity: bool = False
    mixed_order: bool = False
    lance: bool = False
    cuirass: bool = False
    manoeuvre: Name = "ordinary"
    division: Name = "1"
    points: Rank

    @classmethod
    def usual(cls, unit: Unit, rules: HouseRules) -> dict[str, Value]:
        skill, size, troops = unit.skill // ONE, doublings(unit), formulas.like(unit.type, rules)
        level, bases = within(1, (skill - 4) // 2, 6), within(1, (size + 3) // 2, 3)
        status = next(status for least, status in _FROM_SKILL if skill >= least)
        return {
            "arm": "cavalry"
            if unit.mount or troops in ("cavalry", "horse archers")
            else "infantry",
            "status": "militia" if troops == "militia" else status,
            "level": level,
            "cohesion": min(2 + size, 6),
            "bases": bases,
            "points": 2 * (level + bases),
        }

    def regiment(self) -> Regiment:
        """It takes the table with at least one point of cohesion, whatever it has lost."""
        cohesion = max(1, self.cohesion + _COHESION[self.status] * ("artillery" not in self.arm))
        attritions = min(2 * self.cohesion_lost + self.attrition, 2 * cohesion - 1)
        worked_out = {"cohesion": cohesion, "attritions": attritions, "came_with": attritions}
        return Regiment.model_validate(
            self.model_dump(include=set(Regiment.model_fields)) | worked_out
        )


def recover(world: World, day: Day, dice: Dice) -> Events:
    if not (regained := settings.RECOVERY(world.house_rules)):
        return
    for unit in world.units.values():
        kept = unit.sheets and unit.sheets.get(EmpireProfile.game)
        if kept and unit.roll and (kept.get("cohesion_lost") or kept.get("attrition")):
            sheet = EmpireProfile.of(unit, world.house_rules)
            lost = max(0, sheet.cohesion_lost - regained)
            yield from sheet.changed(
                unit, day, say("a month's rest"), cohesion_lost=lost, attrition=False
            )
