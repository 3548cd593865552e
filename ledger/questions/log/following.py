"""Keeping up with the log: a document for each entry, saying what left and entered effect."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NotRequired, TypedDict

from ledger.engine.engine import Engine
from ledger.engine.publications import point_of
from ledger.engine.reading import Logged, Point
from ledger.engine.records import PUBLICATIONS
from ledger.engine.worlds import fold_in
from ledger.events.base import Event, Payment, UnitEvent
from ledger.events.factions import FactionAdded
from ledger.questions.log.head_moves import HeadMoves, PublishedMoves
from ledger.questions.log.journal import entry_sheet
from ledger.store.rows import Entry
from ledger.values.errors import NotFound, Refused
from ledger.values.messages import say
from ledger.values.names import folded, slug
from projections.visibility import GM, PUBLIC, Viewer, seen, seen_happening
from projections.world import Faction, World

_PAUSE_SECONDS = 0.25
# What a player is told in place of a game command's kind.
_NEWS = "news"


class FollowedEvent(TypedDict):
    entry: int
    date: str
    # None when the reader is told only a part of the event.
    type: str | None
    text: str | None
    # By faction, what it adds to "treasury" and to "men".
    changes: dict[str, dict[str, int]]
    # For the GM.
    data: NotRequired[dict[str, Any]]


class Update(TypedDict):
    position: int
    kind: str
    date: str
    # Entries, oldest first.
    left: list[int]
    entered: list[int]
    # The events of those that left, and of those that entered.
    retracted: list[FollowedEvent]
    events: list[FollowedEvent]
    # For the GM.
    timeline: NotRequired[str]
    command: NotRequired[str]
    author: NotRequired[str]
    why: NotRequired[str | None]
    recorded_at: NotRequired[str]
    was_entry: NotRequired[int | None]


def _men(world: World, event: Event) -> dict[int, int]:
    """The fit men of the unit that an event is about, under its faction."""
    unit = world.units.get(event.unit) if isinstance(event, UnitEvent) else None
    return {unit.faction: unit.men} if unit else {}


def _faction_meant(engine: Engine, faction: int | str) -> Faction:
    """As its players know it, if they do."""
    if published := engine.log.newest_on(PUBLICATIONS):
        with suppress(NotFound):
            return engine.worlds.at(point_of(engine.log, published)).factions.ever(faction)
    return engine.world().factions.ever(faction)


class Follower:
    """For the GM, unless it is given a faction or is public."""

    def __init__(self, engine: Engine, faction: int | str | None, public: bool) -> None:
        self._engine, self._is_gm = engine, faction is None and not public
        self._faction = None if faction is None else _faction_meant(engine, faction)

    def _viewer(self, world: World, event: Event) -> Viewer:
        """By its key, which outlasts a mended name. On another line its id may be another's."""
        if (meant := self._faction) is None:
            return GM if self._is_gm else PUBLIC
        if isinstance(event, FactionAdded):
            key = world.first_keys.get(event.faction) or slug(event.name)
            if key == meant.key or folded(event.name) == folded(meant.name):
                return Viewer(event.faction)
        same = (each for each in world.factions.values() if each.key == meant.key)
        faction = next(same, None) or world.factions.named(meant.name)
        return Viewer(faction.id) if faction else PUBLIC

    def _fold_and_tell(self, world: World, logged: Logged) -> FollowedEvent | None:
        event = logged.event
        viewer, men_before = self._viewer(world, event), _men(world, event)
        told = seen_happening(viewer, world, event, partial(fold_in, world, logged))
        sums: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for line in event.lines() if isinstance(event, Payment) else ():
            sums[line.faction]["treasury"] += line.amount
        for sign, men in ((-1, men_before), (1, _men(world, event))):
            for faction, count in men.items():
                sums[faction]["men"] += sign * count
        changes = {
            world.names[faction]: {total: by for total, by in totals.items() if by}
            for faction, totals in sums.items()
            if any(totals.values()) and seen(viewer, world, world.factions[faction])
        }
        if not (told or changes):
            return None
        followed = FollowedEvent(
            entry=logged.entry,
            date=world.calendar.text(event.day),
            type=event.kind if told and told.whole else None,
            text=told.text if told else None,
            changes=changes,
        )
        if self._is_gm:
            # Even an event that a player is told whole has fields that its sentence leaves out.
            followed["data"] = event.model_dump(mode="json", exclude_none=True)
        return followed

    def _events_of(self, entries: Sequence[Entry]) -> list[FollowedEvent]:
        """Of entries that follow one another on a line, each as the world stood at its time."""
        if not entries:
            return []
        engine, parent = self._engine, entries[0].parent
        worlds = engine.worlds
        fold = worlds.take(Point.after(engine.log.entry(parent))) if parent else worlds.beginning()
        stored = engine.reader.within(entry.positions for entry in entries)
        told = [each for logged in stored if (each := self._fold_and_tell(fold.world, logged))]
        worlds.hold(entries[-1], fold)
        return told

    def _update(self, entry: Entry, moves: HeadMoves) -> Update | None:
        engine, (left, entered) = self._engine, moves.take(entry)
        update = Update(
            position=entry.number,
            kind=entry.kind,
            date=engine.reader.calendar.text(entry.day),
            left=[each.number for each in left],
            entered=[each.number for each in entered],
            retracted=self._events_of(left),
            events=self._events_of(entered),
        )
        if self._is_gm:
            world = engine.worlds.at(Point.after(engine.points.head_after(entry)))
            update["timeline"] = entry.timeline
            update["command"] = entry_sheet(engine, entry, world).command
            update["author"], update["why"] = entry.author, entry.why
            update["recorded_at"], update["was_entry"] = entry.recorded_at, entry.origin
            return update
        update["kind"] = _NEWS if entry.on_a_line else entry.kind
        update["left"] = sorted({each["entry"] for each in update["retracted"]})
        update["entered"] = sorted({each["entry"] for each in update["events"]})
        return update if update["left"] or update["entered"] else None

    def updates(self, after: int, once: bool) -> Iterator[Update]:
        """What is wrong with the position is refused now, and not at the first document."""
        log = self._engine.log
        if log.database.depth:
            raise Refused(say("A batch cannot follow the log, since it may yet be taken back."))
        end = log.cover().last_entry
        if not 0 <= after <= end:
            raise Refused(
                say("There is no position {after}: this log ends at {end}.", after, end),
                say("If the campaign was put back from an older copy, follow it afresh, after 0."),
            )
        engine = self._engine
        moves = (
            HeadMoves(engine, after, engine.chosen_timeline)
            if self._is_gm
            else PublishedMoves(engine, after)
        )
        return self._from(log.numbered(after), moves, once)

    def _from(self, last: Entry | None, moves: HeadMoves, once: bool) -> Iterator[Update]:
        # Entries are numbered under the write lock and committed with the log's end, so no number
        # up to that end can appear later, or belong to a transaction that is still open.
        log = self._engine.log
        while True:
            self._require_same_log(last)
            for entry in log.entries(last.number + 1 if last else 1, log.cover().last_entry):
                update, last = self._update(entry, moves), entry
                if update:
                    self._require_same_log(last)
                    yield update
            if once:
                return
            time.sleep(_PAUSE_SECONDS)

    def _require_same_log(self, last: Entry | None) -> None:
        log = self._engine.log
        if log.is_replaced() or (last and log.numbered(last.number) != last):
            raise Refused(
                say(
                    "{label} has been replaced by another campaign or an older copy, "
                    "so the positions given so far do not hold.",
                    log.database.backend.label,
                ),
                say("Follow it afresh, after 0."),
            )
