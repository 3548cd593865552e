"""Charges, combats, fire and morale tests. The original has no results, so the bands are ours."""

from collections.abc import Mapping
from typing import Any

from ledger.games.empire import modifiers, settings
from ledger.games.empire.events import (
    CommandPointsRenewed,
    CommandPointsSpent,
    GunsFired,
    Regiment,
    RegimentOrdered,
    RegimentsFought,
    RegimentsMoved,
    RegimentTested,
    Throw,
)
from ledger.games.empire.groups import CLEARANCE, UD, gap, group_faults
from ledger.games.empire.state import EmpireTable
from ledger.plugin.battles import Arena
from ledger.plugin.events import Events, Side
from ledger.plugin.values import Dice, HouseRules, Refused, folded
from ledger.plugin.words import counted, say
from ledger.plugin.world import Battle, World


def harmed(
    regiment: Regiment, attritions: int, disorder: bool = False, eliminated: bool = False
) -> Regiment:
    total = regiment.attritions + attritions
    eliminated = eliminated or total >= 2 * regiment.cohesion
    changes = {
        "attritions": 2 * regiment.cohesion if eliminated else total,
        "disordered": regiment.disordered or disorder,
        "eliminated": eliminated,
    }
    return regiment.model_copy(update=changes)


def beaten(regiment: Regiment, margin: int, rules: HouseRules) -> Regiment:
    """Below the first band, which a tie is, it takes an attrition."""
    reached = {band for band, least in settings.BANDS(rules).items() if margin >= least}
    attritions = 4 if "two losses" in reached else 2 if "loss" in reached else 1
    return harmed(regiment, attritions, "disorder" in reached, "eliminated" in reached)


def reform_cost(regiment: Regiment) -> int:
    return 2 if regiment.impetuous else 1


class GamingTable(Arena[Regiment]):
    def __init__(self, world: World, battle: Battle, dice: Dice | None = None) -> None:
        super().__init__(world, battle, dice)
        assert isinstance(battle.state, EmpireTable)
        self.state, self.figures = battle.state, battle.state.figures

    def standing(self, side: Side) -> list[int]:
        return [u for u, each in self.figures.items() if each.side == side and not each.eliminated]

    def on_the_table(self, reference: int | str) -> int:
        if self.figures[unit := self.taking_part(reference)].eliminated:
            raise Refused(say("{unit} has been eliminated.", self.names[unit]))
        return unit

    def _key(self, unit: int, matter: str) -> str:
        return self.key(self.key_of(unit), self.figures[unit].actions + 1, matter)

    def _acted(self, unit: int, figures: dict[int, Regiment], **more: Any) -> dict[str, Any]:
        done = figures[unit].model_copy(update={"actions": figures[unit].actions + 1})
        return self.stamp(unit=unit, figures=figures | {unit: done}, **more)

    def ordered(self, unit: int, deed: str, regiment: Regiment) -> Events:
        yield RegimentOrdered(**self._acted(unit, {unit: regiment}, deed=deed))

    def points_left(self, unit: int) -> int | None:
        """Of its division, or None where command points are not counted."""
        regiment, points = self.figures[unit], settings.COMMAND_POINTS(self.rules)
        spent = self.state.spent.get(regiment.side, {}).get(folded(regiment.division), 0)
        return max(0, points - spent) if points else None

    def can_pay(self, unit: int, points: int) -> bool:
        """A division that has spent nothing can always pay, or a low setting would freeze it."""
        left = self.points_left(unit)
        return left is None or left >= min(points, settings.COMMAND_POINTS(self.rules))

    def _spend(self, unit: int, points: int) -> Events:
        regiment, left = self.figures[unit], self.points_left(unit)
        if left is None or not points:
            return
        if not self.can_pay(unit, points):
            raise Refused(
                say(
                    "That takes {points}, and division {division} has {left} left.",
                    counted(points, "command point", "command points"),
                    *(regiment.division, left),
                ),
                say("{`empire turn`} begins the next turn."),
            )
        whose = {"side": regiment.side, "division": regiment.division}
        yield CommandPointsSpent(**self.stamp(**whose, points=points, left=max(0, left - points)))

    def next_turn(self) -> Events:
        if not (points := settings.COMMAND_POINTS(self.rules)):
            raise Refused(
                say("Command points are not counted."), say("Set empire-command-points above 0.")
            )
        yield CommandPointsRenewed(**self.stamp(turn=self.state.turn + 1, points=points))

    def require_room(self, moved: Mapping[int, Regiment]) -> None:
        placed = {u: each for u, each in {**self.figures, **moved}.items() if each.place}
        for unit in (unit for unit in moved if unit in placed):
            for other, regiment in placed.items():
                in_the_way = other != unit and not regiment.eliminated
                if in_the_way and gap(moved[unit], regiment) < CLEARANCE:
                    name = self.names[other]
                    raise Refused(say("Units stay 0.5 cm apart, and {name} would be closer.", name))

    def move(self, moved: Mapping[int, Regiment], on_road: bool) -> Events:
        """Several units must be a group both where they start and where they end."""
        if len({each.side for each in moved.values()}) > 1:
            raise Refused(
                say("A group is of one side."), say("Move each side's units by themselves.")
            )
        now, then = say("They are no group."), say("They would be no group.")
        for cause, figures in ((now, self.figures), (then, moved)):
            members = {self.names[unit]: figures[unit] for unit in moved}
            if len(moved) > 1 and (fault := next(group_faults(members, on_road), None)):
                raise Refused(cause, say("{fault} Move them one by one.", fault))
        self.require_room(moved)
        unit, cost = next(iter(moved)), settings.MOVE_COST(self.rules)
        yield RegimentsMoved(**self.stamp(unit=unit, figures=moved, saved=cost * (len(moved) - 1)))
        yield from self._spend(unit, cost)

    def _throws(
        self, unit: int, target: int, mine: dict[str, int], his: dict[str, int]
    ) -> tuple[Throw, Throw]:
        if self.figures[unit].side == self.figures[target].side:
            raise Refused(
                say(
                    "{unit} and {target} are on the same side.",
                    *(self.names[unit], self.names[target]),
                )
            )
        return (
            Throw(modifiers=mine, roll=self.dice.roll(self._key(unit, "attack"), 6)),
            Throw(modifiers=his, roll=self.dice.roll(self._key(unit, "defence"), 6)),
        )

    def fire(self, unit: int, target: int) -> Events:
        """Nothing comes back at the guns."""
        ours, theirs = self.figures[unit], self.figures[target]
        throws = self._throws(unit, target, *modifiers.of_fire(ours, theirs))
        margin = throws[0].score - throws[1].score
        hit = {target: beaten(theirs, margin, self.rules)} if margin >= 0 else {}
        yield GunsFired(**self._acted(unit, {unit: ours} | hit, target=target, throws=throws))

    def fight(
        self,
        unit: int,
        target: int,
        *,
        charge: bool,
        countered: bool = False,
        flank: bool = False,
        pursue: bool = False,
    ) -> Events:
        ours, theirs = self.figures[unit], self.figures[target]
        if ours.has_guns and ours.place and theirs.place and gap(ours, theirs) > UD:
            raise Refused(
                say("Guns fight hand to hand only within 1 UD, or 3 cm (ours)."),
                say("From further off, use {`empire fire`}."),
            )
        mine, his = modifiers.of_both(ours, theirs, charge=charge, countered=countered, flank=flank)
        throws = self._throws(unit, target, mine, his)
        margin = throws[0].score - throws[1].score
        winner, loser = (unit, target) if margin >= 0 else (target, unit)
        figures = {winner: self.figures[winner]}
        figures[loser] = beaten(self.figures[loser], abs(margin), self.rules)
        if pursued := bool(margin) and (figures[winner].impetuous or (pursue and winner == unit)):
            figures = {winner: harmed(figures[winner], 0, True), loser: harmed(figures[loser], 1)}
        elif not margin:
            figures[winner] = harmed(figures[winner], 1)
        yield RegimentsFought(
            **self._acted(
                unit, figures, target=target, charge=charge, throws=throws, pursued=pursued
            )
        )

    def test_morale(self, unit: int) -> Events:
        """A failure disorders it, and costs a loss if it was in disorder already."""
        regiment, needed = self.figures[unit], settings.MORALE_TEST(self.rules)
        throw = Throw(
            modifiers={"level": regiment.level} | modifiers.of_morale(regiment),
            roll=self.dice.roll(self._key(unit, "morale"), 6),
        )
        after = (
            regiment if throw.score >= needed else harmed(regiment, 2 * regiment.disordered, True)
        )
        yield RegimentTested(**self._acted(unit, {unit: after}, throw=throw, needed=needed))

    def reform(self, unit: int, falling_back: bool = False) -> Events:
        regiment = self.figures[unit]
        if not regiment.disordered:
            raise Refused(say("{unit} is in order.", self.names[unit]))
        if falling_back and regiment.impetuous:
            raise Refused(
                say("{unit} is impetuous, and does not fall back to reform.", self.names[unit])
            )
        cost = say("2 command points") if regiment.impetuous else say("1 command point (ours)")
        deed = say("fell back and reformed") if falling_back else say("reformed, for {cost}", cost)
        yield from self.ordered(unit, deed, self.changed(unit, disordered=False)[unit])
        yield from self._spend(unit, 0 if falling_back else reform_cost(regiment))
