"""The GM's say in a roll to come: a physical die, or a fresh roll."""

from collections.abc import Iterator
from itertools import chain
from typing import Annotated, Any

from pydantic import Field

from ledger.events.base import Event
from ledger.events.campaign import RerollOrdered, RollTyped
from ledger.rules.battle_keys import is_of_a_battle_today, require_rollable, unclaimed_keys
from ledger.rules.clock import Advance, pass_time
from ledger.rules.command import Command, Events, Remarks
from ledger.rules.fields import doc, filled_in
from ledger.rules.game import ComingRoll
from ledger.rules.references import Binding
from ledger.rules.rulebook import Rulebook, play
from ledger.values import limits
from ledger.values.calendar import Date
from ledger.values.dice import Dice, RollDoesNotFit, Say
from ledger.values.errors import NotFound, Refused
from ledger.values.messages import say
from ledger.values.names import Note, in_order, slug
from ledger.values.numbers import Positive
from ledger.values.wording import counted
from projections.fold import folding
from projections.snapshots import copy_of
from projections.world import World

_REHEARSALS = 5


def _rehearsed_rolls(world: World, dice: Dice) -> Iterator[ComingRoll]:
    """Which rolls a turn makes depends on its earlier ones, so it is played on a copy."""
    new_year, world = world.calendar.day(Date(world.year + 1, 1, 1)), copy_of(world)
    advance, earlier = Advance(to=world.calendar.text(new_year)), list[Event]()

    def events_of(command: Command) -> Events:
        return folding(world, command.decide(world, dice))

    try:
        advance.lead_up(lambda: world, lambda step: earlier.extend(events_of(step)))
        rest = pass_time(world, new_year, dice, list(world.games))
        for event in chain(earlier, folding(world, rest)):
            for roll in event.dice():
                pool = say("{rule}: the total of {dice}d{sides}", event.rule, roll.dice, roll.sides)
                meaning = pool if roll.most > roll.sides else event.rule
                yield ComingRoll(roll.key, roll.most, event.day, meaning)
    except RollDoesNotFit as misfit:
        yield ComingRoll(misfit.key, misfit.sides, new_year, say("the typed roll does not fit"))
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


def battle_rolls(world: World, fight: Command) -> list[ComingRoll]:
    """Those that it makes when fought a few times with other dice, and so no hint of its result."""
    rolls: dict[str, ComingRoll] = {}
    for run in range(_REHEARSALS):
        stage = copy_of(world)
        stage.says.clear()
        for event in play(stage, fight.bound(Binding(stage, stage.last_id)), f"rehearsal\0{run}"):
            for roll in (each for each in event.dice() if each.key.startswith("battle/")):
                # How many there are may depend on what has happened by then.
                pool = say("a total, likely of {dice}", counted(roll.dice or 1, "die", "dice"))
                meaning = say("one die") if roll.dice is None else pool
                rolls[roll.key] = ComingRoll(roll.key, roll.sides, world.day, meaning)
    return sorted(rolls.values(), key=lambda roll: in_order(roll.key))


def _coming_roll(world: World, dice: Dice, key: str) -> ComingRoll:
    if is_of_a_battle_today(world, slug(key)):
        return ComingRoll(slug(key), limits.COUNT, world.day, "")
    rolls = coming_rolls(world, dice, limits.YEARS_IN_ONE_ADVANCE)
    for roll in rolls:
        if roll.key == slug(key):
            return roll
    next_up = say("The next is {key}", rolls[0].key) if rolls else say("None is foreseen")
    raise NotFound(
        say('No roll to come has the key "{key}".', key),
        say(
            "{next_up}; to change a roll already made, first undo or rewind to before it.", next_up
        ),
    )


def _unchecked(fields: dict[str, Any]) -> dict[str, Any]:
    """Version 1 took any key for a battle, and a correction must take it again."""
    return fields | {"any_key": True}


class _Say(Command):
    upcasters = (_unchecked,)

    key: Annotated[Note, doc("The roll's key, as `dice list` or `battle keys` gives it.")]
    any_key: Annotated[
        bool | None,
        filled_in("Whether it was given before a battle's keys were checked."),
        Field(exclude_if=lambda it: it is None),
    ] = None

    def given(self) -> dict[str, Any]:
        return {}

    def roll(self, world: World, dice: Dice) -> ComingRoll:
        if not self.any_key and is_of_a_battle_today(world, slug(self.key)):
            require_rollable(world, slug(self.key))
        return _coming_roll(world, dice, self.key)

    def remarks(self, world: World) -> Remarks:
        if (key := slug(self.key)) not in unclaimed_keys(world):
            return {}
        name = key.split("/")[2]
        return {
            "warnings": [say('This counts only if a battle named "{name}" begins today.', name)]
        }


class SetRoll(_Say):
    """Type in what a physical die showed, for a roll to come."""

    kind = "dice set"
    positional = ("key", "value")
    labels = {"key": "Which roll?"}

    value: Annotated[Positive, doc("What the die showed.")]

    def decide(self, world: World, dice: Dice) -> Events:
        roll = self.roll(world, dice)
        if self.value > roll.sides:
            raise RollDoesNotFit(roll.key, self.value, roll.sides)
        yield RollTyped(day=world.day, key=roll.key, value=self.value)


class Reroll(_Say):
    """Have a roll to come turn out afresh."""

    kind = "dice reroll"
    positional = ("key",)
    labels = {"key": "Which roll?"}

    def decide(self, world: World, dice: Dice) -> Events:
        key = self.roll(world, dice).key
        yield RerollOrdered(day=world.day, key=key, rerolls=world.says.get(key, Say()).rerolls + 1)
