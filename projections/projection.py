"""What a projection is, and how several become one fold."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from ledger.events.base import Event
from projections.game_state import GameState

if TYPE_CHECKING:
    from projections.world import World

E = TypeVar("E", bound=Event)
Handler = Callable[["World", E], None]
_READING_ONLY_FIELDS: set[Handler[Any]] = set()


class Projection:
    """The handlers that keep one part of the world. A game's names the states that it keeps."""

    def __init__(self, *states: type[GameState]) -> None:
        self.states = states
        self.handlers: list[tuple[tuple[type[Event], ...], Handler[Any]]] = []

    def on(self, *types: type[Event]) -> Callable[[Handler[E]], Handler[E]]:
        """Handle these types of event, and their subclasses."""

        def register(handler: Handler[E]) -> Handler[E]:
            self.handlers.append((types, handler))
            return handler

        return register


def reading_only_fields(handler: Handler[E]) -> Handler[E]:
    """Marks a handler that only reads its event's fields, keeps none, and ignores `world.day`."""
    _READING_ONLY_FIELDS.add(handler)
    return handler


class Handlers(dict[type[Event], list[Handler[Any]]]):
    """What some projections do with each type of event, in their order."""

    def __init__(self, projections_for: Callable[[type[Event]], Iterable[Projection]]) -> None:
        self._projections_for = projections_for

    def __missing__(self, kind: type[Event]) -> list[Handler[Any]]:
        self[kind] = [
            handler
            for projection in self._projections_for(kind)
            for types, handler in projection.handlers
            if issubclass(kind, types)
        ]
        return self[kind]

    def need_only_fields(self, kind: type[Event]) -> bool:
        return _READING_ONLY_FIELDS.issuperset(self[kind])

    def apply(self, world: "World", event: Event) -> None:
        world.day = event.day
        for handler in self[type(event)]:
            handler(world, event)
