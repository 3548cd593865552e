"""What a projection is."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from ledger.events.base import Event
from projections.game_state import GameState
from projections.world import World

E = TypeVar("E", bound=Event)
Handler = Callable[[World, E], None]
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


def need_only_fields(handlers: Iterable[Handler[Any]]) -> bool:
    return _READING_ONLY_FIELDS.issuperset(handlers)
