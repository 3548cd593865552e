"""Events of a Bataille Empire battle. Each carries how the units that it touched stand after it."""

from typing import Literal

from ledger.events.audience import COMBATANTS
from ledger.events.base import Names
from ledger.events.battles import BattleDetail, Side
from ledger.values.dice import Roll
from ledger.values.model import Model
from ledger.values.wording import counted, listed

Arm = Literal["cavalry", "infantry", "horse artillery", "foot artillery"]
Status = Literal["irregular", "militia", "line", "elite", "guard"]
Formation = Literal["line", "column"]


class Place(Model):
    """A unit's centre on the table in millimetres, and its facing in degrees."""

    x: int
    y: int
    facing: int


class Regiment(Model):
    side: Side = "attackers"
    arm: Arm
    status: Status
    level: int
    bases: int
    frontage: int
    impetuous: bool
    elan: bool
    tenacity: bool
    mixed_order: bool
    division: str
    # With its status counted in.
    cohesion: int
    # In halves of a loss: all that it has, and those that it came with.
    attritions: int
    came_with: int
    formation: Formation = "line"
    disordered: bool = False
    eliminated: bool = False
    place: Place | None = None
    actions: int = 0

    @property
    def losses(self) -> int:
        return self.attritions // 2

    def condition(self) -> str:
        if self.eliminated:
            return "eliminated"
        attrition = " and an attrition" * (self.attritions % 2)
        order = ", in disorder" * self.disordered
        return f"at cohesion {self.cohesion - self.losses} of {self.cohesion}{attrition}{order}"


class Throw(Model):
    """A die, if one was rolled, and the modifiers to it by their causes."""

    modifiers: dict[str, int]
    roll: Roll | None = None

    @property
    def score(self) -> int:
        return sum(self.modifiers.values()) + (self.roll.value if self.roll else 0)

    def __str__(self) -> str:
        parts = [f"die {self.roll.value}"] if self.roll else []
        parts += (f"{cause} {value:+}" for cause, value in self.modifiers.items())
        return f"{self.score} ({', '.join(parts) or 'no modifier'})"


class EmpireEvent(BattleDetail):
    audience = COMBATANTS

    figures: dict[int, Regiment]


class RegimentsArrayed(EmpireEvent):
    def tell(self, names: Names) -> str:
        regiments = (
            f"{names[unit]} ({each.status} {each.level}, {each.condition()})"
            for unit, each in self.figures.items()
        )
        return f"In order and in line: {listed(regiments)}."


class RegimentEvent(EmpireEvent):
    unit: int

    def _outcome(self, names: Names) -> str:
        return "; ".join(f"{names[u]} is {each.condition()}" for u, each in self.figures.items())


class RegimentsFought(RegimentEvent):
    rule = "the higher die and modifiers win, by result bands of our own"

    target: int
    charge: bool
    throws: tuple[Throw, Throw]
    pursued: bool

    def dice(self) -> tuple[Roll, ...]:
        return tuple(throw.roll for throw in self.throws if throw.roll)

    def tell(self, names: Names) -> str:
        verb, (ours, theirs) = "charged" if self.charge else "fought", self.throws
        return (
            f"{names[self.unit]} {verb} {names[self.target]}: {ours} against {theirs}. "
            f"{'The winner pursued. ' * self.pursued}By our bands, {self._outcome(names)}."
        )


class RegimentTested(RegimentEvent):
    rule = "a morale test of our own: a die, the level and the modifiers"

    throw: Throw
    needed: int

    def dice(self) -> tuple[Roll, ...]:
        return (self.throw.roll,) if self.throw.roll else ()

    def tell(self, names: Names) -> str:
        verdict = "passed" if self.throw.score >= self.needed else "failed"
        return (
            f"{names[self.unit]} {verdict} our morale test, with {self.throw} for {self.needed}: "
            f"{self._outcome(names)}."
        )


class RegimentOrdered(RegimentEvent):
    deed: str

    def tell(self, names: Names) -> str:
        return f"{names[self.unit]} {self.deed}, and is {self.figures[self.unit].condition()}."


class RegimentsMoved(RegimentEvent):
    rule = "a group moves for the command points of one unit"

    # What moving them one by one would have cost besides.
    saved: int

    def tell(self, names: Names) -> str:
        who = listed(names[unit] for unit in self.figures)
        saving = f" as a group, which saved {counted(self.saved, 'command point')}"
        return f"{who} moved{saving * bool(self.saved)}."


class CommandPointsSpent(BattleDetail):
    audience = COMBATANTS
    rule = "moving and reforming cost a division its command points"

    side: Side
    division: str
    points: int
    left: int

    def tell(self, names: Names) -> str:
        spent = counted(self.points, "command point")
        return f"Division {self.division} of the {self.side} spent {spent}, and has {self.left}."


class CommandPointsRenewed(BattleDetail):
    audience = COMBATANTS
    rule = "each division has its command points afresh in every turn"

    turn: int
    points: int

    def tell(self, names: Names) -> str:
        return f"Turn {self.turn}: each division has {counted(self.points, 'command point')}."
