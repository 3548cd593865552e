"""Events of a Last War battle, round by round, and of the fates that follow it."""

from typing import Literal

from ledger.games.last_war.events.orders import Defeat
from ledger.games.last_war.terms import DEFEATS, FATES, SLOTS, TACTICS
from ledger.plugin.events import (
    COMBATANTS,
    GM_ONLY,
    SIDE_NAMES,
    Audience,
    BattleDetail,
    Block,
    CharacterFated,
    HexPicture,
    Names,
    Side,
    other_side,
)
from ledger.plugin.values import Fixed, Id, Model, Roll, aside, shown
from ledger.plugin.words import (
    capitalised,
    coded,
    filled,
    joined,
    listed,
    men,
    plural,
    say,
    template,
)

TroopFate = Literal["away", "captured", "deserted"]
Reason = Literal[
    "gave way", "failed worse", "lost more", "no sector left", "ruling",
    "nobody gave way", "both gave way", "walls held",
]  # fmt: skip

_REASONS: dict[Reason, str] = {
    "gave way": template("{losers} lost heart, and {winners} stood firm."),
    "failed worse": template("Both sides gave way, but {losers} in the greater disorder."),
    "lost more": template(
        "Both sides gave way, but {losers} had lost the greater share of their men."
    ),
    "no sector left": template("{losers} had no sector left standing."),
    "nobody gave way": template("Neither side gave way."),
    "both gave way": template("Both sides gave way, and neither was the worse off."),
    "walls held": template("The defenders wavered, but the walls held."),
}


class Slot(Model):
    name: str
    troops: str
    men: int
    # Superiority, Offence and the rest, with every modifier in.
    values: dict[str, Fixed]


class HostDrawnUp(BattleDetail):
    # The slots' values and the morale include the GM's modifiers.
    audience = Audience(
        outline="parties", says=template("{the_side} drew up, {its_tactic}: {deployment}.{idle}")
    )

    side: Side
    slots: tuple[Slot, ...]
    tactic: str
    tech: Fixed
    morale: int
    sitting_out: int
    # The factions on this side. None where the setting battle-accounts is off.
    parties: tuple[Id, ...] | None = None

    @property
    def the_side(self) -> str:
        return capitalised(SIDE_NAMES[self.side])

    @property
    def its_tactic(self) -> str:
        return TACTICS[self.tactic]

    @property
    def deployment(self) -> str:
        slots = [
            say("{slot} {men:,} {troops}", SLOTS[s.name], s.men, coded("type", s.troops))
            for s in self.slots
        ]
        return joined(slots, "; ") or say("nobody")

    @property
    def idle(self) -> str:
        return (
            plural(idle, " {count:,} man sat out.", " {count:,} men sat out.", idle)
            if (idle := self.sitting_out)
            else ""
        )

    def picture(self) -> HexPicture:
        blocks = [
            Block(side=self.side, place=SLOTS[s.name], men=s.men, troops=coded("type", s.troops))
            for s in self.slots
        ]
        return HexPicture(blocks=blocks)

    def tell(self, names: Names) -> str:
        return self.say(
            "{the_side} drew up, {its_tactic}, at tech {tech} and morale {morale:+}: "
            "{deployment}.{idle}",
            names,
            tech=shown(self.tech),
        )


class RoundEvent(BattleDetail):
    round: int
    side: Side


def _sector(side: Side, slot: str) -> str:
    if side == "attackers":
        return say("the attackers' {sector}", SLOTS[slot])
    return say("the defenders' {sector}", SLOTS[slot])


class SectorStruck(RoundEvent):
    audience = GM_ONLY
    rule = say("damage goes by men, the edge in hitting and in killing, and a roll")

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
        edges = say("hit {hit:+.1f}, kill {kill:+.1f}", self.hit / 1000000.0, self.kill / 1000000.0)
        room = say(" with {waiting:,} more behind", self.waiting) if self.waiting else ""
        return self.say(
            "Round {round}: {sector}, {men}{room}, "
            "felled {losses:,} of the enemy's {target} ({edges}; {roll}).",
            names,
            sector=_sector(self.side, self.slot),
            target=SLOTS[self.target],
            men=men(self.men),
            room=room,
            edges=edges,
        )


class SectorTested(RoundEvent):
    audience = COMBATANTS
    rule = say("a sector that has lost enough men may break, and its reserve steps in")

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
        sector = _sector(self.side, self.slot)
        if self.roll is None:
            return say("Round {round}: {sector} was wiped out.", self.round, sector)
        test = self.say(
            "with {lost:,} of {of:,} lost, needing a roll of {holds_up_to} or less{aside}",
            names,
            aside=aside(self.roll),
        )
        return (
            say("Round {round}: {sector} broke {test}.", self.round, sector, test)
            if self.broke
            else say("Round {round}: {sector} held {test}.", self.round, sector, test)
        )


class MoraleTested(RoundEvent):
    # What it takes to pass includes the GM's modifiers.
    audience = Audience(outline="battle", says=template("Round {round}: {outcome}."))
    rule = say("morale is tech / 4 against 1 and the penalties; each failure rolls again")

    passes_up_to: int
    rolls: tuple[Roll, ...]
    defeat: Defeat | None = None

    def dice(self) -> tuple[Roll, ...]:
        return self.rolls

    @property
    def outcome(self) -> str:
        side = SIDE_NAMES[self.side]
        if self.defeat:
            return say("{the_side} failed their morale, {a_defeat}", side, DEFEATS[self.defeat])
        return say("{the_side} kept their morale", side)

    def tell(self, names: Names) -> str:
        return self.say(
            "Round {round}: {outcome}, needing a roll of {passes_up_to} or less{aside}.",
            names,
            aside=aside(*self.rolls),
        )


class WallsTested(BattleDetail):
    audience = COMBATANTS
    rule = say("an assault that has won the fight can still fail on the walls")

    holds_from: int
    roll: Roll
    held: bool

    def dice(self) -> tuple[Roll, ...]:
        return (self.roll,)

    def tell(self, names: Names) -> str:
        if self.held:
            return say(
                "The walls held: they hold on {holds_from} or more{aside}.",
                *(self.holds_from, aside(self.roll)),
            )
        return say(
            "The walls were carried: they hold on {holds_from} or more{aside}.",
            *(self.holds_from, aside(self.roll)),
        )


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
        if self.reason not in _REASONS:
            return ""
        sides = [SIDE_NAMES[self.loser], SIDE_NAMES[other_side(self.loser)]] if self.loser else []
        known = dict(zip(("losers", "winners"), sides, strict=False))
        return capitalised(filled(_REASONS[self.reason], **known))

    def tell(self, names: Names) -> str:
        result = say("a stalemate")
        if self.loser:
            result = say(
                "{a_defeat} for {the_side}",
                DEFEATS[self.defeat or "retreat"],
                SIDE_NAMES[self.loser],
            )
        when = (
            say("by the GM's ruling") if self.overruled else say("in round {rounds}", self.rounds)
        )
        tolls = [
            say(
                "{the_side} lost {lost:,} of {men}.",
                capitalised(SIDE_NAMES[side]),
                lost,
                men(fielded),
            )
            for (side, lost), fielded in zip(
                (self.lost or {}).items(), (self.fielded or {}).values(), strict=True
            )
        ]
        ending = self.say("{battle} ended in {result}, {when}.", names, result=result, when=when)
        return joined([ending, self.why, *tolls])


class FateRolled(BattleDetail):
    # An army's name is its own side's secret, and the weights include the GM's modifiers.
    audience = Audience(outline="who", says=template("The fate of {who!n}{part}: {outcome}."))
    rule = CharacterFated.rule

    who: Id
    # Which thousand of a unit, when fates go by regiment.
    regiment: int | None = None
    weights: dict[str, int]
    roll: Roll
    fate: str

    def dice(self) -> tuple[Roll, ...]:
        return (self.roll,)

    @property
    def outcome(self) -> str:
        return FATES[self.fate]

    @property
    def part(self) -> str:
        return say(", regiment {regiment}", self.regiment) if self.regiment else ""

    def tell(self, names: Names) -> str:
        weights = listed(
            say("{weight} {fate}", weight, FATES[fate]) for fate, weight in self.weights.items()
        )
        return self.say(
            "The fate of {who}{part}, at {weights}: {outcome}{aside}.",
            names,
            weights=weights,
            aside=aside(self.roll),
        )
