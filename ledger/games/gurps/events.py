"""Events of the GURPS hex battle. Each carries how the units that it touched stand afterwards."""

from dataclasses import replace
from typing import Literal

from ledger.games.gurps.settings import TERRAIN_NAMES
from ledger.plugin.events import (
    COMBATANTS,
    SIDE_NAMES,
    Audience,
    BattleDetail,
    HexPicture,
    Names,
    Piece,
    Side,
)
from ledger.plugin.values import ONE, Fixed, Hex, Id, Model, Roll, shown
from ledger.plugin.words import (
    capitalised,
    coded,
    counted,
    field_term,
    glossary_of,
    in_context,
    joined,
    listed,
    listed_fields,
    men,
    say,
    template,
)

Manner = Literal["melee", "volley", "fire at will"]
Standing = Literal["fighting", "routed", "out"]


glossary_of("field", "range, direct fire, mark, hex, fatigue, dice, notes")
glossary_of(
    "terrain", "jungle, swamp, crops, river, bridge, wall, tower, houses, street, garden, fortress"
)
STANDINGS = glossary_of("unit on the hexes", "fighting, routed, out")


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
    general: Id | None = None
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
    figures: dict[Id, Figure]

    def picture(self) -> HexPicture:
        figures = self.figures.items()
        return HexPicture(
            pieces={k: Piece(f.hex, f.men, f.fatigue, STANDINGS[f.standing]) for k, f in figures}
        )


class FieldLaidOut(HexEvent):
    audience = COMBATANTS

    # One letter for each hex.
    rows: tuple[str, ...]
    fighters: dict[Id, Fighter]

    def picture(self) -> HexPicture:
        return replace(
            super().picture(),
            terrain=[
                [coded("terrain", TERRAIN_NAMES[letter]) for letter in row] for row in self.rows
            ],
            sides={unit: fighter.side for unit, fighter in self.fighters.items()},
        )

    def leaders(self) -> list[int]:
        return [each.general for each in self.fighters.values() if each.general]

    def tell(self, names: Names) -> str:
        places = listed(
            say("{unit} at {hex}", names[unit], figure.hex) for unit, figure in self.figures.items()
        )
        return say(
            "The field is {count} hexes by {rows_count}, with {places}.",
            *(len(self.rows[0]), len(self.rows), places),
        )


class HexTurnBegan(HexEvent):
    audience = COMBATANTS
    rule = say("a unit rolls an action die for every two points of Movement")

    turn: int
    first: Side
    rolls: tuple[Roll, ...]

    def dice(self) -> tuple[Roll, ...]:
        return self.rolls

    def tell(self, names: Names) -> str:
        dice = [
            say("{unit} {dice}", names[unit], ", ".join(map(str, figure.dice)) or say("none"))
            for unit, figure in self.figures.items()
        ]
        return say(
            "Turn {turn}. Action dice: {dice}. Among equals {the_side} go first.",
            *(self.turn, joined(dice, "; "), SIDE_NAMES[self.first]),
        )


class HexAction(HexEvent):
    phase: int
    unit: Id

    def _in_phase(self, deed: str) -> str:
        return say("Phase {phase}: {deed}", self.phase, deed) if self.phase else deed


class HexesCrossed(HexAction):
    audience = COMBATANTS
    rule = say("entering a hex costs Speed by its terrain")

    path: tuple[Hex, ...]
    cost: int
    ran: bool

    def tell(self, names: Names) -> str:
        way = " > ".join(self.path)
        if self.ran:
            return self._in_phase(
                self.say("{unit} ran to {way}, for {cost} Speed.", names, way=way)
            )
        return self._in_phase(self.say("{unit} moved to {way}, for {cost} Speed.", names, way=way))


class ActionSpent(HexAction):
    audience = COMBATANTS

    on: Literal["prepare", "rest", "reload", "hold"]

    def tell(self, names: Names) -> str:
        unit, figure = names[self.unit], self.figures[self.unit]
        deeds = {
            "prepare": say(
                "{unit} prepared, and has +{prepared} Speed for its next move.",
                *(unit, figure.prepared),
            ),
            "rest": say("{unit} rested, and has fatigue {fatigue}.", unit, figure.fatigue),
            "reload": say("{unit} reloaded.", unit),
            "hold": say("{unit} held its dice for phase {from_phase}.", unit, figure.from_phase)
            if figure.from_phase
            else say("{unit} held its dice until they lapse.", unit),
        }
        return self._in_phase(deeds[self.on])


class PointsAssigned(HexAction):
    audience = Audience(all="unit")
    rule = say("a general has Strategy − 10 points, and moving one takes a phase")

    phases_left: int

    def tell(self, names: Names) -> str:
        if self.phases_left:
            left = counted(self.phases_left, "phase", "phases")
            return self._in_phase(
                self.say("{unit} is being given new orders, for {left} more.", names, left=left)
            )
        if not (bonuses := self.figures[self.unit].bonuses.items()):
            return self._in_phase(self.say("{unit} has nothing from its general's points.", names))
        bought = listed(
            say("{name} +{bonus}", capitalised(field_term(name)), bonus) for name, bonus in bonuses
        )
        return self._in_phase(
            self.say("{unit} has from its general's points: {bought}.", names, bought=bought)
        )


_ATTACKS = {
    "melee": template("{unit} attacked {target}{allies}."),
    "volley": template("{unit} shot at {target}{allies}."),
    "fire at will": template("{unit} fired at will on {target}{allies}."),
}


class AttackMade(HexAction):
    audience = COMBATANTS
    rule = say("every attack costs both sides a point of fatigue")

    allies: tuple[Id, ...]
    target: Id
    manner: Manner

    def tell(self, names: Names) -> str:
        allies = listed(names[ally] for ally in self.allies)
        allies = say(", with {allies}", allies) if self.allies else ""
        return self._in_phase(self.say(_ATTACKS[self.manner], names, allies=allies))


class BlowStruck(HexEvent):
    audience = COMBATANTS
    rule = say("damage less Resistance, at least 1, and 1 more for every 2 points of margin")

    striker: Id
    target: Id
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

    def felled(self) -> dict[int, int]:
        return {self.striker: self.losses}

    def tell(self, names: Names) -> str:
        striker, target, (ours, theirs) = names[self.striker], names[self.target], self.contest
        rolls = say(
            "{ours} at level {our_level} against {theirs} at {their_level}",
            *(ours.value, self.levels[0], theirs.value, self.levels[1]),
        )
        if self.damage is None:
            return say("{striker} missed {target} ({rolls}).", striker, target, rolls)
        after = self.figures[self.target]

        margin = say(", {margin:+} for the margin", self.margin // 2) if self.margin >= 2 else ""
        scaled = (
            ""
            if self.points == self.unscaled * ONE
            else say(", scaled to {points}", shown(self.points))
        )
        points = counted(self.unscaled, "point", "points")
        working = say(
            "{rolls}; damage {damage}{adds:+} against Resistance {resistance}{margin}: "
            "{points}{scaled}",
            *(rolls, self.damage.value, self.adds, self.resistance, margin, points, scaled),
        )
        toll = (
            say(
                "It loses {men}, and drops to Class {unit_class}.",
                men(self.losses),
                after.unit_class,
            )
            if self.dropped_class
            else say("It loses {men}.", men(self.losses))
        )
        if self.counter:
            return joined(
                [
                    say("{striker} struck back at {target} ({working}).", striker, target, working),
                    toll,
                ]
            )
        return joined([say("{striker} hit {target} ({working}).", striker, target, working), toll])


class FieldLeft(HexEvent):
    audience = COMBATANTS
    rule = say("a unit routs at morale 0, and is out when it falls below the lowest Class")
    detail = False

    unit: Id

    def tell(self, names: Names) -> str:
        if self.figures[self.unit].standing == "routed":
            return self.say("{unit} routed.", names)
        return self.say("{unit} is out of the battle.", names)


class FigureRuled(HexEvent):
    audience = COMBATANTS
    rule = say("the GM's ruling")

    unit: Id
    ruled: dict[str, str]

    def tell(self, names: Names) -> str:
        values = listed_fields(self.ruled, standing=in_context("in a battle", "standing"))
        return self.say("The GM ruled that {unit} has {values} in {battle}.", names, values=values)
