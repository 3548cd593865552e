"""The games that a world is folded with: their events, their states and their projections."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar, Generic, Protocol, TypeVar

from pydantic_core import CoreSchema, core_schema

from ledger.events.base import Event
from ledger.values.errors import Refused
from ledger.values.stored import Catalogue
from projections.game_state import GameState
from projections.projection import Handlers, Projection


class Recording(Protocol):
    """As much of a game as reading a campaign takes."""

    name: ClassVar[str]

    def events(self) -> Iterable[type[Event]]: ...
    def projections(self) -> Iterable[Projection]: ...


G = TypeVar("G", bound=Recording)


class Games(Generic[G]):
    """The core, and then each game in the order in which it plays.

    With `on_demand`, a game is loaded only once one of its events or states is met. That is sound
    for games whose projections do nothing before that, and whose types are known not to clash.
    """

    def __init__(self, games: Sequence[G] = (), on_demand: bool = False) -> None:
        self._games, self._loaded = games, 0
        self._projections: list[Projection] = []
        self._states: dict[str, type[GameState]] = {}
        self.events: Catalogue[Event] = Catalogue(more=self._load_next)
        self.handlers = Handlers(self._projections_for)
        while not on_demand and self._load_next():
            pass

    def __iter__(self) -> Iterator[G]:
        return iter(self._games)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> CoreSchema:
        return core_schema.any_schema()

    def _load_next(self) -> bool:
        if self._loaded == len(self._games):
            return False
        game = self._games[self._loaded]
        events, projections = list(game.events()), list(game.projections())
        if unaddressed := [event.kind for event in events if not hasattr(event, "audience")]:
            raise Refused(f"The event {unaddressed[0]} of the game {game.name} needs an audience.")
        for state in (state for projection in projections for state in projection.states):
            if self._states.setdefault(state.__name__, state) is not state:
                raise Refused(f"Two games keep a state named {state.__name__}. Rename one.")
        self.events.add(events)
        self._projections += projections
        self._loaded += 1
        self.handlers.clear()
        return True

    def _projections_for(self, kind: type[Event]) -> list[Projection]:
        if self.events.get(kind.kind) is not kind:
            raise Refused(
                f"The event {kind.kind} belongs to no installed game, so it could not be read "
                "back. Nothing was written."
            )
        return self._projections

    def state_named(self, name: str) -> type[GameState]:
        while name not in self._states and self._load_next():
            pass
        return self._states[name]

    def states(self) -> list[type[GameState]]:
        while self._load_next():
            pass
        return list(self._states.values())
