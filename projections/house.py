"""The house book in force, the values of its fields, and what its effects change."""

from ledger.events.battles import BattleRecorded, CasualtiesTaken
from ledger.events.house import (
    BattleRulesEnded,
    BookImported,
    FieldChanged,
    HandRuleBegan,
    RealmChanged,
    UnitChanged,
)
from ledger.events.units import WHOLE_FIELDS
from ledger.values.fixed import ONE
from projections.book_types import with_types
from projections.projection import Projection, reading_only_fields
from projections.world import BookInForce, UnruledBattle, World

house = Projection()
unit_effects = Projection()


@house.on(BookImported)
def _import(world: World, event: BookImported) -> None:
    world.book = BookInForce(text=event.text, named=event.named, minds_battles=event.minds_battles)
    world.book.orders = {order.name: order for order in event.orders}
    world.house_rules = with_types(world.house_rules, (*event.types, *event.kept_types))
    for field in event.fields:
        world.book.fields.setdefault(field.noun, {})[field.name] = field
    for noun, _, name in (each.partition(".") for each in event.dropped):
        for thing in world.things(noun):
            world.field_values.get(thing, {}).pop(name, None)


@house.on(FieldChanged)
@reading_only_fields
def _change_field(world: World, event: FieldChanged) -> None:
    world.field_values.setdefault(event.thing, {})[event.field] = event.after


@unit_effects.on(UnitChanged)
def _change_unit(world: World, event: UnitChanged) -> None:
    value = int(event.after)
    setattr(
        world.units[event.unit], event.field, value // ONE if event.field in WHOLE_FIELDS else value
    )


@house.on(RealmChanged)
def _change_realm(world: World, event: RealmChanged) -> None:
    value = event.after if isinstance(event.after, bool | str) else event.after // ONE
    if character := world.characters.get(event.thing):
        character.skills[event.field.removeprefix("skills.")] = int(value)
    elif faction := world.factions.get(event.thing):
        # Its other values are a game's, which folds them itself.
        faction.income = int(value) if event.field == "income" else faction.income
    elif event.field == "garrison":
        world.regions[event.thing].fell = None if value else event.day
    else:
        region = world.regions[event.thing]
        region.land = region.land.model_copy(update={event.field: value})


@house.on(HandRuleBegan)
def _count(world: World, event: HandRuleBegan) -> None:
    world.hand_keys += (event.key,)


@house.on(BattleRecorded)
def _note_battle(world: World, event: BattleRecorded) -> None:
    if world.book and world.book.minds_battles:
        side = getattr(world.battles.get(event.battle), event.victors or "", None)
        world.book.fought[event.battle] = UnruledBattle(event.winner, side, {})


@house.on(CasualtiesTaken)
def _note_losses(world: World, event: CasualtiesTaken) -> None:
    if world.book and (fought := world.book.fought.get(event.battle)):
        fought.losses[event.unit] = event.losses


@house.on(BattleRulesEnded)
def _forget_battles(world: World, event: BattleRulesEnded) -> None:
    if world.book:
        world.book.fought.clear()
