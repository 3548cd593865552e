"""What a formula is about, what it is worked out in, and what it is once it has been read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from ledger.events.house import Noun
from ledger.rules.house.vocabulary import Term
from ledger.values.calendar import Date, Day
from ledger.values.dice import Dice, Roll
from ledger.values.names import folded, slug
from projections.world import World


@dataclass(slots=True)
class Scope:
    """What a formula is worked out in."""

    world: World
    day: Day
    date: Date
    dice: Dice
    # The things that bore the names in the formulas when those were written.
    named: Mapping[str, Sequence[int]]
    thing: Any = None
    # What the keys of its dice begin with.
    key: str = ""
    won: bool = False
    losses: int = 0
    actor: Any = None
    # The value that an effect is changing, of which a bare share is taken.
    whole: Any = 0
    rolls: list[Roll] = field(default_factory=list)
    # What was read, by where it stands in the formula.
    read: dict[int, Any] = field(default_factory=dict)
    visited: int = 0


Evaluate = Callable[[Scope], Any]


@dataclass(frozen=True)
class Subject:
    """What a formula is about."""

    noun: Noun | None
    after_a_battle: bool = False
    in_an_order: bool = False
    # Whether the thing is its reader's own, and so holds few secrets from them.
    is_own: bool = True


class ValuePath(NamedTuple):
    """Where a path leads: what finds the thing, which may be missing, and its value's term."""

    holder: Evaluate
    name: str
    term: Term
    is_own: bool


@dataclass(frozen=True)
class Formula:
    text: str
    evaluate: Evaluate
    # Whether it reads nothing that is hidden from its reader.
    is_known: bool
    is_a_sum: bool
    # The text cut at each thing that is read: the text before it, its place, and its own text.
    _pieces: Sequence[tuple[str, int, str]]

    def filled(self, read: Mapping[int, Any]) -> str:
        """With its numbers in it. What was never reached keeps its name."""
        return "".join(
            [lead + (spelt(read[at]) if at in read else own) for lead, at, own in self._pieces]
        )


def spelt(value: Any) -> str:
    """A value as a formula would have it."""
    if type(value) is int:
        return str(value)
    match value:
        case bool():
            return "true" if value else "false"
        case Fraction():
            return f"{float(value):.6f}".rstrip("0").rstrip(".")
        case (whole, share):
            return f"{spelt(whole)} × {share}"
        case str():
            return f'"{value}"'
    return f'"{value.name}"' if value else "none"


def is_called(scope: Scope, thing: Any, name: str) -> bool:
    """A name goes on meaning the thing that bore it, whatever that is called since."""
    if not thing:
        return False
    register = scope.world.things(thing.noun)
    if bearers := [each for each in scope.named.get(folded(name), ()) if each in register]:
        return thing.id in bearers
    names = (thing.name, *getattr(thing, "former_names", ()))
    return folded(name) in map(folded, names) or slug(name) == thing.first_name
