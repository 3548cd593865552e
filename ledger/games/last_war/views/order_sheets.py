"""Order sheets before the turn: a blank one, a checked one, and those that are in."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from ledger.games.last_war import levies, order_settings, works
from ledger.games.last_war.actions import ACTIONS, BUILDINGS
from ledger.games.last_war.allegiance import armies_of
from ledger.games.last_war.movement import allowance, barrier
from ledger.games.last_war.order_checks import Review, review
from ledger.games.last_war.order_commands import Checked, check_sheet, missing_sheets
from ledger.games.last_war.order_conditions import AT_SEA, ON_LAND, prey, require_grounds
from ledger.games.last_war.order_reading import Remark
from ledger.games.last_war.realm_year import is_held
from ledger.games.last_war.state import LastWar
from ledger.rules.realm.armies import fit_men, units_of
from ledger.rules.references import Binding
from ledger.rules.upkeep.formulas import TROOP_TYPES
from ledger.values.errors import Refused
from ledger.values.fixed import plain, shown
from ledger.values.wording import listed, men
from projections.world import Army, Faction, Region, World


@dataclass(frozen=True, kw_only=True)
class ArmyChoices:
    name: str
    region: str
    men: int
    commander: str | None
    units: list[str]
    moves: int
    can_enter: list[str]
    # What it could do without moving, given the wars that there are.
    may: list[str]


@dataclass(frozen=True, kw_only=True)
class RegionChoices:
    name: str
    # The men that it can give in this turn, and the price of one by troop type.
    levy: int
    skill: float
    prices: dict[str, int]
    # The price of what can be built there.
    works: dict[str, int]


@dataclass(frozen=True, kw_only=True)
class Template:
    faction: str
    turn: int
    budget: float
    armies: list[ArmyChoices]
    # A sheet that can be filled in and handed back.
    text: str
    treasury: int = 0
    regions: list[RegionChoices] = field(default_factory=list)


def _possible_acts(world: World, faction: int, army: Army) -> Iterator[str]:
    enemies, units = LastWar.of(world).tied(faction, "war"), list(units_of(world, army))
    region = world.regions[army.region]
    for action in (*ON_LAND, *AT_SEA):
        try:
            if action in AT_SEA:
                prey(world, faction, enemies, action, units, region, None)
            else:
                require_grounds(world, faction, enemies, action, units, region)
        except Refused:
            continue
        yield action


def _choices(world: World, faction: int, army: Army) -> ArmyChoices:
    units, region = list(units_of(world, army)), world.regions[army.region]
    borders = (world.regions[border] for border in region.borders)
    in_place = ["defend", "react", *_possible_acts(world, faction, army)]
    return ArmyChoices(
        name=army.name,
        region=region.name,
        men=fit_men(world, army),
        commander=None if army.commander is None else world.names[army.commander],
        units=[f"{unit.name} ({unit.men:,} {unit.type})" for unit in units],
        moves=allowance(world, army.faction, army.id, units),
        can_enter=[border.name for border in borders if not barrier(world, units, border)],
        may=["move"] + ([] if LastWar.of(world).posture(army.id).handed_over else in_place),
    )


def region_choices(world: World, region: Region) -> RegionChoices:
    free = region.id not in world.sieges
    levy, buildings = levies.levy_of(world, region) * free, {}
    for building in BUILDINGS if free else ():
        with suppress(Refused):
            buildings[building] = works.price_of(world, region, building)
    return RegionChoices(
        name=region.name,
        levy=levy,
        skill=plain(levies.skill_of(world, region)),
        prices={
            troops: levies.price_of_one(world, *levies.recruits_of(world, region, troops, 1))
            for troops in TROOP_TYPES
            if levy and (troops != "ships" or region.land.port)
        },
        works=buildings,
    )


def _region_notes(region: RegionChoices) -> Iterator[str]:
    def priced(prices: dict[str, int]) -> str:
        return ", ".join(f"{name} {price:,}" for name, price in prices.items())

    gives = f"{men(region.levy)} of Skill {region.skill}" if region.levy else "no men"
    yield f"{region.name} can give {gives}."
    if region.prices:
        yield f"  A man: {priced(region.prices)}."
    if region.works:
        yield f"  To build: {priced(region.works)}."


def template_for(world: World, faction: Faction) -> Template:
    rules = world.house_rules
    armies = [_choices(world, faction.id, army) for army in armies_of(world, faction.id)]
    budget = order_settings.ACTIONS(rules)
    notes = [
        f"You have {shown(budget)} actions. Write one order a line, the most urgent first.",
        "",
    ]
    for army in armies:
        under = f"under {army.commander}" if army.commander else "with no commander"
        notes += (
            f"{army.name}: {men(army.men)} in {army.region}, {under}.",
            f"  Units: {listed(army.units)}.",
            f"  Moves {army.moves} regions, starting with {listed(army.can_enter, 'or')}.",
            f"  Where it stands, it may {listed(army.may, 'or')}.",
        )
    own = (each for each in world.regions.present() if is_held(each, faction.id))
    regions = [region_choices(world, region) for region in own if not region.land.sea]
    notes += ["", f"The treasury has {faction.treasury:,} coins."]
    notes += (note for region in regions for note in _region_notes(region))
    notes += ["", "Orders, and what they cost:"]
    notes += (f"  {shown(a.cost(rules)):>3}  {a.name}{a.form}" for a in ACTIONS.values())
    comments = (f"# {note}".rstrip() for note in notes)
    lines = [f"faction: {faction.name}", f"turn: {world.year}", "", *comments]
    return Template(
        faction=faction.name,
        turn=world.year,
        budget=plain(budget),
        armies=armies,
        treasury=faction.treasury,
        regions=regions,
        text="\n".join(lines),
    )


@dataclass(frozen=True, kw_only=True)
class CheckedOrder:
    line: int
    text: str
    cost: float
    # The line as the player wrote it.
    written: str = ""
    price: int = 0
    # The coins in the treasury after it.
    left: int = 0


@dataclass(frozen=True, kw_only=True)
class SheetCheck:
    ok: bool
    faction: str | None
    turn: int | None
    cost: float
    budget: float
    orders: list[CheckedOrder]
    faults: list[Remark]
    warnings: list[Remark]
    # Quotes, greetings, chat and headings. They are among the warnings too.
    passed_over: list[Remark] = field(default_factory=list)
    price: int = 0
    # The coins that the sheet leaves, if it is known whose it is.
    left: int | None = None


def check_of(world: World, text: str, faction: Faction | None = None) -> SheetCheck:
    return summary_of(world, check_sheet(text, Binding(world, world.last_id), faction=faction))


def summary_of(world: World, checked: Checked) -> SheetCheck:
    draft, found = checked.draft, checked.review or Review(0)
    costs, price = found.costs, sum(found.prices)
    rows = zip(draft.lines, draft.orders, costs, found.prices, found.left, strict=True)
    return SheetCheck(
        ok=not checked.faults,
        faction=draft.faction.name if draft.faction else None,
        turn=draft.turn,
        cost=plain(sum(costs)),
        budget=plain(order_settings.ACTIONS(world.house_rules)),
        orders=[
            CheckedOrder(
                line=line,
                written=written,
                text=order.text,
                cost=plain(cost),
                price=coins,
                left=left,
            )
            for (line, written), order, cost, coins, left in rows
        ],
        passed_over=draft.left_out,
        price=price,
        left=draft.faction.treasury - price if draft.faction else None,
        faults=checked.faults,
        warnings=checked.warnings,
    )


@dataclass(frozen=True, kw_only=True)
class GivenSheet:
    faction: str
    cost: float
    orders: list[str]
    # What its players wrote on tactics, which waits for the GM's ruling.
    notes: list[str]
    # The lines that `--partial` did not take, each with its fault.
    held: list[Remark] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class TurnStatus:
    turn: int
    date: str
    submitted: list[str]
    missing: list[str]
    sheets: list[GivenSheet]


def turn_status_of(world: World) -> TurnStatus:
    sheets = [
        GivenSheet(
            faction=world.names[faction],
            cost=plain(sum(review(world, faction, orders).costs)),
            orders=[order.text for order in orders],
            notes=[order.plan.notes for order in orders if order.plan and order.plan.notes],
            held=[Remark(**dict(line)) for line in LastWar.of(world).held.get(faction, ())],
        )
        for faction, orders in LastWar.of(world).sheets.items()
    ]
    return TurnStatus(
        turn=world.year,
        date=world.date,
        submitted=[sheet.faction for sheet in sheets],
        missing=missing_sheets(world),
        sheets=sheets,
    )
