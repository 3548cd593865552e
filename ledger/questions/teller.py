"""Telling stored events by the names that things had when they happened."""

from collections import deque
from dataclasses import replace
from functools import cache

from ledger.engine.engine import Engine
from ledger.engine.reading import Logged, Point
from ledger.events.base import CAMPAIGN
from ledger.events.realm import ArmyRenamed
from ledger.events.units import UnitRenamed
from projections.narration import Happening, Narrator
from projections.visibility import GM, Viewer, seen


class Teller:
    """Give it the events up to a point in order, and as few of them as you like."""

    def __init__(self, engine: Engine, point: Point, viewer: Viewer = GM) -> None:
        self._viewer = viewer
        self._world = None if viewer.is_gm else engine.worlds.pin(point)
        self.entry = cache(engine.log.entry)
        self._names = dict(engine.worlds.at(point).names)
        self.narrator = Narrator(engine.reader.calendar, self._names)
        self.campaign_events = list(engine.reader.about(point, CAMPAIGN))
        self._renames = deque(
            (position, event)
            for position, _, event in self.campaign_events
            if isinstance(event, UnitRenamed | ArmyRenamed)
        )
        for _, rename in reversed(self._renames):
            self._names[rename.subjects()[0]] = rename.before

    def reach(self, position: int) -> Narrator:
        while self._renames and self._renames[0][0] <= position:
            _, rename = self._renames.popleft()
            self._names[rename.subjects()[0]] = rename.name
        return self.narrator

    def tell(self, logged: Logged) -> Happening:
        """A faction is told only as much as its report would say, which may be nothing."""
        told = self.reach(logged.position).tell(logged.entry, logged.event)
        if self._world is None:
            return told
        return replace(told, text=seen(self._viewer, self._world, logged.event, self._names) or "")

    def why(self, entry: int) -> str | None:
        return self.entry(entry).why if self._viewer.is_gm else None
