"""Why a value is what it is: every event that moved it, with its arithmetic, rule and roll."""

from dataclasses import dataclass
from typing import Any

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.events.base import Names, Payment
from ledger.events.books import ObligationEvent
from ledger.reports.history import (
    CorrectionNote,
    corrections_touching,
    history_of,
    unit_once_named,
)
from ledger.reports.sentences import Teller
from ledger.reports.status import unit_sheet
from ledger.reports.treasuries import source_of
from ledger.rules.rulebook import Rulebook
from ledger.rules.upkeep import formulas, settings
from ledger.values.dice import Roll
from ledger.values.errors import unknown
from ledger.values.fixed import ONE, Fixed, shown
from ledger.values.names import slug
from ledger.values.settings import HouseRules
from ledger.values.wording import listed
from projections.narration import Happening
from projections.obligations import Obligation
from projections.register import Register, Thing
from projections.world import Unit, World

_STORED = (
    *("men", "wounded", "skill", "strength", "morale", "condition", "weapon", "defence_modifier"),
    *("drill", "mount", "kit_price", "name", "faction", "type", "army", "withheld"),
    "payroll",
)


@dataclass(frozen=True, kw_only=True)
class Step:
    entry: int | None
    date: str
    type: str
    text: str
    of: str
    field: str
    before: Any
    after: Any
    arithmetic: str | None
    rule: str
    rolls: tuple[Roll, ...]
    author: str
    why: str | None


@dataclass(frozen=True, kw_only=True)
class Reason:
    id: int
    name: str
    field: str
    value: Any
    # For a value that follows from others. The steps are then those of the others.
    formula: str | None
    steps: list[Step]
    # The steps of units that this one was split from or has taken in.
    inherited: list[Step]
    corrections: list[CorrectionNote]


def _worn(name: str, modifier: Fixed, unit: Unit) -> str:
    wear = f" × condition {shown(unit.condition)}" if modifier > 0 else ""
    return f"{name} {shown(modifier)}{wear}"


def _formulas(unit: Unit, rules: HouseRules) -> dict[str, tuple[str, tuple[str, ...]]]:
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


def _step(told: Happening, field: str, **particulars: Any) -> Step:
    particulars.setdefault("arithmetic", told.data.working(field))
    return Step(
        entry=told.entry,
        date=told.date,
        type=told.type,
        text=told.text,
        field=field,
        rule=told.data.rule,
        rolls=told.data.dice(),
        **particulars,
    )


def _itemised(event: Payment, names: Names) -> str | None:
    lines = event.lines()
    if not any(line.source for line in lines):
        return event.working("treasury")
    parts = (f"{source_of(event, line, names) or line.heading} {line.amount:,}" for line in lines)
    return f"{' + '.join(parts)} = {event.amount:,}"


def _of_money(engine: Engine, point: Point, thing: Thing, field: str) -> Reason:
    """A faction's treasury, or the balance or the arrears of a loan or a contract."""
    teller, value = Teller(engine, point), 0
    steps: list[Step] = []
    for logged in engine.reader.about(point, thing.id):
        event, before, told = logged.event, value, teller.tell(logged)
        if field == "treasury" and isinstance(event, Payment):
            lines = [line for line in event.lines() if line.faction == thing.id]
            value += sum(line.amount for line in lines)
            worth_telling = any(line.source for line in lines)
            arithmetic = _itemised(event, teller.narrator.names)
        elif field != "treasury" and isinstance(event, ObligationEvent):
            value, worth_telling, arithmetic = getattr(event, field), False, event.working(field)
        else:
            continue
        if value != before or worth_telling or not steps:
            entry = teller.entry(logged.entry)
            moved = {"of": thing.name, "before": before, "after": value, "arithmetic": arithmetic}
            steps.append(_step(told, field, **moved, author=entry.author, why=entry.why))
    return Reason(
        id=thing.id,
        name=thing.name,
        field=field,
        value=value,
        formula=None,
        steps=steps,
        inherited=[],
        corrections=corrections_touching(teller, {thing.id}),
    )


def _in_a_profile(world: World, asked: str) -> tuple[str, str] | None:
    """GAME.FIELD, or a field that only one game has."""
    system, _, field = slug(asked).replace("-", "_").rpartition(".")
    if system:
        return Rulebook.of(world).profile_in(system).game, Rulebook.of(world).profile_in(
            system
        ).field_named(field)
    having = [
        name
        for name, profile in Rulebook.of(world).profiles.items()
        if field in profile.model_fields
    ]
    return (having[0], field) if len(having) == 1 else None


def reason_for(engine: Engine, point: Point, reference: int | str, asked: str) -> Reason:
    field = slug(asked).replace("-", "_").replace("armour", "resistance")
    world = engine.worlds.at(point)
    if field == "treasury":
        return _of_money(engine, point, world.factions.ever(reference), field)
    if field in ("balance", "arrears") and not _in_a_profile(world, asked):
        owed = Register(Obligation, {**world.contracts, **world.loans})
        return _of_money(
            engine, point, (owed if field == "arrears" else world.loans).latest(reference), field
        )
    unit = unit_once_named(world, reference)
    derived_values = _formulas(unit, world.house_rules)
    if field in (fields := (*_STORED, *derived_values, "treasury")):
        formula, inputs = derived_values.get(field, (None, (field,)))
        value = getattr(unit_sheet(world, unit), "class_" if field == "class" else field)
    elif found := _in_a_profile(world, asked):
        (system, name), field = found, ".".join(found)
        value = getattr(Rulebook.of(world).profiles[system].of(unit, world.house_rules), name)
        derived = name not in unit.sheets.get(system, ())
        formula, inputs = (
            "it has not been set, and follows from the unit" if derived else None,
            (field,),
        )
    else:
        advice = f"Ask about {listed(fields)}, or a game's as GAME.FIELD."
        raise unknown("field", asked, fields, advice)

    history = history_of(engine, point, unit.id)
    steps: dict[bool, list[Step]] = {False: [], True: []}
    for line in history.events:
        steps[line.inherited] += (
            _step(
                line, moved, of=line.unit, before=old, after=new, author=line.author, why=line.why
            )
            for moved, (old, new) in line.changes.items()
            if moved in inputs
        )
    return Reason(
        id=unit.id,
        name=unit.name,
        field=field,
        value=value,
        formula=formula,
        steps=steps[False],
        inherited=steps[True],
        corrections=history.corrections,
    )
