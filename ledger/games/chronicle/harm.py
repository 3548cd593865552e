"""What damage and fear do to a troop on the board."""

from typing import NamedTuple

from ledger.games.chronicle import settings
from ledger.games.chronicle.board import Epic
from ledger.games.chronicle.board_events import Piece, State
from ledger.games.chronicle.map_events import Troop
from ledger.plugin.values import Refused, divide_up
from ledger.plugin.words import say

_STATES: tuple[State, ...] = ("organised", "disorganised", "routed", "destroyed")


class Bearing(NamedTuple):
    """How a troop is to bear a blow. With neither, in the cheapest way that it survives."""

    integrity: int | None = None
    give_way: bool = False

    def require_sound(self) -> None:
        if self.give_way and self.integrity is not None:
            raise Refused(
                say("A troop that gives way takes no damage, so it needs no {--integrity}.")
            )


def dropped(piece: Piece, steps: int) -> Piece:
    state = _STATES[min(_STATES.index(piece.state) + steps, len(_STATES) - 1)]
    changes = {
        "state": state,
        "morale": int(state != "destroyed"),
        "disorganisations": piece.disorganisations + (state == "disorganised"),
    }
    ordered = {} if state == "disorganised" else {"order": None, "target": None, "initiative": 0}
    return piece.model_copy(
        update=changes | ordered | ({"square": None} if state == "destroyed" else {})
    )


def broken(piece: Piece) -> Piece:
    return dropped(piece, len(_STATES))


def _cheapest(troop: Troop, piece: Piece, damage: int) -> Bearing:
    """Disorder can be mended and Integrity cannot, so an organised troop spends little of it."""
    needed = divide_up(max(0, damage - piece.morale + 1), troop.endurance)
    affordable = troop.integrity + needed <= 1 or not needed or piece.state != "organised"
    if affordable and troop.integrity + needed < troop.endurance:
        return Bearing(needed)
    return Bearing(0, give_way=piece.state != "routed")


def bear(
    epic: Epic, unit: int, damage: int, bearing: Bearing | None = None
) -> tuple[dict[int, Piece], dict[int, Troop]]:
    troop, piece = epic.figures[unit], epic.pieces[unit]
    if damage <= 0:
        return {unit: piece}, {}
    if bearing in (None, Bearing()):
        bearing = _cheapest(troop, piece, damage)
    assert bearing
    if bearing.give_way:
        if piece.state == "routed":
            raise Refused(say("{unit} is routed, and can give way no further.", epic.names[unit]))
        return {unit: dropped(piece, 1)}, {}
    accepted = min(bearing.integrity or 0, troop.endurance - troop.integrity)
    morale = piece.morale - max(0, damage - accepted * troop.endurance)
    piece = piece.model_copy(update={"morale": morale, "damaged": True})
    if morale <= 0 or troop.integrity + accepted >= troop.endurance:
        piece = broken(piece)
    bled = troop.bled + accepted * settings.INTEGRITY_COSTS(epic.rules)
    figures = (
        epic.changed(unit, integrity=troop.integrity + accepted, bled=bled) if accepted else {}
    )
    return {unit: piece}, figures
