"""Events of a battle's result and of what follows it, whichever system fought it."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ledger.events.audience import COMBATANTS, EVERYONE, OWN_FACTION, Audience
from ledger.events.base import Event, Names, Payment, UnitEvent
from ledger.values.fixed import ONE, Fixed, shown
from ledger.values.hexes import Hex
from ledger.values.ids import Id
from ledger.values.messages import listed, plural, say, template
from ledger.values.wording import men

Side = Literal["attackers", "defenders"]
SIDES: tuple[Side, Side] = ("attackers", "defenders")
SIDE_NAMES = {"attackers": say("the attackers"), "defenders": say("the defenders")}


def other_side(side: Side) -> Side:
    """A side's enemy."""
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

    battle: Id

    def subjects(self) -> tuple[int, ...]:
        return (self.battle,)

    def picture(self) -> HexPicture:
        """For a battle that is drawn."""
        return HexPicture()

    def felled(self) -> Mapping[int, int]:
        """By unit, the enemies whom it struck down in this step, if the game says."""
        return {}

    def leaders(self) -> Iterable[int]:
        """The characters whom this step puts at the head of troops."""
        return ()


class BattleBegan(BattleDetail):
    audience = COMBATANTS

    name: str
    # What the keys of its dice are made from.
    key: str
    system: str
    attackers: tuple[Id, ...]
    defenders: tuple[Id, ...]

    def tell(self, names: Names) -> str:
        attackers = listed(names[unit] for unit in self.attackers)
        defenders = listed([names[unit] for unit in self.defenders] or [say("a garrison")])
        return self.say(
            "{name} began, by the {system} rules: {attackers} against {defenders}.",
            names,
            attackers=attackers,
            defenders=defenders,
        )


class SidesHandedOver(BattleDetail):
    audience = COMBATANTS

    # The sides that the automatic commander leads from now on.
    automatic: tuple[Side, ...]

    def tell(self, names: Names) -> str:
        if not self.automatic:
            return say("The automatic commander leads nobody.")
        sides = listed(SIDE_NAMES[side] for side in self.automatic)
        return say("The automatic commander leads {sides}.", sides)


class BattleRecorded(Event):
    audience = Audience(outline=EVERYONE, says=template("{name} was fought{sides}{verdict}."))
    mark = "battle"

    battle: Id
    name: str
    factions: tuple[Id, ...]
    winner: Id | None = None
    # For a battle fought by the rules, rather than entered as a result.
    victors: Side | Literal["nobody"] | None = None

    def subjects(self) -> tuple[int, ...]:
        return (self.battle, *self.factions)

    def sides(self, names: Names) -> str:
        """Who fought it, to follow "was fought"."""
        who = listed(names[faction] for faction in self.factions)
        return (
            say(" between {who}", who)
            if self.factions[1:]
            else say(" by {who}", who)
            if self.factions
            else ""
        )

    def verdict(self, names: Names) -> str:
        """The end of a sentence that says that it was fought."""
        if self.winner is not None:
            return say(", and {faction} won", names[self.winner])
        if self.victors == "nobody":
            return say(", and nobody won")
        return say(", and {the_side} won", SIDE_NAMES[self.victors]) if self.victors else ""

    def tell(self, names: Names) -> str:
        return say("{name} was fought{verdict}.", self.name, self.verdict(names))


class CasualtiesTaken(UnitEvent):
    audience = COMBATANTS
    rule = say("the aftermath of a battle")

    battle: Id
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
        # It may yet lose men who are captured or who desert.
        if not self.losses and self.routed:
            return self.say("{unit} was routed at {battle}, with no dead or wounded.", names)
        if not self.losses:
            return self.say("{unit} had no dead or wounded at {battle}.", names)
        told = {"men": men(self.losses), "wounded": self.losses - self.dead}
        if self.routed:
            return self.say(
                "{unit} lost {men} at {battle} and was routed: {dead:,} dead, {wounded:,} wounded.",
                names,
                **told,
            )
        return self.say(
            "{unit} lost {men} at {battle}: {dead:,} dead, {wounded:,} wounded.", names, **told
        )

    def working(self, field: str) -> str | None:
        fit, hurt = self.men + self.losses, self.losses - self.dead
        share = "" if self.flat_wear else say(" × {losses:,} / {fit:,}", self.losses, fit)
        return {
            "men": say("{a:,} − {b:,} = {c:,}", fit, self.losses, self.men),
            "wounded": say(
                "{wounded:,} + {hurt:,} of the {losses:,} lost = {total:,}",
                *(self.wounded - hurt, hurt, self.losses, self.wounded),
            ),
            "condition": say(
                "{a} × (1 − {b}{c}) = {d}",
                *(shown(self.condition_before), shown(self.wear), share, shown(self.condition)),
            ),
        }.get(field)


class WoundedRecovered(UnitEvent):
    audience = OWN_FACTION
    rule = say("a resting unit gets one hit point back each day")

    recovered: int
    men: int
    wounded: int

    def tell(self, names: Names) -> str:
        return plural(
            self.recovered,
            "{count:,} wounded returned to {unit}.",
            "{count:,} wounded returned to {unit}.",
            *(self.recovered, names[self.unit]),
        )

    def working(self, field: str) -> str:
        if field == "men":
            return say("{a:,} + {b:,} = {c:,}", self.men - self.recovered, self.recovered, self.men)
        return say(
            "{a:,} − {b:,} = {c:,}", self.wounded + self.recovered, self.recovered, self.wounded
        )


class EquipmentRepaired(UnitEvent, Payment):
    audience = OWN_FACTION
    chapter = say("In camp")
    rule = say("repair costs the kit price of each man re-equipped")
    heading = say("repairs")

    men: int
    roll: int
    condition_before: Fixed
    condition: Fixed

    def is_news(self) -> bool:
        return bool(self.men)

    def tell(self, names: Names) -> str:
        if not self.men:
            return self.say("{unit} needed no repair.", names)
        return self.say(
            "{unit} re-equipped {men} for {amount:,}.",
            names,
            men=men(self.men),
            amount=-self.amount,
        )

    def working(self, field: str) -> str | None:
        if not self.men:
            return None
        if field == "treasury":
            return say(
                "{men} × kit price {amount:,} = {total:,}",
                *(men(self.men), -self.amount // self.men, -self.amount),
            )
        most = say(", at most 1,") if self.condition == ONE else ""
        added = say(
            "{condition_before} + {men:,} / {roll:,}",
            *(shown(self.condition_before), self.men, self.roll),
        )
        return say("{a}{b} = {c}", added, most, shown(self.condition))
