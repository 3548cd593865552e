"""Putting a book in force, and running its rules on the clock and after battles."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from ledger.events.house import BattleRulesBegan, BattleRulesEnded, BookImported
from ledger.rules.command import Events
from ledger.rules.house import fields, troops
from ledger.rules.house.reading import Rule, book_of
from ledger.rules.house.scope import Scope
from ledger.rules.house.vocabulary import NOUNS, is_living, kind_of, living, owner_of
from ledger.values.calendar import Day
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.fixed import divide_up
from ledger.values.names import folded, slug
from projections.world import World


def bearers(world: World, names: Iterable[str]) -> dict[str, tuple[int, ...]]:
    """The things that have these names today, or had them before a correction mended them."""
    found: dict[str, tuple[int, ...]] = {}
    for name in sorted(names):
        for register in map(world.things, NOUNS):
            with suppress(Refused):
                found[folded(name)] = (*found.get(folded(name), ()), register.in_a_file(name).id)
    return found


def imported(world: World, text: str) -> Events:
    book = book_of(text)
    kinds = {(field.noun, field.name): kind_of(field.start) for field in book.fields}
    earlier = (field for noun in NOUNS for field in world.fields_of(noun).values())
    yield BookImported(
        day=world.day,
        text=text,
        fields=tuple(book.fields),
        named=bearers(world, book.names),
        rules=tuple(rule.cause.name for rule in book.rules),
        minds_battles=any(rule.every == "battle" for rule in book.rules),
        orders=tuple(rule.order for rule in book.orders.values()),
        types=tuple(book.types.values()),
        kept_types=troops.left_behind(world, book.types),
        dropped=tuple(
            f"{field.noun}.{field.name}"
            for field in earlier
            if kinds.get((field.noun, field.name)) != kind_of(field.start)
        ),
    )
    yield from fields.fitted_to(world, book.fields)


def scope_in(
    world: World, day: Day, dice: Dice, named: Mapping[str, Sequence[int]] | None = None
) -> Scope:
    """With the names of the book in force, unless others are given."""
    named = named if named is not None or not world.book else world.book.named
    return Scope(world, day, world.calendar.date(day), dice, named or {})


def rules_of(world: World, every: str | None = None) -> Iterator[Rule]:
    """For a player's forecast, only those that the player may know."""
    if book := world.book:
        rules = (rule for rule in book_of(book.text).rules if every in (None, rule.every))
        yield from (rule for rule in rules if book.reader is None or rule.is_known)


def most_effects(world: World, months: int) -> int:
    """That the rules on the clock can have in so many months."""
    runs = {"month": months, "year": divide_up(months, len(world.calendar.months)), "battle": 0}
    things = {noun: len(living(world, noun)) for noun in NOUNS}
    return sum(
        runs[rule.every] * rule.branches.weight * (things[rule.noun] if rule.noun else 1)
        for rule in rules_of(world)
    )


def on_the_clock(world: World, day: Day, dice: Dice, every: str) -> Events:
    date, reader = world.calendar.text(day), world.book.reader if world.book else None
    for rule in rules_of(world, every):
        scope, run, cause = scope_in(world, day, dice), rule.branches.run, rule.cause
        key = scope.key = f"rule/{slug(cause.name)}/{date}"
        if rule.noun is None:
            yield from run(scope, cause)
            continue
        for thing in living(world, rule.noun):
            if reader is None or owner_of(thing) == reader:
                scope.thing, scope.key = thing, f"{key}/{thing.key}"
                yield from run(scope, cause)


def after_battles(world: World, day: Day, dice: Dice) -> Events:
    """Once the command, or the turn, that fought them is done with their units."""
    assert world.book
    yield BattleRulesBegan(day=day)
    for battle_id, fought in world.book.fought.items():
        battle = world.battles[battle_id]
        # The key of a battle that was only recorded has no date.
        key = battle.key if battle.system else f"{world.calendar.text(battle.day)}/{battle.key}"
        for rule in rules_of(world, "battle"):
            scope = scope_in(world, day, dice)
            for unit in filter(is_living, map(world.units.__getitem__, sorted(fought.losses))):
                scope.thing, scope.losses = unit, fought.losses[unit.id]
                scope.won = fought.was_won_by(unit)
                scope.key = f"battle/{key}/rule/{slug(rule.cause.name)}/{unit.key}"
                yield from rule.branches.run(scope, rule.cause)
    yield BattleRulesEnded(day=day)
