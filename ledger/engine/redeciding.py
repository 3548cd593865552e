"""Deciding commands again on a new line, which is the work of a correction and of a merge."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace

from ledger.engine.conflicts import ImpossibleEntry, NoLongerPossible
from ledger.engine.kept import Ids, Keeper, Source
from ledger.engine.reading import Point
from ledger.engine.records import NOTE, Record
from ledger.engine.worlds import Outcome
from ledger.engine.writer import KEPT, EntryWriter, Standing, Written, told
from ledger.events.base import Event
from ledger.events.campaign import OutcomeCut, OutcomesKept
from ledger.rules import outcomes
from ledger.rules.clock import Advance
from ledger.rules.command import Changes, Command, Remarks
from ledger.rules.milestones import MarkCorrection
from ledger.rules.references import Binding
from ledger.rules.rolls import SetRoll
from ledger.store.rows import Entry
from ledger.values.dice import RollDoesNotFit
from ledger.values.errors import Refused
from ledger.values.names import slug
from ledger.values.progress import reported
from ledger.values.wording import listed, without_advice
from projections.narration import Told
from projections.register import UnknownId
from projections.world import World


@dataclass(frozen=True)
class Version:
    """How things went from where two lines part: what stood out, and where it all ended."""

    alarms: list[Event]
    world: World
    outcomes: list[Event] = field(default_factory=list)


Compare = Callable[[Version, Version], Remarks]


@dataclass(frozen=True)
class Step:
    """A command for the new line, with the entry that it comes from, unless it is a new one."""

    entry: Entry | None
    command: Command
    # Where its outcomes come from, if they are kept.
    sources: Sequence[Source] = ()


@dataclass(frozen=True)
class Edit:
    """A command to amend, or with no changes to drop. Only an advance can be in several parts."""

    parts: list[Entry]
    changes: Changes | None


class _EarlierConflict(Exception):
    """An entry that is on the new line already has turned out to be impossible."""


def settled(
    writer: EntryWriter, attempt: Callable[[dict[int, ImpossibleEntry]], Written]
) -> Written:
    """Each attempt is given the conflicts that the ones before it found too late."""
    known: dict[int, ImpossibleEntry] = {}
    while True:
        try:
            with writer.reader.log.writing():
                return attempt(dict(known))
        except _EarlierConflict as late:
            writer.worlds.forget()
            known[late.args[0].entry] = late.args[0]


class Redecision:
    def __init__(
        self,
        writer: EntryWriter,
        conflicts: dict[int, ImpossibleEntry],
        *,
        keep_outcomes: bool,
        drop_conflicts: bool,
    ) -> None:
        self.writer, self.log = writer, writer.reader.log
        self.conflicts, self._drop_conflicts = conflicts, drop_conflicts
        self.keeper = Keeper(writer.reader, writer.seed, everything=keep_outcomes)
        self.stood, self.old_head = writer.standing(), writer.head()
        self.tip = self.old_head
        self.old_line = self.log.line(self.old_head)
        self.old_world = writer.worlds.take(Point.after(self.old_head)).world
        # Later entries keep the ids that they made, so new ones must come after all of those.
        self.last_id = self.old_world.last_id
        # For the things that the new line lacks.
        self.names: Mapping[int, str] = self.old_world.names
        # By the number of each one's first part.
        self.edits: dict[int, Edit] = {}
        self.changes: list[str] = []
        self.told: list[Told] = []
        self.renumbered: dict[int, int | None] = {}
        # What stands in for each later part of an edited advance. None is nothing.
        self._later_parts: dict[int, Advance | None] = {}
        # A note is written late, so that it can stand for the notes that follow it.
        self._note: tuple[MarkCorrection, Entry | None, int | None] | None = None
        self._absorbed: list[int] = []
        self._typings: dict[str, Step] = {}
        self._releases: dict[str, str] = {}
        self._kept: list[Told] = []

    def world(self) -> World:
        return self.writer.worlds.at(Point.after(self.tip))

    def bound(self, command: Command, world: World) -> Command:
        return command.bound(Binding(world, max(world.last_id, self.last_id)))

    def step(self, entry: Entry, command: Command, end: World, ids: Ids | None = None) -> Step:
        """`end` is the world at the end of the entry's own line."""
        timeless = not isinstance(command, Advance | MarkCorrection)
        return Step(entry, command, self.keeper.sources(entry, end, ids or {}) if timeless else ())

    def run(self, start: Point, steps: Sequence[Step]) -> None:
        self.tip = self.writer.entry_ending_at(start)
        for step in reported(steps, "Deciding again", len(steps), self.writer.progress):
            entry = step.entry
            if entry is None:
                self._insert(step.command)
            elif entry.number in self.conflicts:
                self._drop_conflict(step, entry)
            elif entry.number in self.edits:
                self._change(self.edits.pop(entry.number), step)
            elif isinstance(step.command, MarkCorrection):
                self._carry(entry, step.command)
            elif entry.number not in self._later_parts:
                self._decide_again(step, entry)
            elif (rest := self._later_parts[entry.number]) and not rest.is_over(self.world()):
                self._decide_again(replace(step, command=rest), entry)
            else:
                self.renumbered[entry.number] = None
        self._write_note()
        if self.conflicts and not self._drop_conflicts:
            raise NoLongerPossible([self.conflicts[number] for number in sorted(self.conflicts)])

    def close(self, record: Record, remarks: Remarks, compare: Compare) -> Written:
        """Move the timeline's head to the new line, in one step for `undo`."""
        parted = self.log.entry(self.old_line.last_shared(self.log.line(self.tip)))
        old = self._version(self.old_head, parted, self.old_world)
        remarks = remarks | self.remarks() | compare(old, self._version(self.tip, parted, None))
        standing = Standing(self.tip.number, undo=self.stood.number)
        return replace(self.writer.note(record, standing, remarks), told=self.told)

    def nothing(self, asked: str, remarks: Remarks, compare: Compare) -> Written:
        unchanged = Version([], self.old_world)
        return self.writer.nothing(asked, remarks | self.remarks() | compare(unchanged, unchanged))

    def _version(self, tip: Entry, parted: Entry, world: World | None) -> Version:
        reader = self.writer.reader
        types = [
            each for each in reader.games.events if each.alarming or outcomes.gist_fields(each)
        ]
        found = reader.of_types(Point.after(tip), types, after=parted.last_position)
        events = [logged.event for logged in found]
        return Version(
            [event for event in events if event.alarming],
            world or self.writer.worlds.take(Point.after(tip)).world,
            [event for event in events if outcomes.gist_fields(type(event))],
        )

    def spelt(self, command: Command) -> str:
        return command.named(self.world()).named(self.old_world).spelt()

    def conflict(self, entry: Entry, command: Command, reason: str) -> ImpossibleEntry:
        return ImpossibleEntry(
            entry=entry.number,
            was_entry=entry.origin,
            command=self.spelt(command),
            reason=reason,
            settle=[f"--also-drop {entry.number}", f"--also-amend {entry.number}:FIELD=VALUE"],
        )

    def _insert(self, command: Command) -> None:
        command = self.bound(command, self.world())
        change = f"`{command.named(self.world()).spelt()}` was inserted on {self.world().date}"
        self._mark(change, self._play(self.writer, Step(None, command), tell=True))

    def _events_of(self, entries: Iterable[Entry]) -> list[Event]:
        return [each.event for each in self.writer.reader.within(e.positions for e in entries)]

    def _drop(self, parts: Sequence[Entry], command: Command) -> None:
        entry, *rest = parts
        self.renumbered[entry.number] = None
        self._later_parts |= dict.fromkeys(part.number for part in rest)
        change = f"entry {entry.number}, `{self.spelt(command)}`, was dropped"
        self._mark(change, self._events_of(parts), origin=entry.first_version)

    def _drop_conflict(self, step: Step, entry: Entry) -> None:
        if self._drop_conflicts:
            self._drop([entry], step.command)
            # The answer lists these by themselves.
            self.changes.pop()

    def _change(self, edit: Edit, step: Step) -> None:
        (entry, *rest), changes = edit.parts, edit.changes
        old = self.writer.reader.command_of(rest[-1]) if rest else step.command
        if changes is None:
            self._drop(edit.parts, old)
            return
        new = self.bound(old.amended(self.world(), changes), self.world())
        was = f"entry {entry.number}, `{self.spelt(old)}`,"
        change = f"{was} now reads `{self.spelt(new)}`"
        if self.spelt(old) == self.spelt(new):
            change = f"{was} now has {listed(f'{flag}={text}' for flag, text in changes)}"
        if rest and isinstance(new, Advance):
            new, *later = new.cut_at(self.world(), [part.day for part in edit.parts[:-1]])
            self._later_parts |= zip((part.number for part in rest), later, strict=True)
        events = self._decide_again(Step(entry, new), entry, amended=True)
        self._mark(change, self._events_of(edit.parts) + events)

    def _decide_again(self, step: Step, entry: Entry, amended: bool = False) -> list[Event]:
        writer = replace(self.writer, author=entry.author, why=entry.why)
        try:
            events = self._play(writer, step, tell=amended)
        except Refused as cause:
            why = cause.by_name(self.names) if isinstance(cause, UnknownId) else cause
            reason = without_advice(why)
            if isinstance(cause, RollDoesNotFit) and not isinstance(step.command, SetRoll):
                self._blame_typing(cause.key, reason)
            if amended:
                raise Refused(f"Entry {entry.number} cannot be changed so. {cause}") from cause
            self.conflicts[entry.number] = self.conflict(entry, step.command, reason)
            self._drop_conflict(step, entry)
            return []
        self.renumbered[entry.number] = self.tip.number
        if isinstance(step.command, SetRoll):
            self._typings[slug(step.command.key)] = step
        if entry.release != self.tip.release:
            self._releases[entry.release] = self.tip.release
        return events

    def _blame_typing(self, key: str, reason: str) -> None:
        """The conflict is the entry in which the GM typed the roll, if there is one."""
        found = self._typings.get(key)
        for entry in () if found else self.log.entries_of(self.log.line(self.tip)):
            command = self.writer.reader.command_of(entry) if entry.kind == SetRoll.kind else None
            if isinstance(command, SetRoll) and slug(command.key) == key:
                found = Step(entry, command)
        if found and found.entry and found.entry.number not in self.conflicts:
            raise _EarlierConflict(self.conflict(found.entry, found.command, reason))

    def _mark(self, change: str, events: Iterable[Event], origin: int | None = None) -> None:
        self._write_note()
        self.changes.append(change)
        touched = tuple(sorted({subject for event in events for subject in event.subjects()}))
        self._note = MarkCorrection(change=change, touched=touched), None, origin

    def _carry(self, entry: Entry, note: MarkCorrection) -> None:
        """The note of a dropped entry has that entry's place, and so stays an entry of its own."""
        if self._note and self.log.entry(entry.first_version).kind == NOTE:
            self._absorbed.append(entry.number)
        else:
            self._write_note()
            self._note = note, entry, entry.first_version

    def _write_note(self) -> None:
        if not self._note:
            return
        (note, copied, origin), absorbed = self._note, self._absorbed
        self._note, self._absorbed = None, []
        note = note.model_copy(update={"earlier": (*(note.earlier or ()), *absorbed) or None})
        signed = replace(self.writer, author=copied.author, why=copied.why) if copied else None
        self._play(signed or self.writer, Step(None, note), tell=not copied, origin=origin)
        self.renumbered |= dict.fromkeys([copied.number] if copied else [], self.tip.number)
        self.renumbered |= dict.fromkeys(absorbed, self.tip.number)

    def _play(
        self, writer: EntryWriter, step: Step, tell: bool, origin: int | None = None
    ) -> list[Event]:
        self._write_note()
        fold, entry = writer.worlds.take(Point.after(self.tip)), step.entry
        events, remarks = self.keeper.play(
            fold.world, step.command, None if tell else entry, step.sources
        )
        try:
            outcome = Outcome.gather(fold, events)
        except (LookupError, ValueError, AssertionError) as error:
            # A game need not have said how each of its events fits another world.
            if KEPT not in remarks:
                raise
            raise Refused("Its outcome cannot be kept, since too much differs.") from error
        kept, origin = step.command.as_kept(fold.world), entry.first_version if entry else origin
        writer.require_readable(kept)
        self.tip = writer.midway().add(self.tip, kept, fold, outcome, remarks, origin=origin)
        if tell:
            self.told.append(told(self.tip, fold.world, outcome.events))
        if marks := [event for event in outcome.events if isinstance(event, OutcomesKept)]:
            self._kept.append(told(self.tip, fold.world, list(marks)))
        return outcome.events

    def remarks(self) -> Remarks:
        marks = [each for entry in self._kept for each in entry.happenings()]
        remarks: Remarks = {
            "entries": [each.entry for each in self.told],
            "renumbered": {str(old): new for old, new in self.renumbered.items()},
            "head": self.tip.number,
            "left": self.old_head.number,
            "conflicts": [asdict(self.conflicts[number]) for number in sorted(self.conflicts)],
            "dropped": sorted(self.conflicts),
            "kept": sorted({m.data.source for m in marks if isinstance(m.data, OutcomesKept)}),
            "cuts": [
                {"entry": m.entry, "date": m.date, "text": m.text}
                | m.data.model_dump(include={"source", "thing", "measure", "told", "kept"})
                for m in marks
                if isinstance(m.data, OutcomeCut)
            ],
        }
        if others := sorted(self._releases):
            remarks["warnings"] = [
                f"Entries of release {listed(others)} were decided again by release "
                f"{listed(sorted(set(self._releases.values())))}. "
                "A rule that has been fixed since may give another result."
            ]
        return remarks
