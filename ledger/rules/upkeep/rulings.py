"""The GM's ruling on a unit: any stored value can be set."""

from typing import Annotated

from ledger.events.payday import UnitPayrollSet
from ledger.events.units import WHOLE_FIELDS, Body, UnitRuled, UnitTransferred
from ledger.rules.command import Events, Remarks
from ledger.rules.fields import added, doc
from ledger.rules.references import FactionRef, UnitRef
from ledger.rules.rulings import FieldValues, RulesOnFields, fields_offered
from ledger.rules.upkeep import bodies, formulas
from ledger.rules.upkeep.bodies import Attribute, Morale, Mount
from ledger.rules.upkeep.formulas import TroopType
from ledger.values.adjustments import Adjustable
from ledger.values.errors import Refused
from ledger.values.fixed import fixed, plain
from ledger.values.messages import say
from ledger.values.names import slug
from ledger.values.numbers import Count, Level, Modifier, Share
from projections.world import Unit, World

_DERIVED_FROM = {
    "attack": "strength or weapon",
    "resistance": "armour",
    "movement": "drill",
    "speed": "drill or mount",
    "class": "men",
    "quantity": "men",
    "upkeep": "men, skill or mount",
}


class SetUnit(RulesOnFields):
    """Rule on a unit's values."""

    kind = "unit set"
    positional = ("unit",)
    usual = ("men", "wounded", "morale")

    unit: Annotated[UnitRef, doc("The unit.")]
    men: Annotated[Adjustable[Count] | None, doc("How many are fit.")] = None
    wounded: Annotated[Adjustable[Count] | None, doc("How many are wounded.")] = None
    skill: Annotated[Adjustable[Attribute] | None, doc("Their average Skill.")] = None
    strength: Annotated[Adjustable[Attribute] | None, doc("Their average Strength.")] = None
    weapon: Annotated[Adjustable[Modifier] | None, doc("The weapon's modifier to Attack.")] = None
    defence: Annotated[Adjustable[Modifier] | None, doc("The modifier to Defence.")] = None
    armour: Annotated[Adjustable[Level] | None, doc("The armour's average DR.")] = None
    drill: Annotated[Adjustable[Modifier] | None, doc("Movement gained by drill.")] = None
    morale: Annotated[Adjustable[Morale] | None, doc("From 1 to 10.")] = None
    condition: Annotated[Adjustable[Share] | None, doc("Of their equipment, from 0 to 1.")] = None
    kit_price: Annotated[Adjustable[Count] | None, doc("The price of one man's equipment.")] = None
    mount: Annotated[Adjustable[Mount] | None, doc("The mount's bonus to Speed, up to 3.")] = None
    type: Annotated[TroopType | None, doc("The troop type.")] = None
    faction: Annotated[FactionRef | None, doc("The faction that it goes over to.")] = None
    payroll: Annotated[
        bool | None, added("With no, it draws no wage and never deserts for it.")
    ] = None
    field: Annotated[FieldValues, fields_offered("unit")] = None

    @classmethod
    def field_named(cls, flag: str) -> str:
        flag = slug(flag.replace("_", "-"))
        if source := _DERIVED_FROM.get(flag):
            raise Refused(
                say("{flag} follows from other values.", flag.capitalize()),
                say("Set {source} instead.", source),
            )
        return super().field_named(flag)

    def _stored_values(self) -> dict[str, int]:
        given = self.model_dump(exclude_none=True) | {"defence_modifier": self.defence}
        return {
            field: int(value) if field in WHOLE_FIELDS else fixed(value)
            for field, value in given.items()
            if field in Body.model_fields and value is not None
        }

    def rule(self, world: World) -> Events:
        unit = world.units.find(self.unit)
        body = bodies.body_of(unit).model_dump()
        now = {name: each if name in WHOLE_FIELDS else plain(each) for name, each in body.items()}
        now |= {"defence": now["defence_modifier"], "mount": unit.mount}
        return self.resolved(now)._rule(world, unit)

    def _rule(self, world: World, unit: Unit) -> Events:
        roll_before = unit.roll
        ruled = self.named(world).ruled()
        if self.payroll is not None:
            yield UnitPayrollSet(
                day=world.day, faction=unit.faction, unit=unit.id, payroll=self.payroll
            )
            del ruled["payroll"]
        if not ruled:
            return
        body = bodies.body_of(unit, **self._stored_values())
        if body.roll > roll_before:
            bodies.require_at_most(world, unit.name, body.roll)
        yield UnitRuled(
            day=world.day,
            faction=unit.faction,
            unit=unit.id,
            body=body,
            type=formulas.troop_type(self.type, world.house_rules) if self.type else unit.type,
            mount=unit.mount if self.mount is None else int(self.mount),
            ruled=ruled,
        )
        if roll_before:
            yield from bodies.destroy_if_empty(unit, world.day)
        faction = unit.faction if self.faction is None else world.factions.find(self.faction).id
        if faction != unit.faction:
            yield from bodies.stand_down(unit, world.day, say("it changed sides"))
            yield UnitTransferred(day=world.day, faction=faction, unit=unit.id, left=unit.faction)

    def remarks(self, world: World) -> Remarks:
        return bodies.oddities_of(world, self.unit)
