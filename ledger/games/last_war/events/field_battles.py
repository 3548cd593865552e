"""Events of a Last War battle, round by round, and of the fates that follow it."""

from typing import Literal

from ledger.events.audience import COMBATANTS, GM_ONLY, Audience
from ledger.events.base import Names
from ledger.events.battles import BattleDetail, Block, HexPicture, Side, other_side
from ledger.events.fates import CharacterFated
from ledger.games.last_war.events.orders import Defeat
from ledger.values.dice import Roll, aside
from ledger.values.fixed import Fixed, shown
from ledger.values.model import Model
from ledger.values.wording import listed, men

TroopFate = Literal["away", "captured", "deserted"]
Reason = Literal[
    "gave way", "failed worse", "lost more", "no sector left", "ruling",
    "nobody gave way", "both gave way", "walls held",
]  # fmt: skip

_REASONS: dict[Reason, str] = {
    "gave way": "The {loser} lost heart, and the {winner} stood firm.",
    "failed worse": "Both sides gave way, but the {loser} in the greater disorder.",
    "lost more": "Both sides gave way, but the {loser} had lost the greater share of their men.",
    "no sector left": "The {loser} had no sector left standing.",
    "ruling": "",
    "nobody gave way": "Neither side gave way.",
    "both gave way": "Both sides gave way, and neither was the worse off.",
    "walls held": "The defenders wavered, but the walls held.",
}


class Slot(Model):
    name: str
    troops: str
    men: int
    # Superiority, Offence and the rest, with every modifier in.
    values: dict[str, Fixed]


class HostDrawnUp(BattleDetail):
    # The slots' values and the morale include the GM's modifiers.
    audience = Audience(outline="parties", says="The {side} drew up, {tactic}: {deployment}.{idle}")

    side: Side
    slots: tuple[Slot, ...]
    tactic: str
    tech: Fixed
    morale: int
    sitting_out: int
    # The factions on this side. None where the setting battle-accounts is off.
    parties: tuple[int, ...] | None = None

    @property
    def deployment(self) -> str:
        return "; ".join(f"{s.name} {s.men:,} {s.troops}" for s in self.slots) or "nobody"

    @property
    def idle(self) -> str:
        return f" {men(self.sitting_out)} sat out." if self.sitting_out else ""

    def picture(self) -> HexPicture:
        blocks = [
            Block(side=self.side, place=s.name, men=s.men, troops=s.troops) for s in self.slots
        ]
        return HexPicture(blocks=blocks)

    def tell(self, names: Names) -> str:
        return (
            f"The {self.side} drew up, {self.tactic}, at tech {shown(self.tech)} "
            f"and morale {self.morale:+}: {self.deployment}.{self.idle}"
        )


class RoundEvent(BattleDetail):
    round: int
    side: Side


class SectorStruck(RoundEvent):
    audience = GM_ONLY
    rule = "damage goes by men, the edge in hitting and in killing, and a roll"

    slot: str
    men: int
    # Those of the slot who had no room to strike, if any had none.
    waiting: int | None = None
    target: str
    hit: Fixed
    kill: Fixed
    roll: Roll
    losses: int

    def dice(self) -> tuple[Roll, ...]:
        return (self.roll,)

    def picture(self) -> HexPicture:
        struck = Block(side=other_side(self.side), place=self.target, men=-self.losses)
        return HexPicture(blocks=[struck])

    def tell(self, names: Names) -> str:
        edges = f"hit {self.hit / 1e6:+.1f}, kill {self.kill / 1e6:+.1f}"
        room = f" with {self.waiting:,} more behind" if self.waiting else ""
        return (
            f"Round {self.round}: the {self.side}' {self.slot}, {men(self.men)}{room}, felled "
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

    def picture(self) -> HexPicture:
        return HexPicture(blocks=[Block(side=self.side, place=self.slot, broken=self.broke)])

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


class WallsTested(BattleDetail):
    audience = COMBATANTS
    rule = "an assault that has won the fight can still fail on the walls"

    holds_from: int
    roll: Roll
    held: bool

    def dice(self) -> tuple[Roll, ...]:
        return (self.roll,)

    def tell(self, names: Names) -> str:
        outcome = "held" if self.held else "were carried"
        return f"The walls {outcome}: they hold on {self.holds_from} or more{aside(self.roll)}."


class FieldDecided(BattleDetail):
    audience = COMBATANTS
    detail = False

    rounds: int
    loser: Side | None = None
    defeat: Defeat | None = None
    overruled: bool
    # These are None where the setting battle-accounts is off. The men are by side.
    reason: Reason | None = None
    fielded: dict[Side, int] | None = None
    lost: dict[Side, int] | None = None

    @property
    def why(self) -> str:
        """The reason in a sentence, or nothing if there is none to give."""
        winner = self.loser and other_side(self.loser)
        return _REASONS[self.reason].format(loser=self.loser, winner=winner) if self.reason else ""

    def tell(self, names: Names) -> str:
        result = f"a {self.defeat} for the {self.loser}" if self.loser else "a stalemate"
        when = "by the GM's ruling" if self.overruled else f"in round {self.rounds}"
        tolls = [
            f"The {side} lost {lost:,} of {men(fielded)}."
            for (side, lost), fielded in zip(
                (self.lost or {}).items(), (self.fielded or {}).values(), strict=True
            )
        ]
        ending = f"{names[self.battle]} ended in {result}, {when}."
        return " ".join(filter(None, [ending, self.why, *tolls]))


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
