"""The commands of a Bataille Empire battle played at the table."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, ClassVar

from ledger.games.empire.battle import EMPIRE_BATTLE
from ledger.games.empire.combat import GamingTable, harmed
from ledger.games.empire.events import Formation, Place
from ledger.plugin.battles import TableAction, Thrown
from ledger.plugin.commands import BattleRef, UnitRef, doc
from ledger.plugin.events import Events
from ledger.plugin.values import Dice, Rank, Refused
from ledger.plugin.words import coded, say
from ledger.plugin.world import Battle, World

_LENGTH = r"\s*(-?[0-9]{1,4}(?:\.[0-9]+)?)\s*"


def place_from(text: str) -> Place:
    if not (found := re.fullmatch(rf"{_LENGTH},{_LENGTH}(?:,\s*(-?[0-9]{{1,3}})\s*)?", text)):
        raise Refused(
            say('Write a place as X,Y,FACING, in centimetres and degrees, not "{text}".', text)
        )
    x, y = (round(10 * float(length)) for length in found.groups()[:2])
    return Place(x=x, y=y, facing=int(found[3] or 0) % 360)


class _OnTheTable(TableAction):
    rules = EMPIRE_BATTLE
    positional: ClassVar[tuple[str, ...]] = ("unit",)

    unit: Annotated[UnitRef, doc("The unit.")]

    @abstractmethod
    def do(self, table: GamingTable, unit: int) -> Events: ...

    def act(self, world: World, battle: Battle, dice: Dice) -> Events:
        table = GamingTable(world, battle, dice)
        return self.do(table, table.on_the_table(self.unit))


class EmpireCombat(_OnTheTable):
    """Fight a combat by our result bands. The rolls are attack and defence."""

    kind = "empire combat"
    positional = ("unit", "target")

    target: Annotated[UnitRef, doc("The enemy.")]
    flank: Annotated[bool, doc("The enemy is taken in the flank or rear.")] = False
    pursue: Annotated[bool, doc("Pursue if it wins, as an impetuous unit must.")] = False
    roll: Thrown = []

    def do(self, table: GamingTable, unit: int) -> Events:
        target = table.on_the_table(self.target)
        return table.fight(unit, target, charge=False, flank=self.flank, pursue=self.pursue)


class EmpireCharge(EmpireCombat):
    """Charge, by our result bands. The rolls are attack and defence."""

    kind = "empire charge"
    usual = ("flank", "roll")

    countered: Annotated[bool, doc("The enemy counter-charges.")] = False
    halt: Annotated[bool, doc("Pull up short instead.")] = False

    def do(self, table: GamingTable, unit: int) -> Events:
        target, regiment = table.on_the_table(self.target), table.figures[unit]
        if not self.halt:
            manner = self.model_dump(include={"countered", "flank", "pursue"})
            return table.fight(unit, target, charge=True, **manner)
        if regiment.impetuous:
            raise Refused(say("{unit} is impetuous, and cannot halt a charge.", table.names[unit]))
        return table.ordered(unit, say("halted its charge"), regiment)


class EmpireFire(_OnTheTable):
    """Fire a battery, by our result bands. The rolls are attack and defence."""

    kind = "empire fire"
    positional = ("unit", "target")

    target: Annotated[UnitRef, doc("The enemy.")]
    roll: Thrown = []

    def do(self, table: GamingTable, unit: int) -> Events:
        return table.fire(unit, table.on_the_table(self.target))


class EmpireMorale(_OnTheTable):
    """Take our morale test. The roll is morale."""

    kind = "empire morale"

    roll: Thrown = []

    def do(self, table: GamingTable, unit: int) -> Events:
        return table.test_morale(unit)


class EmpireResult(_OnTheTable):
    """Enter what the table's own results gave a unit."""

    kind = "empire result"

    losses: Annotated[Rank, doc("Points of cohesion lost.")] = 0
    attritions: Annotated[Rank, doc("Half losses.")] = 0
    disorder: Annotated[bool, doc("It is in disorder.")] = False
    eliminated: Annotated[bool, doc("It is eliminated.")] = False

    def do(self, table: GamingTable, unit: int) -> Events:
        halves = 2 * self.losses + self.attritions
        if not (halves or self.disorder or self.eliminated):
            raise Refused(say("Give {--losses}, {--attritions}, {--disorder} or {--eliminated}."))
        after = harmed(table.figures[unit], halves, self.disorder, self.eliminated)
        return table.ordered(unit, say("took the table's result"), after)


class EmpireReform(_OnTheTable):
    """Bring a unit back into order."""

    kind = "empire reform"

    fall_back: Annotated[bool, doc("Fall back to do so, at no cost.")] = False

    def do(self, table: GamingTable, unit: int) -> Events:
        return table.reform(unit, self.fall_back)


class EmpirePlace(_OnTheTable):
    """Record a unit's formation, or its place on the table."""

    kind = "empire place"
    positional = ("unit", "place")

    place: Annotated[
        str | None, doc("Its centre in centimetres, and its facing in degrees.", "X,Y,FACING")
    ] = None
    formation: Annotated[Formation | None, doc("Its formation.")] = None

    def do(self, table: GamingTable, unit: int) -> Events:
        if not (self.place or self.formation):
            raise Refused(say("Give a place as X,Y,FACING, or {--formation}."))
        was = table.figures[unit]
        place = place_from(self.place) if self.place else was.place
        now = table.changed(unit, place=place, formation=self.formation or was.formation)[unit]
        table.require_room({unit: now})
        where = (
            say(" at {x:g}, {y:g}, facing {facing}°", place.x / 10, place.y / 10, place.facing)
            if place
            else ""
        )
        return table.ordered(
            unit, say("stands in {formation}{where}", coded("formation", now.formation), where), now
        )


class EmpireMove(_OnTheTable):
    """Move a unit, or a whole group for the command points of one."""

    kind = "empire move"
    positional = ("unit", "others")

    others: Annotated[Sequence[UnitRef], doc("The rest of its group.")] = []
    place: Annotated[
        Sequence[tuple[UnitRef, str]], doc("Where one of them ends.", "UNIT=X,Y,FACING")
    ] = []
    road: Annotated[bool, doc("They are on a road.")] = False

    def do(self, table: GamingTable, unit: int) -> Events:
        units = (unit, *map(table.on_the_table, self.others))
        moved = {each: table.figures[each] for each in units}
        for reference, place in self.place:
            if (placed := table.on_the_table(reference)) not in moved:
                raise Refused(
                    say("{placed} is not moving.", table.names[placed]),
                    say("Name it with the others."),
                )
            moved |= table.changed(placed, place=place_from(place))
        return table.move(moved, self.road)


class EmpireTurn(TableAction):
    """Begin the next turn, in which every division has its command points again."""

    kind = "empire turn"
    rules = EMPIRE_BATTLE

    battle: Annotated[BattleRef | None, doc("The battle, if several are open.")] = None

    def act(self, world: World, battle: Battle, dice: Dice) -> Events:
        return GamingTable(world, battle, dice).next_turn()
