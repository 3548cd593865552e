"""Splitting, merging, renaming and disbanding units."""

from typing import Annotated, Self

from ledger.events.payday import PayWithheld, UnitPayrollSet
from ledger.events.profiles import SheetChanged
from ledger.events.realm import UnitJoinedArmy
from ledger.events.units import (
    UnitAbsorbed,
    UnitDetached,
    UnitDisbanded,
    UnitMerged,
    UnitRenamed,
    UnitSplit,
)
from ledger.rules import house
from ledger.rules.command import Command, Events
from ledger.rules.fields import doc
from ledger.rules.references import NewId, UnitRef
from ledger.rules.upkeep import bodies
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.messages import listed, say
from ledger.values.names import Name
from ledger.values.numbers import Positive
from projections.world import Unit, World


class SplitUnit(Command):
    """Form a new unit from part of another."""

    kind = "unit split"
    positional = ("unit",)

    unit: Annotated[UnitRef, doc("The unit that gives the men.")]
    men: Annotated[Positive, doc("How many fit men go. Wounded go in proportion.")]
    name: Annotated[Name, doc("The new unit's name.", "NEW")]
    id: NewId = 0

    def decide(self, world: World, dice: Dice) -> Events:
        unit = bodies.active_unit(world, self.unit)
        bodies.require_free_name(world, self.name)
        if self.men > unit.men:
            raise Refused(
                say(
                    "{unit} has only {men:,} fit men to give, not {asked:,}.",
                    *(unit.name, unit.men, self.men),
                )
            )
        wounded = unit.wounded * self.men // unit.men
        part = bodies.body_of(unit, men=self.men, wounded=wounded)
        rest = bodies.body_of(unit, men=unit.men - self.men, wounded=unit.wounded - wounded)
        bodies.require_size(world, self.name, part.roll, unit.type)
        bodies.require_size(world, unit.name, rest.roll, unit.type)

        day, faction = world.day, unit.faction
        yield UnitDetached(
            day=day,
            faction=faction,
            unit=self.id,
            name=self.name,
            type=unit.type,
            mount=unit.mount,
            body=part,
            other=unit.id,
        )
        yield UnitSplit(
            day=day,
            faction=faction,
            unit=unit.id,
            body=rest,
            other=self.id,
            men=self.men,
            wounded=wounded,
        )
        if unit.army is not None:
            yield UnitJoinedArmy(day=day, faction=faction, unit=self.id, army=unit.army)
        if unit.withheld:
            yield PayWithheld(day=day, faction=faction, unit=self.id)
        if not unit.payroll:
            yield UnitPayrollSet(day=day, faction=faction, unit=self.id, payroll=False)
        if world.book:
            yield from house.fields.split(world, unit, world.units[self.id])
        for system, values in unit.sheets.items():
            if changes := {field: (value, value) for field, value in values.items()}:
                cause = say("it was part of {unit}", unit.name)
                yield SheetChanged(
                    day=day,
                    faction=faction,
                    unit=self.id,
                    system=system,
                    changes=changes,
                    cause=cause,
                )


def require_mergeable(world: World, unit: Unit, host: Unit) -> None:
    """Refuse two units that cannot become one."""
    if unit is host:
        raise Refused(say("{unit} cannot merge into itself.", unit.name))
    shared = ("faction", "type", "mount", "payroll")
    if differing := [each for each in shared if getattr(unit, each) != getattr(host, each)]:
        raise Refused(
            say(
                "{unit} and {host} differ in {differing}.",
                *(unit.name, host.name, listed(differing)),
            ),
            say("Units that merge must share a faction, a type, a mount and a payroll."),
        )
    bodies.require_at_most(world, host.name, host.roll + unit.roll)


def merge_units(world: World, unit: Unit, host: Unit) -> Events:
    """A unit ends, and its men join the host."""
    if world.book:
        yield from house.fields.merged(world, host, unit)
    yield from bodies.stand_down(unit, world.day, say("it was merged into {host}", host.name))
    yield from hand_over_men(world, unit, host)


def hand_over_men(world: World, unit: Unit, host: Unit) -> Events:
    before, joined = bodies.body_of(host), bodies.body_of(unit)
    yield UnitMerged(
        day=world.day,
        faction=unit.faction,
        unit=unit.id,
        into=host.id,
        men=unit.men,
        wounded=unit.wounded,
    )
    yield UnitAbsorbed(
        day=world.day,
        faction=host.faction,
        unit=host.id,
        other=unit.id,
        before=before,
        joined=joined,
        body=bodies.blend(before, joined),
    )


class MergeUnit(Command):
    """Merge a unit into another of the same faction, type and mount."""

    kind = "unit merge"
    positional = ("unit",)
    labels = {"into": "Into which unit?"}

    unit: Annotated[UnitRef, doc("The unit that ends.")]
    into: Annotated[UnitRef, doc("The unit that remains.")]

    def decide(self, world: World, dice: Dice) -> Events:
        unit, host = bodies.active_unit(world, self.unit), bodies.active_unit(world, self.into)
        require_mergeable(world, unit, host)
        yield from merge_units(world, unit, host)


class RenameUnit(Command):
    """Give a unit a new name. It keeps its history."""

    kind = "unit rename"
    positional = ("unit", "new")

    unit: Annotated[UnitRef, doc("The unit.")]
    new: Annotated[Name, doc("Its new name.")]

    def named(self, world: World) -> Self:
        """Afterwards it would be spelt with the new name twice."""
        named = super().named(world)
        unit = world.units.get(self.unit) if isinstance(self.unit, int) else None
        if unit and unit.name == self.new and unit.former_names:
            return named.model_copy(update={"unit": unit.former_names[-1]})
        return named

    def decide(self, world: World, dice: Dice) -> Events:
        unit = world.units.find(self.unit)
        if world.units.named(self.new) is not unit:
            bodies.require_free_name(world, self.new)
        yield UnitRenamed(
            day=world.day, faction=unit.faction, unit=unit.id, before=unit.name, name=self.new
        )


class DisbandUnit(Command):
    """Send a unit home. Its name is then free again."""

    kind = "unit disband"
    positional = ("unit",)

    unit: Annotated[UnitRef, doc("The unit.")]

    def decide(self, world: World, dice: Dice) -> Events:
        unit = world.units.find(self.unit)
        yield from bodies.stand_down(unit, world.day, say("it was disbanded"))
        yield UnitDisbanded(
            day=world.day, faction=unit.faction, unit=unit.id, men=unit.men, wounded=unit.wounded
        )
