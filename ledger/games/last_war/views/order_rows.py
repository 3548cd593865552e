"""The view `orders`: each line of each sheet that stood, and what came of it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ledger.games.last_war.events import orders, specials
from ledger.games.last_war.events.postures import ReactionFired
from ledger.games.last_war.orders.actions import SPECIAL
from ledger.plugin.audits import EventView
from ledger.plugin.events import Event
from ledger.plugin.world import World

Row = dict[str, Any]
_COLUMNS = "turn faction number action text army state note entry date"
# What an order is at the end of its turn, if nothing said otherwise.
_AT_THE_END = {"react": "not fired", SPECIAL: "unanswered"}


@dataclass
class _Sheet:
    # What all its rows have in common.
    line: Row = field(default_factory=dict)
    standing: list[Row] = field(default_factory=list)
    # Lines with a fault, and orders that the GM struck out or a correction made impossible.
    left_out: list[Row] = field(default_factory=list)

    def settle(self, number: int, state: str, note: str | None = None) -> None:
        for row in self.standing[number - 1 : number]:
            row.update(state=state, note=note)


def _handed_in(world: World, entry: int, event: orders.OrdersSubmitted) -> _Sheet:
    line = dict.fromkeys(_COLUMNS.split()) | {
        "turn": event.turn,
        "faction": world.names[event.faction],
        "entry": entry,
        "date": world.calendar.text(event.day),
    }
    return _Sheet(
        line,
        [
            # An army that the sheet was to form may never have come to be.
            line
            | {"action": it.action, "text": it.text, "state": "waiting"}
            | {"army": world.names.get(it.army or 0), "army_id": it.army}
            for it in event.orders
        ],
        [line | {"text": it.text, "state": "held", "note": it.message} for it in event.held or ()],
    )


def _reacted(sheets: Iterable[_Sheet], event: ReactionFired) -> None:
    """Before format 3 an event did not name its order, but an army's first reaction will do."""
    for sheet in sheets:
        for number, row in enumerate(sheet.standing, 1):
            is_its = (row["action"], row["army_id"]) == ("react", event.army)
            if is_its and (not event.by_order or event.by_order.number == number):
                sheet.settle(number, "done")
                return


def _rows(world: World, events: Iterable[tuple[int, Event]]) -> Iterator[Row]:
    # By turn, and then by faction.
    turns: dict[int, dict[int, _Sheet]] = {}
    resolving: dict[int, _Sheet] = {}
    for entry, event in events:
        if isinstance(event, orders.SheetEvent):
            sheets = turns.setdefault(event.turn, {})
            sheet = sheets.setdefault(event.faction, _Sheet())
        match event:
            case orders.OrdersSubmitted():
                sheets[event.faction] = _handed_in(world, entry, event)
            case orders.OrdersWithdrawn():
                del sheets[event.faction]
            # A correction may have left out the order that was struck.
            case orders.OrderStruck() if event.priority <= len(sheet.standing):
                sheet.settle(event.priority, "struck")
                sheet.left_out.append(sheet.standing.pop(event.priority - 1))
            case orders.OrderSkipped() if sheets is not resolving:
                refused = {"text": event.text, "state": "refused", "note": event.reason}
                sheet.left_out.append(sheet.line | refused)
            case orders.OrderSkipped():
                sheet.settle(event.priority, "refused", event.reason)
            case specials.AnswerGiven():
                sheet.settle(event.priority, "answered", event.answer)
            case ReactionFired():
                _reacted(resolving.values(), event)
            case orders.TurnBegan():
                resolving = turns.get(event.turn, {})
                for row in (row for each in resolving.values() for row in each.standing):
                    row["state"] = _AT_THE_END.get(row["action"], "done")
    for sheet in (each for sheets in turns.values() for each in sheets.values()):
        yield from (row | {"number": number} for number, row in enumerate(sheet.standing, 1))
        yield from sheet.left_out


ORDERS = EventView(_COLUMNS, (orders.SheetEvent, orders.TurnBegan, ReactionFired), _rows)
