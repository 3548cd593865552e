"""The formulas of figures that follow from others, with today's numbers in them."""

from ledger.reports.status import FactionSheet
from ledger.rules.upkeep import formulas, settings
from ledger.values.fixed import ONE, Fixed, shown
from ledger.values.settings import HouseRules
from projections.world import Unit, World

_MOST_TERMS = 200


def _worn(name: str, modifier: Fixed, unit: Unit) -> str:
    wear = f" × condition {shown(unit.condition)}" if modifier > 0 else ""
    return f"{name} {shown(modifier)}{wear}"


def unit_formulas(unit: Unit, rules: HouseRules) -> dict[str, tuple[str, tuple[str, ...]]]:
    """Each derived value's formula, and the stored fields in it."""
    skill, strength = f"Skill {shown(unit.skill)}", f"Strength {shown(unit.strength)}"
    penalty, mounts = formulas.missile_penalty(unit, rules), formulas.mount_upkeep(unit, rules)
    missile = f" − {shown(penalty)} for a missile unit" if penalty else ""
    horses = f" + mount upkeep {mounts:,} × {unit.roll:,}" if mounts else ""
    whole_movement = formulas.movement(unit) // ONE
    moving = ("strength", "skill", "drill")
    return {
        "attack": (
            f"{strength} + {_worn('weapon', unit.weapon, unit)}{missile}",
            ("strength", "weapon", "condition", "type"),
        ),
        "defence": (
            f"{skill} / 2 + 3 + {_worn('modifier', unit.defence_modifier, unit)}",
            ("skill", "defence_modifier", "condition"),
        ),
        "resistance": ("the average armour", ("armour",)),
        "movement": (f"({strength} + {skill} / 2 + 3) / 4 + drill {shown(unit.drill)}", moving),
        "speed": (
            f"whole Movement {whole_movement} / 2, rounded up, + mount {unit.mount}",
            (*moving, "mount"),
        ),
        "class": (f"the class of {unit.men:,} fit men", ("men",)),
        "quantity": (f"{unit.men:,} fit men // Class {formulas.class_of(unit.men)}", ("men",)),
        "upkeep": (
            f"{skill} × wage {settings.WAGE(rules):,} × {unit.roll:,} on the roll{horses}",
            ("skill", "men", "wounded", "mount"),
        ),
    }


def _sum(terms: list[tuple[str, int]]) -> str:
    terms = [term for term in terms if term[1]]
    if rest := terms[_MOST_TERMS:]:
        terms[_MOST_TERMS:] = [(f"{len(rest):,} others", sum(value for _, value in rest))]
    return " + ".join(f"{name} {value:,}" for name, value in terms) or "nothing adds to it"


def faction_formulas(world: World, sheet: FactionSheet) -> dict[str, str]:
    units = [unit for unit in world.active_units() if unit.faction == sheet.id]
    rules, games = world.house_rules, world.games
    paid = (unit for unit in units if world.is_on_payroll(unit) and not unit.withheld)
    sources = (source for game in games for to, source in game.revenues(world) if to == sheet.id)
    deals = list(map(world.obligation, world.dues))
    return {
        "men": _sum([(unit.name, unit.men) for unit in units]),
        "upkeep": _sum([(unit.name, formulas.bill(unit, rules)) for unit in paid]),
        "revenue": _sum([(source.title(world.names), source.amount) for source in sources]),
        "debts": _sum([(each.name, each.outstanding) for each in deals if each.payer == sheet.id]),
        "claims": _sum([(each.name, each.outstanding) for each in deals if each.payee == sheet.id]),
    }
