"""The values on a unit's sheet that follow from the stored ones."""

from typing import Annotated

from ledger.rules.fields import Offering
from ledger.rules.upkeep import settings
from ledger.values.errors import unknown
from ledger.values.fixed import ONE, Fixed, divide, divide_up, shown, times
from ledger.values.names import Name, folded
from ledger.values.settings import HouseRules
from ledger.values.wording import listed
from projections.world import Unit

TROOP_TYPES = (
    *("militia", "light infantry", "heavy infantry", "archers"),
    *("horse archers", "cavalry", "firearms", "ships"),
)
LOWEST_MORALE, HIGHEST_MORALE = ONE, 10 * ONE
LOWEST_ATTRIBUTE, HIGHEST_USUAL_ATTRIBUTE = 3, 18


def troop_types(rules: HouseRules) -> list[str]:
    every = (*TROOP_TYPES, *settings.EXTRA_TYPES(rules), *settings.MISSILE_TYPES(rules))
    return list(dict.fromkeys(every))


TroopType = Annotated[Name, Offering(lambda world: troop_types(world.house_rules))]


def troop_type(name: str, rules: HouseRules) -> str:
    known = troop_types(rules)
    for candidate in known:
        if folded(candidate) == folded(name):
            return candidate
    advice = f"Choose {listed(known, 'or')}, or add it to the setting extra-types."
    raise unknown("troop type", name, known, advice)


def bounded_morale(morale: Fixed) -> Fixed:
    """Morale, kept from 1 to 10."""
    return max(LOWEST_MORALE, min(morale, HIGHEST_MORALE))


def class_of(men: int) -> int:
    return 1000 if men >= 1000 else 100 if men >= 100 else 10


def quantity(unit: Unit) -> int:
    return unit.men // class_of(unit.men)


def can_fight(unit: Unit, rules: HouseRules) -> bool:
    return unit.men >= settings.SMALLEST_UNIT(rules)


def worn(modifier: Fixed, condition: Fixed) -> Fixed:
    """Wear takes away from good equipment; it does not improve bad."""
    return times(modifier, condition) if modifier > 0 else modifier


def shoots(unit: Unit, rules: HouseRules) -> bool:
    return folded(unit.type) in map(folded, settings.MISSILE_TYPES(rules))


def missile_penalty(unit: Unit, rules: HouseRules) -> Fixed:
    return settings.MISSILE_PENALTY(rules) if shoots(unit, rules) else 0


def attack(unit: Unit, rules: HouseRules) -> Fixed:
    return unit.strength + worn(unit.weapon, unit.condition) - missile_penalty(unit, rules)


def defence(unit: Unit) -> Fixed:
    return divide(unit.skill, 2) + 3 * ONE + worn(unit.defence_modifier, unit.condition)


def movement(unit: Unit) -> Fixed:
    """(Strength + Skill / 2 + 3) / 4, doubled above and below so as to round only once."""
    return divide(2 * unit.strength + unit.skill + 6 * ONE, 8) + unit.drill


def speed(unit: Unit) -> int:
    return divide_up(movement(unit) // ONE, 2) + unit.mount


def mount_upkeep(unit: Unit, rules: HouseRules) -> int:
    return settings.MOUNT_UPKEEP[unit.mount](rules) if unit.mount else 0


def bill_of(roll: int, skill: Fixed, wage: int, mounts: int) -> int:
    return divide(skill * wage * roll, ONE) + mounts * roll


def bill(unit: Unit, rules: HouseRules) -> int:
    return bill_of(unit.roll, unit.skill, settings.WAGE(rules), mount_upkeep(unit, rules))


def oddities(unit: Unit, rules: HouseRules) -> list[str]:
    """A warning for each value beyond the usual range. Such values are allowed."""
    values = {
        "Skill": unit.skill,
        "Strength": unit.strength,
        "Attack": attack(unit, rules),
        "Defence": defence(unit),
        "Movement": movement(unit),
        "Resistance": unit.armour,
    }
    return [
        f"{unit.name} has {name} {shown(value)}, beyond the usual range "
        f"of {lowest} to {HIGHEST_USUAL_ATTRIBUTE}."
        for name, value in values.items()
        for lowest in [0 if name == "Resistance" else LOWEST_ATTRIBUTE]
        if not lowest * ONE <= value <= HIGHEST_USUAL_ATTRIBUTE * ONE
    ]
