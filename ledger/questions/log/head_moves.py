"""Which entries leave and enter effect as the log is written, from how a head moves."""

from typing import NamedTuple

from ledger.engine.engine import Engine
from ledger.engine.reading import record_of
from ledger.engine.records import MAIN, PUBLICATIONS, SWITCHES, Switched
from ledger.store.rows import Entry


class Move(NamedTuple):
    left: list[Entry]
    entered: list[Entry]


def _waits_for_its_record(entry: Entry) -> bool:
    """An entry that was decided again or cut short is no step of its own, as a run's line is."""
    return bool(entry.parent and entry.pending and entry.undo is None)


class HeadMoves:
    """Of the chosen timeline, or else of whichever was in use when each entry was written."""

    def __init__(self, engine: Engine, after: int, chosen: str | None) -> None:
        self._log, self._points, self._chosen = engine.log, engine.points, chosen
        switches = [each for each in self._log.on_topic(SWITCHES) if each.number <= after]
        in_use = record_of(switches[-1], Switched).name if switches else MAIN
        self._timeline = self._chosen or in_use
        standing = self._log.newest_of(self._timeline, before=after + 1)
        while standing and _waits_for_its_record(standing):
            standing = self._log.newest_of(self._timeline, before=standing.number)
        # None until the timeline begins.
        self._head = self._points.head_after(standing) if standing else None

    def _moves_the_head(self, entry: Entry) -> bool:
        if entry.topic == SWITCHES and not self._chosen:
            self._timeline = entry.timeline
        return entry.timeline == self._timeline and not _waits_for_its_record(entry)

    def take(self, entry: Entry) -> Move:
        """Give it every entry in turn, in written order."""
        if not self._moves_the_head(entry):
            return Move([], [])
        old, new = self._head, self._points.head_after(entry)
        self._head = new
        if old == new:
            return Move([], [])
        if new.parent == (old.number if old else None):
            return Move([], [new])
        log, line = self._log, self._log.line(new)
        if old is None:
            return Move([], list(log.entries_of(line)))
        old_line = log.line(old)
        shared = line.last_shared(old_line)
        return Move(list(log.entries_of(old_line, shared)), list(log.entries_of(line, shared)))


class PublishedMoves(HeadMoves):
    """Of what players' links show. Until anything is published to them, of the first timeline."""

    def __init__(self, engine: Engine, after: int) -> None:
        super().__init__(engine, after, MAIN)
        published = self._log.on_topic(PUBLICATIONS)
        self._has_links = bool(published)
        if earlier := [each for each in published if each.number <= after]:
            self._head = self._points.head_after(earlier[-1])

    def _moves_the_head(self, entry: Entry) -> bool:
        self._has_links |= entry.topic == PUBLICATIONS
        return entry.topic == PUBLICATIONS if self._has_links else super()._moves_the_head(entry)
