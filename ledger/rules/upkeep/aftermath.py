"""What follows every battle, however it was fought: wounded, dead, wear, rest and repair."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Annotated

from ledger.events.battles import (
    BattleRecorded,
    CasualtiesTaken,
    EquipmentRepaired,
    WoundedRecovered,
)
from ledger.rules.command import Command, Events
from ledger.rules.fields import doc
from ledger.rules.references import FactionRef, NewId, UnitRef
from ledger.rules.upkeep import bodies, formulas, settings
from ledger.rules.upkeep.treasuries import require_funds
from ledger.values.calendar import Day
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.fixed import ONE, divide, divide_up, times
from ledger.values.messages import say
from ledger.values.names import Name
from ledger.values.numbers import Count, Positive
from projections.world import Unit, World


@dataclass(frozen=True)
class Loss:
    unit: Unit
    men: int
    routed: bool = False
    # How many of them are only wounded, where the battle's own rules say.
    wounded: int | None = None


def aftermath(world: World, day: Day, battle: int, loss: Loss) -> Events:
    unit, rules = loss.unit, world.house_rules
    if loss.men > unit.men:
        raise Refused(
            say(
                "{unit} has only {men:,} fit men, and cannot lose {loss_men:,}.",
                *(unit.name, unit.men, loss.men),
            )
        )
    wounded = 0 if loss.routed else loss.men * settings.WOUNDED_SHARE(rules) // ONE
    wounded = wounded if loss.wounded is None else loss.wounded
    wear, flat = settings.WEAR(rules), settings.WEAR_READING(rules) == "flat"
    if not loss.men:
        condition = unit.condition
    elif flat:
        condition = times(unit.condition, ONE - wear)
    else:
        condition = divide(unit.condition * (ONE * unit.men - wear * loss.men), ONE * unit.men)
    yield CasualtiesTaken(
        day=day,
        faction=unit.faction,
        unit=unit.id,
        battle=battle,
        losses=loss.men,
        dead=loss.men - wounded,
        routed=loss.routed,
        men=unit.men - loss.men,
        wounded=unit.wounded + wounded,
        condition_before=unit.condition,
        wear=wear,
        flat_wear=flat,
        condition=condition,
    )
    yield from bodies.destroy_if_empty(unit, day)


def rest(world: World, day: Day, toiling: Container[int | None]) -> Events:
    """The wounded recover, but for those in training or in the armies that are `toiling`."""
    for unit in world.units.values():
        if not unit.wounded or unit.training or unit.army in toiling:
            continue
        hit_points = settings.RECOVERY(world.house_rules)
        if recovered := min(unit.wounded, hit_points * formulas.class_of(unit.roll)):
            yield WoundedRecovered(
                day=day,
                faction=unit.faction,
                unit=unit.id,
                recovered=recovered,
                men=unit.men + recovered,
                wounded=unit.wounded - recovered,
            )


class RecordBattle(Command):
    """Enter the result of a battle fought at the table."""

    kind = "battle record"
    positional = ("name",)
    labels = {"loss": "Losses", "routed": "Routed units"}

    name: Annotated[Name, doc("The battle's name.")]
    loss: Annotated[
        Sequence[tuple[UnitRef, Count]], doc("Each unit's losses; 0 will do.", "UNIT=MEN")
    ] = []
    routed: Annotated[Sequence[UnitRef], doc("A unit that left its wounded behind.")] = []
    winner: Annotated[FactionRef | None, doc("Who won.")] = None
    id: NewId = 0

    def _losses(self, world: World) -> list[Loss]:
        lost: dict[int, int] = {}
        for reference, count in self.loss:
            unit = bodies.active_unit(world, reference)
            if unit.id in lost:
                raise Refused(
                    say("The losses of {unit} are given twice.", unit.name), say("Add them up.")
                )
            lost[unit.id] = count
        routed = [bodies.active_unit(world, reference).id for reference in self.routed]
        if not (lost or routed):
            raise Refused(
                say("A battle needs a unit."), say("Give {--loss} UNIT=MEN, which may be 0.")
            )
        return [
            Loss(world.units[unit], lost.get(unit, 0), unit in routed)
            for unit in dict.fromkeys([*lost, *routed])
        ]

    def decide(self, world: World, dice: Dice) -> Events:
        losses = self._losses(world)
        winner = None if self.winner is None else world.factions.find(self.winner).id
        sides = [loss.unit.faction for loss in losses] + ([] if winner is None else [winner])
        yield BattleRecorded(
            day=world.day,
            battle=self.id,
            name=self.name,
            factions=tuple(dict.fromkeys(sides)),
            winner=winner,
        )
        for loss in losses:
            yield from aftermath(world, world.day, self.id, loss)


def repair(unit: Unit, day: Day, most: int | None = None) -> EquipmentRepaired:
    """New equipment for those of a unit's men who need it."""
    count = min(formulas.men_to_reequip(unit), most or unit.roll)
    return EquipmentRepaired(
        day=day,
        faction=unit.faction,
        unit=unit.id,
        amount=-count * unit.kit_price,
        men=count,
        roll=unit.roll,
        condition_before=unit.condition,
        condition=min(ONE, unit.condition + divide_up(count * ONE, unit.roll)),
    )


class Repair(bodies.OfUnits):
    """Replace the worn equipment of a unit, an army or a whole faction."""

    kind = "unit repair"
    labels = {"faction": "Or a whole faction", "army": "Or a whole army"}

    men: Annotated[Positive | None, doc("Re-equip only so many in each unit.")] = None

    def decide(self, world: World, dice: Dice) -> Events:
        units = self.units(world)
        repairs = [repair(unit, world.day, self.men) for unit in units]
        cost, faction = -sum(each.amount for each in repairs), world.factions[units[0].faction]
        require_funds(faction, cost, say("The repair"), say(", or repair a part with {--men}"))
        # An entry is kept even if nothing needs repair, since a correction may give it work.
        yield from [each for each in repairs if each.men] or repairs[:1]
