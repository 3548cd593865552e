"""Things as they are shown: names for ids, plain numbers for millionths.

A sheet has only those of the house book's fields that are public, unless it is given its reader.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from pydantic import SerializeAsAny

from ledger.questions.field_values import Values, fields_seen
from ledger.questions.map_sheets import ArmySheet, RegionSheet
from ledger.rules.upkeep import formulas
from ledger.rules.upkeep.outlook import PaydayPlan
from ledger.rules.upkeep.payday import pay_orders, wages_go_first
from ledger.values.fixed import divide, plain
from ledger.values.messages import say
from projections.visibility import GM, PUBLIC, Viewer
from projections.world import Army, Character, Faction, Region, Unit, World


def _name(world: World, thing: int | None) -> str | None:
    return None if thing is None else world.names[thing]


@dataclass(frozen=True, kw_only=True)
class UnitSheet:
    id: int
    name: str
    faction: str
    type: str
    state: str
    army: str | None
    men: int
    wounded: int
    class_: int
    quantity: int
    can_fight: bool
    skill: float
    strength: float
    attack: float
    defence: float
    resistance: float
    movement: float
    speed: int
    morale: float
    condition: float
    weapon: float
    defence_modifier: float
    drill: float
    mount: int
    kit_price: int
    repair_cost: int
    upkeep: int
    withheld: bool
    trainers: list[str]
    payroll: bool = True
    fields: Values = field(default_factory=dict)


def unit_sheet(world: World, unit: Unit, viewer: Viewer = PUBLIC) -> UnitSheet:
    rules = world.house_rules
    return UnitSheet(
        id=unit.id,
        name=unit.name,
        faction=world.names[unit.faction],
        type=unit.type,
        state=unit.state,
        army=_name(world, unit.army),
        men=unit.men,
        wounded=unit.wounded,
        class_=formulas.class_of(unit.men),
        quantity=formulas.quantity(unit),
        can_fight=formulas.can_fight(unit, rules),
        skill=plain(unit.skill),
        strength=plain(unit.strength),
        attack=plain(formulas.attack(unit, rules)),
        defence=plain(formulas.defence(unit)),
        resistance=plain(unit.armour),
        movement=plain(formulas.movement(unit)),
        speed=formulas.speed(unit),
        morale=plain(unit.morale),
        condition=plain(unit.condition),
        weapon=plain(unit.weapon),
        defence_modifier=plain(unit.defence_modifier),
        drill=plain(unit.drill),
        mount=unit.mount,
        kit_price=unit.kit_price,
        repair_cost=formulas.men_to_reequip(unit) * unit.kit_price,
        upkeep=formulas.bill(unit, rules) if world.is_on_payroll(unit) else 0,
        withheld=unit.withheld,
        payroll=world.is_on_payroll(unit),
        trainers=[world.names[each] for each in unit.training.trainers] if unit.training else [],
        fields=fields_seen(world, unit, viewer),
    )


@dataclass(frozen=True, kw_only=True)
class FactionSheet:
    id: int
    name: str
    treasury: int
    income: int
    # What the map adds to its income.
    revenue: int
    upkeep: int
    men: int
    pay_order: list[str]
    payroll: bool = True
    # What its contracts and loans ask at the next payday, and what it will then lack in all.
    dues: int = 0
    short: int = 0
    # What it owes and is owed: loans, and arrears of any kind.
    debts: int = 0
    claims: int = 0
    fields: Values = field(default_factory=dict)

    @property
    def shortfall(self) -> str | None:
        """The warning, if its next payday cannot be met."""
        return (
            say("{name} is {short:,} short for the next payday.", self.name, self.short)
            if self.short
            else None
        )


def _next_payday(world: World, faction: Faction, pay_order: list[Unit]) -> PaydayPlan:
    # Others' wages bear on it only if they come before what those others owe it.
    orders = pay_orders(world) if world.dues and wages_go_first(world) else {faction.id: pay_order}
    day = world.calendar.payday_after(world.day) if world.dues else world.day
    return PaydayPlan(world, day, orders)


def faction_sheet(
    world: World, faction: Faction, pay_order: list[Unit], viewer: Viewer = PUBLIC
) -> FactionSheet:
    plan, dues = _next_payday(world, faction, pay_order), list(map(world.obligation, world.dues))
    return FactionSheet(
        id=faction.id,
        name=faction.name,
        treasury=faction.treasury,
        income=faction.income,
        revenue=faction.revenue,
        upkeep=plan.wages[faction.id],
        men=sum(unit.men for unit in pay_order),
        pay_order=[unit.name for unit in pay_order],
        payroll=faction.payroll,
        dues=plan.dues[faction.id],
        short=plan.short[faction.id],
        debts=sum(each.outstanding for each in dues if each.payer == faction.id),
        claims=sum(each.outstanding for each in dues if each.payee == faction.id),
        fields=fields_seen(world, faction, viewer),
    )


def faction_sheets(
    world: World, factions: Iterable[Faction], viewer: Viewer = PUBLIC
) -> list[FactionSheet]:
    orders = pay_orders(world)
    return [faction_sheet(world, each, orders[each.id], viewer) for each in factions]


@dataclass(frozen=True, kw_only=True)
class CharacterSheet:
    id: int
    name: str
    faction: str
    skills: dict[str, int]
    # "fit", "wounded", "captured" or "dead".
    state: str
    captor: str | None
    fields: Values = field(default_factory=dict)


def character_sheet(world: World, character: Character, viewer: Viewer = PUBLIC) -> CharacterSheet:
    return CharacterSheet(
        id=character.id,
        name=character.name,
        faction=world.names[character.faction],
        skills=dict(character.skills),
        state=character.absence or "fit",
        captor=_name(world, character.captor),
        fields=fields_seen(world, character, viewer),
    )


def army_sheet(world: World, army: Army, viewer: Viewer = PUBLIC) -> ArmySheet:
    units = [world.units[each] for each in army.units]
    men = sum(unit.men for unit in units)
    return ArmySheet.of(
        world,
        army,
        faction=world.names[army.faction],
        region=world.names[army.region],
        commander=_name(world, army.commander),
        lent_to=_name(world, army.lent_to),
        units=[unit.name for unit in units],
        men=men,
        wounded=sum(unit.wounded for unit in units),
        condition=plain(divide(sum(unit.condition * unit.men for unit in units), men or 1)),
        morale=plain(divide(sum(unit.morale * unit.men for unit in units), men or 1)),
        fields=fields_seen(world, army, viewer),
    )


def region_sheet(world: World, region: Region, viewer: Viewer = PUBLIC) -> RegionSheet:
    return RegionSheet.of(
        world,
        region,
        owner=_name(world, region.owner),
        holder=None if region.land.city is None else _name(world, region.holder),
        borders=[world.names[border] for border in region.borders],
        fields=fields_seen(world, region, viewer),
        **region.land.model_dump(),
    )


@dataclass(frozen=True, kw_only=True)
class Status:
    name: str
    date: str
    timeline: str
    # The entry that the world stands after, or inside.
    head: int
    factions: list[FactionSheet]
    units: list[UnitSheet]
    armies: list[SerializeAsAny[ArmySheet]]
    regions: list[SerializeAsAny[RegionSheet]]
    characters: list[CharacterSheet]
    open_battles: list[str]


def status_of(world: World, timeline: str, head: int) -> Status:
    return Status(
        name=world.name,
        date=world.date,
        timeline=timeline,
        head=head,
        factions=faction_sheets(world, world.factions.present(), GM),
        units=[unit_sheet(world, each, GM) for each in world.units.present()],
        armies=[army_sheet(world, each, GM) for each in world.armies.present()],
        regions=[region_sheet(world, each, GM) for each in world.regions.present()],
        characters=[character_sheet(world, each, GM) for each in world.characters.present()],
        open_battles=[world.names[battle] for battle in world.open_battles],
    )
