"""Events of a Chronicle war on the map. Each carries how what it touched stands afterwards."""

from typing import Literal

from ledger.events.audience import COMBATANTS, Audience
from ledger.events.base import Names
from ledger.events.battles import BattleDetail, Side
from ledger.values.dice import Roll
from ledger.values.fixed import Fixed
from ledger.values.model import Model
from ledger.values.wording import counted, listed

Kind = Literal["soldiers", "civilians", "criminals"]


class Troop(Model):
    side: Side
    fighting: int
    marksmanship: int
    damage: int
    range: int
    endurance: int
    armour: int
    defence: int
    will: int
    move: int
    # Steps above green, and how many of them are of each type.
    training: int
    garrison: int
    sailing: int
    guerrilla: int
    ideological: int
    terrain: str
    kind: Kind
    origin: str
    mounted: bool
    climbing_gear: bool
    wear: int
    integrity: int
    # The share of its men lost in this battle.
    bled: Fixed = 0
    destroyed: bool = False


class Hero(Model):
    """A hero or a commander."""

    side: Side
    ranks: dict[str, int]
    # Fatigue, injuries and wounds.
    tolls: dict[str, int] = {}
    # Which of them the next clash to end will cost.
    accepts: str = "fatigue"
    dead: bool = False


class Area(Model):
    difficulty: int = 0
    conditions: tuple[str, ...] = ()
    terrain: str | None = None
    fortification: str | None = None


class Front(Model):
    side: Side
    # From its own start to the enemy's.
    areas: tuple[str, ...]
    attacking: bool
    initiative: int = 0


class Company(Model):
    side: Side
    troops: tuple[int, ...]
    commander: int | None = None
    heroes: tuple[int, ...] = ()
    # Whether the war is about its cause.
    cause: bool = False
    front: str
    area: str
    standing: Literal["fighting", "destroyed", "gone"] = "fighting"
    damage: int = 0
    to_act: bool = False
    trampled: bool = False
    # The order that failed last turn.
    retry: str | None = None
    from_stealth: bool = False
    # Whether its last order was not to loot.
    sparing: bool = False
    clashing: bool = False


class Test(Model):
    roll: Roll
    modifier: int = 0
    difficulty: int

    @property
    def total(self) -> int:
        return self.roll.value + self.modifier

    @property
    def degrees(self) -> int:
        """From 1 to 4 for a success, 0 for a failure and -1 for a critical one."""
        margin = self.total - self.difficulty
        return min(4, 1 + margin // 5) if margin >= 0 else -(margin <= -5)

    def __str__(self) -> str:
        return f"{self.total} against {self.difficulty}"


class WarEvent(BattleDetail):
    companies: dict[str, Company] = {}
    figures: dict[int, Troop] = {}
    heroes: dict[int, Hero] = {}


class WarMapLaidOut(WarEvent):
    audience = COMBATANTS

    areas: dict[str, Area]
    fronts: dict[str, Front]
    holders: dict[str, Side]

    def tell(self, names: Names) -> str:
        return f"The areas are {listed(self.areas)}, and the companies {listed(self.companies)}."


class WarTurnBegan(WarEvent):
    audience = COMBATANTS
    rule = "a front's initiative is its best commander's Warfare (Strategy)"

    turn: int
    # Rolled once, before the first turn.
    initiative: dict[str, Roll] = {}

    def dice(self) -> tuple[Roll, ...]:
        return tuple(self.initiative.values())

    def tell(self, names: Names) -> str:
        rolls = listed(f"{front} {roll.value}" for front, roll in self.initiative.items())
        return f"War turn {self.turn}." + f" Initiative: {rolls}." * bool(self.initiative)


class CompanyOrdered(WarEvent):
    audience = Audience(all="troops")
    rule = "an order is Warfare (Command) against the company's Indiscipline"

    company: str
    order: str
    # The difficulty by its causes.
    causes: dict[str, int] = {}
    test: Test | None = None
    outcome: str

    @property
    def troops(self) -> tuple[int, ...]:
        return tuple(troop for each in self.companies.values() for troop in each.troops)

    def dice(self) -> tuple[Roll, ...]:
        return (self.test.roll,) if self.test else ()

    def tell(self, names: Names) -> str:
        causes = ", ".join(f"{cause} {value:+}" for cause, value in self.causes.items())
        test = f" ({self.test}: {causes})" if self.test else ""
        return f"{self.company} was told to {self.order}{test}, and {self.outcome}."


class AreaTaken(WarEvent):
    audience = COMBATANTS
    rule = "an area takes a whole turn, and the attackers sack the start area that they take"
    detail = False

    area: str
    side: Side
    sacked: bool

    def tell(self, names: Names) -> str:
        return f"The {self.side} took {self.area}{', and sacked it' * self.sacked}."


class ClashFought(WarEvent):
    audience = COMBATANTS
    rule = "each company takes the enemy's PA, and those with impetus strike first"

    area: str
    # The striker, its target and the damage, in the order dealt.
    blows: tuple[tuple[str, str, int], ...]

    def tell(self, names: Names) -> str:
        blows = listed(f"{one} dealt {damage} to {other}" for one, other, damage in self.blows)
        fallen = [name for name, each in self.companies.items() if each.standing == "destroyed"]
        return f"At {self.area}, {blows}." + f" Destroyed: {listed(fallen)}." * bool(fallen)


class ClashEnded(WarEvent):
    audience = COMBATANTS
    rule = "a quick clash costs each troop a point of Wear, and each leader a point of his own"

    def tell(self, names: Names) -> str:
        costs = [
            f"{names[unit]} has Wear {troop.wear}{', which destroys it' * troop.destroyed}"
            for unit, troop in self.figures.items()
        ] + [
            f"{names[who]} has {listed(f'{toll} {n}' for toll, n in hero.tolls.items())}"
            for who, hero in self.heroes.items()
        ]
        over = f"The clash is over for {listed(self.companies)}"
        return f"{over}: {'; '.join(costs)}." if costs else f"{over}."


class CompanyRuled(WarEvent):
    audience = COMBATANTS
    rule = "the GM's ruling"

    ruled: dict[str, str]

    def tell(self, names: Names) -> str:
        values = listed(f"{field} {value}" for field, value in self.ruled.items())
        fatal = ", which destroys it" * bool(self.figures)
        return f"The GM ruled that {listed(self.companies)} has {values}{fatal}."


class ConsequenceRolled(WarEvent):
    audience = Audience(all="unit")
    rule = "after an epic clash each troop rolls on the table of consequences"
    detail = False

    unit: int
    state: str
    roll: Roll
    modifier: int
    # Steps of training, or None for destroyed.
    steps: int | None = None
    forfeits_equipment: bool

    def dice(self) -> tuple[Roll, ...]:
        return (self.roll,)

    def tell(self, names: Names) -> str:
        steps = self.steps or 0
        result = f"{'gains' if steps > 0 else 'loses'} {counted(abs(steps), 'step')} of training"
        if self.figures[self.unit].destroyed:
            result = "is destroyed" + ", and its equipment is forfeit" * self.forfeits_equipment
        elif not steps:
            result = "is intact"
        rolled = f"{self.roll.value} − {-self.modifier}" if self.modifier else self.roll.value
        return f"{names[self.unit]}, {self.state}, rolled {rolled} and {result}."
