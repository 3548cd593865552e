"""Armies: units of one faction that stand and move together."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from pydantic import Field

from ledger.events.realm import (
    ArmyDisbanded,
    ArmyFormed,
    ArmyMoved,
    ArmyRenamed,
    CommanderAssigned,
    UnitJoinedArmy,
    UnitLeftArmy,
)
from ledger.rules.command import Command, Events
from ledger.rules.fields import doc
from ledger.rules.references import ArmyRef, CharacterRef, FactionRef, NewId, RegionRef, UnitRef
from ledger.rules.upkeep.bodies import active_unit
from ledger.values.calendar import Day
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.names import Name
from projections.world import Army, Region, Unit, World

Units = Annotated[Sequence[UnitRef], Field(min_length=1)]


def units_of(world: World, army: Army) -> Iterator[Unit]:
    """As they are now, so the army may change while they are gone through."""
    return (world.units[unit] for unit in tuple(army.units))


def fit_men(world: World, army: Army) -> int:
    """All but its wounded."""
    return sum(unit.men for unit in units_of(world, army))


def armies_in(world: World, region: Region) -> list[Army]:
    """In the order in which they came."""
    return [world.armies[army] for army in region.armies]


def break_up(world: World, day: Day, army: Army) -> Events:
    """Its units leave an army, which is then no more."""
    for unit in units_of(world, army):
        yield UnitLeftArmy(day=day, faction=unit.faction, unit=unit.id, army=army.id)
    yield ArmyDisbanded(day=day, faction=army.faction, army=army.id)


def _enlist(world: World, army: Army, references: Sequence[int | str]) -> Events:
    for unit_id in dict.fromkeys(active_unit(world, reference).id for reference in references):
        unit = world.units[unit_id]
        if unit.faction != army.faction:
            raise Refused(
                say(
                    "{unit} serves {faction}, not {army_faction}.",
                    *(unit.name, world.names[unit.faction], world.names[army.faction]),
                )
            )
        if unit.army is not None:
            raise Refused(
                say("{unit} is in {army} already.", unit.name, world.names[unit.army]),
                say("Take it out with {`army remove`} first."),
            )
        yield UnitJoinedArmy(day=world.day, faction=unit.faction, unit=unit.id, army=army.id)


def free_commander(
    world: World, reference: int | str | None, faction: int, army: int
) -> int | None:
    """The id of the character who is to lead an army, or a refusal that says why not."""
    if reference is None:
        return None
    character = world.characters.find(reference)
    if character.faction != faction:
        raise Refused(
            say(
                "{character} serves {faction}, not {other_faction}.",
                *(character.name, world.names[character.faction], world.names[faction]),
            )
        )
    if character.absence:
        raise Refused(say("{character} is {absence}.", character.name, character.absence))
    for other in world.armies.present():
        if other.commander == character.id and other.id != army:
            raise Refused(say("{character} commands {other} already.", character.name, other.name))
    return character.id


class FormArmy(Command):
    """Form an army."""

    kind = "army form"
    positional = ("name",)
    labels = {"unit": "Units"}

    name: Annotated[Name, doc("Its name.")]
    faction: Annotated[FactionRef, doc("Whose it is.")]
    region: Annotated[RegionRef, doc("Where it stands.")]
    unit: Annotated[Units, doc("Once for each of its units.")]
    commander: Annotated[CharacterRef | None, doc("Who commands it.")] = None
    id: NewId = 0

    def decide(self, world: World, dice: Dice) -> Events:
        world.armies.require_free(self.name)
        faction = world.factions.find(self.faction).id
        yield ArmyFormed(
            day=world.day,
            faction=faction,
            army=self.id,
            name=self.name,
            region=world.regions.find(self.region).id,
            commander=free_commander(world, self.commander, faction, self.id),
        )
        yield from _enlist(world, world.armies[self.id], self.unit)


class AddToArmy(Command):
    """Put units into an army."""

    kind = "army add"
    positional = ("army",)
    labels = {"unit": "Units"}

    army: Annotated[ArmyRef, doc("The army.")]
    unit: Annotated[Units, doc("Once for each unit that joins.")]

    def decide(self, world: World, dice: Dice) -> Events:
        return _enlist(world, world.armies.find(self.army), self.unit)


class RemoveFromArmy(Command):
    """Take units out of an army."""

    kind = "army remove"
    positional = ("army",)
    labels = {"unit": "Units"}

    army: Annotated[ArmyRef, doc("The army.")]
    unit: Annotated[Units, doc("Once for each unit that leaves.")]

    def decide(self, world: World, dice: Dice) -> Events:
        army = world.armies.find(self.army)
        for unit in map(world.units.find, self.unit):
            if unit.army != army.id:
                raise Refused(say("{unit} is not in {army}.", unit.name, army.name))
            yield UnitLeftArmy(day=world.day, faction=unit.faction, unit=unit.id, army=army.id)


class MoveArmy(Command):
    """Put an army in any region."""

    kind = "army move"
    positional = ("army", "region")
    labels = {"region": "To which region?"}

    army: Annotated[ArmyRef, doc("The army.")]
    region: Annotated[RegionRef, doc("Where it is to stand.")]

    def decide(self, world: World, dice: Dice) -> Events:
        army, region = world.armies.find(self.army), world.regions.find(self.region)
        if army.region == region.id:
            raise Refused(say("{army} is in {region} already.", army.name, region.name))
        yield ArmyMoved(
            day=world.day, faction=army.faction, army=army.id, left=army.region, region=region.id
        )


class AssignCommander(Command):
    """Give an army a commander, or leave it without one."""

    kind = "army assign"
    positional = ("army",)

    army: Annotated[ArmyRef, doc("The army.")]
    commander: Annotated[CharacterRef | None, doc("Who commands it.")] = None

    def decide(self, world: World, dice: Dice) -> Events:
        army = world.armies.find(self.army)
        yield CommanderAssigned(
            day=world.day,
            faction=army.faction,
            army=army.id,
            commander=free_commander(world, self.commander, army.faction, army.id),
        )


class RenameArmy(Command):
    """Give an army a new name. It keeps its history, its orders and its dice."""

    kind = "army rename"
    positional = ("army", "new")

    army: Annotated[ArmyRef, doc("The army.")]
    new: Annotated[Name, doc("Its new name.")]

    def named(self, world: World) -> Self:
        """Afterwards it would be spelt with the new name twice."""
        army = world.armies.get(self.army) if isinstance(self.army, int) else None
        if army and army.name == self.new and army.former_names:
            return self.model_copy(update={"army": army.former_names[-1]})
        return super().named(world)

    def decide(self, world: World, dice: Dice) -> Events:
        army = world.armies.find(self.army)
        if world.armies.named(self.new) is not army:
            world.armies.require_free(self.new)
        yield ArmyRenamed(
            day=world.day, faction=army.faction, army=army.id, before=army.name, name=self.new
        )


class DisbandArmy(Command):
    """Break up an army. Its units remain."""

    kind = "army disband"
    positional = ("army",)

    army: Annotated[ArmyRef, doc("The army.")]

    def decide(self, world: World, dice: Dice) -> Events:
        return break_up(world, world.day, world.armies.find(self.army))
