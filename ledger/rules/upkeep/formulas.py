"""The values on a unit's sheet that follow from the stored ones."""

from typing import Annotated

from ledger.events.house import BookType
from ledger.rules.fields import Offering
from ledger.rules.upkeep import settings
from ledger.values.errors import unknown
from ledger.values.fixed import ONE, Fixed, divide, divide_up, shown, times
from ledger.values.messages import listed, say
from ledger.values.names import Name, folded
from ledger.values.settings import HouseRules
from projections.book_types import BOOK_TYPES
from projections.world import Unit

TROOP_TYPES = (
    *("militia", "light infantry", "heavy infantry", "archers"),
    *("horse archers", "cavalry", "firearms", "ships"),
)
LOWEST_MORALE, HIGHEST_MORALE = ONE, 10 * ONE
LOWEST_ATTRIBUTE, HIGHEST_USUAL_ATTRIBUTE = 3, 18


def troop_types(rules: HouseRules) -> list[str]:
    every = (*TROOP_TYPES, *settings.EXTRA_TYPES(rules), *settings.MISSILE_TYPES(rules))
    own = BOOK_TYPES(rules)
    others = dict.fromkeys(name for name in every if folded(name) not in own)
    return [*others, *(each.name for each in own.values())]


def book_type(troops: str, rules: HouseRules) -> BookType | None:
    return BOOK_TYPES(rules).get(folded(troops)) if BOOK_TYPES.name in rules else None


def like(troops: str, rules: HouseRules) -> str:
    """The type that troops behave as, folded: their own, unless it is the house book's."""
    own = book_type(troops, rules)
    return own.like if own else folded(troops)


def counts_as(troops: str, rules: HouseRules) -> int:
    """The men that one of them is worth."""
    own = book_type(troops, rules)
    return own.counts_as if own else 1


def own_price(troops: str, rules: HouseRules) -> int | None:
    """Of one, in place of all that a man, his kit and his mount would cost."""
    own = book_type(troops, rules)
    return own.price if own else None


def own_upkeep(troops: str, rules: HouseRules) -> int | None:
    """Of one, in place of a wage and a mount's upkeep."""
    own = book_type(troops, rules)
    return own.upkeep if own else None


TroopType = Annotated[Name, Offering(lambda world: troop_types(world.house_rules))]


def troop_type(name: str, rules: HouseRules) -> str:
    known = troop_types(rules)
    for candidate in known:
        if folded(candidate) == folded(name):
            return candidate
    advice = say("Choose {known}, or add it to the setting extra-types.", listed(known, "or"))
    raise unknown(say("troop type"), name, known, advice)


def bounded_morale(morale: Fixed) -> Fixed:
    """Morale, kept from 1 to 10."""
    return max(LOWEST_MORALE, min(morale, HIGHEST_MORALE))


def class_of(men: int) -> int:
    return 1000 if men >= 1000 else 100 if men >= 100 else 10


def quantity(unit: Unit) -> int:
    return unit.men // class_of(unit.men)


def can_fight(unit: Unit, rules: HouseRules) -> bool:
    return unit.men * counts_as(unit.type, rules) >= settings.SMALLEST_UNIT(rules)


def worn(modifier: Fixed, condition: Fixed) -> Fixed:
    """Wear takes away from good equipment; it does not improve bad."""
    return times(modifier, condition) if modifier > 0 else modifier


def shoots(unit: Unit, rules: HouseRules) -> bool:
    missile_types = map(folded, settings.MISSILE_TYPES(rules))
    return not {folded(unit.type), like(unit.type, rules)}.isdisjoint(missile_types)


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


def men_to_reequip(unit: Unit) -> int:
    return divide_up((ONE - unit.condition) * unit.roll, ONE)


def mount_upkeep(unit: Unit, rules: HouseRules) -> int:
    return settings.MOUNT_UPKEEP[unit.mount](rules) if unit.mount else 0


def bill_of(roll: int, skill: Fixed, wage: int, mounts: int) -> int:
    return divide(skill * wage * roll, ONE) + mounts * roll


def bill(unit: Unit, rules: HouseRules) -> int:
    if (upkeep := own_upkeep(unit.type, rules)) is not None:
        return upkeep * unit.roll
    return bill_of(unit.roll, unit.skill, settings.WAGE(rules), mount_upkeep(unit, rules))


def oddities(unit: Unit, rules: HouseRules) -> list[str]:
    """A warning for each value beyond the usual range. Such values are allowed."""
    values = {
        say("Skill"): unit.skill,
        say("Strength"): unit.strength,
        say("Attack"): attack(unit, rules),
        say("Defence"): defence(unit),
        say("Movement"): movement(unit),
        say("Resistance"): unit.armour,
    }
    return [
        say(
            "{unit} has {name} {value}, beyond the usual range of {lowest} to {highest}.",
            *(unit.name, name, shown(value), lowest, HIGHEST_USUAL_ATTRIBUTE),
        )
        for name, value in values.items()
        for lowest in [0 if name == "Resistance" else LOWEST_ATTRIBUTE]
        if not lowest * ONE <= value <= HIGHEST_USUAL_ATTRIBUTE * ONE
    ]
