"""Which events are outcomes of the war, which a correction can keep as they were told.

Every other event belongs to the books, and is always worked out again. A game declares its own
in any module of its events. Each step of a battle is an outcome without being declared.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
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
from ledger.values.ids import Swap
from ledger.values.model import Model
from projections.world import World

M = TypeVar("M", bound=Model)

# For each type of outcome, the fields whose change a correction must point out.
_GISTS: dict[type[Event], tuple[str, ...]] = {}


@dataclass(frozen=True, kw_only=True)
class Keeping:
    """What a game with turns and orders needs, for a correction to keep its outcomes."""

    # From the first of a pair to the second, every event is an outcome, whatever its type.
    turns: Mapping[type[Event], type[Event]] = field(default_factory=dict)
    # Events that are worked out again even in the midst of outcomes.
    reckoned: tuple[type[Event], ...] = ()
    # As much of its `after_change` as belongs to the books.
    bookkeeping: Callable[[World, Day, Dice], Events] | None = None
    # What ends a year that was told with no turn at all.
    quiet_year: Callable[[World, Day, Dice], Events] | None = None
    # By kind, the commands that are not simply decided again when the past has changed. Each is
    # given the command, the world, the dice and the events that it had before.
    second_tries: Mapping[str, Callable[[Any, World, Dice, Sequence[Event]], Events]] = field(
        default_factory=dict
    )

    def __or__(self, other: "Keeping") -> "Keeping":
        """Without the hooks, which each run in their own game's place."""
        return Keeping(
            turns={**self.turns, **other.turns},
            reckoned=self.reckoned + other.reckoned,
            second_tries={**self.second_tries, **other.second_tries},
        )


def stands(*types: type[Event], gist: str = "") -> None:
    """Declare outcomes, with their subclasses. `gist` names the fields that say how one went."""
    _GISTS.update(dict.fromkeys(types, tuple(gist.split())))


def gist_fields(kind: type[Event]) -> tuple[str, ...] | None:
    """None for what is no outcome."""
    return next((_GISTS[base] for base in kind.__mro__ if base in _GISTS), None)


def is_outcome(event: Event) -> bool:
    return gist_fields(type(event)) is not None


stands(BattleDetail, ArmyDisbanded, CommanderAssigned)
stands(BattleRecorded, gist="battle winner victors")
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
    # From the ids of that line to those of this one.
    swap: Swap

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
    for name, value in after:
        old, new = getattr(before, name), getattr(swapped or after, name)
        if value != old and name in counts.split():
            # What did not go below nothing then does not now.
            changes[name] = max(getattr(now, name) + value - old, min(0, old, value))
        elif value != old:
            changes[name] = new
    return now.model_copy(update=changes)
