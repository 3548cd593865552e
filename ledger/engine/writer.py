"""Writing the entries of one request, under the write lock."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from ledger import rules
from ledger.engine.points import Points
from ledger.engine.reading import LogReader, Point
from ledger.engine.reading_back import require_readable
from ledger.engine.record import Record
from ledger.engine.records import NothingToDo
from ledger.engine.worlds import Fold, Outcome, Worlds
from ledger.events.base import Event
from ledger.events.campaign import ClockAdvanced
from ledger.events.narration import WordsTold
from ledger.rules.command import Command, Remarks, as_kept, bound
from ledger.rules.references import Binding
from ledger.store.log import Draft
from ledger.store.rows import Entry
from ledger.values.messages import say
from ledger.values.progress import Progress, reported, silent
from projections.fold import folding
from projections.narration import Narrator, Told
from projections.world import World

# The remark of an entry whose outcomes were kept: the entries that they come from.
KEPT = "kept_from"
# The remark of an entry that a player sent. It is no act of the GM's, and clears no redo.
BY_PLAYER = "by_player"


class Standing(NamedTuple):
    """Where a timeline stands: its head, and the entries whose standing is a step back or on."""

    head: int
    undo: int | None = None
    redo: int | None = None

    @classmethod
    def of(cls, entry: Entry) -> Standing:
        return cls(entry.head, entry.undo, entry.redo)


@dataclass(frozen=True)
class Written:
    """What a request came to."""

    # The entry that closes it, or None if there was nothing to write.
    entry: Entry | None
    remarks: Remarks = field(default_factory=dict)
    told: list[Told] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class EntryWriter:
    """Writes the entries of one request, signed by its author, on one timeline."""

    reader: LogReader
    worlds: Worlds
    points: Points
    progress: Progress
    seed: str
    timeline: str
    author: str
    why: str | None = None
    key: str | None = None
    request: str | None = None
    # Whether more entries must follow before the work is whole.
    pending: bool = False

    def midway(self) -> EntryWriter:
        """A writer for the entries that come before the one that closes the request."""
        return replace(self, key=None, request=None, pending=True)

    def standing(self) -> Entry:
        return self.points.standing(self.timeline)

    def head(self) -> Entry:
        return self.points.head(self.timeline)

    def world(self) -> World:
        return self.worlds.at(Point.after(self.head()))

    def require_readable(self, command: Command) -> None:
        stored = command.kind, command.stored_version, command.encoded()
        require_readable(self.reader.games.commands, [stored])

    def decide(self, fold: Fold, command: Command) -> Outcome:
        # First, since reading back a large import takes memory that its events will then use.
        self.require_readable(command)
        events = rules.rulebook.play(fold.world, command, self.seed)
        if self.progress is not silent and (size := command.size(fold.world)):
            events = reported(events, command.kind.capitalize(), size, self.progress)
        return Outcome.gather(fold, events)

    def play(
        self,
        command: Command,
        remarks: Remarks | None = None,
        *,
        origin: int | None = None,
        undo: int | None = None,
    ) -> Written:
        """Decide a command at the head, and make its entry the new head.

        With `undo`, all since that entry is one step to take back.
        """
        standing = self.standing()
        head = self.points.head_after(standing)
        fold = self.worlds.take(Point.after(head))
        world = fold.world
        command = bound(command, Binding(world, world.last_id))
        outcome = self.decide(fold, command)
        remarks = command.remarks(world) | (remarks or {})
        if command.tell and not any(isinstance(each, WordsTold) for each in outcome.events):
            unheard = say("This happens to no faction, so nobody is given the words of {--tell}.")
            remarks["warnings"] = [*remarks.get("warnings", ()), unheard]
        if not outcome.events:
            self.worlds.hold(head, fold)
            return self.nothing(command.kind, remarks)
        kept, redo = as_kept(command, world), standing.redo if remarks.get(BY_PLAYER) else None
        entry = self.add(
            head,
            kept,
            fold,
            outcome,
            remarks,
            undo=undo or standing.number,
            redo=redo,
            origin=origin,
        )
        return Written(entry, remarks, [told(entry, world, outcome.events)])

    def add(
        self,
        parent: Entry | None,
        command: Command,
        fold: Fold,
        outcome: Outcome,
        remarks: Remarks | None = None,
        *,
        undo: int | None = None,
        redo: int | None = None,
        origin: int | None = None,
    ) -> Entry:
        """Put a decided, readable command on a line. The fold has its events in it already."""
        games = self.reader.games
        packages = games.packages_of(chain([command], outcome.events))
        place = {"parent": parent, "undo": undo, "redo": redo, "origin": origin}
        draft = self._draft(command, fold.world.day, remarks, packages=packages, **place)
        entry = self.reader.log.append(
            draft, outcome.events, partial(require_readable, games.events)
        )
        subjects = (event.subjects() for event in outcome.events)
        self.reader.index.add(enumerate(subjects, entry.first_position))
        for offset, packed in outcome.snapshots.items():
            self.worlds.snapshots.save(entry.positions[offset], entry.hash, packed)
        self.worlds.hold(entry, fold)
        return entry

    def note(
        self,
        record: Record,
        standing: Standing | None = None,
        remarks: Remarks | None = None,
        topic: str | None = None,
    ) -> Written:
        """Write a record. The timeline stays where it is unless given a new standing."""
        head, undo, redo = standing or Standing.of(self.standing())
        day = self.reader.log.entry(head).day
        draft = self._draft(record, day, remarks, head=head, undo=undo, redo=redo, topic=topic)
        return Written(self.reader.log.append(draft, ()), remarks or {})

    def nothing(self, asked: str, remarks: Remarks | None = None) -> Written:
        if self.key is None:
            return Written(None, remarks or {})
        return self.note(NothingToDo(asked=asked), remarks=remarks)

    def entry_ending_at(self, point: Point) -> Entry:
        """Inside an advance, that takes a shorter one: copies of its events, and no rule run."""
        if not point.inside:
            return point.entry
        long = point.entry
        parent = self.reader.log.entry(long.parent or 0)
        passed = self.reader.within([range(long.first_position, point.position + 1)])
        events = [logged.event for logged in passed]
        events.append(ClockAdvanced(day=point.day, days=point.day - parent.day))
        fold = self.worlds.take(Point.after(parent))
        outcome = Outcome.gather(fold, folding(fold.world, events))
        writer = replace(self.midway(), author=long.author, why=long.why)
        kept = {KEPT: long.answer[KEPT]} if KEPT in long.answer else None
        shorter = rules.clock.Advance(to=fold.world.date)
        return writer.add(parent, shorter, fold, outcome, kept, origin=long.first_version)

    def _draft(
        self, command: Command | Record, day: int, remarks: Remarks | None, **more: Any
    ) -> Draft:
        return Draft(
            timeline=self.timeline,
            command=command,
            author=self.author,
            day=day,
            why=self.why,
            remarks=json.dumps(remarks, ensure_ascii=False) if remarks else None,
            key=self.key,
            request=self.request,
            pending=self.pending,
            **more,
        )


def told(entry: Entry, world: World, events: list[Event]) -> Told:
    return Told(entry.number, Narrator(world.calendar, world.names), events)
