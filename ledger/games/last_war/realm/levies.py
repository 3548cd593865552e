"""Raising and recruiting by order: what a region can give, at what price, and the muster."""

from dataclasses import replace
from typing import Literal

from ledger.games.last_war import order_settings, settings
from ledger.games.last_war.events.orders import Order
from ledger.games.last_war.events.realm_orders import LevyCalled, LevyScattered, UnitMustered
from ledger.games.last_war.realm.allegiance import at_war, master
from ledger.games.last_war.realm.year import Levy, RealmYear, is_held, require_home, require_price
from ledger.games.last_war.state import LastWar, is_besieging
from ledger.games.last_war.war.armies import free_name, new_army
from ledger.games.last_war.war.siege_odds import garrison, is_invested
from ledger.games.last_war.war.token_forces import is_token
from ledger.plugin.events import Body, Events, MenRecruited, UnitJoinedArmy
from ledger.plugin.orders import may_raise, rules_known_to
from ledger.plugin.troops import BOUNTY, MOUNT_PRICES, armies_in, bodies, formulas
from ledger.plugin.values import ONE, Fixed, Refused, divide, divide_up, folded, within
from ledger.plugin.words import figure, men, say
from ledger.plugin.world import Region, Unit, World


def levy_of(world: World, region: Region) -> int:
    """The men that it can give in one turn."""
    rules, given = world.house_rules, LastWar.of(world).levied.get(region.id, 0)
    people = max(0, region.land.population * settings.PEOPLE(rules) - given)
    return people * order_settings.LEVY(rules) // ONE


def skill_of(world: World, region: Region) -> Fixed:
    rules = world.house_rules
    drilled = region.land.barracks * order_settings.BARRACKS_SKILL(rules)
    return order_settings.LEVY_SKILL(rules) * ONE + drilled


def recruits_of(world: World, region: Region, troops: str, count: int) -> tuple[Body, int]:
    """New men of a type, and their mount."""
    rules, barracks = world.house_rules, region.land.barracks
    kits = order_settings.LEVY_KIT(rules)
    kit = kits.get(formulas.like(troops, rules), kits.get("light infantry", {}))
    skill = max(
        formulas.LOWEST_ATTRIBUTE * ONE, skill_of(world, region) + kit.get("skill", 0) * ONE
    )
    body = Body(
        men=count,
        wounded=0,
        skill=skill,
        strength=10 * ONE,
        drill=0,
        morale=formulas.bounded_morale(divide(skill, 2)),
        grievance=0,
        weapon=kit.get("weapon", 0) * ONE + barracks * order_settings.BARRACKS_WEAPON(rules),
        defence_modifier=kit.get("defence", 0) * ONE,
        armour=max(0, kit.get("armour", 0)) * ONE,
        condition=ONE,
        kit_price=max(0, kit.get("price", 0)) + barracks * order_settings.BARRACKS_KIT_PRICE(rules),
    )
    return body, within(0, kit.get("mount", 0), max(MOUNT_PRICES))


def can_be_levied(world: World, faction: int, troops: str) -> bool:
    """A type that a setting adds needs a price of its own, and the book's types its leave."""
    rules = world.house_rules
    if own := formulas.book_type(troops, rules):
        return may_raise(world, faction, own)
    kit = order_settings.LEVY_KIT(rules).get(troops, {})
    return troops in formulas.TROOP_TYPES or "price" in kit


def needs_a_port(world: World, troops: str) -> bool:
    return formulas.like(troops, world.house_rules) == "ships"


def price_of_one(world: World, troops: str, body: Body, mount: int) -> int:
    rules = world.house_rules
    if (price := formulas.own_price(troops, rules)) is not None:
        return price
    schooling = divide_up(body.skill * order_settings.SKILL_PRICE(rules), ONE)
    return schooling + body.kit_price + (MOUNT_PRICES[mount](rules) if mount else 0) + BOUNTY(rules)


def _call_up(year: RealmYear, levy: Levy, troops: str) -> Events:
    world, region, count = year.world, levy.region, levy.body.men
    require_home(world, levy.faction, region)
    if not can_be_levied(world, levy.faction, troops):
        raise Refused(
            say("{faction} cannot raise {troops} by order.", world.names[levy.faction], troops),
            say("Ask the GM."),
        )
    if needs_a_port(world, troops) and not region.land.port:
        raise Refused(say("Ships take a port, and {region} has none.", region.name))
    left = year.levy_left.get(region.id, levy_of(world, region))
    if count > left:
        most = say("{count:,} more", left) if region.id in year.levy_left else figure(left)
        raise Refused(
            say("{region} can give {most} in this turn, not {men}.", region.name, most, men(count))
        )
    price = count * price_of_one(world, troops, levy.body, levy.mount)
    require_price(world, levy.faction, price)
    given = LastWar.of(world).levied.get(region.id, 0) + count
    lost, carried = divmod(given, settings.PEOPLE(world.house_rules))
    lost = min(lost, region.land.population)
    year.levy_left[region.id] = left - count
    year.levies.append(replace(levy, by_order=year.obeying))
    yield LevyCalled(
        day=year.day,
        faction=levy.faction,
        region=region.id,
        amount=-price,
        men=count,
        troops=troops,
        land=region.land.bereft_of(lost),
        population_lost=lost,
        carried=carried,
    )


def raise_unit(year: RealmYear, faction: int, order: Order) -> Events:
    world, troops, count = year.world, order.troops or "", order.amount or 0
    (region,) = (world.regions[each] for each in order.regions or ())
    formulas.troop_type(troops, rules_known_to(world, faction))
    bodies.require_size(world, order.words or "", count, troops)
    body, mount = recruits_of(world, region, troops, count)
    return _call_up(year, Levy(faction, region, order, body, mount), troops)


def recruit(year: RealmYear, unit: Unit, order: Order) -> Events:
    """The men come from the region where the unit stands."""
    world, count = year.world, order.amount or 0
    if unit.army is None:
        raise Refused(
            say("{unit} is in no army, and so in no region that could give it men.", unit.name)
        )
    region, troops = world.regions[world.armies[unit.army].region], folded(unit.type)
    coming = sum(levy.body.men for levy in year.levies if levy.order.units == order.units)
    bodies.require_at_most(world, unit.name, unit.roll + coming + count)
    body, _ = recruits_of(world, region, troops, count)
    return _call_up(year, Levy(unit.faction, region, order, body, unit.mount), troops)


def unit_name(world: World, faction: int, wanted: str) -> str:
    """Only a unit of its own can have taken the name since the sheet came in."""
    own = {folded(unit.name) for unit in world.units.present() if unit.faction == faction}
    return free_name(wanted, world.names[faction], lambda name: folded(name) in own)


def _hindrance(
    year: RealmYear, levy: Levy, unit: Unit | None
) -> Literal["region lost", "enemy", "unit gone"] | None:
    """A siege laid since the call is none: the men muster inside the walls."""
    world, region = year.world, levy.region
    if not is_held(region, levy.faction):
        return "region lost"
    enemies = [
        army
        for army in armies_in(world, region)
        if at_war(world, levy.faction, master(world, army)) and not is_besieging(world, army)
    ]
    called = sum(each.body.men for each in year.levies if each.region is region)
    sheltered = is_invested(world, region)
    if not (sheltered or is_token(world, enemies, region, called + garrison(world, region))):
        return "enemy"
    return "unit gone" if unit and (unit.gone or not unit.roll) else None


def muster(year: RealmYear, levy: Levy) -> Events:
    """Recruits follow their unit wherever it has marched."""
    world, day, faction = year.world, year.day, levy.faction
    unit = world.units[levy.order.units[0]] if levy.order.units else None
    if cause := _hindrance(year, levy, unit):
        yield LevyScattered(
            day=day, faction=faction, region=levy.region.id, men=levy.body.men, cause=cause
        )
    elif unit:
        before, joined = bodies.body_of(unit), levy.body
        body = bodies.blend(before, joined)
        yield MenRecruited(
            day=day,
            faction=faction,
            unit=unit.id,
            before=before,
            joined=joined,
            body=body,
            amount=0,
        )
    else:
        yield from _muster_unit(year, levy)


def _muster_unit(year: RealmYear, levy: Levy) -> Events:
    """If the army that it was to join is elsewhere, it forms one of its own name."""
    world, order, faction, region = year.world, levy.order, levy.faction, levy.region
    unit, spare = order.makes or ()
    name = unit_name(world, faction, order.words or "")
    yield UnitMustered(
        day=year.day,
        faction=faction,
        unit=unit,
        name=name,
        type=formulas.troop_type(order.troops or "", world.house_rules),
        mount=levy.mount,
        body=levy.body,
        region=region.id,
    )
    army = world.armies.get(order.target or 0)
    if army is None:
        joined = order.target or spare
        yield from new_army(year, faction, region.id, joined, order.into or name)
    elif (
        not army.gone
        and army.region == region.id
        and army.faction == master(world, army) == faction
    ):
        joined = army.id
    else:
        joined = spare
        yield from new_army(year, faction, region.id, joined, name)
    yield UnitJoinedArmy(day=year.day, faction=faction, unit=unit, army=joined)
