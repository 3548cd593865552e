"""Events of a Bataille Empire battle. Each carries how the units that it touched stand after it."""

from typing import Literal

from ledger.plugin.events import COMBATANTS, BattleDetail, Names, Side
from ledger.plugin.values import Id, Model, Roll
from ledger.plugin.words import Said, counted, glossary_of, joined, listed, say, template

Arm = Literal["cavalry", "infantry", "horse artillery", "foot artillery"]
Status = Literal["irregular", "militia", "line", "elite", "guard"]
Formation = Literal["line", "column"]


glossary_of(
    "field",
    "arm, status, level, cohesion, cohesion lost, attrition, bases, frontage, impetuous, elan, "
    "tenacity, mixed order, lance, cuirass, manoeuvre, division, points, formation, command points",
)
glossary_of("empire.arm", "cavalry, infantry, horse artillery, foot artillery")
STATUSES = glossary_of("empire.status", "irregular, militia, line, elite, guard")
FORMATIONS = glossary_of("formation", "line, column")
CAUSES = glossary_of(
    "modifier of a die",
    "higher morale, losses, large, small, enemy in disorder, elan, tenacity, level, disorder, "
    "line against a cavalry column, artillery against a column (ours)",
)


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

    @property
    def has_guns(self) -> bool:
        return "artillery" in self.arm

    def condition(self) -> str:
        if self.eliminated:
            return say("eliminated")
        text = say("cohesion {left} of {cohesion}", self.cohesion - self.losses, self.cohesion)
        text = say("{cohesion} and an attrition", text) if self.attritions % 2 else text
        return say("{cohesion}, in disorder", text) if self.disordered else text

    def state_of(self, unit: str) -> str:
        """Its condition, as a sentence without its full stop."""
        if self.eliminated:
            return say("{unit} is eliminated", unit)
        return say("{unit} is at {condition}", unit, self.condition())


class Throw(Model):
    """A die, if one was rolled, and the modifiers to it by their causes."""

    modifiers: dict[str, int]
    roll: Roll | None = None

    @property
    def score(self) -> int:
        return sum(self.modifiers.values()) + (self.roll.value if self.roll else 0)

    def __str__(self) -> str:
        parts = [say("die {value}", self.roll.value)] if self.roll else []
        parts += (
            say("{cause} {value:+}", CAUSES[cause], value)
            for cause, value in self.modifiers.items()
        )
        return say("{score} ({modifiers})", self.score, joined(parts, ", ") or say("no modifier"))


class EmpireEvent(BattleDetail):
    audience = COMBATANTS

    figures: dict[Id, Regiment]


_ARRAYED = template("{unit} ({status} {level}, at {condition})")
_ARRAYED_LOST = template("{unit} ({status} {level}, {condition})")


class RegimentsArrayed(EmpireEvent):
    def tell(self, names: Names) -> str:
        regiments = (
            say(
                _ARRAYED_LOST if each.eliminated else _ARRAYED,
                *(names[unit], STATUSES[each.status], each.level, each.condition()),
            )
            for unit, each in self.figures.items()
        )
        return say("In order and in line: {regiments}.", listed(regiments))


class RegimentEvent(EmpireEvent):
    unit: Id

    def _outcome(self, names: Names) -> str:
        figures = self.figures.items()
        return joined([each.state_of(names[unit]) for unit, each in figures], "; ")


class RegimentsFought(RegimentEvent):
    rule = say("the higher die and modifiers win, by result bands of our own")

    target: Id
    charge: bool
    throws: tuple[Throw, Throw]
    pursued: bool

    def dice(self) -> tuple[Roll, ...]:
        return tuple(throw.roll for throw in self.throws if throw.roll)

    def tell(self, names: Names) -> str:
        ours, theirs = self.throws
        if self.charge:
            deed = self.say(
                "{unit} charged {target}: {ours} against {theirs}.", names, ours=ours, theirs=theirs
            )
        else:
            deed = self.say(
                "{unit} fought {target}: {ours} against {theirs}.", names, ours=ours, theirs=theirs
            )
        pursuit = say("The winner pursued.") if self.pursued else ""
        return joined([deed, pursuit, say("By our bands, {outcome}.", self._outcome(names))])


class GunsFired(RegimentEvent):
    rule = say("artillery fire of our own: the bands of a combat, for the target alone")

    target: Id
    throws: tuple[Throw, Throw]

    def dice(self) -> tuple[Roll, ...]:
        return tuple(throw.roll for throw in self.throws if throw.roll)

    def tell(self, names: Names) -> str:
        ours, theirs = self.throws
        if self.target not in self.figures:
            return self.say(
                "{unit} fired at {target}: {ours} against {theirs}, which by our bands is a miss.",
                names,
                ours=ours,
                theirs=theirs,
            )
        return self.say(
            "{unit} fired at {target}: {ours} against {theirs}. By our bands, {outcome}.",
            names,
            ours=ours,
            theirs=theirs,
            outcome=self.figures[self.target].state_of(names[self.target]),
        )


class RegimentTested(RegimentEvent):
    rule = say("a morale test of our own: a die, the level and the modifiers")

    throw: Throw
    needed: int

    def dice(self) -> tuple[Roll, ...]:
        return (self.throw.roll,) if self.throw.roll else ()

    def tell(self, names: Names) -> str:
        outcome = self._outcome(names)
        if self.throw.score >= self.needed:
            return self.say(
                "{unit} passed our morale test, with {throw} for {needed}: {outcome}.",
                names,
                outcome=outcome,
            )
        return self.say(
            "{unit} failed our morale test, with {throw} for {needed}: {outcome}.",
            names,
            outcome=outcome,
        )


class RegimentOrdered(RegimentEvent):
    deed: Said

    def tell(self, names: Names) -> str:
        if (regiment := self.figures[self.unit]).eliminated:
            return self.say("{unit} {did_this}, and is eliminated.", names, did_this=self.deed)
        return self.say(
            "{unit} {did_this}, and is at {condition}.",
            names,
            did_this=self.deed,
            condition=regiment.condition(),
        )


class RegimentsMoved(RegimentEvent):
    rule = say("a group moves for the command points of one unit")

    # What moving them one by one would have cost besides.
    saved: int

    def tell(self, names: Names) -> str:
        who = listed(names[unit] for unit in self.figures)
        if self.saved:
            return say(
                "{units} moved as a group, which saved {points}.",
                who,
                counted(self.saved, "command point", "command points"),
            )
        return say("{units} moved.", who) if len(self.figures) > 1 else say("{unit} moved.", who)


class CommandPointsSpent(BattleDetail):
    audience = COMBATANTS
    rule = say("moving and reforming cost a division its command points")

    side: Side
    division: str
    points: int
    left: int

    def tell(self, names: Names) -> str:
        spent = counted(self.points, "command point", "command points")
        if self.side == "attackers":
            return self.say(
                "Division {division} of the attackers spent {spent}, and has {left}.",
                names,
                spent=spent,
            )
        return self.say(
            "Division {division} of the defenders spent {spent}, and has {left}.",
            names,
            spent=spent,
        )


class CommandPointsRenewed(BattleDetail):
    audience = COMBATANTS
    rule = say("each division has its command points afresh in every turn")

    turn: int
    points: int

    def tell(self, names: Names) -> str:
        return say(
            "Turn {turn}: each division has {points}.",
            self.turn,
            counted(self.points, "command point", "command points"),
        )
