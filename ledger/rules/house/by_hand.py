"""The book's words, used once: on many things, on one, or for a bare roll."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from ledger.events.house import BookRolled, EffectSkipped, HandRuleBegan, NothingApplied, Noun
from ledger.rules.command import Events
from ledger.rules.house.effects import BookStep, Branches, Cause, TableRoll, worked_out
from ledger.rules.house.outline import Outline
from ledger.rules.house.playing import bearers, scope_in
from ledger.rules.house.reading import Reader, book_of
from ledger.rules.house.scope import Scope, Subject
from ledger.rules.house.vocabulary import is_living, living
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.fixed import ONE
from ledger.values.messages import joined, say
from ledger.values.names import file_stem
from projections.world import World


def _reader(world: World) -> Reader:
    return Reader(book_of(world.book.text).outline if world.book else Outline())


def _scope(world: World, dice: Dice, reader: Reader, words: str) -> Scope:
    """Or the refusal of all the faults that the reader has found."""
    if reader.faults:
        raise Refused(joined(fault.text for fault in reader.faults))
    named = bearers(world, reader.names) | (world.book.named if world.book else {})
    scope, first = scope_in(world, world.day, dice, named), f"hand/{world.date}/{file_stem(words)}"
    keys = (f"{first}/{nth}" for nth in count(1))
    scope.key = next(key for key in keys if key not in world.hand_keys)
    return scope


def _on_each(scope: Scope, things: Sequence[Any], step: BookStep, cause: Cause) -> Events:
    yield HandRuleBegan(day=scope.day, key=(key := scope.key))
    event = None
    for thing in things:
        scope.thing, scope.key = thing, f"{key}/{thing.key}" if thing else key
        for event in step.run(scope, cause):
            yield event
    if event is None:
        yield NothingApplied(day=scope.day, source=cause.name)


def applied(
    world: World,
    dice: Dice,
    effects: Sequence[str],
    noun: Noun,
    when: str | None,
    words: str | None,
) -> Events:
    reader = _reader(world)
    compiler = reader.compiler(Subject(noun))
    test = reader.formula(("when",), compiler, when, "truth")
    branches = Branches(test, reader.steps(("do",), compiler, effects, words))
    reader.require_modest((), branches)
    name = "; ".join(effects)
    scope = _scope(world, dice, reader, name)
    return _on_each(scope, living(world, noun), branches, Cause("hand", name))


def rolled_on(world: World, dice: Dice, table: str, thing: Any) -> Events:
    if thing and not is_living(thing):
        raise Refused(say("{thing} is no more.", thing.name))
    reader = _reader(world)
    roll = TableRoll(reader.table(table, Subject(thing.noun if thing else None)), 1)
    scope = _scope(world, dice, reader, f"roll {thing.key if thing else ''}")
    return _on_each(scope, [thing], roll, Cause("table", roll.table.name))


def rolled(world: World, dice: Dice, text: str) -> Events:
    reader = _reader(world)
    compiler = reader.compiler(Subject(None))
    formula = compiler.formula(text, "number")
    if not compiler.dice:
        raise Refused(say('There are no dice in "{text}".', text), say("Write them as 3d6."))
    scope = _scope(world, dice, reader, text)
    yield HandRuleBegan(day=world.day, key=scope.key)
    if isinstance(total := worked_out(formula, scope, Cause("hand", text)), EffectSkipped):
        raise Refused(total.tell(world.names))
    yield BookRolled(day=world.day, source=text, rolls=tuple(scope.rolls), total=round(total * ONE))
