"""Carrying out one order. A refusal here means that it has become impossible."""

from collections.abc import Callable

from ledger.games.last_war.events.orders import Order
from ledger.games.last_war.events.postures import (
    ArmyDeployed,
    BlockadeLaid,
    DefenceTakenUp,
    PiracyBegan,
)
from ledger.games.last_war.events.states import AllianceMade, PassageGranted, PassageRevoked
from ledger.games.last_war.orders import specials
from ledger.games.last_war.orders.actions import ANYWHERE, MARCHES, OF_THE_REALM, SPECIAL, STANDING
from ledger.games.last_war.orders.conditions import AT_SEA, ON_LAND, prey, require_grounds
from ledger.games.last_war.realm import diplomacy, offers, realm_orders, treaties
from ledger.games.last_war.realm.allegiance import friends, master
from ledger.games.last_war.realm.states import changed
from ledger.games.last_war.realm.year import RealmYear
from ledger.games.last_war.state import LastWar, sieges_in
from ledger.games.last_war.war import armies, marches, sieges
from ledger.games.last_war.war.clashes import assault, clash, is_besieged, is_pinned
from ledger.games.last_war.war.ravages import Occupation
from ledger.games.last_war.war.siege_odds import defenders
from ledger.games.last_war.year import Year, repostured
from ledger.plugin.events import CommanderAssigned, Events
from ledger.plugin.troops import free_commander, units_of
from ledger.plugin.values import Refused, slug
from ledger.plugin.words import say
from ledger.plugin.world import Army, Region

_OCCUPYING: dict[str, Callable[[Occupation], Events]] = {
    "conquer": Occupation.conquer,
    "plunder": Occupation.plunder,
    "slave raid": Occupation.slave_raid,
    "massacre": Occupation.massacre,
    "sack": Occupation.sack,
    "burn": Occupation.burn,
}
MUTUAL = ("make peace", "ally")


def obey(year: RealmYear, faction: int, order: Order) -> Events:
    if order.book_order:
        key = year.key("order", year.world.factions[faction].key, slug(order.book_order))
        given = realm_orders.from_the_book(year.world, faction, order)
        return given.carried_out(year.day, year.dice, key)
    if order.action == SPECIAL and year.obeying:
        return specials.carry_out(year, year.obeying, order)
    if order.action in OF_THE_REALM:
        return realm_orders.carry_out(year, faction, order)
    if order.army is None:
        return _as_state(year, faction, order)
    world = year.world
    if order.army not in world.armies:
        raise Refused(say("its army was never formed."))
    army = world.armies.find(order.army)
    if master(world, army) != faction:
        raise Refused(say("{army} is no longer under its command.", army.name))
    if order.action in STANDING:
        return _stand_ready(year, army, order)
    _require_in_place(year, army, order)
    if order.action in MARCHES:
        return _march(year, army, order)
    if order.action in (*ON_LAND, *AT_SEA):
        return _make_war(year, army, order)
    return _defend(year, army, order) if order.action == "defend" else _rearrange(year, army, order)


def _require_in_place(year: Year, army: Army, order: Order) -> None:
    names = year.world.names
    if army.gone or army.id in year.beaten:
        raise Refused(say("{army} has been beaten this turn.", army.name))
    resuming = order.action == "forced march" and army.id in year.way_left
    if army.region != order.place and not (resuming or order.action in ANYWHERE):
        raise Refused(
            say(
                "{army} is in {region}, not in {place}.",
                *(army.name, names[army.region], names[order.place or 0]),
            )
        )


def _stand_ready(year: Year, army: Army, order: Order) -> Events:
    if order.action == "react":
        year.watching[army.id] = order.regions or ()
        year.reactions[army.id] = year.obeying
        return
    plan = LastWar.of(year.world).posture(army.id).plan
    given = order.plan or plan.model_copy(update={"tactic": order.words})
    plan = given.model_copy(update={"tactic": given.tactic or plan.tactic})
    yield repostured(year.world, year.day, ArmyDeployed, army, {"plan": plan})


def _march(year: Year, army: Army, order: Order) -> Events:
    path, world = order.regions or (), year.world
    if is_pinned(year, army):
        raise Refused(say("{army} is locked in battle.", army.name))
    if order.action == "forced march":
        return marches.force_march(year, army, path)
    if order.action == "move":
        return marches.march(year, army, path)
    taker = army.faction if order.action == "return" else world.regions[path[-1]].owner
    return marches.hand_over(year, army, path, taker or 0)


def _defend(year: Year, army: Army, order: Order) -> Events:
    world = year.world
    region, posture = world.regions[army.region], LastWar.of(world).posture(army.id)
    has_walls = region.land.city is not None and friends(world, master(world, army), region.holder)
    shut_in = is_besieged(world, army)
    inside = shut_in or (has_walls and order.words != "field" and not posture.engaged)
    changes = {"defending": "city" if inside else "field"}
    yield repostured(world, year.day, DefenceTakenUp, army, changes, region=region.id)


def _rearrange(year: Year, army: Army, order: Order) -> Events:
    world, target = year.world, order.target or 0
    if order.action == "reorganise":
        yield from armies.reorganise(year, army, target, order.units, order.words)
    elif order.action == "mage":
        yield from armies.assign_mage(world, year.day, army, world.characters[target])
    else:
        for other in world.armies.present():
            if other.commander == target and other is not army:
                yield CommanderAssigned(day=year.day, faction=other.faction, army=other.id)
        commander = free_commander(world, target, army.faction, army.id)
        yield CommanderAssigned(
            day=year.day, faction=army.faction, army=army.id, commander=commander
        )


def _make_war(year: Year, army: Army, order: Order) -> Events:
    """Whoever opposes it, or comes to, must be beaten first."""
    world, faction, action = year.world, master(year.world, army), order.action
    region = world.regions[army.region]

    def grounds() -> int | None:
        enemies, units = LastWar.of(world).tied(faction, "war"), list(units_of(world, army))
        if action in AT_SEA:
            return prey(world, faction, enemies, action, units, region, order.target)
        require_grounds(world, faction, enemies, action, units, region)
        return None

    grounds()
    yield from clash(year, region, army)
    if army.id not in year.beaten:
        yield from marches.provoke(year, army)
    _require_in_place(year, army, order)
    if LastWar.of(world).posture(army.id).engaged:
        # A siege that is interrupted, but not beaten, goes on next turn.
        year.kept_sieges |= {army.id} if action == "besiege" else set()
        raise Refused(say("{army} is locked in battle.", army.name))
    if target := grounds():
        yield from _take_station(year, army, action, target)
    elif action == "besiege":
        yield from _besiege(year, army, region)
    elif action == "assault":
        year.kept_sieges.discard(army.id)
        yield from assault(year, army, region)
    else:
        yield from _OCCUPYING[action](Occupation(year, army, region))


def _besiege(year: Year, army: Army, region: Region) -> Events:
    world = year.world
    if region.land.city == 0 and not defenders(world, region):
        raise Refused(say("The ruin of {region} is empty, and takes an assault.", region.name))
    year.kept_sieges.add(army.id)
    siege = sieges_in(world).get(region.id)
    if not (siege and army.id in siege.armies):
        yield from sieges.make_room(world, year.day, army, region)
        yield sieges.lay(world, year.day, army, ordered=True)
        yield from sieges.review_siege(world, year.day, region)


def _take_station(year: Year, army: Army, action: str, target: int) -> Events:
    world, day = year.world, year.day
    if action == "blockade":
        yield repostured(world, day, BlockadeLaid, army, {"blockading": target}, port=target)
        return
    yield repostured(world, day, PiracyBegan, army, {"pirating": target}, route=target)
    route = LastWar.of(world).routes[target]
    cause = say("piracy on {route}", route.name)
    yield from diplomacy.give_offence(world, day, master(world, army), route.faction, cause)


def _as_state(year: Year, faction: int, order: Order) -> Events:
    world, day, other, action = year.world, year.day, order.target or 0, order.action
    if action in MUTUAL:
        yield from _offer(year, faction, order)
    elif action == "declare war":
        yield from diplomacy.declare_war(world, day, faction, other, order.words == "public")
    elif action == "break alliance":
        yield from diplomacy.break_alliance(world, day, faction, other)
    elif action == "feed prisoners":
        more = (order.amount or 0) - LastWar.of(world).state(faction).prisoner_food
        yield from changed(world, day, faction, say("its prisoners"), prisoner_food=more)
    elif action not in offers.DECLINING:
        kind = PassageGranted if action == "grant passage" else PassageRevoked
        yield kind(day=day, faction=faction, other=other)


def _offer(year: Year, faction: int, order: Order) -> Events:
    """It takes effect when the second of the two orders it."""
    world, other = year.world, order.target or 0
    yield from offers.require_agreement(world, year.day, faction, order)
    if (order.action, other, faction) not in year.offers:
        year.offers.add((order.action, faction, other))
    elif order.action == "make peace":
        yield from treaties.make_peace_on(order.terms, world, year.day, faction, other)
    else:
        diplomacy.require_room_for_alliance(world, faction, other)
        diplomacy.require_room_for_alliance(world, other, faction)
        yield AllianceMade(day=year.day, faction=faction, other=other, terms=order.words)
