"""How the handlers of several projections become one fold. It knows nothing of what is folded."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol

from ledger.events.base import Event
from ledger.values.on_demand import LOADING
from projections.game_state import GameState

AnyHandler = Callable[[Any, Any], None]


class Folds(Protocol):
    """A projection: the states that it keeps, and its handlers with the events that each takes."""

    @property
    def states(self) -> Sequence[type[GameState]]: ...
    @property
    def handlers(self) -> Sequence[tuple[tuple[type[Event], ...], AnyHandler]]: ...


class Handlers(dict[type[Event], list[AnyHandler]]):
    """What some projections do with each type of event, in their order."""

    def __init__(self, projections_for: Callable[[type[Event]], Iterable[Folds]]) -> None:
        self._projections_for = projections_for

    def __missing__(self, kind: type[Event]) -> list[AnyHandler]:
        with LOADING:
            found = self[kind] = [
                handler
                for projection in self._projections_for(kind)
                for types, handler in projection.handlers
                if issubclass(kind, types)
            ]
        return found

    def apply(self, world: Any, event: Event) -> None:
        world.day = event.day
        for handler in self[type(event)]:
            handler(world, event)
