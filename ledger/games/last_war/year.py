"""What a turn remembers while it is being resolved."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ledger.games.last_war.events.postures import Postured
from ledger.games.last_war.state import LastWar
from ledger.plugin.events import OrderRef
from ledger.plugin.values import Day, Dice
from ledger.plugin.world import Army, World

P = TypeVar("P", bound=Postured)


@dataclass
class Year:
    world: World
    day: Day
    dice: Dice
    number: int

    # The order that is being carried out.
    obeying: OrderRef | None = None

    # By army.
    marched: Counter[int] = field(default_factory=Counter)
    # Those that have rolled for a forced march, and those that passed.
    urged: set[int] = field(default_factory=set)
    forced: set[int] = field(default_factory=set)
    # What was left of a path when its army ran out of movement.
    way_left: dict[int, tuple[int, ...]] = field(default_factory=dict)
    beaten: set[int] = field(default_factory=set)
    # An army, and a faction that has beaten it.
    beaten_by: set[tuple[int, int]] = field(default_factory=set)
    watching: dict[int, tuple[int, ...]] = field(default_factory=dict)
    reactions: dict[int, OrderRef | None] = field(default_factory=dict)
    kept_sieges: set[int] = field(default_factory=set)

    # A region, and two factions that have fought each other there to a standstill.
    stalemates: set[tuple[int, frozenset[int]]] = field(default_factory=set)
    # The regions whose verdict has been used.
    overruled: set[int] = field(default_factory=set)
    # An action, who offers it and to whom.
    offers: set[tuple[str, int, int]] = field(default_factory=set)
    # By the name that the first of them has.
    battles: Counter[tuple[str, int]] = field(default_factory=Counter)
    _keys: Counter[str] = field(default_factory=Counter)

    def key(self, matter: str, *names: str) -> str:
        """The key of a roll, with a count if this turn has had it before."""
        key = "/".join([matter, str(self.number), *names])
        self._keys[key] += 1
        return key if self._keys[key] == 1 else f"{key}~{self._keys[key]}"


def repostured(
    world: World, day: Day, kind: type[P], army: Army, changes: dict[str, Any], **fields: Any
) -> P:
    posture = LastWar.of(world).posture(army.id).model_copy(update=changes)
    return kind(day=day, faction=army.faction, army=army.id, posture=posture, **fields)
