"""The standard spelling of an answer to an offer of peace or alliance."""

from ledger.games.last_war.events.orders import Order
from ledger.games.last_war.orders.actions import OrderKind
from ledger.games.last_war.reading.pasted_text import sets_a_condition, without_cost
from ledger.games.last_war.reading.realm_spelling import conditional, terms_in
from ledger.games.last_war.reading.sheet_so_far import SheetSoFar
from ledger.games.last_war.reading.writing import order_line
from ledger.games.last_war.realm.offers import DECLINING, StandingOffer, offers_to
from ledger.games.last_war.vocabulary import pattern, plain_words, small_words
from ledger.plugin.values import Refused
from ledger.plugin.words import say
from ledger.plugin.world import Faction


def _as_seen(sheet: SheetSoFar, action: str, other: Faction) -> Order:
    """The offer that an earlier version of the sheet took up, or else the one that stands."""
    names = sheet.world.names
    earlier = [StandingOffer(each.target or 0, each) for each in sheet.kept if each.accepts]
    for offers in (earlier, offers_to(sheet.world, sheet.faction.id)):
        meant = (it for it in offers if (it.maker, it.order.action) == (other.id, action))
        found = {each.text: each for each in (it.acceptance(names) for it in meant)}
        if len(found) == 1:
            return found.popitem()[1]
        if found:
            raise Refused(
                say("{other} has made you more than one such offer.", other.name),
                say("Add the terms of one, as in: {line}", order_line(next(iter(found)))),
            )
    raise Refused(
        say("{other} has made you no such offer in this turn.", other.name),
        say("To make one yourself, write: {order}", order_line(f"{action}: {other.name}")),
    )


def read(sheet: SheetSoFar, kind: OrderKind, text: str) -> Order:
    if not text:
        raise kind.incomplete()
    other, rest = sheet.other_faction(text)
    rest = rest if without_cost(f"({rest}").strip(" ,;.") else ""
    if kind.name in DECLINING:
        if rest:
            raise Refused(say('Name one faction in each order, and leave out "{more}".', rest[:60]))
        return Order(action=kind.name, text=f"{kind.name}: {other.name}", target=other.id)
    action = kind.costs_like or ""
    if not rest:
        return _as_seen(sheet, action, other)
    offer = Order(action=action, text="")
    if action == "ally":
        posts = (each.order.words for each in offers_to(sheet.world, sheet.faction.id))
        if pattern("@if ").match(rest) and sets_a_condition(rest) and rest not in posts:
            raise conditional()
        offer = Order(action=action, text="", words=rest)
    elif plain_words(rest).strip(" .") not in small_words("without_terms"):
        offer = Order(action=action, text="", terms=terms_in(sheet, other, without_cost(rest)))
    return StandingOffer(other.id, offer).acceptance(sheet.world.names)
