"""What a rule, a table's row or an order does, as events with their results."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from ledger.events.house import BookRolled, BookSaid, EffectSkipped, Means, Sign
from ledger.events.profiles import worded
from ledger.rules.command import Events
from ledger.rules.house.changes import event_of, outcome, with_its_sequel
from ledger.rules.house.scope import Formula, Scope, ValuePath, spelt
from ledger.rules.house.vocabulary import is_living, owner_of
from ledger.values import limits
from ledger.values.names import slug
from projections.register import Thing


@dataclass(frozen=True)
class Cause:
    """What the events name as having done it."""

    means: Means
    name: str
    # Whether players may know of it.
    is_open: bool = False


def _id(scope: Scope) -> int | None:
    return scope.thing.id if scope.thing else None


def _rolled(scope: Scope, cause: Cause) -> BookRolled:
    rolls = tuple(scope.rolls)
    return BookRolled(day=scope.day, source=cause.name, thing=_id(scope), rolls=rolls)


def worked_out(formula: Formula, scope: Scope, cause: Cause) -> Any:
    """Its value, or an `EffectSkipped`. The scope then holds what it read and rolled."""
    scope.read.clear()
    scope.rolls.clear()
    try:
        return formula.evaluate(scope)
    except (ZeroDivisionError, OverflowError) as error:
        return EffectSkipped(
            day=scope.day,
            source=cause.name,
            thing=_id(scope),
            formula=formula.text,
            fault="too large" if isinstance(error, OverflowError) else "division by zero",
        )


class BookStep(Protocol):
    @property
    def is_known(self) -> bool:
        """Whether it reads and changes nothing that is hidden from its reader."""

    @property
    def weight(self) -> int:
        """The most effects that it can have."""

    def run(self, scope: Scope, cause: Cause) -> Events: ...


@dataclass(frozen=True)
class Assignment:
    text: str
    place: ValuePath
    sign: Sign
    formula: Formula
    is_known: bool
    weight: int = 1

    def _figures(self, scope: Scope, before: Any, after: Any) -> str:
        filled = self.formula.filled(scope.read)
        if self.sign == "=":
            return f"{filled} → {spelt(after)}"
        sign = "+" if self.sign == "+=" else "−"
        filled = f"({filled})" if self.formula.is_a_sum else filled
        return f"{spelt(before)} {sign} {filled} → {spelt(after)}"

    def run(self, scope: Scope, cause: Cause) -> Events:
        world, (holder, name, term, _) = scope.world, self.place
        if not ((thing := holder(scope)) and is_living(thing)):
            return
        before = scope.whole = term.read(world, thing)
        value = worked_out(self.formula, scope, cause)
        if type(value) is EffectSkipped:
            yield value
        elif (after := outcome(world, thing, name, term, self.sign, value)) != before:
            told = {
                "means": cause.means,
                "source": cause.name,
                "is_open": cause.is_open and self.is_known,
                "sign": self.sign,
                "formula": self.text,
                "figures": self._figures(scope, before, after),
                "rolls": tuple(scope.rolls) or None,
            }
            event = event_of(world, scope.day, thing, name, term, before, after, told)
            yield from with_its_sequel(world, event)
        elif scope.rolls:
            yield _rolled(scope, cause)


def _in_words(value: Any) -> str:
    if isinstance(value, bool | str):
        return worded(value)
    return value.name if isinstance(value, Thing) else spelt(value)


@dataclass(frozen=True)
class Saying:
    """The text, cut at its places."""

    pieces: Sequence[str | Formula]
    weight: int = 1

    @property
    def is_known(self) -> bool:
        return all(isinstance(each, str) or each.is_known for each in self.pieces)

    def run(self, scope: Scope, cause: Cause) -> Events:
        values = [
            each if isinstance(each, str) else worked_out(each, scope, cause)
            for each in self.pieces
        ]
        if skipped := [each for each in values if type(each) is EffectSkipped]:
            yield skipped[0]
            return
        yield BookSaid(
            day=scope.day,
            text="".join(map(_in_words, values))[: limits.NOTE_LENGTH],
            thing=_id(scope),
            faction=owner_of(scope.thing) if scope.thing else None,
            actor=scope.actor.id if scope.actor and self.is_known else None,
            to_everyone=cause.is_open and not scope.thing,
        )


@dataclass(frozen=True)
class Steps:
    steps: Sequence[BookStep] = ()

    @property
    def is_known(self) -> bool:
        return all(step.is_known for step in self.steps)

    @property
    def weight(self) -> int:
        return sum(step.weight for step in self.steps)

    def run(self, scope: Scope, cause: Cause) -> Events:
        for step in self.steps:
            yield from step.run(scope, cause)


@dataclass(frozen=True)
class RollTable:
    """A table, as read for one kind of thing."""

    name: str
    dice: int
    sides: int
    rows: Sequence[tuple[range, Steps]]
    is_known: bool
    weight: int


@dataclass(frozen=True)
class TableRoll:
    table: RollTable
    # Which roll on that table it is, in its rule or its row.
    nth: int

    @property
    def is_known(self) -> bool:
        return self.table.is_known

    @property
    def weight(self) -> int:
        return self.table.weight

    def run(self, scope: Scope, cause: Cause) -> Events:
        table, key = self.table, scope.key
        scope.key = f"{key}/{slug(table.name)}" + f"~{self.nth}" * (self.nth > 1)
        roll = scope.dice.pool(scope.key, table.dice, sides=table.sides)
        yield BookRolled(day=scope.day, source=table.name, thing=_id(scope), rolls=(roll,))
        row = next(steps for faces, steps in table.rows if roll.value in faces)
        yield from row.run(scope, cause)
        scope.key = key


@dataclass(frozen=True)
class Branches:
    """A test, what follows if it holds, and what follows if not."""

    when: Formula | None
    then: Steps
    otherwise: Steps = Steps()

    @property
    def is_known(self) -> bool:
        tested = not self.when or self.when.is_known
        return tested and self.then.is_known and self.otherwise.is_known

    @property
    def weight(self) -> int:
        return max(self.then.weight, self.otherwise.weight)

    def run(self, scope: Scope, cause: Cause) -> Events:
        holds = worked_out(self.when, scope, cause) if self.when else True
        if type(holds) is EffectSkipped:
            yield holds
            return
        if self.when and scope.rolls:
            yield _rolled(scope, cause)
        for step in (self.then if holds else self.otherwise).steps:
            yield from step.run(scope, cause)
