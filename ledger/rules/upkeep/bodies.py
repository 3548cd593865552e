"""What the rules that make, join and end bodies of men have in common."""

from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from ledger.events.realm import UnitLeftArmy
from ledger.events.training import TrainingEnded
from ledger.events.units import HEAD_COUNTS, Body, UnitDestroyed
from ledger.rules.command import Command, Events, Remarks
from ledger.rules.fields import added, doc
from ledger.rules.references import ArmyRef, FactionRef, UnitRef
from ledger.rules.upkeep import formulas, settings
from ledger.values.calendar import Day
from ledger.values.errors import Refused
from ledger.values.fixed import ONE, divide, divide_up
from ledger.values.messages import clause, say
from ledger.values.numbers import Bonus, Level, Number, Whole
from ledger.values.wording import men
from projections.world import Unit, World

Attribute = Annotated[Level, Field(ge=formulas.LOWEST_ATTRIBUTE)]
Morale = Annotated[
    Number, Field(ge=formulas.LOWEST_MORALE // ONE, le=formulas.HIGHEST_MORALE // ONE)
]
Mount = Annotated[Whole, Field(ge=0, le=max(settings.MOUNT_PRICES)), Bonus()]


def body_of(unit: Unit, **changes: int) -> Body:
    """A unit's men and their averages, with some changed."""
    return Body(**{field: getattr(unit, field) for field in Body.model_fields} | changes)


def blend(one: Body, other: Body) -> Body:
    def joined(field: str) -> int:
        first: int = getattr(one, field)
        second: int = getattr(other, field)
        if field in HEAD_COUNTS:
            return first + second
        return divide(first * one.roll + second * other.roll, one.roll + other.roll)

    return Body(**{field: joined(field) for field in Body.model_fields})


def active_unit(world: World, reference: int | str) -> Unit:
    """The unit, unless it is gone or has nobody on its roll."""
    unit = world.units.find(reference)
    if not unit.roll:
        raise Refused(
            say("{unit} was destroyed.", unit.name), say("Raise a new unit, or disband it.")
        )
    return unit


def require_free_name(world: World, name: str) -> None:
    if (unit := world.units.named(name)) and not unit.roll:
        raise Refused(
            say("{unit} was destroyed but keeps its name.", unit.name),
            say("Disband or rename it first."),
        )
    world.units.require_free(name)


def require_at_most(world: World, name: str, roll: int) -> None:
    if roll > (largest := settings.LARGEST_UNIT(world.house_rules)):
        raise Refused(
            say(
                "{name} would have {men}, and a unit has at most {largest:,} (setting {setting}).",
                *(name, men(roll), largest, settings.LARGEST_UNIT.name),
            ),
            say("Make it several units."),
        )


def require_size(world: World, name: str, roll: int, troops: str = "") -> None:
    require_at_most(world, name, roll)
    worth = formulas.counts_as(troops, world.house_rules)
    if roll < (smallest := divide_up(settings.SMALLEST_UNIT(world.house_rules), worth)):
        raise Refused(
            say(
                "{name} would have {men}, "
                "and a unit needs at least {smallest:,} (setting {setting}).",
                *(name, men(roll), smallest, settings.SMALLEST_UNIT.name),
            )
        )


def oddities_of(world: World, *units: int | str) -> Remarks:
    rules = world.house_rules
    warnings = [line for unit in units for line in formulas.oddities(world.units.ever(unit), rules)]
    return {"warnings": warnings} if warnings else {}


def stand_down(unit: Unit, day: Day, reason: str) -> Events:
    """Take a unit out of its training and its army."""
    if unit.training:
        yield TrainingEnded(day=day, faction=unit.faction, unit=unit.id, reason=reason)
    if unit.army is not None:
        yield UnitLeftArmy(day=day, faction=unit.faction, unit=unit.id, army=unit.army)


def destroy_if_empty(unit: Unit, day: Day) -> Events:
    if not unit.roll:
        yield UnitDestroyed(day=day, faction=unit.faction, unit=unit.id)
        yield from stand_down(unit, day, say("nobody is left"))


class OfUnits(Command):
    """A command for one unit, or for all those of an army or a faction."""

    positional = ("unit",)
    one_of: ClassVar[tuple[tuple[str, ...], ...]] = (("unit", "faction", "army"),)

    unit: Annotated[UnitRef | None, doc("The unit.")] = None
    faction: Annotated[FactionRef | None, added("Every unit of this faction.")] = None
    army: Annotated[ArmyRef | None, added("Every unit of this army.")] = None

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if fault := self.choice_fault(dict(self)):
            raise ValueError(clause(fault))
        return self

    def units(self, world: World) -> list[Unit]:
        """They are all of one faction."""
        if self.unit is not None:
            return [active_unit(world, self.unit)]
        whole = (
            world.armies.find(self.army) if self.army else world.factions.find(self.faction or 0)
        )
        if units := [
            unit for unit in world.active_units() if whole.id in (unit.army, unit.faction)
        ]:
            return units
        raise Refused(say("{whole} has no units.", whole.name))
