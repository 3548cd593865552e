"""Events of a Chronicle epic clash, on its board of one-metre squares."""

from typing import Literal

from ledger.games.chronicle.map_events import STATES, Test, WarEvent
from ledger.plugin.events import COMBATANTS, SIDE_NAMES, Audience, Names, Side
from ledger.plugin.values import Id, Model, Roll
from ledger.plugin.words import Said, joined, listed, say, template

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
    target: Id | None = None
    attacked_by: Id | None = None
    struck: bool = False
    cunning_tests: int | None = None
    # Of a character.
    attached: Id | None = None
    # The troop whose soldier stands before him, and the one that he has inspired in this round.
    soldier_of: Id | None = None
    inspired: Id | None = None
    move_spent: bool = False


class BoardEvent(WarEvent):
    pieces: dict[Id, Piece] = {}

    def _troops(self, names: Names) -> str:
        told = []
        for unit, piece in self.pieces.items():
            if unit in self.harmed() and (troop := self.figures.get(unit)):
                told.append(
                    say(
                        "{unit} is {state}, at Morale {morale} and Integrity {integrity}.",
                        *(names[unit], STATES[piece.state], piece.morale, troop.integrity),
                    )
                )
            elif unit in self.harmed():
                told.append(
                    say(
                        "{unit} is {state}, at Morale {morale}.",
                        *(names[unit], STATES[piece.state], piece.morale),
                    )
                )
        return joined(told)

    def harmed(self) -> tuple[int, ...]:
        """The troops whose state the event tells."""
        return ()


class EpicBegan(BoardEvent):
    audience = COMBATANTS
    rule = say("a player about to lose a quick clash may burn a Destiny point for an epic one")
    detail = False

    area: str
    size: Square
    player: Id | None = None

    def tell(self, names: Names) -> str:
        burnt = "" if self.player is None else self.say("{player} burnt a Destiny point.", names)
        width, depth = self.size
        return joined(
            [
                burnt,
                say(
                    "The clash at {area} is epic, on {width} by {depth} metres.",
                    *(self.area, width, depth),
                ),
            ]
        )


class RoundBegan(BoardEvent):
    audience = COMBATANTS
    rule = say("at a round's end a troop with no leader attached loses 1 Morale")

    round: int
    # The side that goes first among equals.
    first: Side
    rolls: tuple[Roll, ...] = ()
    tense: tuple[Id, ...] = ()
    # What it cost them, if not 1.
    tension: int | None = None
    # Those that had no Morale to spare, and dropped a state or were destroyed.
    troops: tuple[Id, ...] | None = None

    def dice(self) -> tuple[Roll, ...]:
        return self.rolls

    def tell(self, names: Names) -> str:
        tense = listed(names[unit] for unit in self.tense)
        spent = self.troops or ()
        broken = [names[unit] for unit in spent if self.pieces[unit].state == "destroyed"]
        shaken = [names[unit] for unit in spent if self.pieces[unit].state != "destroyed"]
        tension = (
            say("Tension cost {tense} {tension} Morale.", tense, self.tension or 1)
            if self.tense
            else ""
        )
        dropped = say(
            "With no leader and no Morale to spare, {shaken} dropped a state.", listed(shaken)
        )
        ended = say("Tension destroyed {broken}.", listed(broken))
        order = say(
            "Round {round}. Among equals {the_side} go first (ours).",
            *(self.round, SIDE_NAMES[self.first]),
        )
        return joined([tension, dropped if shaken else "", ended if broken else "", order])


# On the board, and off it.
_MOVES = {
    "was placed": (
        template("{piece} was placed at {square}."),
        template("{piece} was placed off the board."),
    ),
    "moved": (template("{piece} moved to {square}."), template("{piece} moved off the board.")),
    "fled": (template("{piece} fled to {square}."), template("{piece} fled off the board.")),
    "waited": (template("{piece} waited at {square}."), template("{piece} waited off the board.")),
}
_DEEDS = {
    "attacked": template("{piece} attacked {targets}"),
    "fell upon": template("{piece} fell upon {targets}"),
    "coordinated": template("{piece} coordinated {targets}"),
    "exalted": template("{piece} exalted {targets}"),
    "reorganised": template("{piece} reorganised {targets}"),
    "rallied": template("{piece} rallied {targets}"),
    "tried to motivate": template("{piece} tried to motivate {targets}"),
    "taunted": template("{piece} taunted {targets}"),
    "tested its Will": template("{piece} tested its Will"),
    "tested its Cunning": template("{piece} tested its Cunning"),
}


class PieceMoved(BoardEvent):
    audience = COMBATANTS

    piece: Id
    verb: Literal["was placed", "moved", "fled", "waited"]
    # The initiative of a character who joins a clash that has begun.
    roll: Roll | None = None

    def dice(self) -> tuple[Roll, ...]:
        return (self.roll,) if self.roll else ()

    def tell(self, names: Names) -> str:
        on, off = _MOVES[self.verb]
        if square := self.pieces[self.piece].square:
            at = f"{square[0]},{square[1]}"
            return self.say(on, names, square=at)
        return self.say(off, names)


class PieceTested(BoardEvent):
    """An attack, an order, a speech or a test of Will."""

    audience = Audience(all="witnesses")

    piece: Id
    # In the past tense, as in "attacked".
    deed: str
    targets: tuple[Id, ...]
    test: Test
    effect: Said
    troops: tuple[Id, ...] = ()

    @property
    def witnesses(self) -> int:
        """An order is heard only by its own side."""
        return self.piece if self.deed == "coordinated" else self.battle

    def dice(self) -> tuple[Roll, ...]:
        return (self.test.roll,)

    def harmed(self) -> tuple[int, ...]:
        return self.troops

    def tell(self, names: Names) -> str:
        targets = listed(names[each] for each in self.targets) if self.targets else ""
        deed = joined([names[self.piece], self.deed, targets])
        if self.deed in _DEEDS:
            deed = self.say(_DEEDS[self.deed], names, targets=targets)
        told = say("{deed} ({test}): {effect}.", deed, self.test, self.effect)
        return joined([told, self._troops(names)])


class TroopsMerged(BoardEvent):
    audience = COMBATANTS
    rule = say("merging two similar troops removes Integrity points")

    unit: Id
    into: Id

    def harmed(self) -> tuple[int, ...]:
        return (self.into,)

    def tell(self, names: Names) -> str:
        merged = (
            self.say("{unit} became part of {into}.", names)
            if self.unit in self.figures
            else self.say("{unit} closed ranks with {into} for this clash (ours).", names)
        )
        return joined([merged, self._troops(names)])


class HeroFell(BoardEvent):
    audience = COMBATANTS
    rule = say("when a leader dies, every allied troop tests Will against 3 and his Status")
    detail = False

    character: Id

    def tell(self, names: Names) -> str:
        return self.say("{character} fell.", names)


_LOST_BY = {
    "attackers": say("The epic clash was lost by the attackers."),
    "defenders": say("The epic clash was lost by the defenders."),
}


class EpicEnded(BoardEvent):
    audience = COMBATANTS
    rule = say("a turn has at most one event of war consequences for a house")
    detail = False

    loser: Side | None = None
    house_event: bool

    def tell(self, names: Names) -> str:
        result = _LOST_BY[self.loser] if self.loser else say("The epic clash ended undecided.")
        retreats = [
            say("{name} left the war (ours).", name)
            if company.standing == "gone"
            else say("{name} fell back to {area} (ours).", name, company.area)
            for name, company in self.companies.items()
            if company.side == self.loser and company.standing != "destroyed"
        ]
        event = say("Each house may have this turn's event of war consequences.")
        return joined([result, *retreats, event if self.house_event else ""])
