"""Carrying out an order that runs a realm. A check does so too, on a copy of the world."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from ledger.games.last_war import order_settings
from ledger.games.last_war.events.orders import Order
from ledger.games.last_war.events.realm_orders import TrainingPaid
from ledger.games.last_war.realm import levies, works
from ledger.games.last_war.realm.allegiance import master
from ledger.games.last_war.realm.year import RealmYear, require_price
from ledger.games.last_war.war.armies import free_name
from ledger.games.last_war.war.clashes import is_pinned
from ledger.plugin.battles import repair
from ledger.plugin.events import Events, FactionPaid, TrainingEnded, UnitDetached
from ledger.plugin.orders import DisbandUnit, GivenOrder, SplitUnit, Train
from ledger.plugin.troops import bodies, break_up
from ledger.plugin.values import Refused
from ledger.plugin.words import say
from ledger.plugin.world import Register, Unit, World


def _unit(year: RealmYear, faction: int, unit_id: int) -> Unit:
    world = year.world
    if unit_id not in world.units:
        raise Refused(say("its unit was never formed."))
    unit = bodies.active_unit(world, unit_id)
    army = world.armies.get(unit.army or 0)
    if unit.faction != faction or (army and master(world, army) != faction):
        raise Refused(
            say(
                "{unit} is on loan, or no longer serves {faction}.", unit.name, world.names[faction]
            )
        )
    if army and is_pinned(year, army):
        raise Refused(say("{army} is locked in battle.", army.name))
    return unit


def _its_unit(year: RealmYear, faction: int, order: Order) -> Unit:
    (unit,) = order.units or ()
    return _unit(year, faction, unit)


def _recruit(year: RealmYear, faction: int, order: Order) -> Events:
    return levies.recruit(year, _its_unit(year, faction, order), order)


def _repair(year: RealmYear, faction: int, order: Order) -> Events:
    world = year.world
    if not order.units and order.target not in world.armies:
        raise Refused(say("its army was never formed."))
    ids = order.units or world.armies.find(order.target or 0).units
    repairs = [repair(_unit(year, faction, unit), year.day) for unit in ids]
    require_price(world, faction, -sum(each.amount for each in repairs))
    yield from [each for each in repairs if each.men] or repairs[:1]


def _disband(year: RealmYear, faction: int, order: Order) -> Events:
    world = year.world
    # One that was destroyed keeps its name until it is disbanded.
    unit = world.units.get((order.units or (0,))[0])
    if not (unit and unit.faction == faction and not unit.roll):
        unit = _its_unit(year, faction, order)
    army = world.armies.get(unit.army or 0)
    yield from DisbandUnit(unit=unit.id).decide(world, year.dice)
    if army and not army.units:
        yield from break_up(world, year.day, army)


def _train(year: RealmYear, faction: int, order: Order) -> Events:
    world, unit = year.world, _its_unit(year, faction, order)
    trainer = world.characters[order.target or 0]
    price = unit.roll * order_settings.TRAINING_PRICE(world.house_rules)
    require_price(world, faction, price)
    taught = [
        other
        for other in world.units.values()
        if other is not unit and other.training and trainer.id in other.training.trainers
    ]
    # Asked without the units that he would leave, so that a refusal costs them nothing.
    others = Register(Unit, {each.id: each for each in world.units.values() if each not in taught})
    began = list(
        Train(unit=unit.id, trainer=[trainer.id]).decide(replace(world, units=others), year.dice)
    )
    for other in taught:
        reason = say("{trainer} was ordered to train {unit}", trainer.name, unit.name)
        yield TrainingEnded(day=year.day, faction=other.faction, unit=other.id, reason=reason)
    yield from began
    yield TrainingPaid(day=year.day, faction=faction, unit=unit.id, amount=-price)


def _detach(year: RealmYear, faction: int, order: Order) -> Events:
    world, unit = year.world, _its_unit(year, faction, order)
    name, men = levies.unit_name(world, faction, order.words or ""), order.amount or 0
    bodies.require_size(world, name, min(men, unit.men), unit.type)
    # The GM's command would refuse a name that another faction has, so it is given a stand-in.
    stand_in = free_name("detached", "men", world.units.named)
    split = SplitUnit(unit=unit.id, men=men, name=stand_in, id=(order.makes or (0,))[0])
    for event in split.decide(world, year.dice):
        yield event.model_copy(update={"name": name}) if isinstance(event, UnitDetached) else event


def _send(year: RealmYear, faction: int, order: Order) -> Events:
    require_price(year.world, faction, coins := order.amount or 0)
    yield FactionPaid(day=year.day, faction=faction, other=order.target, amount=-coins)


_ORDERS: Mapping[str, Callable[[RealmYear, int, Order], Events]] = {
    "raise": levies.raise_unit,
    "recruit": _recruit,
    "repair": _repair,
    "disband": _disband,
    "train": _train,
    "detach": _detach,
    "build": works.build,
    "open route": works.open_route,
    "send": _send,
}


def carry_out(year: RealmYear, faction: int, order: Order) -> Events:
    """It refuses before its first event, or not at all."""
    return _ORDERS[order.action](year, faction, order)


def from_the_book(world: World, faction: int, order: Order) -> GivenOrder:
    return GivenOrder(world, faction, order.book_order or "", order.target or order.words)


def finish_the_year(year: RealmYear) -> Events:
    for levy in year.levies:
        yield from (event.following(levy.by_order) for event in levies.muster(year, levy))
    for begun in year.works:
        yield works.finish(year.world, begun)
