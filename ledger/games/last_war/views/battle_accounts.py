"""A battle as its two sides would tell it: the lines, the turning points, and why it ended."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from ledger.games.last_war.events.field_battles import (
    FieldDecided,
    HostDrawnUp,
    MoraleTested,
    Reason,
    SectorStruck,
    SectorTested,
)
from ledger.games.last_war.realm.allegiance import master
from ledger.plugin.events import SIDES, BattleBegan, BattleRecorded, Event, Side, other_side
from ledger.plugin.values import divide
from ledger.plugin.words import (
    capitalised,
    coded,
    counted,
    filled,
    joined,
    listed,
    men,
    plural,
    say,
    template,
)
from ledger.plugin.world import Viewer, World, sightings

# Each slot as a sentence's subject, and as a place.
_POSITIONS = {
    "centre": (say("the centre"), say("in the centre")),
    "left": (say("the left wing"), say("on the left wing")),
    "right": (say("the right wing"), say("on the right wing")),
    "centre reserve": (say("the centre reserve"), say("in the centre reserve")),
    "left reserve": (say("the left reserve"), say("in the left reserve")),
    "right reserve": (say("the right reserve"), say("in the right reserve")),
}
_FLIGHTS = {
    None: template("{side} kept its nerve"),
    "retreat": template("{side} began to fall back"),
    "rout": template("{side} broke and ran"),
    "disaster": template("{side} fell apart"),
}
_ENDS = {
    "retreat": template("{side} withdrew in good order."),
    "rout": template("{side} was routed."),
    "disaster": template("{side} met with disaster."),
}
_WHY: dict[Reason, str] = {
    "gave way": template("{winner} won because {loser} lost heart first."),
    "failed worse": template(
        "{winner} won because, though both sides gave way, {loser} did so in the greater disorder."
    ),
    "lost more": template(
        "{winner} won because, when both sides gave way at once, "
        "{loser} had lost the greater share of its men."
    ),
    "no sector left": template(
        "{winner} won because {loser} had no part of its line left standing."
    ),
    "ruling": template("{winner} won by the GM's ruling."),
}
_WHY_NOBODY: dict[Reason, str] = {
    "nobody gave way": template("Nobody won: after {rounds}, neither side had given way."),
    "both gave way": template(
        "Nobody won: both sides gave way at once, and neither was the worse off."
    ),
    "walls held": template("Nobody won: the defenders wavered, but the walls held."),
    "ruling": template("Nobody won, by the GM's ruling."),
}


@dataclass
class _Side:
    # The factions with men or a say in it, and its armies by whoever may know their names.
    factions: list[int]
    armies: dict[int, tuple[int, int]]
    name: str = ""
    # Its name at the start of a sentence.
    subject: str = ""
    host: HostDrawnUp | None = None
    lost: int = 0
    # By its own slots, the enemies that they felled.
    felled: Counter[str] = field(default_factory=Counter)

    @property
    def men(self) -> int:
        return sum(slot.men for slot in self.host.slots) if self.host else 0


@dataclass
class _Battle:
    sides: dict[Side, _Side]
    region: int | None
    tests: list[SectorTested | MoraleTested] = field(default_factory=list)
    end: FieldDecided | None = None


def _side(world: World, units: Sequence[int]) -> _Side:
    members = [world.units[unit] for unit in units]
    armies = [world.armies[unit.army] for unit in members if unit.army is not None]
    factions = [*(master(world, army) for army in armies), *(unit.faction for unit in members)]
    knowing = {army.id: (army.faction, master(world, army)) for army in armies}
    return _Side(list(dict.fromkeys(factions)), knowing)


def _reason(battle: _Battle, end: FieldDecided) -> Reason:
    """A battle of the first edition has not recorded it, but its last tests of morale show it."""
    if end.reason or end.overruled:
        return end.reason or "ruling"
    failed = {t.side: t.defeat for t in battle.tests if isinstance(t, MoraleTested) and t.defeat}
    for side, troops in battle.sides.items():
        broken = {
            t.slot
            for t in battle.tests
            if isinstance(t, SectorTested) and t.broke and t.side == side
        }
        if troops.host and broken >= {slot.name for slot in troops.host.slots}:
            failed[side] = "disaster"
            if side == end.loser and failed.get(other_side(side)) != "disaster":
                return "no sector left"
    if end.loser is None:
        return "both gave way" if failed else "nobody gave way"
    if other_side(end.loser) not in failed:
        return "gave way"
    return "lost more" if failed[other_side(end.loser)] == end.defeat else "failed worse"


class BattleAccounts:
    """It notes every battle, and puts into words only those that the reader fought."""

    def __init__(self, reader: Viewer) -> None:
        self._reader = reader
        self._open: dict[int, _Battle] = {}
        self._told: dict[int, list[str]] = {}

    def of(self, battle: int) -> list[str]:
        return self._told.get(battle, [])

    def follow(self, world: World, event: Event) -> None:
        if isinstance(event, BattleBegan):
            units = dict(zip(SIDES, (event.attackers, event.defenders), strict=True))
            sides = {side: _side(world, units[side]) for side in SIDES}
            places = {world.armies[army].region for each in sides.values() for army in each.armies}
            self._open[event.battle] = _Battle(sides, places.pop() if len(places) == 1 else None)
        if not (battle := self._open and self._open.get(getattr(event, "battle", None) or 0)):
            return
        match event:
            case HostDrawnUp():
                battle.sides[event.side].host = event
            case SectorStruck():
                battle.sides[event.side].felled[event.slot] += event.losses
                battle.sides[other_side(event.side)].lost += event.losses
            case SectorTested() | MoraleTested():
                battle.tests.append(event)
            case FieldDecided():
                battle.end = event
                for side, lost in (event.lost or {}).items():
                    battle.sides[side].lost = lost
            case BattleRecorded():
                del self._open[event.battle]
                if battle.end and (self._reader.is_gm or self._reader.faction in event.factions):
                    _name_sides(world, battle, event)
                    self._told[event.battle] = list(self._account(world, battle, battle.end))

    def _is_own(self, *factions: int) -> bool:
        return self._reader.is_gm or self._reader.faction in factions

    def _account(self, world: World, battle: _Battle, end: FieldDecided) -> Iterator[str]:
        first, second = (battle.sides[side] for side in SIDES)
        attackers = say("{side} ({force})", first.subject, self._force(world, first))
        defenders = say("{side} ({force})", second.name, self._force(world, second))
        region = world.regions.get(battle.region or 0)
        near = region and self._is_own(*filter(None, sightings.onlookers(world, region)))
        where = say(" in {region}", region.name) if region and near else ""
        meeting = [say("{attackers} attacked {defenders}{where}.", attackers, defenders, where)]
        own = [side for side in battle.sides.values() if self._is_own(*side.factions)]
        yield joined([*meeting, *(_deployment(side, side.host) for side in own if side.host)])
        if turns := list(_turning_points(battle, end)):
            yield joined([*turns, *(_hardest_blows(side) for side in own if +side.felled)])
        yield joined(_ending(battle, end))

    def _force(self, world: World, side: _Side) -> str:
        armies = [
            world.names[army] for army, owners in side.armies.items() if self._is_own(*owners)
        ]
        slots = side.host.slots if side.host else ()
        garrison = sum(slot.men for slot in slots if slot.troops == "garrison")
        among = [
            *armies,
            *[say("a garrison of {garrison:,}", garrison)] * (0 < garrison < side.men),
        ]
        count = (
            say("a garrison of {garrison:,}", garrison)
            if 0 < garrison == side.men
            else men(side.men)
        )
        return joined([count, listed(among)], ": ") if among else count


def _name_sides(world: World, battle: _Battle, record: BattleRecorded) -> None:
    """A garrison is in no list of units, so its faction is the one that is left over."""
    attackers, defenders = battle.sides.values()
    defenders.factions += (
        f for f in record.factions if f not in attackers.factions + defenders.factions
    )
    civil = not set(attackers.factions).isdisjoint(defenders.factions)
    for key, side in battle.sides.items():
        if civil or not side.factions:
            side.name = (
                say("the attacking side") if key == "attackers" else say("the defending side")
            )
            side.subject = capitalised(side.name)
        else:
            leader, *others = (world.names[faction] for faction in side.factions)
            side.name = say("the side of {leader}", listed([leader, *others])) if others else leader
            has_article = bool(others) or leader.startswith("the ")
            side.subject = capitalised(side.name) if has_article else leader


def _deployment(side: _Side, host: HostDrawnUp) -> str:
    slots = [
        say(
            "{men:,} {troops} {where}",
            slot.men,
            coded("type", slot.troops),
            _POSITIONS[slot.name][1],
        )
        for slot in host.slots
    ]
    out = host.sitting_out
    idle = plural(
        out, "{count:,} man could take no part.", "{count:,} men could take no part.", out
    )
    fought = say(
        "{side} fought by the {tactic} tactic, with {troops}.",
        *(side.subject, host.its_tactic, listed(slots)),
    )
    return joined([fought if slots else "", idle if out else ""])


def _break(test: SectorTested, side: str) -> str:
    position, _ = _POSITIONS[test.slot]
    if test.lost >= test.of:
        return say("{position} of {side} was wiped out", position, side)
    return say(
        "{position} of {side} broke, with {lost:,} of its {men} down",
        position,
        side,
        test.lost,
        men(test.of),
    )


def _turning_points(battle: _Battle, end: FieldDecided) -> Iterator[str]:
    fled = SIDES if _reason(battle, end) == "both gave way" else (end.loser,)
    for number, tests in groupby(battle.tests, lambda test: test.round):
        turns = []
        for test in tests:
            name = battle.sides[test.side].name
            if isinstance(test, MoraleTested) and test.defeat and test.side not in fled:
                turns.append(say("{side} wavered", name))
            elif isinstance(test, MoraleTested):
                turns.append(say(_FLIGHTS[test.defeat], name))
            elif test.broke:
                turns.append(_break(test, name))
        if turns:
            yield say("In round {number} {turns}.", number, joined(turns, "; "))


def _hardest_blows(side: _Side) -> str:
    ((slot, felled),) = side.felled.most_common(1)
    troops = next(each.troops for each in side.host.slots if each.name == slot) if side.host else ""
    return say(
        "For {side}, the {troops} {where} struck hardest, and felled {felled:,}.",
        *(side.name, coded("type", troops), _POSITIONS[slot][1], felled),
    )


def _toll(side: _Side, name: str) -> str:
    if not side.lost:
        return say("{name} lost nobody", name)
    share = divide(100 * side.lost, side.men) or say("under 1")
    return say("{name} lost {lost:,} of {men} ({share}%)", name, side.lost, men(side.men), share)


def _ending(battle: _Battle, end: FieldDecided) -> Iterator[str]:
    reason = _reason(battle, end)
    if end.loser and end.defeat:
        loser, winner = (battle.sides[side] for side in (end.loser, other_side(end.loser)))
        why = _WHY.get(reason)
        yield filled(why, winner=winner.subject, loser=loser.name) if why else end.why
        yield say(_ENDS[end.defeat], loser.subject)
    else:
        why = _WHY_NOBODY.get(reason)
        yield filled(why, rounds=counted(end.rounds, "round", "rounds")) if why else end.why
    if end.lost or not end.overruled:
        first, second = battle.sides.values()
        yield say("{tolls}.", listed([_toll(first, first.subject), _toll(second, second.name)]))
