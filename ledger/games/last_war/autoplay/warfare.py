"""What a realm wishes of its armies."""

from collections.abc import Collection, Iterator
from itertools import islice
from math import sqrt

from ledger.games.last_war import settings
from ledger.games.last_war.autoplay.knowledge import Column, Knowledge, strength_of
from ledger.games.last_war.autoplay.wishes import Line, Wish
from ledger.games.last_war.battle.hosts import has_any_skill, is_cavalry
from ledger.games.last_war.reading.march_spelling import spelt
from ledger.games.last_war.realm.allegiance import may_cross
from ledger.games.last_war.realm.year import is_held
from ledger.games.last_war.state import LastWar, is_besieging, sieges_in
from ledger.games.last_war.war.movement import allowance, ways_from
from ledger.games.last_war.war.token_forces import hands
from ledger.plugin.words import say
from ledger.plugin.world import Region

# How many of its columns it thinks about, and how many goals for each.
_COLUMNS, _GOALS, _MERGERS = 6, 6, 12
# Its strength over a city's defenders, below which a siege is not worth its actions.
_BESIEGES_AT = 0.6


def warfare(knows: Knowledge, spared: Collection[int] = ()) -> Iterator[Wish]:
    """`spared` are the enemies whose peace it is accepting."""
    yield from _commanders(knows)
    for column in knows.columns[:_COLUMNS]:
        yield from _Campaign(knows, column, spared).wishes()
    for column in islice((each for each in knows.columns if each.armies[1:]), _MERGERS):
        reason = say("to fight as one army")
        lines = [
            Line("reorganise", f" {army.name}: {column.army.name}", reason)
            for army in column.armies[1:]
        ]
        yield Wish(100, lines)


def _commanders(knows: Knowledge) -> Iterator[Wish]:
    world, war = knows.world, LastWar.of(knows.world)
    own = [army for army in world.armies.present() if army.faction == knows.id]
    posted = {each for army in own for each in (army.commander, war.posture(army.id).mage)}
    skills = settings.GENERAL_SKILLS(world.house_rules)
    free = [
        each
        for each in world.characters.present()
        if each.faction == knows.id and not each.absence and each.id not in posted
    ]
    free.sort(key=lambda each: not has_any_skill(world, each.id, skills))
    leaderless = (c.army for c in knows.columns if not c.army.commander and c.army in own)
    for army, leader in zip(leaderless, free, strict=False):
        yield Wish(
            100, [Line("assign", f" {army.name}: {leader.name}", say("it has no commander"))]
        )


class _Campaign:
    """What one column could do in this turn."""

    def __init__(self, knows: Knowledge, column: Column, spared: Collection[int]) -> None:
        self.knows, self.column, self.world = knows, column, knows.world
        self.army, self.temper = column.army, knows.temper
        self.here = self.world.regions[self.army.region]
        self.steps = allowance(self.world, self.army.faction, self.army.id, column.units)
        self.enemies = [each for each in knows.enemies if each not in spared]
        self.invaded = [e for e in self.enemies if knows.odds(e) >= self.temper.invades_at]
        self.is_token = hands(self.world, column.units) < knows.least_force
        # So that of two columns, the stronger has the first choice.
        self.rank = column.strength / max(1, knows.strength)

    def wishes(self) -> Iterator[Wish]:
        goals = (wish for way in self._ways() if (wish := self._at_the_end_of(way)))
        yield from islice(goals, _GOALS)
        yield from self._at_rest()

    def _ways(self) -> Iterator[list[Region]]:
        """Nearest first. They end at an enemy that has been seen, and never lead through it."""
        knows = self.knows

        def is_open(region: Region) -> bool:
            lawful = region.owner in self.enemies or may_cross(self.world, knows.id, region)
            return lawful and not region.land.sea

        yield []
        if self.steps:
            ways = ways_from(self.world, self.here, is_open)
            yield from (way for way in ways if not any(knows.foes_in[r.id] for r in way[:-1]))

    def _aim(self, region: Region) -> tuple[float, str] | None:
        """What going there is worth, and why."""
        knows, siege = self.knows, sieges_in(self.world).get(region.id)
        rulers = {region.owner, region.holder} - {knows.id}
        if not rulers:
            if region is self.here or not knows.foes_in[region.id]:
                return None
            if siege:
                return 95, say("to relieve {region}", region.name)
            return 85, say("to drive the enemy from {region}", region.name)
        if not rulers <= {None, *self.enemies} or (siege and siege.faction != knows.id):
            return None
        if knows.was_ours(region):
            return 80, say("to win back {region}", region.name)
        if region.holder == knows.id or (
            is_besieging(self.world, self.army) and region is self.here
        ):
            return 82, say("to finish taking {region}", region.name)
        if rulers == {None}:
            return 50, say("{region} is free land", region.name)
        if rulers <= {None, *self.invaded}:
            return 70, say("to take {region} from the enemy", region.name)
        return None

    def _at_the_end_of(self, way: list[Region]) -> Wish | None:
        region = way[-1] if way else self.here
        foes = self.knows.foes_in[region.id]
        if not (aim := self._aim(region)) or self.column.strength < self.temper.fights_at * foes:
            return None
        if (acts := self._acts(region)) is None:
            return None
        (score, reason), name = aim, f" {self.army.name}"
        lines = [Line("move", f"{name}: {spelt(way[: self.steps])}", reason)] if way else []
        if len(way) <= self.steps:
            lines += (Line(act, name, reason) for act in acts)
            lines += self._tactic(is_dug_in=self._is_barred(region))
        score += self.rank - 4 * sqrt(len(way)) - 5 * (len(way) > self.steps)
        return Wish(score, lines, [self.army.id, region.id])

    def _acts(self, region: Region) -> list[str] | None:
        """What takes it, or None if this column cannot."""
        knows, rules = self.knows, self.world.house_rules
        conquest = ["conquer"] * (region.owner != knows.id)
        if not is_held(region, knows.id) and self.is_token:
            return None
        if region.land.city is None or region.holder == knows.id:
            return conquest
        defenders = knows.walls_of(region) + knows.foes_in[region.id]
        foot = strength_of([unit for unit in self.column.units if not is_cavalry(unit, rules)])
        if not defenders or foot >= max(1, self.temper.storms_at * defenders):
            return ["assault", *conquest]
        return ["besiege"] if self.column.strength >= _BESIEGES_AT * defenders else None

    def _is_barred(self, region: Region) -> bool:
        """It expects an enemy to defend its own land where it was seen, or at the only way in."""
        knows = self.knows
        gates = [each for each in knows.frontier if each.owner == region.owner]
        is_likely = knows.foes_in[region.id] or [each.id for each in gates] == [region.id]
        return bool(is_likely) and region.owner in self.enemies and not knows.was_ours(region)

    def _tactic(self, *, is_dug_in: bool) -> Iterator[Line]:
        rules, plan = self.world.house_rules, LastWar.of(self.world).posture(self.army.id).plan
        usual, edges = next(iter(settings.TACTICS(rules))), settings.OUTFLANKING(rules)
        wheel = settings.TACTIC_WHEEL(rules) if self.temper.is_wily else {}
        tactic = next((each for each, beaten in wheel.items() if usual in beaten), usual)
        tactic = max(edges, key=edges.__getitem__) if is_dug_in and edges else tactic
        is_free = not self.knows.is_stand_in and tactic in settings.TACTICS(rules)
        if is_free and tactic != (plan.tactic or usual):
            reason = (
                say("the enemy may have dug in") if is_dug_in else say("best in the open field")
            )
            yield Line("tactic", f" {self.army.name}: {tactic}", reason)

    def _at_rest(self) -> Iterator[Wish]:
        knows, name, claims = self.knows, f" {self.army.name}", [self.army.id]
        tactic = list(self._tactic(is_dug_in=False))
        if knows.foes_in[self.here.id]:
            score = 90 if self.here.holder == knows.id else 45
            yield Wish(score, [Line("defend", name, say("the enemy is upon it")), *tactic], claims)
        elif knows.enemies and self.temper.digs_in:
            line = Line("defend", f"{name}: field", say("to bar the way"))
            yield Wish(40 + self.rank, [line, *tactic], claims)
        elif (knows.enemies or knows.feared) and self.rank > 1 / 3:
            line = Line("react", name, say("to meet any invader"))
            yield Wish(40 + self.rank, [line, *tactic], claims)
        main = knows.columns[0].army
        if not knows.is_stand_in and main.region != self.here.id:
            for way in islice((w for w in self._ways() if w and w[-1].id == main.region), 1):
                march = f"{name}: {spelt(way[: self.steps])}"
                line = Line("move", march, say("to join {army}", main.name))
                yield Wish(35 + 80 * min(self.rank, 1 / 8), [line], claims)
