"""Offers of peace and alliance: those that stand, the lines that answer them, and their end."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Literal, NamedTuple

from ledger.games.last_war.events.offers import OfferLapsed, terms_told
from ledger.games.last_war.events.orders import Order, Terms
from ledger.games.last_war.reading.writing import order_line
from ledger.games.last_war.realm import diplomacy
from ledger.games.last_war.state import LastWar, SheetNotes, own_writers
from ledger.plugin.events import Events, Names
from ledger.plugin.sheets import OfferReceived
from ledger.plugin.values import Day, Refused
from ledger.plugin.words import say
from ledger.plugin.world import World

Offered = Literal["peace", "alliance"]
# What each action offers.
OFFERED: dict[str, Offered] = {"make peace": "peace", "ally": "alliance"}
DECLINING = tuple(f"decline {each}" for each in OFFERED.values())
NO_TERMS = "without terms"


def terms_spelt(terms: Terms, names: Names) -> str:
    spelt = [f"cede {names[region]}" for region in terms.ceded]
    if tribute := terms.tribute:
        turns = "1 turn" if tribute.turns == 1 else f"{tribute.turns} turns"
        spelt.append(f"tribute {tribute.amount} for {turns} from {names[tribute.payer]}")
    return ", ".join(spelt)


class StandingOffer(NamedTuple):
    maker: int
    order: Order

    @property
    def offered(self) -> Offered:
        return OFFERED[self.order.action]

    def acceptance(self, names: Names) -> Order:
        """Its text has the terms, so that it holds for no others however often it is read."""
        action, terms, post = self.order.action, self.order.terms, self.order.words
        spelt = terms_spelt(terms, names) if terms else post or NO_TERMS
        text = f"accept {self.offered}: {names[self.maker]}, {spelt}"
        return Order(
            action=action, text=text, target=self.maker, terms=terms, words=post, accepts=True
        )

    def refusal(self, names: Names) -> Order:
        action = f"decline {self.offered}"
        return Order(action=action, text=f"{action}: {names[self.maker]}", target=self.maker)

    def received(self, names: Names) -> OfferReceived:
        maker, accept, decline = names[self.maker], self.acceptance(names), self.refusal(names)
        return OfferReceived(
            faction=maker,
            offered=self.offered,
            text=say("{faction} offers you peace.", maker)
            if self.offered == "peace"
            else say("{faction} offers you an alliance.", maker),
            terms=terms_told(self.order.terms, self.order.words, names),
            accept=accept.text,
            decline=decline.text,
            accept_line=order_line(accept.text),
            decline_line=order_line(decline.text),
            bare_line=order_line(f"accept {self.offered}: {maker}"),
        )


def _is_an_offer(order: Order, to: int) -> bool:
    return order.action in OFFERED and order.target == to and not order.accepts


def _left_open(world: World) -> Iterator[StandingOffer]:
    """The last turn's, while their makers can still keep their word."""
    war = LastWar.of(world)
    for each in war.open_offers:
        state, other = war.state(each.maker), each.order.target or 0
        if each.turn == world.year and state.npc and each.maker in own_writers(world):
            with suppress(Refused):
                if each.order.action == "ally":
                    diplomacy.require_room_for_alliance(world, each.maker, other)
                else:
                    diplomacy.require_war(world, each.maker, other)
                yield StandingOffer(each.maker, each.order)


def offers_to(world: World, faction: int) -> list[StandingOffer]:
    """By their makers' ids, which tell nothing of who sent first."""
    sheets = LastWar.of(world).sheets.items()
    given = (StandingOffer(maker, each) for maker, sheet in sheets for each in sheet)
    offers = (it for it in chain(given, _left_open(world)) if _is_an_offer(it.order, faction))
    return sorted(offers, key=lambda offer: offer.maker)


def taken_up(world: World, maker: int) -> Iterator[StandingOffer]:
    """The others' orders that agree to what it left open."""
    for order in (each.order for each in _left_open(world) if each.maker == maker):
        other = order.target or 0
        for theirs in LastWar.of(world).sheets.get(other, ()):
            if theirs.target == maker and agree(order, theirs):
                yield StandingOffer(other, theirs)


def with_offers(published: World, now: World, faction: int) -> World:
    """What was published, with the offers that stand now, less any that names what it lacks."""

    def is_known(offer: StandingOffer) -> bool:
        ceded = offer.order.terms.ceded if offer.order.terms else ()
        return offer.maker in published.factions and all(id in published.regions for id in ceded)

    war = LastWar.of(published)
    sheets = {
        maker: tuple(each for each in sheet if not _is_an_offer(each, faction))
        for maker, sheet in war.sheets.items()
    }
    for maker, order in filter(is_known, offers_to(now, faction)):
        sheets[maker] = (*sheets.get(maker, ()), order)
    state = {LastWar.__name__: replace(war, sheets=sheets, open_offers=[])}
    return replace(published, states=published.states | state)


def agree(one: Order, other: Order) -> bool:
    """Two offers of alliance need not have one post, but an acceptance is of one alone."""
    same_post = one.words == other.words or not (one.accepts or other.accepts)
    return (one.action, one.terms) == (other.action, other.terms) and same_post


def doubt_about(world: World, faction: int, order: Order, sheet: Sequence[Order]) -> str | None:
    """What a check says of an acceptance that may not do what its writer means."""
    if not order.accepts:
        return None
    maker, name = order.target or 0, world.names[order.target or 0]
    if StandingOffer(maker, order).refusal(world.names) in sheet:
        return say("This sheet also declines the offer of {other}, and is taken to accept.", name)
    if not any(it.maker == maker and agree(order, it.order) for it in offers_to(world, faction)):
        return say("{other} has no offer on these terms now, so this may come to nothing.", name)
    return None


def require_agreement(world: World, day: Day, faction: int, order: Order) -> Events:
    war, other, offered = LastWar.of(world), order.target or 0, OFFERED[order.action]
    theirs = [each for each in war.sheets.get(other, ()) if each.target == faction]
    if any(agree(order, each) for each in theirs):
        return
    name = world.names[other]
    if order.accepts:
        raise Refused(say("{other} made no offer on these terms in the end.", name))
    is_declined = any(each.action == f"decline {offered}" for each in theirs)
    is_unseen = war.notes.get(faction, SheetNotes()).by_itself and not war.state(other).npc
    yield OfferLapsed(
        day=day,
        faction=faction,
        other=other,
        offered=offered,
        terms=order.terms,
        post=order.words,
        left_open=is_unseen and not is_declined,
    )
    if is_declined:
        raise Refused(say("{other} declined it.", name))
    if order.terms:
        raise Refused(say("{other} did not order the same, on the same terms.", name))
    raise Refused(say("{other} did not order the same.", name))
