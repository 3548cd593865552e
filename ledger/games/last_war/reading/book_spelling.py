"""The standard spelling of the house book's orders: one of its words, and what it names."""

from typing import Any

from ledger.games.last_war.events.orders import Order
from ledger.games.last_war.orders.actions import OF_THE_BOOK, book_action
from ledger.games.last_war.reading.pasted_text import Finder, without_cost
from ledger.games.last_war.reading.realm_spelling import new_name
from ledger.games.last_war.reading.sheet_so_far import SheetSoFar
from ledger.plugin.orders import BookOrder
from ledger.plugin.values import Refused
from ledger.plugin.words import say


def read(sheet: SheetSoFar, order: BookOrder, rest: str) -> Order:
    """Another's army or unit is taken by its name alone, or a check would tell that it exists."""
    rest, fields = without_cost(f" {rest}"), dict[str, Any]()
    finders: dict[str, Finder[Any]] = {
        "faction": Finder(say("faction"), sheet.world.factions.present()),
        "region": sheet.regions,
        "army": sheet.armies,
        "unit": sheet.all_units,
    }
    finder, name = finders[order.noun], ""
    if not order.names_a_thing:
        if rest.strip(".!"):
            raise Refused(
                say('"{text}" has no place in this order.', rest[:60]),
                say("Write: {form}", order.name),
            )
    elif not rest:
        raise book_action(order).incomplete()
    elif order.is_veiled and not (order.whose == "any" and finder.get(rest.removesuffix("."))):
        name = fields["words"] = new_name(rest)
    else:
        thing = finder.one(rest)
        name, fields["target"] = thing.name, thing.id
    text = f"{order.name} {name}".rstrip()
    return Order(action=OF_THE_BOOK, text=text, book_order=order.name, **fields)
