"""The book's orders: checking one's section, pricing it, and carrying it out."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ledger.events.house import BookOrder, BookOrderGiven, BookRolled, EffectSkipped
from ledger.rules.command import Events
from ledger.rules.house.effects import Cause, Steps, worked_out
from ledger.rules.house.outline import OrderSection
from ledger.rules.house.scope import Formula, Scope, Subject
from ledger.values import limits
from ledger.values.errors import Refused
from ledger.values.fixed import fixed
from ledger.values.messages import say
from ledger.values.names import slug

if TYPE_CHECKING:
    from ledger.rules.house.reading import Reader

# One answer for every hidden cause, so that none can be told from another.
UNMET = say("What it needs was not so.")
_WORD = re.compile(r"[^\W\d_]+(?:[ '_-][^\W\d_]+){0,3}")


@dataclass(frozen=True)
class OrderRule:
    order: BookOrder
    price: Formula | None
    when: Formula | None
    steps: Steps
    # What a check may use: whatever rolls no dice and is not hidden from the actor.
    foreseen_when: Formula | None
    foreseen_steps: Steps

    @property
    def cause(self) -> Cause:
        return Cause("order", self.order.name, is_open=True)

    def price_in(self, scope: Scope) -> int:
        price = worked_out(self.price, scope, self.cause) if self.price else 0
        if isinstance(price, EffectSkipped):
            raise Refused(say("Its price cannot be worked out."), say("Tell the GM."))
        return max(0, int(price))

    def run(self, scope: Scope, *, foreseeing: bool) -> Events:
        """An order that is refused costs no coins."""
        actor, thing, price = scope.actor, scope.thing, self.price_in(scope)
        figures = self.price.filled(scope.read) if self.price else None
        if price > actor.treasury:
            raise Refused(
                say(
                    "The price is {price:,}, and the treasury has {coins:,} by then.",
                    *(price, actor.treasury),
                )
            )
        if not (thing or foreseeing):
            raise Refused(UNMET)
        if when := self.foreseen_when if foreseeing else self.when:
            yield from self._require(when, scope)
        yield BookOrderGiven(
            day=scope.day,
            faction=actor.id,
            amount=-price,
            order=self.order.name,
            thing=thing.id if thing and not self.order.is_veiled else None,
            figures=say("{formula}: {figures}", self.order.price, figures) if figures else None,
        )
        yield from (self.foreseen_steps if foreseeing else self.steps).run(scope, self.cause)

    def _require(self, when: Formula, scope: Scope) -> Events:
        holds = worked_out(when, scope, self.cause)
        if isinstance(holds, EffectSkipped):
            yield holds
        elif rolls := tuple(scope.rolls):
            yield BookRolled(
                day=scope.day, source=self.order.name, thing=scope.thing.id, rolls=rolls
            )
        if holds is not True:
            raise Refused(say("It needs {when}.", when.text) if self.foreseen_when else UNMET)


def _require_word(word: str, name: str, givers: dict[str, str]) -> None:
    if len(word) > limits.ORDER_WORD_LENGTH or not _WORD.fullmatch(word):
        raise Refused(
            say('"{word}" cannot give an order.', word[: limits.NAME_LENGTH]),
            say("Use up to four words, with {limit} letters in all.", limits.ORDER_WORD_LENGTH),
        )
    if (other := givers.setdefault(slug(word.replace("_", " ")), name)) != name:
        raise Refused(say('"{word}" gives the order {other} already.', word, other))


def _price(reader: Reader, order: BookOrder, subject: Subject, text: str) -> Formula:
    compiler = reader.compiler(subject)
    price = compiler.formula(text, "number", sign="=")
    is_known = price.is_known
    if is_known and order.is_veiled:
        try:
            reader.compiler(Subject(None, in_an_order=True)).formula(text, "number")
        except Refused:
            is_known = False
    if compiler.dice or not is_known:
        raise Refused(
            say("A price rolls no dice, and reads nothing that is hidden from whoever pays it."),
            say("Take such coins in an effect, as in actor.treasury -= 2d6."),
        )
    return price


def _order(reader: Reader, name: str, section: OrderSection) -> OrderRule:
    where = ("orders", name)
    order = BookOrder(
        name=name,
        words=tuple(dict.fromkeys((name, re.sub("[_-]", " ", name), *section.words))),
        noun=section.for_,
        whose=section.whose,
        actions=fixed(section.actions),
        price=section.price,
    )
    subject, price = Subject(order.noun, in_an_order=True, is_own=order.whose == "own"), None
    with reader.at((*where, "price")):
        price = None if section.price is None else _price(reader, order, subject, section.price)
    compiler = reader.compiler(subject)
    when = reader.formula((*where, "when"), compiler, section.when, "truth")
    is_plain = when and when.is_known and not compiler.dice and not order.is_veiled
    steps, foreseen = [], []
    for effect in section.do:
        rolled = compiler.dice, compiler.tables.total()
        steps.append(step := reader.steps((*where, "do"), compiler, [effect]))
        if step.is_known and rolled == (compiler.dice, compiler.tables.total()):
            foreseen.append(step)
    whole = Steps([*steps, reader.steps((*where, "do"), compiler, [], section.say)])
    reader.require_modest(where, whole)
    return OrderRule(order, price, when, whole, when if is_plain else None, Steps(foreseen))


def orders_in(reader: Reader, sections: Mapping[str, OrderSection]) -> dict[str, OrderRule]:
    givers: dict[str, str] = {}
    for name, section in sections.items():
        with reader.at(("orders", name)):
            _require_word(name, name, givers)
        for word in section.words:
            with reader.at(("orders", name, "words")):
                _require_word(word, name, givers)
    return {name: _order(reader, name, section) for name, section in sections.items()}
