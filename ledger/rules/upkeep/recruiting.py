"""Raising units, and recruiting men into them."""

from typing import Annotated

from ledger.events.units import Body, MenRecruited, UnitRaised
from ledger.rules.command import Command, Events, Remarks
from ledger.rules.fields import added, doc
from ledger.rules.references import FactionRef, NewId
from ledger.rules.upkeep import bodies, formulas, settings
from ledger.rules.upkeep.bodies import Attribute, Mount
from ledger.rules.upkeep.formulas import TroopType
from ledger.rules.upkeep.treasuries import require_funds
from ledger.values.dice import Dice
from ledger.values.fixed import ONE, Fixed, divide, fixed
from ledger.values.messages import say
from ledger.values.names import Name
from ledger.values.numbers import Count, Level, Modifier, Positive
from ledger.values.wording import men
from projections.world import Faction, Unit, World


def _fresh(count: int, skill: Fixed, **attributes: int) -> Body:
    """New men have new equipment, no drill, and Morale of half their Skill."""
    morale = formulas.bounded_morale(divide(skill, 2))
    new = {"wounded": 0, "morale": morale, "grievance": 0, "drill": 0, "condition": ONE}
    return Body(men=count, skill=skill, **new | attributes)


def _price(world: World, body: Body, mount: int, troops: str) -> int:
    rules = world.house_rules
    if (price := formulas.own_price(troops, rules)) is not None:
        return body.men * price
    mount_price = settings.MOUNT_PRICES[mount](rules) if mount else 0
    return body.men * (body.kit_price + mount_price + settings.BOUNTY(rules))


def _require_funds_for(faction: Faction, count: int, cost: int) -> None:
    require_funds(faction, cost, say("Fitting out {men}", men(count)), say(", or use {--free}"))


class RaiseUnit(Command):
    """Raise a new unit."""

    kind = "unit raise"
    positional = ("name",)
    usual = ("type",)

    name: Annotated[Name, doc("Its name.")]
    faction: Annotated[FactionRef, doc("Whose it is.")]
    men: Annotated[Positive, doc("How many.")]
    skill: Annotated[Attribute, doc("Their average Skill.")]
    strength: Annotated[Attribute, doc("Their average Strength.")] = 10
    weapon: Annotated[Modifier, doc("The weapon's modifier to Attack.")] = 0
    defence: Annotated[Modifier, doc("The modifier to Defence, as from shields.")] = 0
    armour: Annotated[Level, doc("The armour's average DR.")] = 0
    mount: Annotated[Mount, doc("The mount's bonus to Speed, up to 3.")] = 0
    kit_price: Annotated[Count, doc("The price of one man's equipment.")] = 0
    type: Annotated[
        TroopType,
        doc(
            "militia, light infantry, heavy infantry, archers, horse archers, cavalry, "
            "firearms, ships, or one that a house rule adds."
        ),
    ] = "light infantry"
    free: Annotated[bool, doc("Charge nothing for kit, mounts or bounty.")] = False
    id: NewId = 0

    def body(self, world: World) -> Body:
        bodies.require_size(world, self.name, self.men, self.type)
        return self._fresh_body()

    def _fresh_body(self, **past: int) -> Body:
        return _fresh(
            self.men,
            fixed(self.skill),
            strength=fixed(self.strength),
            weapon=fixed(self.weapon),
            defence_modifier=fixed(self.defence),
            armour=fixed(self.armour),
            kit_price=self.kit_price,
            **past,
        )

    def decide(self, world: World, dice: Dice) -> Events:
        faction = world.factions.find(self.faction)
        bodies.require_free_name(world, self.name)
        body = self.body(world)
        cost = 0 if self.free else _price(world, body, self.mount, self.type)
        _require_funds_for(faction, body.men, cost)
        yield UnitRaised(
            day=world.day,
            faction=faction.id,
            unit=self.id,
            name=self.name,
            type=formulas.troop_type(self.type, world.house_rules),
            mount=self.mount,
            body=body,
            amount=-cost,
        )

    def remarks(self, world: World) -> Remarks:
        return bodies.oddities_of(world, self.id)


def _or_like(given: float | None, of_unit: Fixed) -> Fixed:
    return of_unit if given is None else fixed(given)


class Recruit(bodies.OfUnits):
    """Add men to a unit, or to each of an army or a faction. Its values become the average."""

    kind = "unit recruit"
    one_of = (*bodies.OfUnits.one_of, ("men", "up_to"))
    usual = ()
    labels = {"faction": "Or a whole faction", "army": "Or a whole army", "up_to": "Or fill up to"}

    men: Annotated[Positive | None, doc("How many join each unit.")] = None
    up_to: Annotated[Positive | None, added("Fill each unit's roll to so many men.")] = None
    skill: Annotated[Attribute | None, doc("Their Skill. By default, like the unit.")] = None
    strength: Annotated[Attribute | None, doc("Their Strength. By default, like the unit.")] = None
    weapon: Annotated[
        Modifier | None, doc("Their weapon's modifier. By default, like the unit.")
    ] = None
    defence: Annotated[
        Modifier | None, doc("Their modifier to Defence. By default, like the unit.")
    ] = None
    armour: Annotated[Level | None, doc("Their armour's DR. By default, like the unit.")] = None
    kit_price: Annotated[
        Count | None, doc("The price of one man's equipment. By default, like the unit.")
    ] = None
    free: Annotated[bool, doc("Charge nothing for kit, mounts or bounty.")] = False

    def _recruitment(self, world: World, unit: Unit, count: int) -> MenRecruited:
        bodies.require_size(world, unit.name, unit.roll + count, unit.type)
        before = bodies.body_of(unit)
        recruits = _fresh(
            count,
            _or_like(self.skill, unit.skill),
            strength=_or_like(self.strength, unit.strength),
            weapon=_or_like(self.weapon, unit.weapon),
            defence_modifier=_or_like(self.defence, unit.defence_modifier),
            armour=_or_like(self.armour, unit.armour),
            kit_price=unit.kit_price if self.kit_price is None else self.kit_price,
        )
        return MenRecruited(
            day=world.day,
            faction=unit.faction,
            unit=unit.id,
            before=before,
            joined=recruits,
            body=bodies.blend(before, recruits),
            amount=0 if self.free else -_price(world, recruits, unit.mount, unit.type),
        )

    def decide(self, world: World, dice: Dice) -> Events:
        units = self.units(world)
        wanted = ((unit, self.men or (self.up_to or 0) - unit.roll) for unit in units)
        events = [self._recruitment(world, unit, count) for unit, count in wanted if count > 0]
        count, cost = sum(each.joined.men for each in events), -sum(each.amount for each in events)
        _require_funds_for(world.factions[units[0].faction], count, cost)
        yield from events

    def remarks(self, world: World) -> Remarks:
        return bodies.oddities_of(world, *(unit.id for unit in self.units(world)))
