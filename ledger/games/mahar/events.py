"""Events of a Mahar battle. Each carries how the units that it touched stand afterwards."""

from typing import Literal

from ledger.events.audience import COMBATANTS
from ledger.events.base import Names
from ledger.events.battles import BattleDetail, Side
from ledger.values.dice import Roll
from ledger.values.model import Model
from ledger.values.wording import listed, men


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
    engaged: tuple[int, ...] = ()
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
            return f"margin {self.margin}, by the GM's word"
        ours, *theirs = (roll.value for roll in self.rolls)
        against = " + ".join(map(str, (self.against, *theirs)))
        return f"our test: {self.level} + {ours} against {against}, margin {self.margin}"


class MaharEvent(BattleDetail):
    audience = COMBATANTS

    figures: dict[int, Band]


class BandsMustered(MaharEvent):
    def tell(self, names: Names) -> str:
        bands = (
            f"{names[u]} (Skill {b.skill}, Morale {b.morale})" for u, b in self.figures.items()
        )
        return f"On the field: {listed(bands)}."


class MaharTurnBegan(MaharEvent):
    rule = "three turns without damage restore all Morale"

    turn: int
    rolls: tuple[Roll, ...]
    recovered: tuple[int, ...]

    def dice(self) -> tuple[Roll, ...]:
        return self.rolls

    def tell(self, names: Names) -> str:
        order = sorted(self.figures.items(), key=lambda each: -each[1].initiative)
        initiative = listed(f"{names[unit]} {band.initiative}" for unit, band in order)
        whole = listed(names[unit] for unit in self.recovered)
        recovery = f" Morale is whole again in {whole}." if self.recovered else ""
        return f"Turn {self.turn}. Initiative (ours): {initiative}.{recovery}"


class BandAttacked(MaharEvent):
    rule = "damage less Protection adds up against Morale, and at the Threshold wounds seriously"

    unit: int
    target: int
    attack: Trial
    # The opposed test of a melee. A shot has its damage level instead.
    contest: Trial | None = None
    shot: bool
    damage: int
    protection: int
    seriously_wounded: int

    def dice(self) -> tuple[Roll, ...]:
        return self.attack.rolls + (self.contest.rolls if self.contest else ())

    def tell(self, names: Names) -> str:
        deed = f"{names[self.unit]} {'shot at' if self.shot else 'attacked'} {names[self.target]}"
        if self.attack.margin < 0:
            return f"{deed}, and failed ({self.attack})."
        band, contest = self.figures[self.target], f" ({self.contest})" if self.contest else ""
        wound = f" A serious wound leaves {men(self.seriously_wounded)} dying."
        return (
            f"{deed} ({self.attack}): damage {self.damage}{contest} less Protection "
            f"{self.protection}, so {band.damage} in all against Morale {band.morale}."
            + wound
            * bool(self.seriously_wounded)
        )


class BandActed(MaharEvent):
    unit: int
    deed: Literal[
        "waited", "took flight", "failed to break off", "escaped", "had its dying treated"
    ]
    trial: Trial | None = None

    def dice(self) -> tuple[Roll, ...]:
        return self.trial.rolls if self.trial else ()

    def tell(self, names: Names) -> str:
        return f"{names[self.unit]} {self.deed}" + (f" ({self.trial})." if self.trial else ".")


class BandSurrendered(MaharEvent):
    rule = "a unit surrenders when its damage reaches its Morale"
    detail = False

    unit: int

    def tell(self, names: Names) -> str:
        return f"{names[self.unit]} surrendered."
