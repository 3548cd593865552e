"""Moving by order: marches, forced marches, reactions, and lending."""

from collections.abc import Sequence
from itertools import chain

from ledger.games.last_war import settings
from ledger.games.last_war.battle.combat import morale_weights
from ledger.games.last_war.battle.hosts import BattleSite, Force, draw_up
from ledger.games.last_war.events.postures import (
    ArmyHandedOver,
    ArmyStoodDown,
    MarchForced,
    ReactionFired,
)
from ledger.games.last_war.realm.allegiance import at_war, master, may_cross
from ledger.games.last_war.realm.diplomacy import give_offence, require_alliance
from ledger.games.last_war.state import LastWar
from ledger.games.last_war.war import sieges
from ledger.games.last_war.war.clashes import clash, disengage, is_besieged
from ledger.games.last_war.war.movement import (
    allowance,
    barrier,
    has_soldiers,
    require_step,
    shortest_way,
)
from ledger.games.last_war.war.siege_odds import is_invested
from ledger.games.last_war.war.token_forces import is_decoy
from ledger.games.last_war.year import Year, repostured
from ledger.plugin.events import ArmyMoved, Events
from ledger.plugin.troops import armies_in, units_of
from ledger.plugin.values import Refused
from ledger.plugin.words import say
from ledger.plugin.world import Army, Region, World


def steps_left(year: Year, army: Army) -> int:
    world = year.world
    forced = settings.FORCED_MARCH(world.house_rules) if army.id in year.forced else 0
    usual = allowance(world, army.faction, army.id, list(units_of(world, army)))
    return max(0, usual + forced - year.marched[army.id])


def _is_stopped(year: Year, army: Army) -> bool:
    return (
        bool(army.gone) or army.id in year.beaten or LastWar.of(year.world).posture(army.id).engaged
    )


def _step(year: Year, army: Army, entered: Region) -> Events:
    world, day = year.world, year.day
    left, faction = world.regions[army.region], master(world, army)
    require_step(world, list(units_of(world, army)), left, entered)
    year.marched[army.id] += 1
    yield ArmyMoved(day=day, faction=army.faction, army=army.id, left=left.id, region=entered.id)
    if LastWar.of(world).posture(army.id).handed_over:
        duty = "waiting for its new master's orders"
        yield repostured(world, day, ArmyStoodDown, army, {"handed_over": False}, duty=duty)
    yield from disengage(world, day, left)
    yield from sieges.review_siege(world, day, left)
    if not may_cross(world, faction, entered):
        yield from give_offence(
            world, day, faction, entered.owner, say("an army in {region}", entered.name)
        )
    # Fresh troops stir a standstill into battle again.
    year.stalemates -= {
        each for each in year.stalemates if each[0] == entered.id and faction in each[1]
    }
    yield from clash(year, entered, army, arriving=True)


def march(year: Year, army: Army, path: Sequence[int], *, reacting: bool = False) -> Events:
    """An army that meets the enemy and does not win goes no further."""
    world = year.world
    if LastWar.of(world).posture(army.id).defending:
        raise Refused(say("{army} is defending, and cannot move.", army.name))
    if is_besieged(world, army):
        yield from clash(year, world.regions[army.region], army)
        if _is_stopped(year, army):
            raise Refused(say("{army} did not break out of the siege.", army.name))
    cut_short = None
    for done, entered in enumerate(world.regions[region] for region in path):
        if not steps_left(year, army):
            year.way_left[army.id] = tuple(path[done:])
            if not _has_yet_to_force(year, army):
                cut_short = say(
                    "{army} could march no further than {region}.",
                    *(army.name, world.names[army.region]),
                )
            break
        battles_before = len(world.battles)
        yield from _step(year, army, entered)
        fought = len(world.battles) > battles_before
        if _is_stopped(year, army) or (fought and not settings.WINNER_GOES_ON(world.house_rules)):
            if done + 1 < len(path):
                cut_short = say(
                    "{army} met the enemy in {entered}, and went no further.",
                    *(army.name, entered.name),
                )
            break
    # A reaction runs inside the invader's order, which its mishaps must not end.
    if not reacting:
        yield from provoke(year, army)
        if cut_short:
            raise Refused(cut_short)


def _has_yet_to_force(year: Year, army: Army) -> bool:
    sheet = LastWar.of(year.world).sheets.get(master(year.world, army), ())
    ordered = any((order.action, order.army) == ("forced march", army.id) for order in sheet)
    return ordered and army.id not in year.urged


def force_march(year: Year, army: Army, path: Sequence[int]) -> Events:
    """Whether or not the test is passed, the army goes as far as it then can."""
    world, units = year.world, list(units_of(year.world, army))
    force = Force(faction=master(world, army), armies=[army], units=units)
    host = draw_up(world, force, BattleSite(None, at_sea=not has_soldiers(world, units)))
    passing, failing = morale_weights(host.tech, host.morale, 0)
    roll = year.dice.roll(year.key("forced-march", army.key), passing + failing)
    test = MarchForced(
        day=year.day, faction=army.faction, army=army.id, roll=roll, passes_up_to=passing
    )
    yield test
    year.urged.add(army.id)
    if test.passed:
        year.forced.add(army.id)
    way = (*year.way_left.pop(army.id, ()), *path)
    if way:
        yield from march(year, army, way)


def _way_to(year: Year, army: Army, goal: Region) -> list[Region] | None:
    world, faction = year.world, master(year.world, army)
    units = list(units_of(world, army))

    def is_open(region: Region) -> bool:
        lawful = may_cross(world, faction, region) or at_war(world, faction, region.owner)
        enemies = (
            at_war(world, faction, master(world, each)) and not is_decoy(world, each)
            for each in armies_in(world, region)
        )
        return not barrier(world, units, region) and (
            region is goal or (lawful and not any(enemies))
        )

    here = world.regions[army.region]
    return shortest_way(world, here, lambda region: region is goal, is_open, steps_left(year, army))


def provoke(year: Year, invader: Army) -> Events:
    """Each reaction that covers the invader's region fires once, if its army can get there.

    A token force draws none off.
    """
    world, region = year.world, year.world.regions[invader.region]
    for army_id, watched in list(year.watching.items()):
        army = world.armies[army_id]
        if _is_stopped(year, invader) or invader.region != region.id or is_decoy(world, invader):
            return
        if _is_stopped(year, army) or LastWar.of(world).posture(army.id).defending:
            continue
        faction = master(world, army)
        covered = region.id in watched if watched else region.owner == faction
        shut_in = is_besieged(world, army) and is_invested(world, world.regions[army.region])
        ready = covered and not shut_in and at_war(world, faction, master(world, invader))
        if ready and (way := _way_to(year, army, region)):
            del year.watching[army.id]
            fired = ReactionFired(
                day=year.day,
                faction=army.faction,
                army=army.id,
                invader=invader.id,
                region=region.id,
            )
            for event in chain([fired], march(year, army, [r.id for r in way], reacting=True)):
                yield event.following(year.reactions[army.id])


def require_right_of_way(world: World, giver: int, taker: int, path: Sequence[int]) -> None:
    """A loan goes over a shared border, or by leave of those between."""
    for region in (world.regions[each] for each in path):
        if region.owner != taker and not may_cross(world, giver, region):
            raise Refused(
                say(
                    "The way crosses {region}, and {owner} has not granted passage.",
                    *(region.name, world.names[region.owner or 0]),
                )
            )


def hand_over(year: Year, army: Army, path: Sequence[int], taker: int) -> Events:
    """Lend an army, or give one back, by marching it into the taker's land."""
    world, giver = year.world, master(year.world, army)
    if taker != army.faction:
        require_alliance(world, giver, taker)
    require_right_of_way(world, giver, taker, path)
    yield from march(year, army, path)
    year.way_left.pop(army.id, None)
    if _is_stopped(year, army) or world.regions[army.region].owner != taker:
        raise Refused(
            say("{army} did not reach the land of {taker}.", army.name, world.names[taker])
        )
    changes = {"lent_to": None if taker == army.faction else taker, "handed_over": True}
    year.watching.pop(army.id, None)
    yield repostured(world, year.day, ArmyHandedOver, army, changes)
