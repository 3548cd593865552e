"""Why a value is what it is: every event that moved it, with its arithmetic, rule and roll."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.events.base import Names, Payment
from ledger.events.books import ObligationEvent
from ledger.events.units import HEAD_COUNTS
from ledger.reports.history import CorrectionNote, HistoryLine, corrections_touching, history_of
from ledger.reports.sentences import Teller
from ledger.reports.status import unit_sheet
from ledger.reports.traces import things_called, trace_of, values_of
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
from projections.world import Army, Unit, World

_STORED = (
    *("men", "wounded", "skill", "strength", "morale", "condition", "weapon", "defence_modifier"),
    *("drill", "mount", "kit_price", "name", "faction", "type", "army", "withheld"),
    "payroll",
)
_OF_AN_ARMY = {
    **dict.fromkeys(HEAD_COUNTS, "the sum over its units"),
    **dict.fromkeys(("morale", "condition"), "the average of its units, weighted by their men"),
}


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
    # Tells apart two units that have had one name.
    of_id: int | None = None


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
    # The kind of thing that has the value, such as "unit" or "region".
    kind: str = "unit"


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
            moved = {"before": before, "after": value, "arithmetic": arithmetic}
            moved |= {"of": thing.name, "of_id": thing.id}
            steps.append(_step(told, field, **moved, author=entry.author, why=entry.why))
    return Reason(
        id=thing.id,
        name=thing.name,
        kind=thing.noun,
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


def _steps(line: HistoryLine, fields: Collection[str], **particulars: Any) -> Iterator[Step]:
    particulars |= {"of": line.unit, "of_id": line.unit_id, "author": line.author, "why": line.why}
    for field, (old, new) in line.changes.items():
        if field in fields:
            yield _step(line, field, before=old, after=new, **particulars)


def _unit_fields(world: World, unit: Unit) -> tuple[str, ...]:
    return (*_STORED, *_formulas(unit, world.house_rules))


def _of_unit(engine: Engine, point: Point, unit: Unit, field: str, asked: str) -> Reason | None:
    world = engine.worlds.at(point)
    if field in _unit_fields(world, unit):
        formula, inputs = _formulas(unit, world.house_rules).get(field, (None, (field,)))
        value = getattr(unit_sheet(world, unit), "class_" if field == "class" else field)
    elif found := _in_a_profile(world, asked):
        (system, name), field = found, ".".join(found)
        value = getattr(Rulebook.of(world).profiles[system].of(unit, world.house_rules), name)
        derived = name not in unit.sheets.get(system, ())
        formula = "it has not been set, and follows from the unit" if derived else None
        inputs = (field,)
    else:
        return None

    history = history_of(engine, point, unit.id)
    steps: dict[bool, list[Step]] = {False: [], True: []}
    for line in history.events:
        steps[line.inherited] += _steps(line, inputs)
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


def _sum_of(line: HistoryLine, field: str) -> str | None:
    """An event's own working is of its unit's figure, and not of that of the unit's army."""
    old, new = line.changes.get(field, (None, None))
    if type(old) is int and type(new) is int and field in HEAD_COUNTS:
        return f"{old:,} {'+' if new > old else '−'} {abs(new - old):,} = {new:,}"
    return None


def _of_another(engine: Engine, point: Point, thing: Thing, asked: str) -> Reason | None:
    """Of a region, an army or a character. A skill goes by its own name too."""
    values, wanted = values_of(engine.worlds.at(point), thing.id), _as_field(asked)
    by_spelling = {_as_field(field): field for field in values}
    if one := by_spelling.get(wanted) or by_spelling.get(f"skills.{wanted}"):
        name, fields, value = one, [one], values[one]
    elif fields := [field for field in values if field.startswith(f"{wanted}.")]:
        name, value = wanted, {field.partition(".")[2]: values[field] for field in fields}
    else:
        return None
    history, steps = trace_of(engine, point, thing), list[Step]()
    for line in history.events:
        steps += _steps(line, fields, arithmetic=_sum_of(line, name))
    return Reason(
        id=thing.id,
        name=thing.name,
        kind=thing.noun,
        field=name,
        value=value,
        formula=_OF_AN_ARMY.get(name) if isinstance(thing, Army) else None,
        steps=steps,
        inherited=[],
        corrections=history.corrections,
    )


def _as_field(asked: str) -> str:
    return slug(asked).replace("-", "_")


def reason_for(engine: Engine, point: Point, reference: int | str, asked: str) -> Reason:
    field = _as_field(asked).replace("armour", "resistance")
    world = engine.worlds.at(point)
    if field == "treasury":
        return _of_money(engine, point, world.factions.ever(reference), field)
    if field in ("balance", "arrears") and not _in_a_profile(world, asked):
        owed = Register(Obligation, {**world.contracts, **world.loans})
        return _of_money(
            engine, point, (owed if field == "arrears" else world.loans).latest(reference), field
        )
    # Of several things with one name, the first that has the field is meant.
    things, fields = things_called(world, reference), list[str]()
    for thing in things:
        if isinstance(thing, Unit):
            fields += (*_unit_fields(world, thing), "treasury")
            reason = _of_unit(engine, point, thing, field, asked)
        else:
            fields += values_of(world, thing.id)
            reason = _of_another(engine, point, thing, asked)
        if reason:
            return reason
    of_games = ", or a game's as GAME.FIELD" * isinstance(things[0], Unit)
    raise unknown("field", asked, fields, f"Ask about {listed(dict.fromkeys(fields))}{of_games}.")
