"""Placing and moving troops and characters on the board."""

from collections.abc import Collection, Mapping
from math import dist

from ledger.games.chronicle.board import MOST_OVERLAP, Epic, distance, in_reach, overlap, towards
from ledger.games.chronicle.board_events import Piece, PieceMoved, Square, TroopsMerged
from ledger.games.chronicle.profile import as_hero
from ledger.plugin.events import SIDES, Events, Side
from ledger.plugin.troops import require_mergeable
from ledger.plugin.values import Refused, folded, within
from ledger.plugin.words import listed, say
from ledger.plugin.world import Character


def is_on_board(epic: Epic, square: Square) -> bool:
    return all(1 <= at <= size for at, size in zip(square, epic.board.size, strict=True))


def obstacle(epic: Epic, piece: int, square: Square, near: Collection[int] = ()) -> str | None:
    """`near` narrows the troops to look at, for a caller that tries many squares."""
    if not is_on_board(epic, square):
        return say("The squares run from 1,1 to {width},{depth}.", *epic.board.size)
    here = epic.pieces[piece].square
    for other in (near or epic.troops_on()) if piece in epic.figures else ():
        depth = overlap(square, there := epic.square(other))
        # A rout can leave two troops on top of each other. They may stay so, but go no deeper.
        if other != piece and depth > MOST_OVERLAP and not (here and depth <= overlap(here, there)):
            return say(
                "Reaches overlap by at most 2 squares, and {other} is too near.", epic.names[other]
            )
    return None


def attachments(
    epic: Epic, moved: Mapping[int, Piece], wishes: Mapping[int, int] | None = None
) -> dict[int, Piece]:
    """The pieces as moved, with each character attached to an allied troop in whose reach he is."""
    pieces, changed = epic.pieces | dict(moved), dict(moved)
    troops = {k: piece for k, piece in pieces.items() if k in epic.figures and piece.square}
    for character, piece in ((k, pieces[k]) for k in pieces if k not in epic.figures):
        near = [
            unit
            for unit, troop in troops.items()
            if troop.side == piece.side and troop.square and piece.square
            if in_reach(troop.square, piece.square)
        ]
        if (wish := (wishes or {}).get(character)) and wish not in near:
            raise Refused(
                say(
                    "{character} would be out of {wish}'s reach.",
                    *(epic.names[character], epic.names[wish]),
                )
            )
        attached = wish or (piece.attached if piece.attached in near else next(iter(near), None))
        # A soldier goes with his troop, when it is destroyed or its reach moves off.
        theirs = troops[piece.soldier_of].square if piece.soldier_of in troops else None
        faced = theirs and piece.square and in_reach(theirs, piece.square)
        changes = {"attached": attached, "soldier_of": piece.soldier_of if faced else None}
        if (now := piece.model_copy(update=changes)) != piece:
            changed[character] = now
    return changed


def place(epic: Epic, piece: int, square: Square, attach: int | None = None) -> Events:
    if piece not in (due := epic.next_to_place()):
        if not due:
            raise Refused(say("Every piece has been placed."))
        whom = listed((epic.names[each] for each in due), "or")
        raise Refused(
            say("Troops are placed by turns, defenders first, then heroes."),
            say("Next: {whom}.", whom),
        )
    if cause := obstacle(epic, piece, square):
        raise Refused(cause)
    facing = "south" if 2 * square[1] < epic.board.size[1] else "north"
    placed = epic.piece(piece, square=square, facing=facing)
    pieces = attachments(epic, placed, {piece: attach} if attach else None)
    yield PieceMoved(**epic.stamp(piece=piece, verb=say("was placed"), pieces=pieces))


def _side_of(epic: Epic, character: Character) -> Side:
    sides = [
        side
        for side in SIDES
        if any(epic.world.units[u].faction == character.faction for u in getattr(epic.battle, side))
    ]
    if len(sides) != 1:
        raise Refused(
            say("The faction of {character} gives no side in this war.", character.name),
            say("Give {--side}."),
        )
    return sides[0]


def bring_in(
    epic: Epic, character: Character, square: Square, side: Side | None, attach: int | None
) -> Events:
    """An ordinary character joins the clash, at any time."""
    who, side = character.id, side or _side_of(epic, character)
    hero = as_hero(character, side, epic.rules)
    if earlier := epic.heroes.get(who):
        hero = earlier.model_copy(update={"side": side})
    if not is_on_board(epic, square):
        raise Refused(say("The squares run from 1,1 to {width},{depth}.", *epic.board.size))
    agility = hero.ranks.get("agility", epic.rank(None, "agility"))
    key = epic.piece_key(who, "initiative")
    roll = epic.test(key, agility, 0).roll if epic.board.round else None
    piece = Piece(side=side, square=square, initiative=roll.value if roll else 0)
    pieces = attachments(epic, {who: piece}, {who: attach} if attach else None)
    yield PieceMoved(
        **epic.stamp(piece=who, verb="was placed", roll=roll, pieces=pieces, heroes={who: hero})
    )


def _followers(epic: Epic, unit: int, to: Square, resisting: Collection[int]) -> dict[int, Piece]:
    """Whether they follow or resist, it takes their next move."""
    (x, y), (width, depth) = epic.square(unit), epic.board.size
    pieces: dict[int, Piece] = {}
    for character in epic.characters_with(unit):
        at = epic.square(character)
        if character not in resisting and not epic.pieces[character].soldier_of:
            at = within(1, at[0] + to[0] - x, width), within(1, at[1] + to[1] - y, depth)
        gone = epic.pieces[character].acted or epic.pieces[character].moved
        spent = "move_spent" if gone else "moved"
        pieces |= epic.piece(character, square=at, **{spent: True})
    return pieces


def may_go(epic: Epic, unit: int, to: Square) -> bool:
    """Anywhere under an order. Without one, only nearer to whoever attacked it."""
    if epic.pieces[unit].order or epic.is_unled(unit):
        return True
    if (enemy := epic.assailant(unit)) is None:
        return False
    return dist(to, epic.square(enemy)) < dist(epic.square(unit), epic.square(enemy))


def move(
    epic: Epic, piece: int, to: Square, resisting: Collection[int] = (), attach: int | None = None
) -> Events:
    """A move does not end the turn: the piece may still attack, or wait."""
    name, state, here = epic.names[piece], epic.pieces[piece], epic.square(piece)
    if state.moved:
        raise Refused(say("{name} has spent this round's move.", name))
    if state.soldier_of:
        raise Refused(
            say("A soldier blocks {name}, until he is killed or a manoeuvre removes him.", name)
        )
    if epic.is_adrift(piece):
        raise Refused(say("{name} is disorganised, and cannot sail.", name))
    if piece in epic.figures and not may_go(epic, piece, to):
        raise Refused(
            say("Without an order a troop only strikes back, or closes on its attacker."),
            say("Coordinate {name} first.", name),
        )
    if distance(here, to) > epic.stride(piece):
        raise Refused(
            say(
                "{name} moves {stride} metres, not {distance}.",
                *(name, epic.stride(piece), distance(here, to)),
            )
        )
    if cause := obstacle(epic, piece, to):
        raise Refused(cause)
    for stranger in (each for each in resisting if each not in epic.characters_with(piece)):
        raise Refused(say("{stranger} is not attached to {name}.", epic.names[stranger], name))
    facing = state.facing if to == here else towards(here, to)
    moved = epic.piece(piece, square=to, facing=facing, moved=True)
    moved |= _followers(epic, piece, to, resisting)
    pieces = attachments(epic, moved, {piece: attach} if attach else None)
    yield PieceMoved(**epic.stamp(piece=piece, verb="moved", pieces=pieces))


def flee(epic: Epic, unit: int) -> Events:
    """For its own edge of the board. A rabble keeps no ranks, so nothing is in its way."""
    (x, y), step = epic.square(unit), max(1, epic.figures[unit].move)
    to = x, y + (step if epic.pieces[unit].side == "attackers" else -step)
    fled = epic.piece(unit, square=to if is_on_board(epic, to) else None)
    yield PieceMoved(**epic.stamp(piece=unit, verb="fled", pieces=attachments(epic, fled)))


def wait(epic: Epic, piece: int) -> Events:
    yield PieceMoved(**epic.stamp(piece=piece, verb="waited", pieces=epic.piece(piece, acted=True)))


def merge(epic: Epic, unit: int, into: int) -> Events:
    """What is whole of the one fills the gaps in the other, and they are one troop for good."""
    troop, host = epic.figures[unit], epic.figures[into]
    if unit == into or troop.side != host.side or folded(troop.origin) != folded(host.origin):
        raise Refused(say("Only two similar troops of one side can merge."))
    for routed in (each for each in (unit, into) if epic.pieces[each].state == "routed"):
        raise Refused(say("{routed} is routed, and accepts only a Rally.", epic.names[routed]))
    if not host.integrity:
        raise Refused(say("{into} has no Integrity points to remove.", epic.names[into]))
    if not epic.are_engaged(unit, into):
        raise Refused(say("Troops that merge must have their reaches overlap."))
    units = epic.world.units
    require_mergeable(epic.world, units[unit], units[into])
    parts = {k: each.merged_into or k for k, each in epic.figures.items()}
    parts = {k: whole for k, whole in parts.items() if whole in (unit, into)}
    # From now on they lose men as one, so what each has lost is pooled.
    lost = sum(units[k].men * epic.figures[whole].bled for k, whole in parts.items())
    figures = epic.changed(
        into,
        integrity=max(0, host.integrity - troop.endurance + troop.integrity),
        bled=lost // sum(units[k].men for k in parts),
    )
    for part in (k for k, whole in parts.items() if whole == unit):
        figures |= epic.changed(part, merged_into=into)
    pieces = attachments(epic, epic.piece(unit, square=None, state="merged") | epic.piece(into))
    yield TroopsMerged(**epic.stamp(unit=unit, into=into, figures=figures, pieces=pieces))
