"""Events of a Last War battle, round by round, and of the fates that follow it."""

from typing import Literal

from ledger.events.audience import COMBATANTS, GM_ONLY, Audience
from ledger.events.base import Names
from ledger.events.battles import BattleDetail, Side
from ledger.events.fates import CharacterFated
from ledger.games.last_war.events.orders import Defeat
from ledger.values.dice import Roll, aside
from ledger.values.fixed import Fixed, shown
from ledger.values.model import Model
from ledger.values.wording import listed, men

TroopFate = Literal["away", "captured", "deserted"]


class Slot(Model):
    name: str
    troops: str
    men: int
    # Superiority, Offence and the rest, with every modifier in.
    values: dict[str, Fixed]


class HostDrawnUp(BattleDetail):
    audience = GM_ONLY

    side: Side
    slots: tuple[Slot, ...]
    tactic: str
    tech: Fixed
    morale: int
    sitting_out: int

    def tell(self, names: Names) -> str:
        slots = "; ".join(f"{slot.name} {slot.men:,} {slot.troops}" for slot in self.slots)
        out = f" {men(self.sitting_out)} sat out." if self.sitting_out else ""
        return (
            f"The {self.side} drew up, {self.tactic}, at tech {shown(self.tech)} "
            f"and morale {self.morale:+}: {slots or 'nobody'}.{out}"
        )


class RoundEvent(BattleDetail):
    round: int
    side: Side


class SectorStruck(RoundEvent):
    audience = GM_ONLY
    rule = "damage goes by men, the edge in hitting and in killing, and a roll"

    slot: str
    men: int
    target: str
    hit: Fixed
    kill: Fixed
    roll: Roll
    losses: int

    def dice(self) -> tuple[Roll, ...]:
        return (self.roll,)

    def tell(self, names: Names) -> str:
        edges = f"hit {self.hit / 1e6:+.1f}, kill {self.kill / 1e6:+.1f}"
        return (
            f"Round {self.round}: the {self.side}' {self.slot}, {men(self.men)}, felled "
            f"{self.losses:,} of the enemy's {self.target} ({edges}; {self.roll})."
        )


class SectorTested(RoundEvent):
    audience = COMBATANTS
    rule = "a sector that has lost enough men may break, and its reserve steps in"

    slot: str
    lost: int
    of: int
    holds_up_to: int
    # None when nobody is left to test.
    roll: Roll | None = None
    broke: bool

    def dice(self) -> tuple[Roll, ...]:
        return (self.roll,) if self.roll else ()

    def tell(self, names: Names) -> str:
        sector = f"Round {self.round}: the {self.side}' {self.slot}"
        if self.roll is None:
            return f"{sector} was wiped out."
        return (
            f"{sector} {'broke' if self.broke else 'held'} with {self.lost:,} of {self.of:,} "
            f"lost, needing a roll of {self.holds_up_to} or less{aside(self.roll)}."
        )


class MoraleTested(RoundEvent):
    # What it takes to pass includes the GM's modifiers.
    audience = Audience(outline="battle", says="Round {round}: the {side} {outcome}.")
    rule = "morale is tech / 4 against 1 and the penalties; each failure rolls again"

    passes_up_to: int
    rolls: tuple[Roll, ...]
    defeat: Defeat | None = None

    def dice(self) -> tuple[Roll, ...]:
        return self.rolls

    @property
    def outcome(self) -> str:
        return f"failed their morale, a {self.defeat}" if self.defeat else "kept their morale"

    def tell(self, names: Names) -> str:
        return (
            f"Round {self.round}: the {self.side} {self.outcome}, needing a roll of "
            f"{self.passes_up_to} or less{aside(*self.rolls)}."
        )


class FieldDecided(BattleDetail):
    audience = COMBATANTS
    detail = False

    rounds: int
    loser: Side | None = None
    defeat: Defeat | None = None
    overruled: bool

    def tell(self, names: Names) -> str:
        result = f"a {self.defeat} for the {self.loser}" if self.loser else "a stalemate"
        when = "by the GM's ruling" if self.overruled else f"in round {self.rounds}"
        return f"{names[self.battle]} ended in {result}, {when}."


class FateRolled(BattleDetail):
    # An army's name is its own side's secret, and the weights include the GM's modifiers.
    audience = Audience(outline="who", says="The fate of {who!n}{part}: {fate}.")
    rule = CharacterFated.rule

    who: int
    # Which thousand of a unit, when fates go by regiment.
    regiment: int | None = None
    weights: dict[str, int]
    roll: Roll
    fate: str

    def dice(self) -> tuple[Roll, ...]:
        return (self.roll,)

    @property
    def part(self) -> str:
        return f", regiment {self.regiment}" if self.regiment else ""

    def tell(self, names: Names) -> str:
        weights = listed(f"{weight} {fate}" for fate, weight in self.weights.items())
        who = f"{names[self.who]}{self.part}"
        return f"The fate of {who}, at {weights}: {self.fate}{aside(self.roll)}."
