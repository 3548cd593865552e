"""The GM's say in a roll to come: a physical die, or a fresh roll."""

from collections.abc import Iterator
from typing import Annotated

from ledger.events.campaign import RerollOrdered, RollTyped
from ledger.rules.clock import pass_time
from ledger.rules.command import Command, Events
from ledger.rules.fields import doc
from ledger.rules.game import ComingRoll
from ledger.rules.rulebook import Rulebook
from ledger.values import limits
from ledger.values.calendar import Date
from ledger.values.dice import Dice, RollDoesNotFit, Say
from ledger.values.errors import NotFound, Refused
from ledger.values.names import Note, slug
from ledger.values.numbers import Positive
from projections.fold import folding
from projections.snapshots import copy_of
from projections.world import World


def _rehearsed_rolls(world: World, dice: Dice) -> Iterator[ComingRoll]:
    """Which rolls a turn makes depends on its earlier ones, so it is played on a copy."""
    new_year, world = world.calendar.day(Date(world.year + 1, 1, 1)), copy_of(world)
    try:
        for event in folding(world, pass_time(world, new_year, dice, list(world.games))):
            yield from (ComingRoll(r.key, r.sides, event.day, event.rule) for r in event.dice())
    except RollDoesNotFit as misfit:
        yield ComingRoll(misfit.key, misfit.sides, new_year, "the typed roll does not fit")
    except Refused:
        return


def coming_rolls(world: World, dice: Dice, years: int) -> list[ComingRoll]:
    """The rolls foreseen in the coming years if nothing changes, soonest first."""
    calendar, games = world.calendar, Rulebook.of(world)
    years = min(years, limits.LAST_YEAR - world.year)
    until = calendar.add_years(world.day, years)
    rolls = {roll.key: roll for game in games for roll in game.coming_rolls(world, until)}
    if years and any(game.has_hidden_rolls(world) for game in games):
        rehearsed = {roll.key: roll for roll in _rehearsed_rolls(world, dice)}
        rolls = rehearsed | {key: roll for key, roll in rolls.items() if key not in rehearsed}
    return sorted(rolls.values(), key=lambda roll: roll.day)


def _is_of_a_battle_today(world: World, key: str) -> bool:
    """Such a battle's dice are not known until it is fought, and a dry run shows their keys."""
    fought = (each for each in world.battles.values() if each.id not in world.open_battles)
    today = key.startswith(f"battle/{world.date}/")
    return today and not any(key.startswith(f"battle/{battle.key}/") for battle in fought)


def _coming_roll(world: World, dice: Dice, key: str) -> ComingRoll:
    if _is_of_a_battle_today(world, slug(key)):
        return ComingRoll(slug(key), limits.COUNT, world.day, "")
    rolls = coming_rolls(world, dice, limits.YEARS_IN_ONE_ADVANCE)
    for roll in rolls:
        if roll.key == slug(key):
            return roll
    next_up = f"The next is {rolls[0].key}" if rolls else "None is foreseen"
    raise NotFound(
        f'No roll to come has the key "{key}". {next_up}; '
        "to change a roll already made, first undo or rewind to before it."
    )


class SetRoll(Command):
    """Type in what a physical die showed, for a roll to come."""

    kind = "dice set"
    positional = ("key", "value")

    key: Annotated[Note, doc("The roll's key, as `dice list` gives it.")]
    value: Annotated[Positive, doc("What the die showed.")]

    def decide(self, world: World, dice: Dice) -> Events:
        roll = _coming_roll(world, dice, self.key)
        if self.value > roll.sides:
            raise RollDoesNotFit(roll.key, self.value, roll.sides)
        yield RollTyped(day=world.day, key=roll.key, value=self.value)


class Reroll(Command):
    """Have a roll to come turn out afresh."""

    kind = "dice reroll"
    positional = ("key",)

    key: Annotated[Note, doc("The roll's key, as `dice list` gives it.")]

    def decide(self, world: World, dice: Dice) -> Events:
        key = _coming_roll(world, dice, self.key).key
        yield RerollOrdered(day=world.day, key=key, rerolls=world.says.get(key, Say()).rerolls + 1)
