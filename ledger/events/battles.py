"""Events of a battle's result and of what follows it, whichever system fought it."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ledger.events.audience import COMBATANTS, EVERYONE, OWN_FACTION, Audience
from ledger.events.base import Event, Names, Payment, UnitEvent
from ledger.values.fixed import ONE, Fixed, shown
from ledger.values.hexes import Hex
from ledger.values.wording import listed, men

Side = Literal["attackers", "defenders"]
SIDES: tuple[Side, Side] = ("attackers", "defenders")


def other_side(side: Side) -> Side:
    return "defenders" if side == "attackers" else "attackers"


@dataclass(frozen=True)
class Piece:
    """What can be seen of a unit across the field: not its orders, nor what its general bought."""

    hex: Hex
    men: int
    fatigue: int
    standing: str


@dataclass(frozen=True, kw_only=True)
class Block:
    """Troops in one place of a line of battle. After the first step, `men` is what they gain."""

    side: Side
    place: str
    men: int = 0
    troops: str = ""
    broken: bool = False


@dataclass(frozen=True, kw_only=True)
class HexPicture:
    """What a step of a battle changes in its drawing: on hexes, or in two lines of blocks."""

    # Rows of terrain names, and each unit's side. Only the first step gives these.
    terrain: Sequence[Sequence[str]] = ()
    sides: Mapping[int, Side] = dataclasses.field(default_factory=dict)
    pieces: Mapping[int, Piece] = dataclasses.field(default_factory=dict)
    blocks: Sequence[Block] = ()


class BattleDetail(Event):
    """A step of a battle. It is in the battle's history; its units have the result in theirs."""

    detail = True

    battle: int

    def subjects(self) -> tuple[int, ...]:
        return (self.battle,)

    def picture(self) -> HexPicture:
        """For a battle that is drawn."""
        return HexPicture()


class BattleBegan(BattleDetail):
    audience = COMBATANTS

    name: str
    # What the keys of its dice are made from.
    key: str
    system: str
    attackers: tuple[int, ...]
    defenders: tuple[int, ...]

    def tell(self, names: Names) -> str:
        attackers = listed(names[unit] for unit in self.attackers)
        defenders = listed([names[unit] for unit in self.defenders] or ["a garrison"])
        return f"{self.name} began, by the {self.system} rules: {attackers} against {defenders}."


class SidesHandedOver(BattleDetail):
    audience = COMBATANTS

    # The sides that the automatic commander leads from now on.
    automatic: tuple[Side, ...]

    def tell(self, names: Names) -> str:
        sides = listed(f"the {side}" for side in self.automatic) if self.automatic else "nobody"
        return f"The automatic commander leads {sides}."


class BattleRecorded(Event):
    audience = Audience(outline=EVERYONE, says="{name} was fought{sides}{verdict}.")
    mark = "battle"

    battle: int
    name: str
    factions: tuple[int, ...]
    winner: int | None = None
    # For a battle fought by the rules, rather than entered as a result.
    victors: Side | Literal["nobody"] | None = None

    def subjects(self) -> tuple[int, ...]:
        return (self.battle, *self.factions)

    def sides(self, names: Names) -> str:
        """Who fought it, to follow "was fought"."""
        who = listed(names[faction] for faction in self.factions)
        return f" {'between' if self.factions[1:] else 'by'} {who}" if self.factions else ""

    def verdict(self, names: Names) -> str:
        """The end of a sentence that says that it was fought."""
        winner = self.victors if self.winner is None else names[self.winner]
        winner = f"the {winner}" if self.winner is None and winner in SIDES else winner
        return f", and {winner} won" if winner else ""

    def tell(self, names: Names) -> str:
        return f"{self.name} was fought{self.verdict(names)}."


class CasualtiesTaken(UnitEvent):
    audience = COMBATANTS
    rule = "the aftermath of a battle"

    battle: int
    losses: int
    dead: int
    routed: bool
    men: int
    wounded: int
    condition_before: Fixed
    wear: Fixed
    # Whether the whole wear applied, rather than its share by losses.
    flat_wear: bool
    condition: Fixed

    def subjects(self) -> tuple[int, ...]:
        return (self.unit, self.faction, self.battle)

    def tell(self, names: Names) -> str:
        routed = " and was routed" if self.routed else ""
        toll = f": {self.dead:,} dead, {self.losses - self.dead:,} wounded" if self.losses else ""
        return f"{names[self.unit]} lost {men(self.losses)} at {names[self.battle]}{routed}{toll}."

    def working(self, field: str) -> str | None:
        fit, hurt = self.men + self.losses, self.losses - self.dead
        share = "" if self.flat_wear else f" × {self.losses:,} / {fit:,}"
        return {
            "men": f"{fit:,} − {self.losses:,} = {self.men:,}",
            "wounded": f"{self.wounded - hurt:,} + {hurt:,} of the {self.losses:,} lost "
            f"= {self.wounded:,}",
            "condition": f"{shown(self.condition_before)} × (1 − {shown(self.wear)}{share}) "
            f"= {shown(self.condition)}",
        }.get(field)


class WoundedRecovered(UnitEvent):
    audience = OWN_FACTION
    rule = "a resting unit gets one hit point back each day"

    recovered: int
    men: int
    wounded: int

    def tell(self, names: Names) -> str:
        return f"{self.recovered:,} wounded returned to {names[self.unit]}."

    def working(self, field: str) -> str:
        if field == "men":
            return f"{self.men - self.recovered:,} + {self.recovered:,} = {self.men:,}"
        return f"{self.wounded + self.recovered:,} − {self.recovered:,} = {self.wounded:,}"


class EquipmentRepaired(UnitEvent, Payment):
    audience = OWN_FACTION
    chapter = "In camp"
    rule = "repair costs the kit price of each man re-equipped"
    heading = "repairs"

    men: int
    roll: int
    condition_before: Fixed
    condition: Fixed

    def is_news(self) -> bool:
        return bool(self.men)

    def tell(self, names: Names) -> str:
        if not self.men:
            return f"{names[self.unit]} needed no repair."
        return f"{names[self.unit]} re-equipped {men(self.men)} for {-self.amount:,}."

    def working(self, field: str) -> str | None:
        if not self.men:
            return None
        if field == "treasury":
            return f"{men(self.men)} × kit price {-self.amount // self.men:,} = {-self.amount:,}"
        most = ", at most 1," if self.condition == ONE else ""
        added = f"{shown(self.condition_before)} + {self.men:,} / {self.roll:,}"
        return f"{added}{most} = {shown(self.condition)}"
