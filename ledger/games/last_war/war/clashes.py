"""Armies meeting on the map: field battles and assaults."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from itertools import product

from ledger.games.last_war.battle.battles import SYSTEM, Meeting, fight_out, ruled_result
from ledger.games.last_war.battle.combat import Result
from ledger.games.last_war.battle.hosts import BattleSite, Force
from ledger.games.last_war.events.conquests import RegionFreed
from ledger.games.last_war.events.orders import Defeat
from ledger.games.last_war.events.postures import ArmyStoodDown, StalemateHeld
from ledger.games.last_war.realm.allegiance import fight_together, foes, master
from ledger.games.last_war.state import LastWar, sieges_in
from ledger.games.last_war.war import sieges
from ledger.games.last_war.war.battle_names import Clash, battle_name
from ledger.games.last_war.war.movement import has_ships, has_soldiers
from ledger.games.last_war.war.retreats import fall_back
from ledger.games.last_war.war.siege_odds import armies_inside, garrison
from ledger.games.last_war.war.token_forces import least_force, require_force
from ledger.games.last_war.year import Year, repostured
from ledger.plugin.events import SIDES, BattleBegan, Event, Events, Side, other_side
from ledger.plugin.troops import armies_in, break_up, fit_men, units_of
from ledger.plugin.values import Refused
from ledger.plugin.words import say
from ledger.plugin.world import Army, Region, World


def is_sheltered(world: World, army: Army) -> bool:
    """Whether it is behind the walls, where only a siege or an assault can reach it."""
    region = world.regions[army.region]
    shut_in = (
        region.id in sieges_in(world) or LastWar.of(world).posture(army.id).defending == "city"
    )
    return shut_in and army in armies_inside(world, region)


def is_besieged(world: World, army: Army) -> bool:
    return army.region in sieges_in(world) and is_sheltered(world, army)


def is_pinned(year: Year, army: Army) -> bool:
    """Whether it has fought to a standstill in this very turn. In the next it may break off."""
    faction = master(year.world, army)
    return LastWar.of(year.world).posture(army.id).engaged and any(
        region == army.region and faction in sides for region, sides in year.stalemates
    )


def _is_afloat(world: World, army: Army) -> bool:
    units = list(units_of(world, army))
    return world.regions[army.region].land.sea or (
        has_ships(world, units) and not has_soldiers(world, units)
    )


def _force(year: Year, faction: int, armies: Sequence[Army], **standing: int) -> Force:
    return Force(
        faction=faction,
        armies=armies,
        units=[unit for army in armies for unit in units_of(year.world, army)],
        weary=any(army.id in year.forced for army in armies),
        garrison=standing.get("garrison", 0),
        storming=bool(standing.get("storming")),
        behind_walls="garrison" in standing,
    )


def _next_meeting(year: Year, region: Region, stirring: Army | None) -> Meeting | None:
    """The army that stirs is the attacker, or else the one that came last.

    It starts only its own faction's battles: a passer-by has no part in those of others.
    """
    world = year.world
    in_field = [
        army
        for army in armies_in(world, region)
        if army is stirring or not is_sheltered(world, army)
    ]
    by_initiative = sorted(in_field, key=lambda army: army is stirring)[::-1]
    for attacker, defender in product(by_initiative, in_field):
        ours, theirs = master(world, attacker), master(world, defender)
        if not foes(world, ours, theirs, region) or (stirring and ours != master(world, stirring)):
            continue
        afloat = _is_afloat(world, attacker)
        settled = (region.id, frozenset((ours, theirs))) in year.stalemates
        if not settled and afloat == _is_afloat(world, defender):
            near = [army for army in in_field if _is_afloat(world, army) == afloat]
            attackers = [a for a in near if fight_together(world, ours, master(world, a), theirs)]
            defenders = [a for a in near if fight_together(world, theirs, master(world, a), ours)]
            defenders = [army for army in defenders if army not in attackers]
            forces = _force(year, ours, attackers), _force(year, theirs, defenders)
            return Meeting.of(world, *forces, BattleSite(region, afloat))
    return None


def _battle(
    year: Year, clash: Clash, region: Region, meeting: Meeting
) -> Generator[Event, None, Result]:
    world = year.world
    battle, (attackers, defenders) = world.next_rule_id, meeting.forces.values()
    year.battles[clash, region.id] += 1
    yield BattleBegan(
        day=year.day,
        battle=battle,
        name=f"{battle_name(clash, region.name, year.number, year.battles[clash, region.id])}",
        key=f"{year.number}/{region.key}",
        system=SYSTEM,
        attackers=tuple(unit.id for unit in attackers.units),
        defenders=tuple(unit.id for unit in defenders.units),
    )
    verdict = None if region.id in year.overruled else LastWar.of(world).verdicts.get(region.id)
    if ruled := ruled_result(world, meeting, verdict) if verdict else None:
        year.overruled.add(region.id)
    return (yield from fight_out(world, year.day, year.dice, world.battles[battle], meeting, ruled))


def clash(
    year: Year, region: Region, stirring: Army | None = None, *, arriving: bool = False
) -> Events:
    """Enemies in the field here fight, until none is left or they are at a standstill."""
    sallying = stirring if stirring and not arriving and is_besieged(year.world, stirring) else None
    while len(region.armies) > 1 and (meeting := _next_meeting(year, region, stirring)):
        if spent := _beaten_before(year, region, meeting):
            yield from _drive_out(year, region, *spent, "retreat")
            yield from _clear_field(year, region, meeting)
            continue
        helpless = [side for side in SIDES if not meeting.hosts[side].men]
        result = None if helpless else (yield from _battle(year, "battle", region, meeting))
        if loser := (result.loser if result else helpless[0]):
            defeat = result.defeat if result else None
            yield from _drive_out(year, region, meeting, loser, defeat, sallying)
        else:
            yield from _lock(year, region, meeting)
        yield from _clear_field(year, region, meeting)
        if stirring and stirring.id in year.beaten:
            break
    yield from sieges.review_siege(year.world, year.day, region)


def _beaten_before(year: Year, region: Region, meeting: Meeting) -> tuple[Meeting, Side] | None:
    """Those who give way with no battle, since this enemy has beaten them once in this turn."""
    for side, force in meeting.forces.items():
        enemy = meeting.forces[other_side(side)]
        spent = [army for army in force.armies if (army.id, enemy.faction) in year.beaten_by]
        men = sum(fit_men(year.world, army) for army in spent)
        if spent and meeting.hosts[other_side(side)].men >= least_force(year.world, region, men):
            forces = {**meeting.forces, side: replace(force, armies=spent)}
            return replace(meeting, forces=forces), side
    return None


def _lock(year: Year, region: Region, meeting: Meeting) -> Events:
    world, (attackers, defenders) = year.world, meeting.forces.values()
    for one, other in product(attackers.armies, defenders.armies):
        year.stalemates.add((region.id, frozenset((master(world, one), master(world, other)))))
    for army in (*attackers.armies, *defenders.armies):
        yield repostured(world, year.day, StalemateHeld, army, {"engaged": True})


def _clear_field(year: Year, region: Region, meeting: Meeting) -> Events:
    for force in meeting.forces.values():
        for army in force.armies:
            if not (army.gone or army.units):
                yield from break_up(year.world, year.day, army)
    yield from disengage(year.world, year.day, region)


def disengage(world: World, day: int, region: Region) -> Events:
    """A stalemate lasts only while there is an enemy in it."""
    armies = [
        army for army in armies_in(world, region) if LastWar.of(world).posture(army.id).engaged
    ]
    masters = {master(world, army) for army in armies}
    for army in armies:
        if not any(foes(world, master(world, army), other, region) for other in masters):
            duty = "locked in battle"
            yield repostured(world, day, ArmyStoodDown, army, {"engaged": False}, duty=duty)


def _drive_out(
    year: Year,
    region: Region,
    meeting: Meeting,
    loser: Side,
    defeat: Defeat | None,
    sallying: Army | None = None,
) -> Events:
    """An army that sallied out is driven back in, or losing would be its way out of a siege."""
    world = year.world
    victor = meeting.victor(world, year.day, other_side(loser))
    beaten, victors = meeting.forces[loser].armies, meeting.forces[other_side(loser)].armies
    masters = {master(world, army) for army in beaten}
    for army in beaten:
        year.beaten.add(army.id)
        year.beaten_by |= {(army.id, master(world, each)) for each in victors}
        if army.units and not (army is sallying and is_besieged(world, army)):
            yield from fall_back(year, army, victor, defeat)
    # The siege must end before a relief army could be taken for a garrison.
    yield from sieges.review_siege(world, year.day, region)
    remaining = {master(world, army) for army in armies_in(world, region) if army.units}
    if region.holder in masters - remaining - {region.owner} and not meeting.ground.at_sea:
        yield RegionFreed(
            day=year.day,
            faction=region.holder,
            region=region.id,
            owner=region.owner,
            cause=say("its army was beaten before the countryside was taken"),
        )


def assault(year: Year, army: Army, region: Region) -> Events:
    """Its faction's other armies here, and its allies', go in with it unless they are defending."""
    world, faction = year.world, master(year.world, army)
    holder = faction if region.holder is None else region.holder
    storming = [
        other
        for other in armies_in(world, region)
        if other is army or not LastWar.of(world).posture(other.id).defending
        if fight_together(world, faction, master(world, other), holder)
    ]
    require_force(world, storming, region)
    inside = armies_inside(world, region)
    defenders = _force(year, region.holder or 0, inside, garrison=garrison(world, region))
    attackers = _force(year, faction, storming, storming=True)
    meeting = Meeting.of(world, attackers, defenders, BattleSite(region, at_sea=False))
    loser: Side | None = "defenders"
    defeat = None
    if meeting.hosts["defenders"].men:
        if not meeting.hosts["attackers"].men:
            raise Refused(say("{army} has nobody who can storm walls: cavalry cannot.", army.name))
        result = yield from _battle(year, "storming", region, meeting)
        loser, defeat = result.loser, result.defeat
    if loser == "defenders":
        besiegers = [each.id for each in storming]
        yield from sieges.fall(world, year.day, region, faction, besiegers, None)
    elif loser:
        yield from _drive_out(year, region, meeting, loser, defeat)
    yield from _clear_field(year, region, meeting)
