"""The yearly turn, resolved when the clock leaves its year."""

from collections.abc import Iterator
from itertools import chain

from ledger.games.last_war.battle.fates import heal_leaders
from ledger.games.last_war.events.orders import (
    InitiativeRolled,
    LineNotTaken,
    Order,
    OrderSkipped,
    TurnBegan,
    TurnEnded,
)
from ledger.games.last_war.events.postures import ArmyStoodDown
from ledger.games.last_war.orders.actions import STANDING
from ledger.games.last_war.orders.execution import obey
from ledger.games.last_war.realm.allegiance import at_war, master
from ledger.games.last_war.realm.realm_orders import finish_the_year
from ledger.games.last_war.realm.regrowth import grow_back
from ledger.games.last_war.realm.year import RealmYear
from ledger.games.last_war.state import LastWar, absentees, sieges_in
from ledger.games.last_war.war import sieges
from ledger.games.last_war.war.clashes import clash, disengage
from ledger.games.last_war.war.ravages import revolts_and_healing
from ledger.games.last_war.war.token_forces import has_a_crew
from ledger.games.last_war.year import Year, repostured
from ledger.plugin.events import Events, OrderRef
from ledger.plugin.troops import units_of
from ledger.plugin.values import Day, Dice, Refused, RollDoesNotFit
from ledger.plugin.words import say
from ledger.plugin.world import World

_INITIATIVE_DIE = 1_000
# Each duty of a posture, the action that keeps it up, and how it is told.
_DUTIES = (
    ("defending", "defend", "defending"),
    ("blockading", "blockade", "on blockade"),
    ("pirating", "piracy", "preying on trade"),
)


def is_eventful(world: World) -> bool:
    """Whether the turn may roll anything besides its sieges."""
    war = LastWar.of(world)
    wars = any(ties.get("war") for ties in war.ties.values())
    return bool(war.sheets or wars or any(scars.unrest for scars in war.scarred.values()))


def is_awaited(world: World) -> bool:
    """Whether anything has been given for this turn alone."""
    war = LastWar.of(world)
    passing = any(each.this_turn for given in war.modifiers.values() for each in given)
    return bool(war.sheets or war.verdicts or passing)


def _is_missed(world: World) -> bool:
    """Whether a player sent nothing, in a campaign that is played by sheets."""
    war = LastWar.of(world)
    return bool((war.takes_sheets or (war.states and world.armies)) and absentees(world))


def resolve_turn(world: World, day: Day, dice: Dice) -> Events:
    """A turn in which nothing happens, and no sheet is missed, leaves no trace."""
    year = RealmYear(world, day, dice, world.calendar.date(day).year - 1)
    war, events = LastWar.of(world), _happenings(year)
    # With sheets in, nothing is decided before the clock stands on the turn's day.
    first = None if war.sheets else next(events, None)
    if first or is_awaited(world) or _is_missed(world):
        yield TurnBegan(day=day, turn=year.number)
        yield from chain([first] if first else [], events)
        yield TurnEnded(day=day, turn=year.number)


def _happenings(year: RealmYear) -> Events:
    world, day = year.world, year.day
    for faction, held in LastWar.of(world).held.items():
        for line in held:
            yield LineNotTaken(day=day, faction=faction, turn=year.number, line=line)
    yield from grow_back(world, day)
    yield from revolts_and_healing(year)
    yield from _lapse_duties(year)
    factions = list(LastWar.of(world).sheets)
    if len(factions) > 1:
        initiative = _initiative(year)
        factions = list(initiative.rolls)
        yield initiative
    for faction, priority, order in _interleaved(world, factions):
        year.obeying = OrderRef(faction=faction, number=priority, turn=year.number)
        for event in _attempt(year, faction, priority, order):
            yield event.following(year.obeying)
    year.obeying = None
    yield from _lapse_sieges(year)
    for region in world.regions.values():
        if len(region.armies) > 1:
            yield from clash(year, region)
    yield from review_postures(world, day, year.dice)
    yield from sieges.review_sieges(world, day, year.dice)
    yield from sieges.roll_sieges(world, day, year.dice)
    yield from sieges.raise_garrisons(world, day, year.dice)
    yield from heal_leaders(world, day)
    yield from finish_the_year(year)


def _initiative(year: Year) -> InitiativeRolled:
    factions = sorted(
        (year.world.factions[each] for each in LastWar.of(year.world).sheets), key=lambda f: f.key
    )
    rolls = {f.id: year.dice.roll(year.key("initiative", f.key), _INITIATIVE_DIE) for f in factions}
    highest_first = dict(sorted(rolls.items(), key=lambda each: -each[1].value))
    return InitiativeRolled(day=year.day, turn=year.number, rolls=highest_first)


def _interleaved(world: World, factions: list[int]) -> Iterator[tuple[int, int, Order]]:
    """Standing orders, then everyone's first order, everyone's second, and so on."""
    orders = [
        (faction, priority, order)
        for faction in factions
        for priority, order in enumerate(LastWar.of(world).sheets[faction], 1)
    ]

    def rank(given: tuple[int, int, Order]) -> int:
        _, priority, order = given
        # One for an army that this sheet forms has to wait for it.
        return 0 if order.action in STANDING and order.army in world.armies else priority

    return iter(sorted(orders, key=rank))


def _attempt(year: RealmYear, faction: int, priority: int, order: Order) -> Events:
    try:
        yield from obey(year, faction, order)
    except RollDoesNotFit:
        raise
    except Refused as cause:
        yield OrderSkipped(
            day=year.day,
            faction=faction,
            turn=year.number,
            priority=priority,
            text=order.text,
            reason=cause.reason,
        )


def _lapse_duties(year: Year) -> Events:
    """A duty goes on without a gap if this turn's sheet orders it again, before any march."""
    world = year.world
    for army_id, posture in list(LastWar.of(world).postures.items()):
        army = world.armies[army_id]
        sheet = LastWar.of(world).sheets.get(master(world, army), ())
        own = [o for o in sheet if o.army == army.id and o.action not in STANDING]
        for duty, action, told in _DUTIES:
            renewed = own and own[0].action == action
            if getattr(posture, duty) and not renewed:
                yield repostured(world, year.day, ArmyStoodDown, army, {duty: None}, duty=told)


def _lapse_sieges(year: Year) -> Events:
    world = year.world
    for region, siege in list(sieges_in(world).items()):
        for army in [world.armies[each] for each in siege.ordered if each not in year.kept_sieges]:
            yield sieges.leave(
                world, year.day, army, world.regions[region], say("no order kept it up")
            )


def review_postures(world: World, day: Day, dice: Dice) -> Events:
    """Peace, or the loss of its ships or its enemy, ends what an army was doing."""
    for army_id, posture in list(LastWar.of(world).postures.items()):
        army = world.armies[army_id]
        if posture.engaged:
            yield from disengage(world, day, world.regions[army.region])
        if not (posture.blockading or posture.pirating):
            continue
        afloat, port = (
            has_a_crew(world, units_of(world, army)),
            world.regions.get(posture.blockading or 0),
        )
        hostile = port and (port.holder is None or at_war(world, master(world, army), port.holder))
        route = LastWar.of(world).routes.get(posture.pirating or 0)
        for (duty, _, told), holds in zip(
            _DUTIES[1:], (hostile, route and not route.gone), strict=True
        ):
            if getattr(posture, duty) and not (afloat and holds):
                yield repostured(world, day, ArmyStoodDown, army, {duty: None}, duty=told)
