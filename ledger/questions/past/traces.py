"""The history of a region, an army or a character.

Much of what moves one is another thing's event, such as a unit's losses for its army. So its
surroundings are folded, and the thing is looked at after each event that can bear on it.
"""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from ledger.engine.engine import Engine
from ledger.engine.reading import Logged, Point
from ledger.events.base import Event, UnitEvent
from ledger.events.battles import BattleDetail, CasualtiesTaken
from ledger.events.house import BookSaid, CoinsMoved, FieldChanged, as_output
from ledger.events.payday import WagesPaid
from ledger.events.realm import RegionEvent
from ledger.questions import status
from ledger.questions.past.history import (
    History,
    HistoryLine,
    corrections_touching,
    history_of,
    unit_once_named,
)
from ledger.questions.past.surroundings import Surroundings
from ledger.questions.teller import Teller
from ledger.rules.rulebook import Rulebook
from ledger.values.errors import NotFound, unknown
from ledger.values.messages import say
from ledger.values.names import folded
from projections.register import Register, Thing
from projections.world import Army, Faction, Region, Unit, World

Changes = dict[str, tuple[Any, Any]]


def _may_have(register: Register[Any], reference: int | str) -> bool:
    """It only spares a refusal, whose search for like names takes longer than a history."""
    if isinstance(reference, int) or "~" in reference:
        return True
    names = (
        name for it in register.values() for name in (it.name, *getattr(it, "former_names", ()))
    )
    return folded(reference) in map(folded, names)


def things_called(world: World, reference: int | str) -> list[Thing]:
    """The unit, the region, the army and the character of that name or id, as far as there are."""
    others = (world.regions, world.armies, world.characters)
    found: list[Thing] = []
    for register in (each for each in (world.units, *others) if _may_have(each, reference)):
        with suppress(NotFound):
            is_unit = register is world.units
            found.append(
                unit_once_named(world, reference) if is_unit else register.latest(reference)
            )
    if found:
        return found
    if isinstance(reference, int):
        raise NotFound(
            say("There is no unit, region, army or character with the id {reference}.", reference)
        )
    if world.factions.named(reference):
        # It says where a faction's past is to be found.
        unit_once_named(world, reference)
    names = (each.name for register in (world.units, *others) for each in register.present())
    raise unknown(say("unit, region, army or character"), reference, names)


def _in_the_games(world: World, faction: int) -> dict[str, Any]:
    """A faction's row in each game's view of the factions."""
    views = (view for view in Rulebook.of(world).views.values() if view.of_factions)
    rows = (row for view in views for row in view.rows(world) if row["id"] == faction)
    return {field: value for row in rows for field, value in row.items()}


def values_of(world: World, id: int) -> dict[str, Any]:
    """What can be traced of it. Nothing, before it is there."""
    values: dict[str, Any] = {}
    if region := world.regions.get(id):
        armies = [world.names[each] for each in region.armies]
        values = vars(status.region_sheet(world, region)) | {"armies": armies}
    elif army := world.armies.get(id):
        values = vars(status.army_sheet(world, army)) | {"state": army.gone or "active"}
    elif character := world.characters.get(id):
        led = [each.name for each in world.armies.present() if each.commander == id]
        values = vars(status.character_sheet(world, character)) | {"commands": led}
        values |= {f"skills.{skill}": level for skill, level in values.pop("skills").items()}
    elif id in world.factions:
        values = _in_the_games(world, id)
    values |= {name: as_output(each) for name, each in world.field_values.get(id, {}).items()}
    return {field: value for field, value in values.items() if field not in ("id", "fields")}


def _can_bear_on(world: World, event: Event, thing: Thing) -> bool:
    """Of an event that has just been folded. It only spares the work of looking."""
    if isinstance(event, WagesPaid | BattleDetail | FieldChanged | CoinsMoved | BookSaid):
        return False
    if isinstance(thing, Faction):
        return not isinstance(event, UnitEvent)
    if isinstance(event, UnitEvent) and isinstance(thing, Army | Region):
        army = world.armies.get(world.units[event.unit].army or 0)
        return army is not None and thing.id in (army.id, army.region)
    return True


def _is_about(event: Event, id: int) -> bool:
    # The subjects of a region's own event include its neighbours.
    named = not isinstance(event, RegionEvent) and id in event.subjects()
    return named or getattr(event, "region", None) == id


def _takes_part(world: World, unit: int, id: int) -> bool:
    """Whether it is the unit's army, that army's commander, or the region where it stands."""
    army = world.armies.get(world.units[unit].army or 0)
    return army is not None and id in (army.id, army.commander, army.region)


def _moves(engine: Engine, point: Point, thing: Thing) -> list[tuple[Logged, Changes]]:
    surroundings = Surroundings(engine, point, thing.id)
    world = surroundings.world
    before: dict[str, Any] = {}
    moves: dict[int, tuple[Logged, Changes]] = {}
    battles = set(surroundings.led_in_person)
    for logged in surroundings:
        event = logged.event
        # Every unit of a battle, fought or entered, has this event, even with no losses.
        if isinstance(event, CasualtiesTaken) and _takes_part(world, event.unit, thing.id):
            battles.add(event.battle)
        about = _is_about(event, thing.id)
        if not (about or _can_bear_on(world, event, thing)):
            continue
        after = values_of(world, thing.id)
        changes = {
            field: (before.get(field), value)
            for field, value in after.items()
            if value != before.get(field)
        }
        if about or changes:
            moves[logged.position] = logged, changes
        before = after
    for logged in (ended for battle, ended in surroundings.battles.items() if battle in battles):
        moves.setdefault(logged.position, (logged, {}))
    return [moves[position] for position in sorted(moves)]


def trace_of(engine: Engine, point: Point, thing: Thing) -> History:
    teller, moves, lines = Teller(engine, point), _moves(engine, point, thing), []
    signatures = engine.log.signatures({logged.entry for logged, _ in moves})
    for logged, changes in moves:
        author, why, origin = signatures[logged.entry]
        lines.append(
            HistoryLine(
                **teller.reach(logged.position).fields(logged.entry, logged.event),
                unit=thing.name,
                unit_id=thing.id,
                inherited=False,
                changes=changes,
                author=author,
                why=why,
                was_entry=origin,
                battle=getattr(logged.event, "battle", None),
            )
        )
    concerning = {subject for line in lines for subject in line.data.subjects()}
    corrections = corrections_touching(teller, concerning)
    return History(
        id=thing.id, name=thing.name, kind=thing.noun, events=lines, corrections=corrections
    )


def any_history(engine: Engine, point: Point, reference: int | str, own: bool) -> History:
    thing, *others = things_called(engine.worlds.at(point), reference)
    is_unit = isinstance(thing, Unit)
    found = history_of(engine, point, thing.id, own) if is_unit else trace_of(engine, point, thing)
    return replace(found, namesakes={each.noun: each.id for each in others})
