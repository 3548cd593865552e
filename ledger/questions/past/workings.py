"""The formulas of figures that follow from others, with today's numbers in them."""

from ledger.questions.status import FactionSheet
from ledger.rules.upkeep import formulas, settings
from ledger.values.fixed import ONE, Fixed, shown
from ledger.values.messages import joined, say
from ledger.values.settings import HouseRules
from projections.world import Unit, World

_MOST_TERMS = 200


def _worn(name: str, modifier: Fixed, unit: Unit) -> str:
    wear = say(" × condition {condition}", shown(unit.condition)) if modifier > 0 else ""
    return say("{part} {modifier}{wear}", name, shown(modifier), wear)


def unit_formulas(unit: Unit, rules: HouseRules) -> dict[str, tuple[str, tuple[str, ...]]]:
    """Each derived value's formula, and the stored fields in it."""
    skill, strength = (
        say("Skill {skill}", shown(unit.skill)),
        say("Strength {strength}", shown(unit.strength)),
    )
    penalty, mounts = formulas.missile_penalty(unit, rules), formulas.mount_upkeep(unit, rules)
    missile = say(" − {penalty} for a missile unit", shown(penalty)) if penalty else ""
    horses = say(" + mount upkeep {mounts:,} × {roll:,}", mounts, unit.roll) if mounts else ""
    whole_movement = formulas.movement(unit) // ONE
    moving = ("strength", "skill", "drill")
    weapon = _worn(say("weapon"), unit.weapon, unit)
    modifier = _worn(say("modifier"), unit.defence_modifier, unit)
    return {
        "attack": (
            say("{strength} + {weapon}{missile}", strength, weapon, missile),
            ("strength", "weapon", "condition", "type"),
        ),
        "defence": (
            say("{skill} / 2 + 3 + {modifier}", skill, modifier),
            ("skill", "defence_modifier", "condition"),
        ),
        "resistance": (say("the average armour"), ("armour",)),
        "movement": (
            say(
                "({strength} + {skill} / 2 + 3) / 4 + drill {drill}",
                *(strength, skill, shown(unit.drill)),
            ),
            moving,
        ),
        "speed": (
            say(
                "whole Movement {whole_movement} / 2, rounded up, + mount {mount}",
                *(whole_movement, unit.mount),
            ),
            (*moving, "mount"),
        ),
        "class": (say("the class of {men:,} fit men", unit.men), ("men",)),
        "quantity": (
            say("{men:,} fit men // Class {class_of}", unit.men, formulas.class_of(unit.men)),
            ("men",),
        ),
        "upkeep": (
            say(
                "{skill} × wage {wage:,} × {roll:,} on the roll{horses}",
                *(skill, settings.WAGE(rules), unit.roll, horses),
            ),
            ("skill", "men", "wounded", "mount"),
        )
        if (upkeep := formulas.own_upkeep(unit.type, rules)) is None
        else (
            say("its type's upkeep {upkeep:,} × {roll:,} on the roll", upkeep, unit.roll),
            ("men", "wounded", "type"),
        ),
    }


def _sum(terms: list[tuple[str, int]]) -> str:
    terms = [term for term in terms if term[1]]
    if rest := terms[_MOST_TERMS:]:
        terms[_MOST_TERMS:] = [
            (say("{count:,} others", len(rest)), sum(value for _, value in rest))
        ]
    told = [say("{name} {value:,}", name, value) for name, value in terms]
    return joined(told, " + ") or say("nothing adds to it")


def income_lost(world: World, region: int) -> str | None:
    """Why a region pays less than its income, if it does."""
    for _, source in (each for game in world.games for each in game.revenues(world)):
        if source.thing == region and source.hindrance:
            return say(
                "While it is {hindrance}, what it pays falls to {paid:,} a month.",
                source.trouble(),
                source.amount,
            )
    return None


def faction_formulas(world: World, sheet: FactionSheet) -> dict[str, str]:
    units = [unit for unit in world.active_units() if unit.faction == sheet.id]
    rules, games = world.house_rules, world.games
    paid = (unit for unit in units if world.is_on_payroll(unit) and not unit.withheld)
    sources = (source for game in games for to, source in game.revenues(world) if to == sheet.id)
    deals = list(map(world.obligation, world.dues))
    return {
        "men": _sum([(unit.name, unit.men) for unit in units]),
        "upkeep": _sum([(unit.name, formulas.bill(unit, rules)) for unit in paid]),
        "revenue": _sum(
            [(source.title_and_hindrance(world.names), source.amount) for source in sources]
        ),
        "debts": _sum([(each.name, each.outstanding) for each in deals if each.payer == sheet.id]),
        "claims": _sum([(each.name, each.outstanding) for each in deals if each.payee == sheet.id]),
    }
