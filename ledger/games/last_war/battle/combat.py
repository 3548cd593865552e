"""The rounds of a field battle: blows, broken sectors and morale."""

from collections import Counter
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from math import gcd
from typing import Any

from ledger.games.last_war import settings
from ledger.games.last_war.battle.hosts import Host, SlotTroops
from ledger.games.last_war.battle.plans import FACING, SECTORS, sector_of
from ledger.games.last_war.events.field_battles import (
    MoraleTested,
    Reason,
    SectorStruck,
    SectorTested,
    WallsTested,
)
from ledger.games.last_war.events.orders import Defeat
from ledger.plugin.events import SIDES, Event, Events, Side, other_side
from ledger.plugin.values import ONE, Day, Dice, Fixed, HouseRules, Roll, divide, divide_up, shares

DEFEATS: tuple[Defeat, ...] = ("retreat", "rout", "disaster")
_TESTS_AT_EACH = 5
_PERCENT = 100


@dataclass(frozen=True)
class Result:
    rounds: int
    loser: Side | None
    defeat: Defeat | None
    # By side, then by unit.
    losses: Mapping[Side, Mapping[int, int]]
    reason: Reason = "ruling"


def morale_weights(tech: Fixed, bonus: int, penalties: int) -> tuple[int, int]:
    """To pass and to fail: tech / 4 against 1, scaled until both are whole."""
    passing = tech // 4 + max(0, bonus) * ONE
    failing = (1 + penalties + max(0, -bonus)) * ONE
    scale = gcd(passing, ONE)
    return passing // scale, failing // scale


def morale_rolls(dice: Dice, key: str, passing: int, failing: int) -> tuple[list[Roll], int]:
    """Roll until a pass or three failures. Returns the rolls and the failures."""
    rolls: list[Roll] = []
    for failures in range(len(DEFEATS)):
        rolls.append(dice.roll(f"{key}/{failures + 1}", passing + failing))
        if rolls[-1].value <= passing:
            return rolls, failures
    return rolls, len(DEFEATS)


def _factor(edge: Fixed) -> tuple[int, int]:
    """A tenth more for each point of edge, and the inverse against it, as a fraction."""
    return (10 * ONE + edge, 10 * ONE) if edge >= 0 else (10 * ONE, 10 * ONE - edge)


def _wheel(beats: Mapping[str, tuple[str, ...]], ours: str, theirs: str) -> int:
    return (theirs in beats.get(ours, ())) - (ours in beats.get(theirs, ()))


def _match_up(rules: HouseRules, ours: str, theirs: str) -> int:
    beats = settings.MATCH_UPS(rules)
    prey = {troops: beats.get(troops, ())[:1] for troops in (ours, theirs)}
    usual = _wheel(beats, ours, theirs) * settings.MATCH_UP(rules)
    return usual + _wheel(prey, ours, theirs) * settings.PREY_EDGE(rules)


def _outflanking(rules: HouseRules, ours: Host, theirs: Host) -> int:
    return settings.OUTFLANKING(rules).get(ours.tactic, 0) if theirs.dug_in else 0


@dataclass
class _Line:
    """A host in the thick of it."""

    host: Host
    lost: Counter[str] = field(default_factory=Counter)
    broken: set[str] = field(default_factory=set)
    fifths_tested: int = 0

    def front(self) -> dict[str, SlotTroops]:
        """Who is fighting in each sector. A reserve comes after its front in the host."""
        standing = (each for each in reversed(self.host.troops) if each.slot not in self.broken)
        by_sector = {sector_of(each.slot): each for each in standing}
        return {sector: by_sector[sector] for sector in SECTORS if sector in by_sector}

    def left(self, troops: SlotTroops) -> int:
        return troops.men - self.lost[troops.slot]

    def setbacks(self, rules: HouseRules) -> int:
        """What weighs on its morale: its broken slots, or only the sectors that nobody holds."""
        if settings.LOST_SECTOR(rules) == "slot":
            return len(self.broken)
        return len(set(map(sector_of, self.broken)) - set(self.front()))

    def shocks(self, rules: HouseRules) -> int:
        """The breaks that have called for a test of morale."""
        return self.setbacks(rules) if settings.LOST_SECTOR(rules) == "sector" else len(self.broken)

    def is_relieved(self) -> bool:
        """Whether a reserve holds a sector whose front has broken."""
        return not self.front().keys().isdisjoint(map(sector_of, self.broken))

    def losses(self) -> Counter[int]:
        by_unit: Counter[int] = Counter()
        for troops in self.host.troops:
            by_unit.update(shares(self.lost[troops.slot] // troops.worth, troops.members))
        return by_unit


class Combat:
    def __init__(
        self, hosts: Mapping[Side, Host], rules: HouseRules, dice: Dice, key: str, battle: int = 0
    ) -> None:
        self._lines = {side: _Line(host) for side, host in hosts.items()}
        self._rules, self._dice, self._key, self._battle = rules, dice, key, battle
        self._day = self._round = 0
        all_men = sum(host.men for host in hosts.values())
        self._frontage = divide_up(all_men * settings.FRONTAGE(rules), ONE)

    def fight(self, day: Day = 0) -> Generator[Event, None, Result]:
        self._day = day
        defeats: dict[Side, Defeat] = {}
        while not defeats and self._round < settings.ROUNDS(self._rules):
            self._round += 1
            hit = yield from self._exchange_blows()
            for side, line in self._lines.items():
                shocks = line.shocks(self._rules)
                for troops in line.front().values():
                    if (side, troops.slot) in hit:
                        yield from self._test_sector(side, troops)
                if not line.front():
                    defeats[side] = "disaster"
                elif tested := self._test_morale(side, line.shocks(self._rules) > shocks):
                    yield tested
                    defeats |= {side: tested.defeat} if tested.defeat else {}
        loser = self._worse_off(defeats)
        losses = {side: line.losses() for side, line in self._lines.items()}
        if loser and (walls := self._test_walls(loser)):
            yield walls
            if walls.held:
                return Result(self._round, None, None, losses, "walls held")
        defeat = defeats[loser] if loser else None
        return Result(self._round, loser, defeat, losses, self._reason(defeats, loser))

    def _reason(self, defeats: Mapping[Side, Defeat], loser: Side | None) -> Reason:
        if loser is None:
            return "both gave way" if defeats else "nobody gave way"
        if defeats.get(other_side(loser)) == defeats[loser]:
            return "lost more"
        if not self._lines[loser].front():
            return "no sector left"
        return "failed worse" if other_side(loser) in defeats else "gave way"

    def _stamp(self, side: Side) -> dict[str, Any]:
        return {"day": self._day, "battle": self._battle, "round": self._round, "side": side}

    def _roll_key(self, side: Side, *matters: str) -> str:
        return "/".join([self._key, str(self._round), side, *matters])

    def _exchange_blows(self) -> Generator[Event, None, set[tuple[Side, str]]]:
        """Everyone strikes with the men that they had when the round began."""
        fronts = {side: line.front() for side, line in self._lines.items()}
        strikers = [
            (side, sector, troops, self._lines[side].left(troops))
            for side in SIDES
            for sector, troops in fronts[side].items()
        ]
        hit: set[tuple[Side, str]] = set()
        for side, sector, troops, men in strikers:
            enemy, enemy_front = self._lines[other_side(side)], fronts[other_side(side)]
            wishes = (
                *self._lines[side].host.plan.targets.get(sector, ()),
                FACING[sector],
                *SECTORS,
            )
            target = next(enemy_front[wish] for wish in wishes if wish in enemy_front)
            blow = self._blow(side, troops, men, target, enemy_front.get(FACING[sector]))
            fallen = enemy.lost[target.slot] // target.worth
            enemy.lost[target.slot] += blow.losses
            hit |= {(other_side(side), target.slot)} if blow.losses else set()
            if target.worth > 1:
                # Blows add up until they have felled a whole one.
                felled = enemy.lost[target.slot] // target.worth - fallen
                blow = blow.model_copy(update={"losses": felled})
            yield blow
        return hit

    def _blow(
        self,
        side: Side,
        troops: SlotTroops,
        men: int,
        target: SlotTroops,
        facing: SlotTroops | None,
    ) -> SectorStruck:
        rules, ours, theirs = self._rules, troops.values, target.values
        line, enemy = self._lines[side], self._lines[other_side(side)]
        tactics = _wheel(settings.TACTIC_WHEEL(rules), line.host.tactic, enemy.host.tactic)
        edge = (
            _match_up(rules, troops.like or troops.type, target.like or target.type)
            + tactics * settings.TACTIC_EDGE(rules)
            + _outflanking(rules, line.host, enemy.host)
            - _outflanking(rules, enemy.host, line.host)
            + (facing is None) * settings.FLANKING(rules)
        )
        hit = ours["superiority"] - theirs["superiority"] + ours["offence"] - theirs["defence"]
        hit += edge * ONE
        kill = ours["lethality"] - theirs["survival"]
        roll = self._dice.roll(self._roll_key(side, sector_of(troops.slot)), 6)
        (hit_up, hit_down), (kill_up, kill_down) = _factor(hit), _factor(kill)
        striking = min(men, self._frontage)
        if facing and facing is not target:
            striking = divide_up(striking * settings.TURNING(rules), ONE)
        # The die gives from 15 to 25 twentieths.
        felled = divide(
            striking * settings.DAMAGE(rules) * hit_up * kill_up * (13 + 2 * roll.value),
            ONE * hit_down * kill_down * 20,
        )
        return SectorStruck(
            **self._stamp(side),
            slot=troops.slot,
            men=striking,
            waiting=men - striking or None,
            target=target.slot,
            hit=hit,
            kill=kill,
            roll=roll,
            losses=min(felled, enemy.left(target)),
        )

    def _test_sector(self, side: Side, troops: SlotTroops) -> Events:
        rules, line = self._rules, self._lines[side]
        lost = line.lost[troops.slot]
        if lost * ONE >= settings.MAULED_AT(rules) * troops.men:
            chance = settings.MAULED_BREAK(rules)
        elif lost * ONE >= settings.SHAKEN_AT(rules) * troops.men:
            chance = settings.SHAKEN_BREAK(rules)
        else:
            return
        holds_up_to = _PERCENT - divide(chance * _PERCENT, ONE)
        key = self._roll_key(side, sector_of(troops.slot), "break")
        roll = self._dice.roll(key, _PERCENT) if line.left(troops) else None
        if broke := roll is None or roll.value > holds_up_to:
            line.broken.add(troops.slot)
        yield SectorTested(
            **self._stamp(side),
            slot=troops.slot,
            lost=lost // troops.worth,
            of=troops.heads,
            holds_up_to=holds_up_to,
            roll=roll,
            broke=broke,
        )

    def _test_morale(self, side: Side, sector_broke: bool) -> MoraleTested | None:
        line, enemy = self._lines[side], self._lines[other_side(side)]
        host = line.host
        fifths = line.lost.total() * _TESTS_AT_EACH // host.men
        if fifths == line.fifths_tested and not sector_broke:
            return None
        line.fifths_tested = fifths
        far_from_home = host.on_hostile_ground and self._round > settings.HOSTILE_ROUNDS(
            self._rules
        )
        bonus = host.morale + (host.men >= 2 * enemy.host.men)
        bonus += line.is_relieved() * settings.RESERVE_MORALE(self._rules)
        penalties = line.setbacks(self._rules) + far_from_home
        passing, failing = morale_weights(host.tech, bonus, penalties)
        rolls, failures = morale_rolls(self._dice, self._roll_key(side, "morale"), passing, failing)
        return MoraleTested(
            **self._stamp(side),
            passes_up_to=passing,
            rolls=tuple(rolls),
            defeat=DEFEATS[failures - 1] if failures else None,
        )

    def _test_walls(self, loser: Side) -> WallsTested | None:
        faces = divide_up(settings.WALLS_HOLD(self._rules) * _PERCENT, ONE)
        line = self._lines[loser]
        if not (faces and line.host.holds_walls):
            return None
        roll, holds_from = self._dice.roll(f"{self._key}/walls", _PERCENT), _PERCENT - faces + 1
        return WallsTested(
            day=self._day,
            battle=self._battle,
            holds_from=holds_from,
            roll=roll,
            held=roll.value >= holds_from,
        )

    def _worse_off(self, defeats: Mapping[Side, Defeat]) -> Side | None:
        """If both give way at once: the worse failure, then the greater share of men lost."""

        def plight(side: Side) -> tuple[int, int]:
            share = self._lines[side].lost.total() * self._lines[other_side(side)].host.men
            return DEFEATS.index(defeats[side]), share

        worst = sorted(defeats, key=plight)
        tied = len(worst) == 2 and plight(worst[0]) == plight(worst[1])
        return worst[-1] if worst and not tied else None
