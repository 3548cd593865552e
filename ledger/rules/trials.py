"""Trying things out on a copy of the world."""

from collections.abc import Iterable
from itertools import chain

from ledger.events.base import Event
from ledger.rules.clock import Advance, consequences
from ledger.rules.command import Command, Events
from ledger.rules.narrating import followed_by
from ledger.rules.rulebook import play
from ledger.rules.upkeep.outlook import first_shortfalls, supposing_others_pay
from ledger.values.calendar import Date
from ledger.values.dice import Dice
from projections.fold import folding
from projections.snapshots import copy_of
from projections.world import World


class Trial:
    """A copy of a world, which a game may change to see what would follow. Nothing is written."""

    def __init__(self, world: World) -> None:
        self.world = copy_of(world)

    def fold(self, events: Iterable[Event]) -> list[Event]:
        """Each is folded in before the next is taken, as a command's are."""
        return list(folding(self.world, events))

    def give(self, command: Command, dice: Dice) -> list[Event]:
        """A bound command's events, and those that the games make follow from it."""
        world = self.world
        own = command.telling(None).decide(world, dice)
        events = self.fold(followed_by(command.tell, world, own) if command.tell else own)
        games = world.games if command.has_consequences else ()
        return events + self.fold(consequences(world, world.day, dice, games))

    def advance(self, to: Date, seed: str) -> Events:
        """Time passes, and factions that play themselves write their sheets."""
        advance, earlier = Advance(to=str(to)), list[Event]()
        dice = Dice(seed, self.world.says)
        advance.lead_up(lambda: self.world, lambda step: earlier.extend(self.give(step, dice)))
        return chain(earlier, play(self.world, advance, seed))

    def first_shortfall(self, faction: int) -> str | None:
        """The first payday that a faction could not meet, if all others paid what they owe it."""
        return next(map(str, first_shortfalls(supposing_others_pay(self.world, faction))), None)
