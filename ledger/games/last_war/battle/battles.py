"""One whole battle, from drawing up to the fates of the beaten. No army moves here."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, replace

from ledger.games.last_war import settings
from ledger.games.last_war.battle.combat import Combat, Result
from ledger.games.last_war.battle.fates import Flight, Victor
from ledger.games.last_war.battle.hosts import BattleSite, Force, Host, draw_up, is_ship
from ledger.games.last_war.events.field_battles import FieldDecided, HostDrawnUp, Slot
from ledger.games.last_war.events.orders import Verdict
from ledger.games.last_war.realm.allegiance import friends, master
from ledger.plugin.battles import BattleRules, Loss, RollKeys, Tally, conclude, units_on
from ledger.plugin.events import SIDES, Event, Events, Side, other_side
from ledger.plugin.values import Day, Dice, HouseRules, Refused
from ledger.plugin.words import say
from ledger.plugin.world import Battle, Unit, World

SYSTEM = "last-war"


@dataclass(frozen=True)
class Meeting:
    forces: Mapping[Side, Force]
    ground: BattleSite
    hosts: Mapping[Side, Host]

    @classmethod
    def of(cls, world: World, attackers: Force, defenders: Force, ground: BattleSite) -> "Meeting":
        forces = dict(zip(SIDES, (attackers, defenders), strict=True))
        return cls(forces, ground, {side: draw_up(world, forces[side], ground) for side in SIDES})

    def victor(self, world: World, day: Day, side: Side) -> Victor:
        faction, plan = self.forces[side].faction or None, self.hosts[side].plan
        return Victor(world=world, day=day, faction=faction, takes_prisoners=plan.takes_prisoners)


def _drawn_up(world: World, day: Day, battle: int, side: Side, meeting: Meeting) -> HostDrawnUp:
    host, force = meeting.hosts[side], meeting.forces[side]
    masters = (master(world, army) for army in force.armies)
    factions = dict.fromkeys([force.faction, *masters, *(unit.faction for unit in force.units)])
    return HostDrawnUp(
        day=day,
        battle=battle,
        side=side,
        slots=tuple(
            Slot(name=each.slot, troops=each.type, men=each.heads, values=each.values)
            for each in host.troops
        ),
        tactic=host.tactic,
        tech=host.tech,
        morale=host.morale,
        sitting_out=sum(unit.men for unit in force.units) + force.garrison - host.heads,
        parties=tuple(filter(None, factions)) if settings.ACCOUNTS(world.house_rules) else None,
    )


def _decided(world: World, day: Day, battle: int, meeting: Meeting, result: Result) -> FieldDecided:
    accounts = settings.ACCOUNTS(world.house_rules)
    return FieldDecided(
        day=day,
        battle=battle,
        rounds=result.rounds,
        loser=result.loser,
        defeat=result.defeat,
        overruled=result.reason == "ruling",
        reason=result.reason if accounts else None,
        fielded={side: meeting.hosts[side].heads for side in SIDES} if accounts else None,
        lost={side: sum(result.losses[side].values()) for side in SIDES} if accounts else None,
    )


def ruled_result(world: World, meeting: Meeting, verdict: Verdict) -> Result | None:
    """None if the verdict's winner is not in this battle."""
    losses = {
        side: {unit.id: min(unit.men, verdict.losses.get(unit.id, 0)) for unit in force.units}
        for side, force in meeting.forces.items()
    }
    if verdict.winner is None:
        return Result(0, None, None, losses)
    for side, force in meeting.forces.items():
        if friends(world, force.faction, verdict.winner):
            return Result(0, other_side(side), verdict.defeat, losses)
    return None


def fight_out(
    world: World,
    day: Day,
    dice: Dice,
    battle: Battle,
    meeting: Meeting,
    ruled: Result | None = None,
) -> Generator[Event, None, Result]:
    for side in SIDES:
        yield _drawn_up(world, day, battle.id, side, meeting)
    combat = Combat(meeting.hosts, world.house_rules, dice, f"battle/{battle.key}", battle.id)
    result = ruled or (yield from combat.fight(day))
    loser, defeat = result.loser, result.defeat
    yield _decided(world, day, battle.id, meeting, result)
    losses = [
        Loss(unit, result.losses[side].get(unit.id, 0), side == loser and defeat != "retreat")
        for side in SIDES
        for unit in meeting.forces[side].units
    ]
    armies = {loss.unit.id: loss.unit.army for loss in losses}
    factions = {side: force.faction for side, force in meeting.forces.items()}
    yield from conclude(world, day, battle, losses, loser and other_side(loser), factions)
    if loser and defeat and not (beaten := meeting.forces[loser]).behind_walls:
        flight = Flight(
            victor=meeting.victor(world, day, other_side(loser)),
            dice=dice,
            battle=battle.id,
            defeat=defeat,
            at_home=meeting.ground.is_friendly(world, beaten.faction),
        )
        for army in (*beaten.armies, None):
            members = [unit for unit in beaten.units if armies[unit.id] == (army and army.id)]
            yield from flight.of(army, members)
    return result


def _force_of(world: World, units: Sequence[Unit]) -> Force:
    armies = [world.armies[army] for army in dict.fromkeys(unit.army for unit in units) if army]
    faction = master(world, armies[0]) if armies else units[0].faction
    return Force(faction=faction, armies=armies, units=units)


def _direct_meeting(world: World, battle: Battle) -> Meeting:
    """It is fought where the defenders' army stands, or else the attackers', or else nowhere."""
    attackers, defenders = (_force_of(world, units_on(world, battle, side)) for side in SIDES)
    regions = (world.regions[army.region] for army in (*defenders.armies, *attackers.armies))
    at_sea = all(any(is_ship(world, u) for u in force.units) for force in (attackers, defenders))
    ground = BattleSite(next(regions, None), at_sea)
    meeting = Meeting.of(world, attackers, defenders, ground)
    if not all(host.men for host in meeting.hosts.values()):
        raise Refused(
            say("Ships fight only ships."), say("Give each side ships, or each side other troops.")
        )
    if at_sea and not all(is_ship(world, u) for u in (*attackers.units, *defenders.units)):
        on_land = Meeting.of(world, attackers, defenders, replace(ground, at_sea=False))
        ashore = not (ground.region and ground.region.land.sea)
        return on_land if ashore and all(host.men for host in on_land.hosts.values()) else meeting
    return meeting


def _fight(world: World, battle: Battle, dice: Dice) -> Events:
    yield from fight_out(world, world.day, dice, battle, _direct_meeting(world, battle))


@dataclass(frozen=True)
class _Rehearsal:
    hosts: Mapping[Side, Host]
    rules: HouseRules

    def __call__(self, dice: Dice) -> Tally:
        rounds = Combat(self.hosts, self.rules, dice, "rehearsal").fight()
        while True:
            try:
                next(rounds)
            except StopIteration as end:
                result: Result = end.value
                losses = {side: sum(result.losses[side].values()) for side in SIDES}
                return Tally(result.loser and other_side(result.loser), losses)


def _rehearsal(world: World, battle: Battle) -> _Rehearsal:
    return _Rehearsal(_direct_meeting(world, battle).hosts, world.house_rules)


FIELD_BATTLE = BattleRules(
    name=SYSTEM,
    fight=_fight,
    rehearsal=_rehearsal,
    keys=RollKeys(
        [
            "N/(attackers|defenders)/(centre|left|right)(/break)?",
            "N/(attackers|defenders)/morale/N",
            "walls",
            "fate/(leader|army|unit)/WHO(/N)?",
        ]
    ),
)
