"""Events of a Chronicle war on the map. Each carries how what it touched stands afterwards."""

from typing import Literal

from ledger.plugin.events import COMBATANTS, SIDE_NAMES, Audience, BattleDetail, Names, Side
from ledger.plugin.values import Fixed, Id, Model, Roll
from ledger.plugin.words import (
    Said,
    capitalised,
    counted,
    glossary_of,
    in_context,
    joined,
    listed,
    listed_fields,
    say,
    template,
)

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
    # The troop that it has become part of, and whose fate it shares.
    merged_into: Id | None = None


class Hero(Model):
    """A hero, a commander, or an ordinary character who has been put on the board."""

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
    troops: tuple[Id, ...]
    commander: Id | None = None
    heroes: tuple[Id, ...] = ()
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
    # Whether it has fallen on an enemy from stealth in this turn.
    from_stealth: bool = False
    # Whether its last order was not to loot.
    sparing: bool = False
    clashing: bool = False


glossary_of(
    "field",
    "companies, troops, characters, "
    "fighting, marksmanship, damage, range, endurance, will, cunning, move, training, garrison, "
    "sailing, guerrilla, ideological, kind, origin, mounted, climbing gear, siege engine, wear, "
    "integrity, fatigue, injury, wound, company, area, front, leaders, mark, troop, at, facing, "
    "initiative, order, attached, soldier",
)
glossary_of("chronicle.kind", "soldiers, civilians, criminals")
STATES = glossary_of("state of a troop", "organised, disorganised, routed, destroyed, merged")
_CAUSES = glossary_of(
    "why an order is harder or easier",
    "Indiscipline, pulling out, holding back, ships, water, bad weather, hard terrain, climbing, "
    "stealth, no looting, fortified, within a fortification, abandoning, "
    "the area's difficulty (ours)",
)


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
        return say("{total} against {difficulty}", self.total, self.difficulty)


class WarEvent(BattleDetail):
    companies: dict[str, Company] = {}
    figures: dict[Id, Troop] = {}
    heroes: dict[Id, Hero] = {}


class WarMapLaidOut(WarEvent):
    audience = COMBATANTS

    areas: dict[str, Area]
    fronts: dict[str, Front]
    holders: dict[str, Side]

    def leaders(self) -> list[int]:
        return list(self.heroes)

    def tell(self, names: Names) -> str:
        return say(
            "The areas are {areas}, and the companies {companies}.",
            *(listed(self.areas), listed(self.companies)),
        )


class WarTurnBegan(WarEvent):
    audience = COMBATANTS
    rule = say("a front's initiative is its best commander's Warfare (Strategy)")

    turn: int
    # Rolled once, before the first turn.
    initiative: dict[str, Roll] = {}

    def dice(self) -> tuple[Roll, ...]:
        return tuple(self.initiative.values())

    def tell(self, names: Names) -> str:
        rolls = listed(
            say("{front} {value}", front, roll.value) for front, roll in self.initiative.items()
        )
        initiative = say("Initiative: {rolls}.", rolls) if self.initiative else ""
        return joined([say("War turn {turn}.", self.turn), initiative])


class CompanyOrdered(WarEvent):
    audience = Audience(all="troops")
    rule = say("an order is Warfare (Command) against the company's Indiscipline")

    company: str
    order: Said
    # The difficulty by its causes.
    causes: dict[str, int] = {}
    test: Test | None = None
    outcome: Said

    @property
    def troops(self) -> tuple[int, ...]:
        return tuple(troop for each in self.companies.values() for troop in each.troops)

    def dice(self) -> tuple[Roll, ...]:
        return (self.test.roll,) if self.test else ()

    def tell(self, names: Names) -> str:
        causes = joined(
            [
                say("{cause} {value:+}", _CAUSES[cause], value)
                for cause, value in self.causes.items()
            ],
            ", ",
        )
        test = say(" ({test}: {causes})", self.test, causes) if self.test else ""
        return say(
            "{company} was told to {do_this}{test}, and {did_this}.",
            self.company,
            self.order,
            test,
            self.outcome,
        )


class AreaTaken(WarEvent):
    audience = COMBATANTS
    rule = say("an area takes a whole turn, and the attackers sack the start area that they take")
    detail = False

    area: str
    side: Side
    sacked: bool

    def tell(self, names: Names) -> str:
        side = capitalised(SIDE_NAMES[self.side])
        if self.sacked:
            return say("{the_side} took {area}, and sacked it.", side, self.area)
        return say("{the_side} took {area}.", side, self.area)


class ClashFought(WarEvent):
    audience = COMBATANTS
    rule = say("each company takes the enemy's PA, and those with impetus strike first")

    area: str
    # The striker, its target and the damage, in the order dealt.
    blows: tuple[tuple[str, str, int], ...]

    def tell(self, names: Names) -> str:
        blows = listed(
            say("{one} dealt {damage} to {other}", one, damage, other)
            for one, other, damage in self.blows
        )
        fallen = [name for name, each in self.companies.items() if each.standing == "destroyed"]
        destroyed = say("Destroyed: {fallen}.", listed(fallen)) if fallen else ""
        if not self.blows:
            return joined([say("At {area}, nobody dealt any damage.", self.area), destroyed])
        return joined([say("At {area}, {blows}.", self.area, blows), destroyed])


class ClashEnded(WarEvent):
    audience = COMBATANTS
    rule = say("a quick clash costs each troop a point of Wear, and each leader a point of his own")

    def tell(self, names: Names) -> str:
        costs = [
            say("{unit} has Wear {wear}, which destroys it", names[unit], troop.wear)
            if troop.destroyed
            else say("{unit} has Wear {wear}", names[unit], troop.wear)
            for unit, troop in self.figures.items()
        ] + [
            say("{hero} has {tolls}", names[who], listed_fields(hero.tolls))
            for who, hero in self.heroes.items()
        ]
        companies = listed(self.companies)
        if costs:
            return say(
                "The clash is over for {companies}: {costs}.", companies, joined(costs, "; ")
            )
        return say("The clash is over for {companies}.", companies)


class CompanyRuled(WarEvent):
    audience = COMBATANTS
    rule = say("the GM's ruling")

    ruled: dict[str, str]

    def tell(self, names: Names) -> str:
        companies = listed(self.companies)
        values = listed_fields(self.ruled, standing=in_context("in a battle", "standing"))
        if self.figures:
            return say(
                "The GM ruled that {companies} has {values}, which destroys it.", companies, values
            )
        return say("The GM ruled that {companies} has {values}.", companies, values)


_GAINS = template("{unit}, {state}, rolled {rolled} and gains {steps} of training.")
_LOSES = template("{unit}, {state}, rolled {rolled} and loses {steps} of training.")
_INTACT = template("{unit}, {state}, rolled {rolled} and is intact.")
_DESTROYED = template("{unit}, {state}, rolled {rolled} and is destroyed.")
_FORFEIT = template(
    "{unit}, {state}, rolled {rolled} and is destroyed, and its equipment is forfeit."
)


class ConsequenceRolled(WarEvent):
    audience = Audience(all="unit")
    rule = say("after an epic clash each troop rolls on the table of consequences")
    detail = False

    unit: Id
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
        if not self.figures[self.unit].destroyed:
            result = _GAINS if steps > 0 else _LOSES if steps else _INTACT
        else:
            result = _FORFEIT if self.forfeits_equipment else _DESTROYED
        rolled = (
            say("{value} − {modifier}", self.roll.value, -self.modifier)
            if self.modifier
            else self.roll.value
        )
        return self.say(
            result,
            names,
            state=STATES[self.state],
            rolled=rolled,
            steps=counted(abs(steps), "step", "steps"),
        )
