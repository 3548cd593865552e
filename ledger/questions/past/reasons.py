"""Why a value is what it is: every event that moved it, with its arithmetic, rule and roll."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.events.base import UnitEvent
from ledger.events.house import BookField, FieldBegan, FieldChanged, RealmChanged, as_output
from ledger.events.units import HEAD_COUNTS
from ledger.questions.past.history import (
    HistoryLine,
    corrections_touching,
    history_of,
)
from ledger.questions.past.money_reasons import of_money
from ledger.questions.past.steps import Reason, Step, as_told, step_of, steps_in
from ledger.questions.past.traces import things_called, trace_of, values_of
from ledger.questions.past.words_beside import WordsBeside
from ledger.questions.past.workings import faction_formulas, income_lost, unit_formulas
from ledger.questions.status import faction_sheet, region_sheet, unit_sheet
from ledger.questions.teller import Teller
from ledger.rules.rulebook import Rulebook
from ledger.rules.upkeep.payday import pay_orders
from ledger.values.errors import NotFound, Refused, unknown
from ledger.values.messages import listed, say
from ledger.values.names import slug
from ledger.values.terms import coded, field_term
from projections.obligations import Obligation
from projections.register import Register, Thing
from projections.visibility import GM, Viewer, is_own, seen
from projections.world import Army, Character, Faction, Region, Unit, World

_STORED = (
    *("men", "wounded", "skill", "strength", "morale", "condition", "weapon", "defence_modifier"),
    *("drill", "mount", "kit_price", "name", "faction", "type", "army", "withheld"),
    "payroll",
)
_OF_A_FACTION = ("income", "revenue", "upkeep", "men", "debts", "claims")
_OF_AN_ARMY = {
    **dict.fromkeys(HEAD_COUNTS, say("the sum over its units")),
    **dict.fromkeys(
        ("morale", "condition"), say("the average of its units, weighted by their men")
    ),
}


def _in_a_profile(world: World, asked: str) -> tuple[str, str] | None:
    """GAME.FIELD, or a field that only one game has."""
    system, _, field = slug(asked).rpartition(".")
    field = field.replace("-", "_")
    if system:
        profile = Rulebook.of(world).profile_in(system)
        return profile.game, profile.field_named(field)
    having = [
        name
        for name, profile in Rulebook.of(world).profiles.items()
        if field in profile.model_fields
    ]
    return (having[0], field) if len(having) == 1 else None


def _unit_fields(world: World, unit: Unit) -> tuple[str, ...]:
    return (*_STORED, *unit_formulas(unit, world.house_rules))


def _of_unit(
    engine: Engine, point: Point, unit: Unit, field: str, asked: str, viewer: Viewer
) -> Reason | None:
    world = engine.worlds.at(point)
    if field in _unit_fields(world, unit):
        formula, inputs = unit_formulas(unit, world.house_rules).get(field, (None, (field,)))
        value = getattr(unit_sheet(world, unit), "class_" if field == "class" else field)
    elif found := _in_a_profile(world, asked):
        (system, name), field = found, ".".join(found)
        value = getattr(Rulebook.of(world).profiles[system].of(unit, world.house_rules), name)
        derived = name not in unit.sheets.get(system, ())
        formula = say("it has not been set, and follows from the unit") if derived else None
        inputs = (field,)
    else:
        return None

    history = history_of(engine, point, unit.id)
    steps: dict[bool, list[Step]] = {False: [], True: []}
    for line in history.events:
        # A unit that changed sides brings its figures along, but not its past.
        if (
            viewer.is_gm
            or not isinstance(line.data, UnitEvent)
            or line.data.faction == viewer.faction
        ):
            moved = steps_in(line, inputs)
            steps[line.inherited] += (as_told(step, line.data, viewer, world) for step in moved)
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
    if isinstance(line.data, RealmChanged):
        return line.data.working(field)
    old, new = line.changes.get(field, (None, None))
    if type(old) is int and type(new) is int and field in HEAD_COUNTS:
        return say("{a:,} {b} {c:,} = {d:,}", old, "+" if new > old else "−", abs(new - old), new)
    return None


def _traceable(world: World, thing: Thing, viewer: Viewer) -> dict[str, Any]:
    """The names of the armies in a region are their own factions' secrets."""
    elsewhere = {*world.fields_of(thing.noun), *([] if viewer.is_gm else ["armies"])}
    return {k: v for k, v in values_of(world, thing.id).items() if k not in elsewhere}


def _of_the_book(world: World, thing: Thing, viewer: Viewer) -> dict[str, BookField]:
    fields = world.fields_of(thing.noun).items()
    return {name: field for name, field in fields if viewer.is_gm or field.seen_by != "gm"}


def _of_a_field(
    engine: Engine, point: Point, thing: Thing, field: BookField, viewer: Viewer
) -> Reason:
    teller, world, steps = Teller(engine, point), engine.worlds.at(point), list[Step]()
    for logged in engine.reader.about(point, thing.id):
        event = logged.event
        if not (
            isinstance(event, FieldChanged) and (event.thing, event.field) == (thing.id, field.name)
        ):
            continue
        # What befell it under another owner, or while the field was the GM's, is not a player's.
        if viewer.is_gm or seen(viewer, world, event):
            entry, before = teller.entry(logged.entry), as_output(event.before)
            moved = {
                "before": None if isinstance(event, FieldBegan) else before,
                "after": as_output(event.after),
            }
            moved |= {"of": thing.name, "of_id": thing.id, "author": entry.author, "why": entry.why}
            steps.append(
                as_told(step_of(teller.tell(logged), field.name, **moved), event, viewer, world)
            )
    return Reason(
        id=thing.id,
        name=thing.name,
        kind=thing.noun,
        field=field.name,
        value=as_output(world.field_values.get(thing.id, {}).get(field.name, field.start)),
        formula=None,
        steps=steps,
        inherited=[],
        corrections=corrections_touching(teller, {thing.id}),
    )


def _of_faction(world: World, faction: Faction, field: str) -> Reason:
    sheet = faction_sheet(world, faction, pay_orders(world)[faction.id])
    return Reason(
        id=faction.id,
        name=faction.name,
        kind=faction.noun,
        field=field,
        value=getattr(sheet, field),
        formula=faction_formulas(world, sheet)[field],
        steps=[],
        inherited=[],
        corrections=[],
    )


def _as_taken_over(line: HistoryLine, field: str, value: Any) -> Step:
    """All that a region's new owner knows of a figure's past."""
    return Step(
        entry=None,
        date=line.date,
        type="",
        text=say("It stood so when {region} became yours.", line.unit),
        of=line.unit,
        of_id=line.unit_id,
        field=field_term(field),
        before=None,
        after=coded(field, value),
        arithmetic=None,
        rule="",
        rolls=(),
        author="",
        why=None,
    )


def _of_another(
    engine: Engine, point: Point, thing: Thing, asked: str, viewer: Viewer
) -> Reason | None:
    """Of a region, an army, a character or a faction's state. A skill goes by its own name too."""
    world = engine.worlds.at(point)
    values, wanted = _traceable(world, thing, viewer), _as_field(asked)
    by_spelling = {_as_field(field): field for field in values}
    if one := by_spelling.get(wanted) or by_spelling.get(f"skills.{wanted}"):
        name, fields, value = one, [one], values[one]
    elif fields := [field for field in values if field.startswith(f"{wanted}.")]:
        name, value = wanted, {field.partition(".")[2]: values[field] for field in fields}
    else:
        return None
    history, steps, then = trace_of(engine, point, thing), list[Step](), None
    worked_out = region_sheet(world, thing).rules() if isinstance(thing, Region) else {}
    for line in history.events:
        rule = worked_out.get(name, line.data.rule)
        moved = steps_in(line, fields, arithmetic=_sum_of(line, name), rule=rule)
        steps += (as_told(step, line.data, viewer, world) for step in moved)
        _, then = line.changes.get(name, (None, then))
        changed_hands = "owner" in line.changes and line is not history.events[0]
        if isinstance(thing, Region) and changed_hands and not viewer.is_gm:
            # What befell it under its earlier owners is theirs.
            steps = steps[-1:] if name == "owner" else [_as_taken_over(line, name, then)]
    formula = _OF_AN_ARMY.get(name) if isinstance(thing, Army) else None
    return Reason(
        id=thing.id,
        name=thing.name,
        kind=thing.noun,
        field=name,
        value=value,
        formula=income_lost(world, thing.id) if name == "income" else formula,
        steps=steps,
        inherited=[],
        corrections=history.corrections,
    )


def _as_field(asked: str) -> str:
    return slug(asked).replace("-", "_")


def _things_meant(world: World, reference: int | str) -> list[Thing]:
    """A faction comes after its namesakes on the map and in the field, and before a character."""
    factions = world.factions
    faction = factions.get(reference) if isinstance(reference, int) else factions.named(reference)
    if not faction:
        return things_called(world, reference)
    things: list[Thing] = [faction]
    with suppress(NotFound):
        things = [*things_called(world, reference), faction]
    return sorted(things, key=lambda each: (bool(each.gone), isinstance(each, Character)))


def _fields_of(world: World, thing: Thing, viewer: Viewer) -> list[str]:
    books = _of_the_book(world, thing, viewer)
    if isinstance(thing, Unit):
        return [*_unit_fields(world, thing), *books]
    own = ("treasury", *_OF_A_FACTION) if isinstance(thing, Faction) else ()
    return [*own, *_traceable(world, thing, viewer), *books]


def _of_thing(
    engine: Engine, point: Point, thing: Thing, asked: str, limit: int | None, viewer: Viewer
) -> Reason | None:
    if own := _of_the_book(engine.worlds.at(point), thing, viewer).get(_as_field(asked)):
        return _of_a_field(engine, point, thing, own, viewer)
    reason = _of_a_built_in(engine, point, thing, asked, limit, viewer)
    return reason and _in_terms(reason)


def _in_terms(reason: Reason) -> Reason:
    return replace(reason, field=field_term(reason.field), value=coded(reason.field, reason.value))


def _of_a_built_in(
    engine: Engine, point: Point, thing: Thing, asked: str, limit: int | None, viewer: Viewer
) -> Reason | None:
    field = _as_field(asked).replace("armour", "resistance")
    if isinstance(thing, Unit):
        return _of_unit(engine, point, thing, field, asked, viewer)
    if isinstance(thing, Faction) and field in ("treasury", "income"):
        return of_money(engine, point, thing, field, limit, viewer)
    if isinstance(thing, Faction) and field in _OF_A_FACTION:
        return _of_faction(engine.worlds.at(point), thing, field)
    return _of_another(engine, point, thing, asked, viewer)


def _reason(
    engine: Engine,
    point: Point,
    reference: int | str,
    asked: str,
    limit: int | None,
    viewer: Viewer,
) -> Reason:
    field, world = _as_field(asked), engine.worlds.at(point)
    if field == "treasury":
        faction = world.factions.ever(reference)
        return _in_terms(of_money(engine, point, faction, field, limit, viewer))
    if field in ("balance", "arrears") and not _in_a_profile(world, asked):
        owed = Register(Obligation, {**world.contracts, **world.loans})
        deal = (owed if field == "arrears" else world.loans).latest(reference)
        return _in_terms(of_money(engine, point, deal, field, limit, viewer))
    # Of several things with one name, the first that has the field is meant.
    things = _things_meant(world, reference)
    for thing in things:
        if reason := _of_thing(engine, point, thing, asked, limit, viewer):
            others = (each for each in things if each is not thing)
            alike = (each for each in others if reason.field in _fields_of(world, each, viewer))
            return replace(reason, namesakes={each.noun: each.id for each in alike})
    fields = dict.fromkeys(name for each in things for name in _fields_of(world, each, viewer))
    of_games = say(", or a game's as GAME.FIELD") if isinstance(things[0], Unit) else ""
    raise unknown(
        say("field"), asked, fields, say("Ask about {fields}{of_games}.", listed(fields), of_games)
    )


def reason_for(
    engine: Engine,
    point: Point,
    reference: int | str,
    asked: str,
    limit: int | None = None,
    viewer: Viewer = GM,
) -> Reason:
    if limit is not None and limit < 1:
        raise Refused(
            say("A limit of {limit} leaves no step.", limit), say("Give at least 1, or none.")
        )
    world = engine.worlds.at(point)
    if not (viewer.is_gm or (isinstance(reference, int) and is_own(viewer, world, reference))):
        raise NotFound(say("Nothing of yours has that id."))
    reason = _reason(engine, point, reference, asked, limit, viewer)
    words = WordsBeside(engine, point, viewer, [*reason.steps, *reason.inherited])

    def for_the_reader(step: Step) -> Step:
        if tell := words.of(step):
            step = replace(step, tell=tell)
        return step if viewer.is_gm else replace(step, entry=None, by_order=None)

    return replace(
        reason,
        steps=list(map(for_the_reader, reason.steps)),
        inherited=list(map(for_the_reader, reason.inherited)),
        corrections=reason.corrections if viewer.is_gm else [],
    )
