"""Deciding commands again on a new line, which is the work of a correction and of a merge."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any

from ledger.corrections.changed_outcomes import (
    ChangedOutcome,
    Version,
    changed_outcomes,
    notable_since,
)
from ledger.corrections.conflicts import ImpossibleEntry, NoLongerPossible, UntypedId
from ledger.corrections.consequences import consequences
from ledger.corrections.first_names import changes_only_its_name, with_first_keys
from ledger.corrections.kept_outcomes import Ids, Keeper, OutcomeSource
from ledger.corrections.overruled import FirstTellings, OverrulingEntry, ruled_values
from ledger.corrections.published import ChangesPublished, told_in
from ledger.engine.engine import Engine
from ledger.engine.publications import publications
from ledger.engine.reading import Point
from ledger.engine.record import Record
from ledger.engine.records import NOTE
from ledger.engine.worlds import Outcome
from ledger.engine.writer import KEPT, EntryWriter, Standing, Written, told
from ledger.events.base import Event
from ledger.events.campaign import OutcomeCut, OutcomesKept
from ledger.rules.clock import Advance, first_unwritten_year
from ledger.rules.command import Changes, Command, Remarks, amended, as_kept, bound
from ledger.rules.internal_commands import MarkCorrection
from ledger.rules.references import Binding
from ledger.rules.rolls import SetRoll
from ledger.store.rows import Entry
from ledger.values.dice import RollDoesNotFit
from ledger.values.errors import Refused
from ledger.values.messages import flag, joined, listed, say, whole_command
from ledger.values.names import slug
from ledger.values.progress import reported
from projections.narration import Told
from projections.register import UnknownId
from projections.world import FIRST_RULE_ID, World


@dataclass(frozen=True, kw_only=True)
class Settling:
    """What a correction and a merge do with later entries."""

    # Any other entries, earlier or later.
    also_drop: Collection[int] = ()
    also_amend: Mapping[int, Changes] = field(default_factory=dict)
    # Work the books out again, and leave battles, marches, sieges and treaties as they were.
    keep_outcomes: bool = False
    # Decide them all again, even those that were published, or that an earlier correction kept.
    refight: bool = False
    drop_conflicts: bool = False


@dataclass(frozen=True)
class CommandToReplay:
    """A command for the new line, with the entry that it comes from, unless it is a new one."""

    entry: Entry | None
    command: Command
    # Where its outcomes come from, if they are kept.
    sources: Sequence[OutcomeSource] = ()
    # The world at the end of its own line, which knows what its ids mean.
    end: World | None = None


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
        engine: Engine,
        writer: EntryWriter,
        asked: Settling,
        conflicts: dict[int, ImpossibleEntry],
        *,
        previewing: bool,
    ) -> None:
        if asked.keep_outcomes and asked.refight:
            raise Refused(say("Give {--keep-outcomes} or {--refight}, but not both."))
        self._engine, self.writer, self.log = engine, writer, writer.reader.log
        self.conflicts, self._drop_conflicts = conflicts, asked.drop_conflicts
        self._has_chosen, self._previewing = asked.keep_outcomes or asked.refight, previewing
        self.keeper = Keeper(
            writer.reader, writer.seed, everything=asked.keep_outcomes, nothing=asked.refight
        )
        self.stood, self.old_head = writer.standing(), writer.head()
        self.tip = self.old_head
        self.old_line = self.log.line(self.old_head)
        self.old_world = writer.worlds.take(Point.after(self.old_head)).world
        # Later entries keep the ids that they made, so new ones must come after all of those.
        self.last_id = self.old_world.last_id
        # For the things that the new line lacks.
        self.names = dict(self.old_world.names)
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
        self._typings: dict[str, CommandToReplay] = {}
        self._releases: dict[str, str] = {}
        self._kept: list[Told] = []
        # The turns that passed without the sheets of factions that play themselves.
        self._unwritten: list[int] = []
        self._first_tellings = FirstTellings(writer.reader)
        self._overruling: list[OverrulingEntry] = []

    def world(self) -> World:
        return self.writer.worlds.at(Point.after(self.tip))

    def bound(self, command: Command, world: World) -> Command:
        return bound(command, Binding(world, max(world.last_id, self.last_id)))

    def step(
        self, entry: Entry, command: Command, end: World, ids: Ids | None = None
    ) -> CommandToReplay:
        """`end` is the world at the end of the entry's own line."""
        timeless = not isinstance(command, Advance | MarkCorrection)
        sources = self.keeper.sources(entry, end, ids or {}) if timeless else ()
        return CommandToReplay(entry, command, sources, end)

    def _with_rule_ids(self, step: CommandToReplay) -> CommandToReplay:
        """What the rules made is found again by its key. What is gone gets no other's id."""
        if (end := step.end) is None or end.next_rule_id == FIRST_RULE_ID:
            return step

        def id_here(id: int) -> int:
            if id < FIRST_RULE_ID:
                return id
            self.names[-id] = end.names.get(id, "")
            return self.world().counterpart(id, end) or -id

        return replace(step, command=step.command.renumbered(id_here))

    def run(self, start: Point, steps: Sequence[CommandToReplay]) -> None:
        self.tip = self.writer.entry_ending_at(start)
        for step in reported(steps, "Deciding again", len(steps), self.writer.progress):
            step = self._with_rule_ids(step)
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

    def close(self, record: Record, remarks: Remarks) -> Written:
        """Move the timeline's head to the new line, in one step for `undo`."""
        reader, world = self.writer.reader, self.writer.worlds.take(Point.after(self.tip)).world
        old = Version(*notable_since(reader, self.old_head, self.tip), self.old_world)
        new = Version(*notable_since(reader, self.tip, self.old_head), world)
        every = publications(self._engine)
        changed = changed_outcomes(old, new, partial(told_in, self._engine, every))
        remarks = remarks | self.remarks(changed) | consequences(old, new)
        if not self._has_chosen and any(each.published for each in changed):
            if not self._previewing:
                raise ChangesPublished(changed)
            warning = say(
                "Without {--dry-run} it is refused. {message}", str(ChangesPublished(changed))
            )
            remarks["warnings"] = [warning, *remarks.get("warnings", ())]
        standing = Standing(self.tip.number, undo=self.stood.number)
        return replace(self.writer.note(record, standing, remarks), told=self.told)

    def nothing(self, asked: str, remarks: Remarks) -> Written:
        unchanged = Version([], [], self.old_world)
        remarks = remarks | self.remarks([]) | consequences(unchanged, unchanged)
        return self.writer.nothing(asked, remarks)

    def spelt(self, command: Command) -> str:
        command = command.renumbered(lambda id: self.names[id] if id < 0 else id)
        return command.named(self.world()).named(self.old_world).spelt()

    def conflict(self, entry: Entry, command: Command, reason: str) -> ImpossibleEntry:
        return ImpossibleEntry(
            entry=entry.number,
            was_entry=entry.origin,
            command=self.spelt(command),
            reason=reason,
            settle=[
                joined([flag("also-drop"), str(entry.number)]),
                joined([flag("also-amend"), f"{entry.number}:FIELD=VALUE"]),
            ],
        )

    def _insert(self, command: Command) -> None:
        command = self.bound(command, self.world())
        inserted = whole_command(command.named(self.world()).spelt())
        change = say("{inserted} was inserted on {date}", inserted, self.world().date)
        self._mark(change, self._play(self.writer, CommandToReplay(None, command), tell=True))

    def _events_of(self, entries: Iterable[Entry]) -> list[Event]:
        return [each.event for each in self.writer.reader.within(e.positions for e in entries)]

    def _drop(self, parts: Sequence[Entry], command: Command) -> None:
        entry, *rest = parts
        self.renumbered[entry.number] = None
        self._later_parts |= dict.fromkeys(part.number for part in rest)
        dropped = whole_command(self.spelt(command))
        change = say("entry {entry}, {command}, was dropped", entry.number, dropped)
        self._mark(change, self._events_of(parts), origin=entry.first_version)

    def _drop_conflict(self, step: CommandToReplay, entry: Entry) -> None:
        if self._drop_conflicts:
            self._drop([entry], step.command)
            # The answer lists these by themselves.
            self.changes.pop()

    def _change(self, edit: Edit, step: CommandToReplay) -> None:
        (entry, *rest), changes = edit.parts, edit.changes
        old = self.writer.reader.command_of(rest[-1]) if rest else step.command
        if changes is None:
            self._drop(edit.parts, old)
            return
        new = self.bound(amended(old, self.world(), changes), self.world()) if changes else old
        new = with_first_keys(new, old, self.world(), step.end or self.old_world)
        was, now = (whole_command(self.spelt(each)) for each in (old, new))
        change = say("entry {entry}, {was}, now reads {now}", entry.number, was, now)
        if not changes:
            change = say(
                "entry {entry}, {was}, and all after it were decided afresh", entry.number, was
            )
        elif was == now:
            values = listed(f"{field}={text}" for field, text in changes)
            change = say("entry {entry}, {was}, now has {values}", entry.number, was, values)
        if rest and isinstance(new, Advance):
            new, *later = new.cut_at(self.world(), [part.day for part in edit.parts[:-1]])
            self._later_parts |= zip((part.number for part in rest), later, strict=True)
        sources = step.sources if changes_only_its_name(new, old) else ()
        events = self._decide_again(CommandToReplay(entry, new, sources), entry, is_amended=True)
        self._mark(change, self._events_of(edit.parts) + events)

    def _decide_again(
        self, step: CommandToReplay, entry: Entry, is_amended: bool = False
    ) -> list[Event]:
        writer = replace(self.writer, author=entry.author, why=entry.why)
        things = step.command.ids() if step.command.sets_values and not is_amended else []
        before = ruled_values(self.world(), things[0]) if things else None
        try:
            events = self._play(writer, step, tell=is_amended)
        except UntypedId:
            raise
        except Refused as cause:
            why = cause.by_name(self.names) if isinstance(cause, UnknownId) else cause
            reason = why.reason
            if isinstance(cause, RollDoesNotFit) and not isinstance(step.command, SetRoll):
                self._blame_typing(cause.key, reason)
            if is_amended:
                raise Refused(
                    say("Entry {entry} cannot be changed so.", entry.number), str(cause)
                ) from cause
            self.conflicts[entry.number] = self.conflict(entry, step.command, reason)
            self._drop_conflict(step, entry)
            return []
        self.renumbered[entry.number] = self.tip.number
        if before:
            self._note_what_it_swallows(step, entry, before)
        if isinstance(step.command, SetRoll):
            self._typings[slug(step.command.key)] = step
        if entry.release != self.tip.release:
            self._releases[entry.release] = self.tip.release
        return events

    def _note_what_it_swallows(
        self, step: CommandToReplay, entry: Entry, before: dict[str, Any]
    ) -> None:
        after = ruled_values(self.world(), step.command.ids()[0])
        if fields := self._first_tellings.swallowed(id(step.end), entry, before, after):
            self._overruling.append(
                OverrulingEntry(
                    entry=self.tip.number,
                    was_entry=entry.number,
                    command=self.spelt(step.command),
                    fields=fields,
                )
            )

    def _blame_typing(self, key: str, reason: str) -> None:
        """The conflict is the entry in which the GM typed the roll, if there is one."""
        found = self._typings.get(key)
        for entry in () if found else self.log.entries_of(self.log.line(self.tip)):
            command = self.writer.reader.command_of(entry) if entry.kind == SetRoll.kind else None
            if isinstance(command, SetRoll) and slug(command.key) == key:
                found = CommandToReplay(entry, command)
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
        self._play(
            signed or self.writer, CommandToReplay(None, note), tell=not copied, origin=origin
        )
        self.renumbered |= dict.fromkeys([copied.number] if copied else [], self.tip.number)
        self.renumbered |= dict.fromkeys(absorbed, self.tip.number)

    def _play(
        self, writer: EntryWriter, step: CommandToReplay, tell: bool, origin: int | None = None
    ) -> list[Event]:
        self._write_note()
        fold, entry = writer.worlds.take(Point.after(self.tip)), step.entry
        unwritten = first_unwritten_year(fold.world) if isinstance(step.command, Advance) else None
        events, remarks = self.keeper.play(
            fold.world, step.command, None if tell else entry, step.sources
        )
        try:
            outcome = Outcome.gather(fold, events)
        except (LookupError, ValueError, AssertionError) as error:
            # A game need not have said how each of its events fits another world.
            if KEPT not in remarks:
                raise
            raise Refused(say("Its outcome cannot be kept, since too much differs.")) from error
        kept, origin = as_kept(step.command, fold.world), entry.first_version if entry else origin
        writer.require_readable(kept)
        self.tip = writer.midway().add(self.tip, kept, fold, outcome, remarks, origin=origin)
        if unwritten is not None:
            self._unwritten += range(unwritten, fold.world.year)
        if tell:
            self.told.append(told(self.tip, fold.world, outcome.events))
        if marks := [event for event in outcome.events if isinstance(event, OutcomesKept)]:
            self._kept.append(told(self.tip, fold.world, list(marks)))
        return outcome.events

    def remarks(self, changed: Sequence[ChangedOutcome]) -> Remarks:
        marks = [each for entry in self._kept for each in entry.happenings()]
        cuts = [each for each in marks if isinstance(each.data, OutcomeCut)]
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
                for m in cuts
            ],
            "overruled": [asdict(each) for each in self._overruling],
            "changed_outcomes": list(map(asdict, changed)),
        }
        return remarks | ({"warnings": warnings} if (warnings := list(self._warnings())) else {})

    def _warnings(self) -> Iterator[str]:
        if others := sorted(self._releases):
            yield say(
                "Entries of release {others} were decided again by release {releases}. "
                "A rule that has been fixed since may give another result.",
                *(listed(others), listed(sorted(set(self._releases.values())))),
            )
        if self._unwritten:
            yield say(
                "Realms that play themselves have written no sheets for {years}. "
                "To have them written, rewind and advance again.",
                listed(map(str, self._unwritten)),
            )
