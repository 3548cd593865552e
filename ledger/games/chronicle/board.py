"""The board of an epic clash, and what can be read off it: reach, facing and whose turn it is."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from ledger.games.chronicle.board_events import Facing, Piece, Square
from ledger.games.chronicle.map_events import Test
from ledger.games.chronicle.profile import ChronicleProfile
from ledger.games.chronicle.war import War, indiscipline
from ledger.plugin.events import SIDES, Side, other_side
from ledger.plugin.values import Dice, Refused
from ledger.plugin.words import say
from ledger.plugin.world import Battle, World

# A troop's reach, which does not turn with it.
WIDTH, DEPTH, MOST_OVERLAP = 14, 10, 2
_RATIOS = ((100, 12), (40, 9), (20, 6), (15, 3))


def overlap(one: Square, other: Square) -> int:
    """How many squares deep the reaches of two troops lie over each other."""
    return max(0, min(WIDTH - abs(one[0] - other[0]), DEPTH - abs(one[1] - other[1])))


def in_reach(troop: Square, square: Square) -> bool:
    return 2 * abs(troop[0] - square[0]) <= WIDTH and 2 * abs(troop[1] - square[1]) <= DEPTH


def distance(one: Square, other: Square) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def towards(one: Square, other: Square) -> Facing:
    """Measured against the reach, whose corners part front from flank."""
    east, south = other[0] - one[0], other[1] - one[1]
    if abs(east) * DEPTH > abs(south) * WIDTH:
        return "east" if east > 0 else "west"
    return "south" if south > 0 else "north"


def odds_modifier(ours: int, theirs: int) -> int:
    """To the difficulty of motivating and demotivating: harder for the outnumbered."""
    larger, smaller = max(ours, theirs), min(ours, theirs)
    step = next((step for tenths, step in _RATIOS if 10 * larger >= tenths * smaller), 0)
    return step if ours < theirs else -step


class Epic(War):
    def __init__(self, world: World, battle: Battle, dice: Dice | None = None) -> None:
        super().__init__(world, battle, dice)
        if self.state.board is None:
            raise Refused(say("No epic clash is on."), say("{`chronicle epic`} begins one."))
        self.board, self.pieces = self.state.board, self.state.board.pieces

    @cached_property
    def _postings(self) -> dict[int, str]:
        return {unit: name for name, company in self.companies.items() for unit in company.troops}

    def piece(self, piece: int, **changes: Any) -> dict[int, Piece]:
        return {piece: self.pieces[piece].model_copy(update=changes)}

    def piece_key(self, piece: int, *matters: object) -> str:
        return self.turn_key(self.board.area, self.board.round, self.key_of(piece), *matters)

    def square(self, piece: int) -> Square:
        if (square := self.pieces[piece].square if piece in self.pieces else None) is None:
            raise Refused(say("{piece} is not on the board.", self.names[piece]))
        return square

    def _on_board(self, side: Side | None) -> Iterator[int]:
        return (
            k for k, piece in self.pieces.items() if piece.square and side in (None, piece.side)
        )

    def troops_on(self, side: Side | None = None) -> list[int]:
        return [piece for piece in self._on_board(side) if piece in self.figures]

    def characters_on(self, side: Side | None = None) -> list[int]:
        return [piece for piece in self._on_board(side) if piece in self.heroes]

    def enemies_of(self, piece: int) -> list[int]:
        return self.troops_on(other_side(self.pieces[piece].side))

    def company_of(self, unit: int) -> str:
        return self._postings[unit]

    def are_engaged(self, unit: int, other: int) -> bool:
        return overlap(self.square(unit), self.square(other)) > 0

    def is_ordinary(self, piece: int) -> bool:
        """A character who is no leader: troops can harm him, and he can do nothing to them."""
        return piece in self.heroes and piece not in self.leaders

    def characters_with(self, unit: int) -> list[int]:
        return [each for each in self.characters_on() if self.pieces[each].attached == unit]

    def leaders_with(self, unit: int) -> list[int]:
        return [each for each in self.characters_with(unit) if each in self.leaders]

    def profile(self, unit: int) -> ChronicleProfile:
        return ChronicleProfile.of(self.world.units[unit], self.rules)

    def has_idle_engines(self, unit: int) -> bool:
        return self.pieces[unit].state != "organised" and self.profile(unit).siege_engine

    def is_adrift(self, piece: int) -> bool:
        """Where the clash is on ships a troop moves by sailing, which takes good order."""
        afloat = "ships" in self.state.areas[self.board.area].conditions
        return afloat and self.pieces[piece].state == "disorganised"

    def inspiration(self, unit: int) -> dict[int, Piece]:
        """The attached hero who gives it a die: not its commander, nor one who helped another."""
        own = self.companies[self.company_of(unit)].commander
        heroes = (each for each in self.leaders_with(unit) if each != own)
        hero = next((each for each in heroes if self.pieces[each].inspired in (None, unit)), None)
        return {} if hero is None else self.piece(hero, inspired=unit)

    def intruders(self, unit: int) -> list[int]:
        """The enemy characters in its reach."""
        enemies = self.characters_on(other_side(self.pieces[unit].side))
        return [each for each in enemies if in_reach(self.square(unit), self.square(each))]

    def full_morale(self, unit: int) -> int:
        return 3 * self.figures[unit].endurance + 2 * self.pieces[unit].resilience

    def troop_indiscipline(self, unit: int) -> int:
        own = indiscipline([self.figures[unit]], self.companies[self.company_of(unit)].cause)
        return own + 3 * (self.pieces[unit].state != "organised")

    def odds(self, side: Side) -> int:
        sides = map(self._on_board, (side, other_side(side)))
        return odds_modifier(*(sum(not self.is_ordinary(k) for k in each) for each in sides))

    def troop_test(self, unit: int, matter: str, dice: int, difficulty: int, aid: int = 0) -> Test:
        troop, key = self.figures[unit], self.piece_key(unit, matter)
        return self.test(key, dice, difficulty, penalty=troop.integrity, modifier=aid - troop.wear)

    def stride(self, piece: int) -> int:
        if piece in self.figures:
            return self.figures[piece].move // (1 + (self.pieces[piece].state == "disorganised"))
        return self.rank(piece, "move") // (1 + (self.pieces[piece].attached is not None))

    def is_unled(self, unit: int) -> bool:
        """A troop whose company has no named leader fights as if it had been told to."""
        return not self.leaders_of(self.company_of(unit))

    def has_business(self, piece: int) -> bool:
        state = self.pieces[piece]
        if piece in self.heroes:
            return True
        return state.state != "routed" and bool(
            state.order or self.assailant(piece) or self.is_unled(piece)
        )

    def assailant(self, unit: int) -> int | None:
        """The troop or the character that attacked it last, if that is still on the board."""
        enemy = self.pieces[unit].attacked_by
        return enemy if enemy and self.pieces[enemy].square else None

    def next_to_place(self) -> list[int]:
        """Troops, then characters; the defenders first, and then by turns."""
        for among in (self.figures, self.living(self.leaders)) if not self.board.round else ():
            pieces = {
                s: [k for k, p in self.pieces.items() if k in among and p.side == s] for s in SIDES
            }
            waiting = {s: [k for k in pieces[s] if not self.pieces[k].square] for s in SIDES}
            if sides := [side for side in reversed(SIDES) if waiting[side]]:
                return waiting[min(sides, key=lambda side: len(pieces[side]) - len(waiting[side]))]
        return []

    def next_piece(self) -> int | None:
        """Among equals, characters go first, and then the side that won the toss."""
        first = self.board.first
        waiting = (
            k for k in self._on_board(None) if not self.pieces[k].acted and self.has_business(k)
        )
        return max(
            waiting,
            key=lambda k: (
                self.pieces[k].initiative,
                k in self.heroes,
                self.pieces[k].side == first,
            ),
            default=None,
        )

    def require_turn(self, piece: int) -> None:
        name = self.names[piece]
        if not self.board.round:
            raise Refused(say("Place every piece, and then roll {`chronicle initiative`}."))
        self.square(piece)
        if self.pieces[piece].state == "routed":
            raise Refused(say("{name} is routed, and accepts only a Rally.", name))
        if self.pieces[piece].acted:
            raise Refused(say("{name} has had its turn in this round.", name))
        if not self.has_business(piece):
            raise Refused(
                say("Without an order a troop only strikes back."),
                say("Coordinate {name} first.", name),
            )
        first = self.next_piece() or piece
        if self.pieces[first].initiative > self.pieces[piece].initiative:
            raise Refused(
                say("The higher initiative acts first, and {first} has it.", self.names[first])
            )
