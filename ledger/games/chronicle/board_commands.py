"""The commands of an epic clash."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, ClassVar

from ledger.games.chronicle import attacks, leaders, moving
from ledger.games.chronicle.board import Epic
from ledger.games.chronicle.board_events import Square
from ledger.games.chronicle.harm import Bearing
from ledger.games.chronicle.map_commands import InChronicle
from ledger.plugin.commands import CharacterRef, UnitOrCharacterRef, UnitRef, doc, unit_or_character
from ledger.plugin.events import Events, Side
from ledger.plugin.values import Count, Dice, Rank, Refused
from ledger.plugin.words import say
from ledger.plugin.world import Battle, World


def _square(text: str) -> Square:
    if not (found := re.fullmatch(r"\s*([0-9]{1,4})\s*,\s*([0-9]{1,4})\s*", text)):
        raise Refused(say('Write a square as X,Y in metres, not "{text}".', text))
    return int(found[1]), int(found[2])


def _troop(epic: Epic, reference: int | str) -> int:
    epic.square(unit := epic.taking_part(reference))
    return unit


def _require_leader(epic: Epic, piece: int) -> None:
    name = epic.names[piece]
    if epic.is_ordinary(piece):
        raise Refused(say("{name} is no commander or hero, and cannot affect a troop.", name))
    if piece not in epic.leaders:
        raise Refused(say("That takes a commander or a hero, and {thing} is a troop.", name))


class _OnTheBoard(InChronicle):
    positional: ClassVar[tuple[str, ...]] = ("piece",)
    takes_its_turn: ClassVar[bool] = True
    needs_a_leader: ClassVar[bool] = False

    piece: Annotated[UnitOrCharacterRef, doc("The troop or the character.", "PIECE")]

    @abstractmethod
    def do(self, epic: Epic, piece: int) -> Events: ...

    def act(self, world: World, battle: Battle, dice: Dice) -> Events:
        epic = Epic(world, battle, dice)
        thing = unit_or_character(world, self.piece).find(self.piece)
        if thing.id not in epic.pieces:
            raise Refused(
                say("{thing} is not in the clash at {area}.", thing.name, epic.board.area)
            )
        if self.needs_a_leader:
            _require_leader(epic, thing.id)
        if self.takes_its_turn:
            epic.require_turn(thing.id)
        return self.do(epic, thing.id)


class _Going(_OnTheBoard):
    positional = ("piece", "square")

    square: Annotated[str, doc("Where it goes.", "X,Y")]
    attach: Annotated[
        UnitRef | None,
        doc("The troop that a character goes with, if several are in reach.", "TROOP"),
    ] = None

    def chosen(self, epic: Epic, piece: int) -> int | None:
        if self.attach is not None and piece in epic.figures:
            raise Refused(
                say("Only a character is attached, and {piece} is a troop.", epic.names[piece])
            )
        return None if self.attach is None else _troop(epic, self.attach)


class ChroniclePlace(_Going):
    """Put a troop or a character on the board. One who is in no company can join at any time."""

    kind = "chronicle place"
    takes_its_turn = False

    side: Annotated[
        Side | None, doc("The side of a character in no company. By default, his faction's.")
    ] = None

    def act(self, world: World, battle: Battle, dice: Dice) -> Events:
        epic = Epic(world, battle, dice)
        who = unit_or_character(world, self.piece).find(self.piece).id
        if who in world.characters and who not in epic.leaders and who not in epic.pieces:
            square, attach = _square(self.square), self.chosen(epic, who)
            return moving.bring_in(epic, world.characters[who], square, self.side, attach)
        if self.side:
            raise Refused(say("{piece} has a side already.", world.names[who]))
        return super().act(world, battle, dice)

    def do(self, epic: Epic, piece: int) -> Events:
        return moving.place(epic, piece, _square(self.square), self.chosen(epic, piece))


class ChronicleMove(_Going):
    """Move a troop or a character, which may then still act."""

    kind = "chronicle move"
    usual = ("roll",)

    resist: Annotated[Sequence[CharacterRef], doc("An attached character who stays behind.")] = []

    def do(self, epic: Epic, piece: int) -> Events:
        resisting = [epic.world.characters.find(each).id for each in self.resist]
        return moving.move(epic, piece, _square(self.square), resisting, self.chosen(epic, piece))


class ChronicleAttack(_OnTheBoard):
    """Attack. Unless told how, a troop bears the damage in the cheapest way that it survives."""

    kind = "chronicle attack"
    positional = ("piece", "target")
    usual = ("roll", "assist")

    target: Annotated[UnitOrCharacterRef, doc("The enemy troop or character.", "TARGET")]
    assist: Annotated[Sequence[UnitRef], doc("Once for each troop that assists.", "TROOP")] = []
    integrity: Annotated[Count | None, doc("The Integrity points that the target accepts.")] = None
    give_way: Annotated[bool, doc("The target drops a state instead of taking damage.")] = False
    manoeuvre: Annotated[bool, doc("Knock down or disarm the soldier before him.")] = False

    def do(self, epic: Epic, piece: int) -> Events:
        target = unit_or_character(epic.world, self.target).find(self.target).id
        bearing = Bearing(self.integrity, self.give_way)
        epic.square(target)
        if epic.pieces[target].side == epic.pieces[piece].side:
            raise Refused(
                say(
                    "{piece} and {target} are on the same side.",
                    *(epic.names[piece], epic.names[target]),
                )
            )
        bearing.require_sound()
        if target in epic.heroes:
            return self._at_a_character(epic, piece, target)
        if piece in epic.heroes:
            _require_leader(epic, piece)
            if self.assist:
                raise Refused(say("Nobody can help a hero against a troop."))
            return attacks.hero_attack(epic, piece, target, self.manoeuvre, bearing)
        if self.manoeuvre:
            raise Refused(say("A troop is immune to knockdown, disarming and the like."))
        allies = dict.fromkeys(_troop(epic, each) for each in self.assist)
        return attacks.troop_attack(epic, piece, target, [a for a in allies if a != piece], bearing)

    def _at_a_character(self, epic: Epic, piece: int, target: int) -> Events:
        if piece in epic.heroes:
            raise Refused(
                say("Characters fight each other at the table."),
                say("Then enter {`chronicle wait`}, and {`chronicle fall`} if one dies."),
            )
        if self.assist or self.manoeuvre or self.give_way or self.integrity is not None:
            raise Refused(
                say("{--assist}, {--integrity}, {--give-way} and {--manoeuvre} are against troops.")
            )
        return attacks.fall_upon(epic, piece, target)


class ChronicleWait(_OnTheBoard):
    """End a piece's turn, as after a fight between heroes that was played at the table."""

    kind = "chronicle wait"

    def do(self, epic: Epic, piece: int) -> Events:
        return moving.wait(epic, piece)


class ChronicleCoordinate(_OnTheBoard):
    """Have a character order a troop to march, or to attack."""

    kind = "chronicle coordinate"
    positional = ("piece", "troop")
    needs_a_leader = True

    troop: Annotated[UnitRef, doc("The troop that is ordered.", "TROOP")]
    attack: Annotated[UnitRef | None, doc("The enemy to attack.", "TROOP")] = None

    def do(self, epic: Epic, piece: int) -> Events:
        target = None if self.attack is None else _troop(epic, self.attack)
        return leaders.coordinate(epic, piece, _troop(epic, self.troop), target)


class ChronicleMotivate(_OnTheBoard):
    """Have a character exalt, reorganise or rally a troop, as its state needs."""

    kind = "chronicle motivate"
    positional = ("piece", "troop")
    needs_a_leader = True

    troop: Annotated[UnitRef, doc("The troop that is addressed.", "TROOP")]

    def do(self, epic: Epic, piece: int) -> Events:
        return leaders.motivate(epic, piece, _troop(epic, self.troop))


class ChronicleDemotivate(_OnTheBoard):
    """Have a character demotivate enemy troops: by default, all. They bear it as they do a blow."""

    kind = "chronicle demotivate"
    # Version 1 gave no choice of how a troop bears it.
    upcasters = (dict,)
    positional = ("piece", "troop")
    needs_a_leader = True

    troop: Annotated[Sequence[UnitRef], doc("The enemy troops.", "TROOP")] = []
    integrity: Annotated[
        Sequence[tuple[UnitRef, Count]], doc("The Integrity points that one accepts.", "TROOP=N")
    ] = []
    give_way: Annotated[
        Sequence[UnitRef], doc("One that drops a state instead of taking damage.", "TROOP")
    ] = []

    def do(self, epic: Epic, piece: int) -> Events:
        accepted = {_troop(epic, each): points for each, points in self.integrity}
        giving = [_troop(epic, each) for each in self.give_way]
        bearings = {
            unit: Bearing(accepted.get(unit), unit in giving) for unit in (*accepted, *giving)
        }
        for bearing in bearings.values():
            bearing.require_sound()
        return leaders.demotivate(
            epic, piece, [_troop(epic, each) for each in self.troop], bearings
        )


class ChronicleCunning(_OnTheBoard):
    """Test a troop's Cunning, with a die more for an attached hero. The roll is cunning."""

    kind = "chronicle cunning"
    positional = ("piece", "difficulty")
    takes_its_turn = False

    difficulty: Annotated[Rank, doc("What the narrator says it must reach.")]

    def do(self, epic: Epic, piece: int) -> Events:
        if piece in epic.heroes:
            raise Refused(say("A character's own tests are rolled at the table."))
        return leaders.try_cunning(epic, _troop(epic, piece), self.difficulty)


class ChronicleFall(_OnTheBoard):
    """Record a character's death. If he was a leader, each allied troop then rolls will."""

    kind = "chronicle fall"
    takes_its_turn = False

    def do(self, epic: Epic, piece: int) -> Events:
        if piece not in epic.heroes:
            raise Refused(say("Only a character falls, and {piece} is a troop.", epic.names[piece]))
        epic.square(piece)
        return leaders.fall(epic, piece)


class ChronicleMerge(_OnTheBoard):
    """Merge a troop into a similar one for good, to remove Integrity points."""

    kind = "chronicle merge"
    positional = ("piece", "troop")
    takes_its_turn = False

    troop: Annotated[UnitRef, doc("The troop that remains.", "TROOP")]

    def do(self, epic: Epic, piece: int) -> Events:
        if not epic.board.round:
            raise Refused(say("Troops merge once the fighting has begun."))
        return moving.merge(epic, _troop(epic, piece), _troop(epic, self.troop))
