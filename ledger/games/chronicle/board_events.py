"""Events of a Chronicle epic clash, on its board of one-metre squares."""

from typing import Literal

from ledger.events.audience import COMBATANTS, Audience
from ledger.events.base import Names
from ledger.events.battles import Side
from ledger.games.chronicle.map_events import Test, WarEvent
from ledger.values.dice import Roll
from ledger.values.model import Model
from ledger.values.wording import listed

Facing = Literal["north", "east", "south", "west"]
State = Literal["organised", "disorganised", "routed", "destroyed", "merged"]
Square = tuple[int, int]


class Piece(Model):
    """A troop or a character on the board."""

    side: Side
    # None until it is placed, and once it has left.
    square: Square | None = None
    initiative: int = 0
    acted: bool = False
    moved: bool = False
    # Of a troop.
    facing: Facing = "north"
    state: State = "organised"
    morale: int = 0
    resilience: int = 0
    damaged: bool = False
    disorganisations: int = 0
    order: Literal["attack", "march"] | None = None
    target: int | None = None
    attacked_by: int | None = None
    struck: bool = False
    # Of a character.
    attached: int | None = None
    # The troop whose soldier stands before him, and the one that he has inspired in this round.
    soldier_of: int | None = None
    inspired: int | None = None
    move_spent: bool = False


class BoardEvent(WarEvent):
    pieces: dict[int, Piece] = {}

    def _troops(self, names: Names) -> str:
        return " ".join(
            f"{names[unit]} is {piece.state}, at Morale {piece.morale}"
            + (f" and Integrity {self.figures[unit].integrity}." if unit in self.figures else ".")
            for unit, piece in self.pieces.items()
            if unit in self.harmed()
        )

    def harmed(self) -> tuple[int, ...]:
        """The troops whose state the event tells."""
        return ()


class EpicBegan(BoardEvent):
    audience = COMBATANTS
    rule = "a player about to lose a quick clash may burn a Destiny point for an epic one"
    detail = False

    area: str
    size: Square
    player: int | None = None

    def tell(self, names: Names) -> str:
        burnt = "" if self.player is None else f"{names[self.player]} burnt a Destiny point. "
        return (
            f"{burnt}The clash at {self.area} is epic, on {self.size[0]} by {self.size[1]} metres."
        )


class RoundBegan(BoardEvent):
    audience = COMBATANTS
    rule = "at a round's end a troop with no leader attached loses 1 Morale"

    round: int
    # The side that goes first among equals.
    first: Side
    rolls: tuple[Roll, ...] = ()
    tense: tuple[int, ...] = ()
    # What it cost them, if not 1.
    tension: int | None = None
    # Those that had no Morale to spare, and dropped a state.
    troops: tuple[int, ...] | None = None

    def dice(self) -> tuple[Roll, ...]:
        return self.rolls

    def tell(self, names: Names) -> str:
        tense = listed(names[unit] for unit in self.tense)
        shaken = listed(names[unit] for unit in self.troops or ())
        return (
            f"Tension cost {tense} {self.tension or 1} Morale. " * bool(self.tense)
            + f"With no leader and no Morale to spare, {shaken} dropped a state. " * bool(shaken)
            + f"Round {self.round}. Among equals the {self.first} go first (ours)."
        )


class PieceMoved(BoardEvent):
    audience = COMBATANTS

    piece: int
    verb: Literal["was placed", "moved", "fled", "waited"]

    def tell(self, names: Names) -> str:
        square = self.pieces[self.piece].square
        to = "at" if self.verb in ("was placed", "waited") else "to"
        where = f"{to} {square[0]},{square[1]}" if square else "off the board"
        return f"{names[self.piece]} {self.verb} {where}."


class PieceTested(BoardEvent):
    """An attack, an order, a speech or a test of Will."""

    audience = Audience(all="witnesses")

    piece: int
    # In the past tense, as in "attacked".
    deed: str
    targets: tuple[int, ...]
    test: Test
    effect: str
    troops: tuple[int, ...] = ()

    @property
    def witnesses(self) -> int:
        """An order is heard only by its own side."""
        return self.piece if self.deed == "coordinated" else self.battle

    def dice(self) -> tuple[Roll, ...]:
        return (self.test.roll,)

    def harmed(self) -> tuple[int, ...]:
        return self.troops

    def tell(self, names: Names) -> str:
        targets = f" {listed(names[each] for each in self.targets)}" * bool(self.targets)
        deed = f"{names[self.piece]} {self.deed}{targets} ({self.test})"
        return f"{deed}: {self.effect}. {self._troops(names)}".rstrip()


class TroopsMerged(BoardEvent):
    audience = COMBATANTS
    rule = "merging two similar troops removes Integrity points"

    unit: int
    into: int

    def harmed(self) -> tuple[int, ...]:
        return (self.into,)

    def tell(self, names: Names) -> str:
        merged = f"{names[self.unit]} closed ranks with {names[self.into]} for this clash (ours)"
        return f"{merged}. {self._troops(names)}"


class HeroFell(BoardEvent):
    audience = COMBATANTS
    rule = "when a leader dies, every allied troop tests Will against 3 and his Status"
    detail = False

    character: int

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} fell."


class EpicEnded(BoardEvent):
    audience = COMBATANTS
    rule = "a turn has at most one event of war consequences for a house"
    detail = False

    loser: Side | None = None
    house_event: bool

    def tell(self, names: Names) -> str:
        result = f"was lost by the {self.loser}" if self.loser else "ended undecided"
        event = " Each house may have this turn's event of war consequences." * self.house_event
        retreats = "".join(
            f" {name} left the war (ours)."
            if company.standing == "gone"
            else f" {name} fell back to {company.area} (ours)."
            for name, company in self.companies.items()
            if company.side == self.loser and company.standing != "destroyed"
        )
        return f"The epic clash {result}.{retreats}{event}"
