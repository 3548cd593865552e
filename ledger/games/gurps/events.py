"""Events of the GURPS hex battle. Each carries how the units that it touched stand afterwards."""

from dataclasses import replace
from typing import Literal

from ledger.events.audience import COMBATANTS, Audience
from ledger.events.base import Names
from ledger.events.battles import BattleDetail, HexPicture, Piece, Side
from ledger.games.gurps.settings import TERRAIN_NAMES
from ledger.values.dice import Roll
from ledger.values.fixed import ONE, Fixed, shown
from ledger.values.hexes import Hex
from ledger.values.model import Model
from ledger.values.wording import counted, listed, men

Manner = Literal["melee", "volley", "fire at will"]
Standing = Literal["fighting", "routed", "out"]


class Fighter(Model):
    """What a unit brings to the battle, in whole numbers."""

    side: Side
    men: int
    skill: int
    strength: int
    attack: int
    defence: int
    resistance: int
    movement: int
    mount: int
    morale: int
    # In hexes, or 0 without missiles.
    range: int
    direct_fire: bool
    general: int | None = None
    # What its general adds to its morale, whether he heartens its neighbours, and his points.
    leadership: int = 0
    inspires: bool = False
    points: int = 0


class Figure(Model):
    hex: Hex
    men: int
    unit_class: int
    standing: Standing = "fighting"
    fatigue: int = 0
    # Its unspent action dice, highest first, and the highest phase in which it will use one.
    dice: tuple[int, ...] = ()
    from_phase: int = 6
    prepared: int = 0
    loaded: bool = True
    attacks: int = 0
    # What the general's points have bought, and a new order that is on its way.
    bonuses: dict[str, int] = {}
    reordering: dict[str, int] | None = None
    reordered: int = 0


class HexEvent(BattleDetail):
    figures: dict[int, Figure]

    def picture(self) -> HexPicture:
        figures = self.figures.items()
        return HexPicture(
            pieces={k: Piece(f.hex, f.men, f.fatigue, f.standing) for k, f in figures}
        )


class FieldLaidOut(HexEvent):
    audience = COMBATANTS

    # One letter for each hex.
    rows: tuple[str, ...]
    fighters: dict[int, Fighter]

    def picture(self) -> HexPicture:
        return replace(
            super().picture(),
            terrain=[[TERRAIN_NAMES[letter] for letter in row] for row in self.rows],
            sides={unit: fighter.side for unit, fighter in self.fighters.items()},
        )

    def tell(self, names: Names) -> str:
        places = listed(f"{names[unit]} at {figure.hex}" for unit, figure in self.figures.items())
        return f"The field is {len(self.rows[0])} hexes by {len(self.rows)}, with {places}."


class HexTurnBegan(HexEvent):
    audience = COMBATANTS
    rule = "a unit rolls an action die for every two points of Movement"

    turn: int
    first: Side
    rolls: tuple[Roll, ...]

    def dice(self) -> tuple[Roll, ...]:
        return self.rolls

    def tell(self, names: Names) -> str:
        dice = "; ".join(
            f"{names[unit]} {', '.join(map(str, figure.dice)) or 'none'}"
            for unit, figure in self.figures.items()
        )
        return f"Turn {self.turn}. Action dice: {dice}. Among equals the {self.first} go first."


class Action(HexEvent):
    phase: int
    unit: int

    def _said(self, names: Names, deed: str) -> str:
        when = f"Phase {self.phase}: " if self.phase else ""
        return f"{when}{names[self.unit]} {deed}."


class HexesCrossed(Action):
    audience = COMBATANTS
    rule = "entering a hex costs Speed by its terrain"

    path: tuple[Hex, ...]
    cost: int
    ran: bool

    def tell(self, names: Names) -> str:
        verb = "ran" if self.ran else "moved"
        return self._said(names, f"{verb} to {' > '.join(self.path)}, for {self.cost} Speed")


class ActionSpent(Action):
    audience = COMBATANTS

    on: Literal["prepare", "rest", "reload", "hold"]

    def tell(self, names: Names) -> str:
        figure = self.figures[self.unit]
        later = f"for phase {figure.from_phase}" if figure.from_phase else "until they lapse"
        deeds = {
            "prepare": f"prepared, and has +{figure.prepared} Speed for its next move",
            "rest": f"rested, and has fatigue {figure.fatigue}",
            "reload": "reloaded",
            "hold": f"held its dice {later}",
        }
        return self._said(names, deeds[self.on])


class PointsAssigned(Action):
    audience = Audience(all="unit")
    rule = "a general has Strategy − 10 points, and moving one takes a phase"

    phases_left: int

    def tell(self, names: Names) -> str:
        if self.phases_left:
            left = counted(self.phases_left, "phase")
            return self._said(names, f"is being given new orders, for {left} more")
        bonuses = self.figures[self.unit].bonuses.items()
        bought = listed(f"{name.capitalize()} +{bonus}" for name, bonus in bonuses)
        return self._said(names, f"has from its general's points: {bought}")


class AttackMade(Action):
    audience = COMBATANTS
    rule = "every attack costs both sides a point of fatigue"

    allies: tuple[int, ...]
    target: int
    manner: Manner

    def tell(self, names: Names) -> str:
        verbs = {"melee": "attacked", "volley": "shot at", "fire at will": "fired at will on"}
        allies = f", with {listed(names[ally] for ally in self.allies)}" if self.allies else ""
        return self._said(names, f"{verbs[self.manner]} {names[self.target]}{allies}")


class BlowStruck(HexEvent):
    audience = COMBATANTS
    rule = "damage less Resistance, at least 1, and 1 more for every 2 points of margin"

    striker: int
    target: int
    counter: bool
    # The striker's and the target's, after morale and terrain.
    levels: tuple[int, int]
    contest: tuple[Roll, Roll]
    margin: int
    damage: Roll | None = None
    adds: int = 0
    resistance: int = 0
    # Before Class, the damage scale and the sharing of a counterattack, and then after them.
    unscaled: int = 0
    points: Fixed = 0
    losses: int = 0
    dropped_class: bool = False

    def dice(self) -> tuple[Roll, ...]:
        return (*self.contest, self.damage) if self.damage else self.contest

    def tell(self, names: Names) -> str:
        striker, target, (ours, theirs) = names[self.striker], names[self.target], self.contest
        rolls = f"{ours.value} at level {self.levels[0]} against {theirs.value} at {self.levels[1]}"
        if self.damage is None:
            return f"{striker} missed {target} ({rolls})."
        after = self.figures[self.target]
        dropped = f", and drops to Class {after.unit_class}" if self.dropped_class else ""
        margin = f", {self.margin // 2:+} for the margin" if self.margin >= 2 else ""
        scaled = "" if self.points == self.unscaled * ONE else f", scaled to {shown(self.points)}"
        return (
            f"{striker} {'struck back at' if self.counter else 'hit'} {target} ({rolls}; damage "
            f"{self.damage.value}{self.adds:+} against Resistance {self.resistance}{margin}: "
            f"{counted(self.unscaled, 'point')}{scaled}). It loses {men(self.losses)}{dropped}."
        )


class FieldLeft(HexEvent):
    audience = COMBATANTS
    rule = "a unit routs at morale 0, and is out when it falls below the lowest Class"
    detail = False

    unit: int

    def tell(self, names: Names) -> str:
        routed = self.figures[self.unit].standing == "routed"
        return f"{names[self.unit]} {'routed' if routed else 'is out of the battle'}."


class FigureRuled(HexEvent):
    audience = COMBATANTS
    rule = "the GM's ruling"

    unit: int
    ruled: dict[str, str]

    def tell(self, names: Names) -> str:
        values = listed(f"{field} {value}" for field, value in self.ruled.items())
        return f"The GM ruled that {names[self.unit]} has {values} in {names[self.battle]}."
