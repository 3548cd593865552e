"""Events of a Mahar battle. Each carries how the units that it touched stand afterwards."""

from typing import Literal

from ledger.plugin.events import COMBATANTS, BattleDetail, Names, Side
from ledger.plugin.values import Id, Model, Roll
from ledger.plugin.words import glossary_of, joined, listed, men, say, template

glossary_of(
    "field",
    "threshold, protection, fire, fire attack, fire damage, fortification, dying, damage, "
    "initiative",
)
STANDINGS = glossary_of(
    "unit in a Mahar battle", "fighting, in melee, fleeing, escaped, surrendered"
)


class Band(Model):
    """A unit, with its attributes as serious wounds have left them."""

    side: Side
    men: int
    skill: int
    speed: int
    morale: int
    threshold: int
    protection: int
    fire_attack: int
    fire_damage: int
    fortification: int
    standing: Literal["fighting", "fleeing", "escaped", "surrendered"] = "fighting"
    damage: int = 0
    # Whether it has been hurt in this turn, and the whole turns since it last was.
    hurt: bool = False
    quiet: int = 0
    dying: int = 0
    treated: int = 0
    # The enemies that it has met in melee.
    engaged: tuple[Id, ...] = ()
    initiative: int = 0
    acted: bool = True


class Trial(Model):
    """One test. It has no rolls if the GM gave its result."""

    level: int
    against: int
    rolls: tuple[Roll, ...]
    margin: int

    def __str__(self) -> str:
        if not self.rolls:
            return say("margin {margin}, by the GM's word", self.margin)
        ours, *theirs = (roll.value for roll in self.rolls)
        against = " + ".join(map(str, (self.against, *theirs)))
        return say(
            "our test: {level} + {ours} against {against}, margin {margin}",
            *(self.level, ours, against, self.margin),
        )


class MaharEvent(BattleDetail):
    audience = COMBATANTS

    figures: dict[Id, Band]


class BandsMustered(MaharEvent):
    def tell(self, names: Names) -> str:
        bands = (
            say("{unit} (Skill {skill}, Morale {morale})", names[u], b.skill, b.morale)
            for u, b in self.figures.items()
        )
        return say("On the field: {bands}.", listed(bands))


class MaharTurnBegan(MaharEvent):
    rule = say("three turns without damage restore all Morale")

    turn: int
    rolls: tuple[Roll, ...]
    recovered: tuple[Id, ...]

    def dice(self) -> tuple[Roll, ...]:
        return self.rolls

    def tell(self, names: Names) -> str:
        order = sorted(self.figures.items(), key=lambda each: -each[1].initiative)
        initiative = listed(
            say("{unit} {initiative}", names[unit], band.initiative) for unit, band in order
        )
        whole = listed(names[unit] for unit in self.recovered)
        recovery = say("Morale is whole again in {whole}.", whole) if self.recovered else ""
        return joined(
            [say("Turn {turn}. Initiative (ours): {initiative}.", self.turn, initiative), recovery]
        )


class BandAttacked(MaharEvent):
    rule = say(
        "damage less Protection adds up against Morale, and at the Threshold wounds seriously"
    )

    unit: Id
    target: Id
    attack: Trial
    # The opposed test of a melee. A shot has its damage level instead.
    contest: Trial | None = None
    shot: bool
    damage: int
    protection: int
    seriously_wounded: int

    def dice(self) -> tuple[Roll, ...]:
        return self.attack.rolls + (self.contest.rolls if self.contest else ())

    def felled(self) -> dict[int, int]:
        return {self.unit: self.seriously_wounded}

    def tell(self, names: Names) -> str:
        deed = (
            self.say("{unit} shot at {target}", names)
            if self.shot
            else self.say("{unit} attacked {target}", names)
        )
        if self.attack.margin < 0:
            if self.shot:
                return self.say("{unit} shot at {target}, and failed ({attack}).", names)
            return self.say("{unit} attacked {target}, and failed ({attack}).", names)
        band = self.figures[self.target]
        contest = say(" ({contest})", self.contest) if self.contest else ""
        blow = say(
            "{deed} ({attack}): damage {damage}{contest} less Protection {protection}, "
            "so {total} in all against Morale {morale}.",
            *(deed, self.attack, self.damage, contest, self.protection, band.damage, band.morale),
        )
        wound = say("A serious wound leaves {men} dying.", men(self.seriously_wounded))
        return joined([blow, wound]) if self.seriously_wounded else blow


_DEEDS = {
    "waited": template("{unit} waited"),
    "took flight": template("{unit} took flight"),
    "failed to break off": template("{unit} failed to break off"),
    "escaped": template("{unit} escaped"),
    "had its dying treated": template("{unit} had its dying treated"),
}


class BandActed(MaharEvent):
    unit: Id
    deed: Literal[
        "waited", "took flight", "failed to break off", "escaped", "had its dying treated"
    ]
    trial: Trial | None = None

    def dice(self) -> tuple[Roll, ...]:
        return self.trial.rolls if self.trial else ()

    def tell(self, names: Names) -> str:
        deed = self.say(_DEEDS[self.deed], names)
        return say("{deed} ({test}).", deed, self.trial) if self.trial else say("{deed}.", deed)


class BandSurrendered(MaharEvent):
    rule = say("a unit surrenders when its damage reaches its Morale")
    detail = False

    unit: Id

    def tell(self, names: Names) -> str:
        return self.say("{unit} surrendered.", names)
