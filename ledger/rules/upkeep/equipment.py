"""Buying new kit and mounts."""

from typing import Annotated

from ledger.events.units import UnitEquipped
from ledger.rules.command import Command, Events, Remarks
from ledger.rules.fields import doc
from ledger.rules.references import UnitRef
from ledger.rules.upkeep import bodies, settings
from ledger.rules.upkeep.bodies import Mount
from ledger.rules.upkeep.treasuries import require_funds
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.fixed import ONE, fixed
from ledger.values.messages import say
from ledger.values.numbers import Count, Level, Modifier
from ledger.values.wording import men
from projections.world import World


class Equip(Command):
    """Buy new kit or mounts for a unit's whole roll. New kit is in full condition."""

    kind = "unit equip"
    positional = ("unit",)
    usual = ("weapon", "defence", "armour")

    unit: Annotated[UnitRef, doc("The unit.")]
    weapon: Annotated[Modifier | None, doc("The new weapon's modifier to Attack.")] = None
    defence: Annotated[Modifier | None, doc("The new modifier to Defence.")] = None
    armour: Annotated[Level | None, doc("The new armour's DR.")] = None
    mount: Annotated[Mount | None, doc("The new mounts' bonus to Speed, up to 3; 0 is none.")] = (
        None
    )
    kit_price: Annotated[
        Count | None, doc("The price of one man's new kit. By default, that of the old.")
    ] = None
    free: Annotated[bool, doc("Charge nothing.")] = False

    def _new_kit(self) -> dict[str, int]:
        levels = {"weapon": self.weapon, "defence_modifier": self.defence, "armour": self.armour}
        kit = {field: fixed(level) for field, level in levels.items() if level is not None}
        kit |= {} if self.kit_price is None else {"kit_price": self.kit_price}
        return kit and kit | {"condition": ONE}

    def decide(self, world: World, dice: Dice) -> Events:
        unit, kit = bodies.active_unit(world, self.unit), self._new_kit()
        mount = unit.mount if self.mount is None else self.mount
        if not kit and mount == unit.mount:
            raise Refused(
                say("That would change nothing for {unit}.", unit.name),
                say(
                    "Give {--weapon}, {--defence}, {--armour}, {--kit-price} or another {--mount}."
                ),
            )
        body, new_mounts = bodies.body_of(unit, **kit), mount not in (0, unit.mount)
        each = body.kit_price if kit else 0
        each += settings.MOUNT_PRICES[mount](world.house_rules) if new_mounts else 0
        cost = 0 if self.free else each * unit.roll
        faction = world.factions[unit.faction]
        require_funds(
            faction, cost, say("Equipping {men}", men(unit.roll)), say(", or use {--free}")
        )
        yield UnitEquipped(
            day=world.day,
            faction=unit.faction,
            unit=unit.id,
            amount=-cost,
            body=body,
            mount=mount,
            new_kit=bool(kit),
            new_mounts=new_mounts,
        )

    def remarks(self, world: World) -> Remarks:
        return bodies.oddities_of(world, self.unit)
