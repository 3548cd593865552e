"""Which events are outcomes of the war, which a correction can keep as they were told.

Every other event belongs to the books, and is always worked out again. A game declares its own
in any module of its events. Each step of a battle is an outcome without being declared.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import singledispatch
from typing import Any, TypeVar

from ledger.events.base import Event
from ledger.events.battles import BattleDetail, BattleRecorded, CasualtiesTaken
from ledger.events.campaign import Measure, OutcomeCut
from ledger.events.fates import CharacterFated, MenLost
from ledger.events.realm import ArmyDisbanded, ArmyMoved, CommanderAssigned
from ledger.rules.command import Events
from ledger.values.calendar import Day
from ledger.values.dice import Dice
from ledger.values.model import Model
from projections.world import World

M = TypeVar("M", bound=Model)

# For each type of outcome, the fields whose change a correction must point out.
_GISTS: dict[type[Event], tuple[str, ...]] = {}
# From the first of a pair to the second, every event is an outcome, whatever its type.
TURNS: dict[type[Event], type[Event]] = {}
# Events that are worked out again even in the midst of outcomes.
RECKONED: set[type[Event]] = set()
# By game, as much of its `after_change` as belongs to the books.
BOOKKEEPING: dict[str, Callable[[World, Day, Dice], Events]] = {}
# By kind, the commands that are not simply decided again when the past has changed. Each is given
# the command, the world, the dice and the events that it had before.
SECOND_TRIES: dict[str, Callable[[Any, World, Dice, Sequence[Event]], Events]] = {}


def stands(*types: type[Event], gist: str = "") -> None:
    """Declare outcomes, with their subclasses. `gist` names the fields that say how one went."""
    _GISTS.update(dict.fromkeys(types, tuple(gist.split())))


def gist_fields(kind: type[Event]) -> tuple[str, ...] | None:
    """None for what is no outcome."""
    return next((_GISTS[base] for base in kind.__mro__ if base in _GISTS), None)


def is_outcome(event: Event) -> bool:
    return gist_fields(type(event)) is not None


stands(BattleDetail, ArmyDisbanded, CommanderAssigned)
stands(BattleRecorded, gist="name winner victors")
stands(CasualtiesTaken, gist="unit losses dead routed")
stands(MenLost, gist="unit fate lost")
stands(CharacterFated, gist="character fate captor")
stands(ArmyMoved, gist="army region retreating")


@singledispatch
def is_settled(event: Event, end: World) -> bool:
    """Whether what an event began was over in the end. If not, there is no outcome to keep."""
    return not (isinstance(event, BattleDetail) and event.battle in end.open_battles)


@dataclass(frozen=True)
class Fit:
    """What it takes to fit one kept event to the world as it now is."""

    now: World
    # The world just before the event on its own line, and the event with that line's ids.
    was: World
    told: Any
    # The entry that it comes from.
    source: int

    def cut(
        self,
        thing: int | None,
        measure: Measure | None = None,
        told: int = 0,
        kept: int = 0,
    ) -> Events:
        """Say that a figure had to change, or with no measure that the event is left out."""
        if measure is None or told != kept:
            yield OutcomeCut(
                day=self.now.day,
                touched=() if thing is None else (thing,),
                source=self.source,
                outcome=self.told.kind,
                thing=thing,
                measure=measure,
                told=told,
                kept=kept,
            )


@singledispatch
def refit(event: Event, fit: Fit) -> Events:
    """What stands for a kept event. One that holds totals must not bring back the old ones."""
    yield event


def rebased(before: M, after: M, now: M, counts: str = "", swapped: M | None = None) -> M:
    """`now`, changed as `before` was. `counts` names the fields that move by the same amount.

    `swapped` is `after` with the ids of `now`, where those may differ.
    """
    changes = {}
    for field, value in after:
        old, new = getattr(before, field), getattr(swapped or after, field)
        if value != old and field in counts.split():
            # What did not go below nothing then does not now.
            changes[field] = max(getattr(now, field) + value - old, min(0, old, value))
        elif value != old:
            changes[field] = new
    return now.model_copy(update=changes)
