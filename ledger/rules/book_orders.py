"""The house book's orders and troop types, for a game that takes order sheets.

Without a book, nothing here loads its parser.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from ledger.events.house import BookOrder, BookType
from ledger.rules import house
from ledger.rules.command import Events
from ledger.values.calendar import Day
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.names import folded
from ledger.values.settings import HouseRules
from projections.book_types import BOOK_TYPES, with_types
from projections.world import World


def book_orders(world: World) -> Mapping[str, BookOrder]:
    """The orders of the house book in force, by name."""
    return world.book.orders if world.book else {}


def may_raise(world: World, faction: int, troops: BookType) -> bool:
    """Whether the house book lets a faction raise one of its types by order."""
    scope, actor = house.playing.scope_in(world, world.day, Dice("", {})), world.factions[faction]
    return any(house.scope.is_called(scope, actor, name) for name in troops.raised_by)


def rules_known_to(world: World, faction: int) -> HouseRules:
    """The house rules, less the book's types that a faction neither has nor may raise."""
    if not (types := BOOK_TYPES(world.house_rules)):
        return world.house_rules
    lent = {army.id for army in world.armies.present() if army.lent_to == faction}
    own = {folded(u.type) for u in world.units.present() if u.faction == faction or u.army in lent}
    known = (each for key, each in types.items() if key in own or may_raise(world, faction, each))
    return with_types(world.house_rules, known)


@dataclass(frozen=True)
class GivenOrder:
    """One of the house book's orders, as a faction gives it."""

    world: World
    faction: int
    name: str
    # What it names: an id, or the name of something that the faction may know nothing of.
    target: int | str | None = None

    @property
    def _rule(self) -> house.orders.OrderRule:
        if not (self.world.book and self.name in self.world.book.orders):
            raise Refused(say("The house book no longer has that order."))
        return house.reading.book_of(self.world.book.text).orders[self.name]

    def _unseen(self, order: BookOrder, name: str) -> Any:
        scope = house.playing.scope_in(self.world, self.world.day, Dice("", {}), {})
        things = house.vocabulary.living(self.world, order.noun)
        foreign = [each for each in things if each.faction != self.faction]
        # One that has the name today comes before one that had it.
        foreign.sort(key=lambda each: folded(each.name) != folded(name))
        bare = folded(name).removeprefix("the ")
        spellings = product((name, bare, f"the {bare}"), foreign)
        return next((it for each, it in spellings if house.scope.is_called(scope, it, each)), None)

    def _thing(self, order: BookOrder, foreseeing: bool) -> Any:
        if isinstance(self.target, str) and order.is_veiled:
            return None if foreseeing else self._unseen(order, self.target)
        register = self.world.things(order.noun)
        wanted = self.target if order.names_a_thing else self.target or self.faction
        thing = register.get(wanted) if isinstance(wanted, int) else None
        if not (thing and house.vocabulary.is_living(thing)):
            raise Refused(say("It is for one {noun}, and names none that is there.", order.noun))
        is_own = house.vocabulary.owner_of(thing) == self.faction
        if order.whose == "own" and not is_own:
            raise Refused(say("It is only for what is your own, and {thing} is not.", thing.name))
        if order.whose == "foreign" and is_own:
            raise Refused(say("It is only for what is foreign, and {thing} is not.", thing.name))
        return thing

    def _scope(self, day: Day, dice: Dice, foreseeing: bool) -> house.scope.Scope:
        scope = house.playing.scope_in(self.world, day, dice)
        scope.thing = self._thing(self._rule.order, foreseeing)
        scope.actor = self.world.factions[self.faction]
        return scope

    def price(self) -> int:
        """As things stand. It is refused if the faction could tell that it cannot be given."""
        scope, rule = self._scope(self.world.day, Dice("", {}), foreseeing=True), self._rule
        when = rule.foreseen_when
        if when and house.effects.worked_out(when, scope, rule.cause) is not True:
            raise Refused(house.orders.UNMET)
        return rule.price_in(scope)

    def foreseen(self) -> Events:
        """As much of it as the faction can know beforehand, to be folded into a copy."""
        scope = self._scope(self.world.day, Dice("", {}), foreseeing=True)
        return self._rule.run(scope, foreseeing=True)

    def carried_out(self, day: Day, dice: Dice, key: str) -> Events:
        """The keys of its dice begin with `key`."""
        scope = self._scope(day, dice, foreseeing=False)
        scope.key = key
        return self._rule.run(scope, foreseeing=False)
