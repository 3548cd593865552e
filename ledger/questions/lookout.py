"""Where a question is answered from. Only the core's own questions see its engine."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Protocol

from ledger import questions
from ledger.engine.engine import Engine
from ledger.engine.points import Where
from ledger.engine.reading import Point
from ledger.events.base import Event
from ledger.rules.fields import doc
from ledger.rules.question import A, Answerable
from ledger.rules.references import FactionRef
from ledger.values.calendar import Day
from ledger.values.languages import Language
from projections.narration import Happening
from projections.visibility import Viewer
from projections.world import World

ForFaction = Annotated[FactionRef | None, doc("What it may see.")]
ForPublic = Annotated[bool, doc("What everyone may see.")]


class KeepsTime(Protocol):
    def deadline(self) -> object | None: ...


@dataclass(frozen=True)
class Lookout:
    """The `Vantage` that every question is given."""

    campaign: KeepsTime
    engine: Engine
    at: Where
    viewer: Viewer
    # Whether the answer is only to be laid out, and so may leave out what would not be shown.
    brief: bool
    # How many processes it may use.
    workers: int

    @cached_property
    def point(self) -> Point:
        return self.engine.point(self.at)

    @property
    def world(self) -> World:
        return self.engine.worlds.at(self.point)

    @property
    def first_day(self) -> Day:
        return self.engine.reader.start.day

    @property
    def seed(self) -> str:
        return self.engine.seed

    @property
    def language(self) -> Language:
        return self.engine.language

    def world_to_play(self) -> World:
        return self.engine.worlds.take(self.point).world

    def events(self, *types: type[Event]) -> Iterator[tuple[int, Event]]:
        return ((it.position, it.event) for it in self.engine.reader.of_types(self.point, types))

    def told(self, positions: range) -> Iterator[Happening]:
        teller = questions.teller.Teller(self.engine, self.point, self.viewer)
        return map(teller.tell, self.engine.reader.within([positions]))

    def deadline(self) -> object | None:
        return None if self.at else self.campaign.deadline()


class CoreQuestion(Answerable[Lookout, A]):
    """One of the core's questions, whose answer is an `A`."""
