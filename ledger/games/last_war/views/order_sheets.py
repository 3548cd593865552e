"""Order sheets before the turn: a blank one, a checked one, and those that are in."""

from collections.abc import Iterator
from dataclasses import dataclass

from ledger.games.last_war import order_settings
from ledger.games.last_war.actions import ACTIONS
from ledger.games.last_war.allegiance import armies_of
from ledger.games.last_war.movement import allowance, barrier
from ledger.games.last_war.order_checks import review
from ledger.games.last_war.order_commands import check_sheet, missing_sheets
from ledger.games.last_war.order_conditions import AT_SEA, ON_LAND, prey, require_grounds
from ledger.games.last_war.order_reading import Remark
from ledger.games.last_war.state import LastWar
from ledger.rules.realm.armies import fit_men, units_of
from ledger.rules.references import Binding
from ledger.values.errors import Refused
from ledger.values.fixed import plain, shown
from ledger.values.wording import listed, men
from projections.world import Army, Faction, World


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
class Template:
    faction: str
    turn: int
    budget: float
    armies: list[ArmyChoices]
    # A sheet that can be filled in and handed back.
    text: str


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
    notes += ["", "Orders, and what they cost:"]
    notes += (f"  {shown(a.cost(rules)):>3}  {a.name}{a.form}" for a in ACTIONS.values())
    comments = (f"# {note}".rstrip() for note in notes)
    lines = [f"faction: {faction.name}", f"turn: {world.year}", "", *comments]
    return Template(
        faction=faction.name,
        turn=world.year,
        budget=plain(budget),
        armies=armies,
        text="\n".join(lines),
    )


@dataclass(frozen=True, kw_only=True)
class CheckedOrder:
    line: int
    text: str
    cost: float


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


def check_of(world: World, text: str) -> SheetCheck:
    checked = check_sheet(text, Binding(world, world.last_id))
    draft, costs = checked.draft, checked.review.costs if checked.review else []
    return SheetCheck(
        ok=not checked.faults,
        faction=draft.faction.name if draft.faction else None,
        turn=draft.turn,
        cost=plain(sum(costs)),
        budget=plain(order_settings.ACTIONS(world.house_rules)),
        orders=[
            CheckedOrder(line=line, text=order.text, cost=plain(cost))
            for (line, _), order, cost in zip(draft.lines, draft.orders, costs, strict=True)
        ],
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
