"""The games that a world is folded with: their events, their states and their projections."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar, Generic, Protocol, TypeVar

from pydantic_core import CoreSchema, core_schema

from ledger.events.base import Event
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.on_demand import LOADING
from ledger.values.stored import Catalogue
from projections.game_state import GameState
from projections.handlers import Folds, Handlers


class Recording(Protocol):
    """As much of a game as reading a campaign takes."""

    name: ClassVar[str]

    def events(self) -> Iterable[type[Event]]: ...
    def projections(self) -> Iterable[Folds]: ...


G = TypeVar("G", bound=Recording)


class Games(Generic[G]):
    """The core, and then each game in the order in which it plays.

    With `on_demand`, a game is loaded only once one of its events or states is met. That is sound
    for games whose projections do nothing before that, and whose types are known not to clash.
    """

    def __init__(self, games: Sequence[G] = (), on_demand: bool = False) -> None:
        self._games, self._loaded = games, 0
        self._projections: list[Folds] = []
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
        with LOADING:
            if more := self._loaded < len(self._games):
                self._load(self._games[self._loaded])
            return more

    def _load(self, game: G) -> None:
        events, projections = list(game.events()), list(game.projections())
        if unaddressed := [event.kind for event in events if not hasattr(event, "audience")]:
            raise Refused(
                say(
                    "The event {unaddressed} of the game {game} needs an audience.",
                    *(unaddressed[0], game.name),
                )
            )
        for state in (state for projection in projections for state in projection.states):
            if self._states.setdefault(state.__name__, state) is not state:
                raise Refused(
                    say("Two games keep a state named {name}.", state.__name__), say("Rename one.")
                )
        # Before any thread can meet one of its events, and fold on without its projections.
        self.handlers.clear()
        self.events.add(events)
        self._projections += projections
        self._loaded += 1

    def _projections_for(self, kind: type[Event]) -> list[Folds]:
        if self.events.get(kind.kind) is not kind:
            raise Refused(
                say(
                    "The event {kind} belongs to no installed game, so it could not be read back.",
                    kind.kind,
                ),
                say("Nothing was written."),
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
