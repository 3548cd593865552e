"""Order sheets before the turn: a blank one, a checked one, and those that are in."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from ledger.games.last_war import order_settings
from ledger.games.last_war.orders.actions import ACTIONS, BUILDINGS, OrderKind, book_action
from ledger.games.last_war.orders.checks import Review, review
from ledger.games.last_war.orders.commands import Checked, missing_sheets
from ledger.games.last_war.orders.conditions import AT_SEA, ON_LAND, prey, require_grounds
from ledger.games.last_war.orders.specials import specials_of, unanswered
from ledger.games.last_war.reading.march_spelling import spelt
from ledger.games.last_war.reading.pasted_text import NOTE_MARK
from ledger.games.last_war.reading.writing import (
    header_line,
    order_line,
    term,
)
from ledger.games.last_war.realm import levies, works
from ledger.games.last_war.realm.allegiance import armies_of
from ledger.games.last_war.realm.revenue import city_income
from ledger.games.last_war.realm.year import is_held
from ledger.games.last_war.state import LastWar, own_writers, stops_ahead
from ledger.games.last_war.war.movement import allowance, barrier
from ledger.games.last_war.war.siege_odds import is_invested
from ledger.plugin.orders import GivenOrder, book_orders
from ledger.plugin.sheets import (
    CheckedOrder,
    Remark,
    SheetCheck,
    SpecialAction,
)
from ledger.plugin.troops import fit_men, formulas, units_of
from ledger.plugin.values import Fixed, Refused, folded, plain, shown
from ledger.plugin.words import joined, listed, men, plural, say
from ledger.plugin.world import Army, Faction, Region, World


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
    # What the next level of its city would add to each payday.
    city_gain: int = 0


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
        units=[
            say("{unit} ({men:,} {type})", unit.name, unit.men, term(unit.type, world))
            for unit in units
        ],
        moves=allowance(world, army.faction, army.id, units),
        can_enter=[border.name for border in borders if not barrier(world, units, border)],
        may=["move"] + ([] if LastWar.of(world).posture(army.id).handed_over else in_place),
    )


def region_choices(world: World, region: Region) -> RegionChoices:
    free = not is_invested(world, region)
    levy, buildings = levies.levy_of(world, region) * free, {}
    for building in BUILDINGS if free else ():
        with suppress(Refused):
            buildings[building] = works.price_of(world, region, building)
    level = region.land.city or 0
    gain = city_income(world, level + 1) - city_income(world, level)
    return RegionChoices(
        name=region.name,
        levy=levy,
        skill=plain(levies.skill_of(world, region)),
        prices={
            troops: levies.price_of_one(
                world, troops, *levies.recruits_of(world, region, troops, 1)
            )
            for troops in map(folded, formulas.troop_types(world.house_rules))
            if levy and levies.can_be_levied(world, region.owner or 0, troops)
            if region.land.port or not levies.needs_a_port(world, troops)
        },
        works=buildings,
        city_gain=gain if "city" in buildings else 0,
    )


def _region_notes(world: World, region: RegionChoices) -> Iterator[str]:
    def priced(prices: dict[str, int]) -> str:
        return joined(
            [say("{name} {price:,}", term(name, world), price) for name, price in prices.items()],
            ", ",
        )

    if region.levy:
        yield say(
            "{region} can give {men} of Skill {skill}.",
            *(region.name, men(region.levy), region.skill),
        )
    else:
        yield say("{region} can give no men.", region.name)
    if region.prices:
        yield say("  A man: {priced}.", priced(region.prices))
    if region.works:
        yield say("  To build: {priced}.", priced(region.works))
    if region.city_gain:
        yield say("  That level of city adds {coins:,} a month.", region.city_gain)


def _listing(cost: Fixed, kind: OrderKind) -> str:
    return joined([" " * (5 - len(shown(cost))), shown(cost), "  ", kind.spelling], "")


def _book_notes(world: World, faction: int) -> Iterator[str]:
    for order in book_orders(world).values():
        line = _listing(order.actions, book_action(order))
        price = order.price and say("price: {formula}", " ".join(order.price.split()))
        if price and not order.names_a_thing:
            with suppress(Refused):
                price = say("price: {coins:,}", GivenOrder(world, faction, order.name).price())
        whose = {"own": say("your own"), "foreign": say("a foreign one"), "any": say("anyone's")}
        remarks = [whose[order.whose] if order.names_a_thing else "", price or ""]
        aside = joined(remarks, "; ")
        yield joined([line, "  (", aside, ")"], "") if aside else line


def heading_of(world: World, faction: Faction) -> str:
    return joined([header_line("faction", faction.name), header_line("turn", world.year)], "\n")


def template_for(world: World, faction: Faction) -> Template:
    rules = world.house_rules
    armies = [_choices(world, faction.id, army) for army in armies_of(world, faction.id)]
    budget = order_settings.ACTIONS(rules)
    notes = [
        say(
            "You have {budget} actions. Write one order a line, the most urgent first.",
            shown(budget),
        ),
        "",
    ]
    for army in armies:
        where = army.name, men(army.men), army.region
        notes += (
            say("{army}: {men} in {region}, under {commander}.", *where, army.commander)
            if army.commander
            else say("{army}: {men} in {region}, with no commander.", *where),
            say("  Units: {units}.", listed(army.units))
            if army.units
            else say("  It has no units."),
            plural(
                army.moves,
                "  Moves {moves} region, starting with {can_enter}.",
                "  Moves {moves} regions, starting with {can_enter}.",
                *(army.moves, listed(army.can_enter, "or")),
            )
            if army.can_enter
            else say("  It can enter no region from here."),
            say("  Where it stands, it may {may}.", listed(map(order_line, army.may), "or"))
            if army.may
            else say("  It can do nothing where it stands."),
        )
    own = (each for each in world.regions.present() if is_held(each, faction.id))
    regions = [region_choices(world, region) for region in own if not region.land.sea]
    notes += ["", say("The treasury has {treasury:,} coins.", faction.treasury)]
    notes += (note for region in regions for note in _region_notes(world, region))
    notes += ["", say("Orders, and what they cost:")]
    notes += (_listing(kind.cost(rules), kind) for kind in ACTIONS.values())
    notes += _book_notes(world, faction.id)
    lines = [joined([NOTE_MARK, note]) for note in notes]
    lines += (
        order_line(f"move {army.name}: {spelt(stops)}")
        for army in armies_of(world, faction.id)
        if (stops := stops_ahead(world, army))
    )
    return Template(
        faction=faction.name,
        turn=world.year,
        budget=plain(budget),
        armies=armies,
        treasury=faction.treasury,
        regions=regions,
        text=joined([heading_of(world, faction), joined(lines, "\n")], "\n\n"),
    )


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
                text=order_line(order.text, world),
                cost=plain(cost),
                price=coins,
                left=left,
                **found.upkeep.get(index, {}),
            )
            for index, ((line, written), order, cost, coins, left) in enumerate(rows)
        ],
        passed_over=draft.left_out,
        price=price,
        left=draft.faction.treasury - price if draft.faction else None,
        faults=checked.faults,
        warnings=checked.warnings,
        unread=[each for each in draft.faults if each.line in draft.body],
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
    specials: list[SpecialAction] = field(default_factory=list)
    # What it says to the GM after a "#", and the whole of it as it was written.
    remarks: list[str] = field(default_factory=list)
    written: str | None = None
    # Whether it stands in for a sheet that never came.
    in_default: bool = False


@dataclass(frozen=True, kw_only=True)
class LapsedAnswer:
    faction: str
    order: str
    answer: str


@dataclass(frozen=True, kw_only=True)
class TurnStatus:
    turn: int
    date: str
    submitted: list[str]
    missing: list[str]
    sheets: list[GivenSheet]
    # When they are due, if a schedule says so. It reads as a sentence.
    deadline: object = None
    unanswered: list[SpecialAction] = field(default_factory=list)
    lapsed: list[LapsedAnswer] = field(default_factory=list)
    # By faction, the past turns for which it sent no sheet.
    missed: dict[str, int] = field(default_factory=dict)
    # The temper of each that has no sheet, and will write its own.
    tempers: dict[str, str] = field(default_factory=dict)


def turn_status_of(world: World, deadline: object) -> TurnStatus:
    war = LastWar.of(world)
    sheets = [
        GivenSheet(
            faction=world.names[faction],
            cost=plain(sum(review(world, faction, orders).costs)),
            orders=[order_line(order.text, world) for order in orders],
            notes=[order.plan.notes for order in orders if order.plan and order.plan.notes],
            held=[Remark(**dict(line)) for line in war.held.get(faction, ())],
            specials=specials_of(world, faction),
            remarks=list(war.notes[faction].remarks),
            written=war.notes[faction].written,
            in_default=war.notes[faction].in_default,
        )
        for faction, orders in war.sheets.items()
    ]
    return TurnStatus(
        turn=world.year,
        date=world.date,
        submitted=[sheet.faction for sheet in sheets],
        missing=missing_sheets(world),
        sheets=sheets,
        deadline=deadline,
        unanswered=unanswered(world),
        lapsed=[
            LapsedAnswer(faction=world.names[faction], order=each.line, answer=each.text)
            for faction, answers in war.lapsed.items()
            for each in answers
        ],
        missed={world.names[faction]: turns for faction, turns in war.missed.items()},
        tempers={world.names[each]: war.state(each).temper for each in own_writers(world)},
    )
