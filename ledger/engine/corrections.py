"""Fixing the past: change one entry, then decide all the later ones again on a new line."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

from ledger.engine.reading import Point
from ledger.engine.records import Corrected
from ledger.engine.writer import EntryWriter, Standing, Written, told
from ledger.events.base import Event
from ledger.rules.clock import Advance
from ledger.rules.command import Changes, Command, Remarks
from ledger.rules.milestones import MarkCorrection
from ledger.rules.references import Binding
from ledger.rules.rolls import SetRoll
from ledger.store.rows import Entry
from ledger.values.dice import RollDoesNotFit
from ledger.values.errors import Refused
from ledger.values.names import slug
from ledger.values.progress import reported, silent
from ledger.values.wording import listed
from projections.narration import Told
from projections.register import UnknownId
from projections.world import World


@dataclass(frozen=True, kw_only=True)
class Correction:
    """One change to the past, and what to do with later entries that it makes impossible."""

    # The entry to change or drop, or the point after which to insert.
    at: str | int
    changes: Changes = ()
    drop: bool = False
    insert: Command | None = None
    also_drop: Collection[int] = ()
    also_amend: Mapping[int, Changes] = field(default_factory=dict)


@dataclass(frozen=True)
class Version:
    """How things went from the changed entry on: what was alarming, and where it all ended."""

    alarms: list[Event]
    world: World


Compare = Callable[[Version, Version], Remarks]


@dataclass(frozen=True)
class _Edit:
    """A command to amend, or with no changes to drop. Only an advance can be in several parts."""

    parts: list[Entry]
    changes: Changes | None


class NoLongerPossible(Refused):
    def __init__(self, entry: Entry, spelt: str, cause: Refused) -> None:
        was = f", first written as {entry.origin}," if entry.origin else ""
        super().__init__(
            f"Entry {entry.number}{was} ({spelt}) would no longer be possible: "
            f"{str(cause).partition('. ')[0].rstrip('.')}. Nothing was written. Add "
            f"--also-drop {entry.number}, or --also-amend {entry.number}:FIELD=VALUE."
        )
        self.entry = entry.number


def correct(writer: EntryWriter, correction: Correction, compare: Compare) -> Written:
    if bool(correction.changes) + correction.drop + (correction.insert is not None) != 1:
        raise Refused("Give exactly one of: FIELD=VALUE changes, --drop, or --insert COMMAND.")
    return _Correcting(writer, correction).run(compare)


class _Correcting:
    def __init__(self, writer: EntryWriter, correction: Correction) -> None:
        self.writer, self.correction, self.log = writer, correction, writer.reader.log
        self._command_of = writer.reader.command_of
        self.stood = writer.standing()
        self.old_head = Point.after(writer.head())
        self.old_line = self.log.line(self.old_head.entry)
        self.old_world = writer.worlds.take(self.old_head).world
        # By the number of each one's first part.
        self.edits: dict[int, _Edit] = {}
        # What stands in for each later part of an edited advance. None is nothing.
        self.later_parts: dict[int, Advance | None] = {}
        self.alarms: list[Event] = []
        self.told: list[Told] = []
        self.renumbered: dict[int, int | None] = {}
        self.releases: dict[str, str] = {}

    def run(self, compare: Compare) -> Written:
        asked = self.correction
        if asked.insert is None:
            edit = _Edit(self._parts_of(asked.at), None if asked.drop else asked.changes)
            first = edit.parts[0]
            start, kept_through = Point.after(self.log.entry(first.parent or 0)), first.number
            self._plan_later_edits(kept_through, edit.parts)
            if all(map(self._changes_nothing, (edit, *self.edits.values()))):
                return self._nothing(f"entry {first.number} reads so already", compare)
            self.tip = start.entry
            change = self._change(edit)
        else:
            start = self._insertion_point()
            kept_through = start.entry.number - start.inside
            self._plan_later_edits(kept_through, [])
            idle = not self._rehearsed(start, asked.insert)[1]
            if idle and all(map(self._changes_nothing, self.edits.values())):
                return self._nothing(f"`{asked.insert.spelt()}` would do nothing there", compare)
            self.tip = self.writer.entry_ending_at(start)
            change = self._insert(asked.insert)

        later = self.log.entries_of(self.old_line, after=kept_through)
        total = self.old_head.entry.number - kept_through
        for entry in reported(later, "Deciding again", total, self.writer.progress):
            if entry.number in self.edits:
                self._change(self.edits[entry.number])
            elif entry.number not in self.later_parts:
                self._decide_again(entry, self._command_of(entry))
            elif (rest := self.later_parts[entry.number]) and not rest.is_over(self._world()):
                self._decide_again(entry, rest)
            else:
                self.renumbered[entry.number] = None

        alarming = [model for model in self.writer.reader.games.events if model.alarming]
        old_alarms = self.writer.reader.of_types(self.old_head, alarming, after=start.position)
        old = Version([logged.event for logged in old_alarms], self.old_world)
        remarks = self._remarks(change) | compare(old, Version(self.alarms, self._world()))
        standing = Standing(self.tip.number, undo=self.stood.number)
        return replace(
            self.writer.note(Corrected(change=change), standing, remarks), told=self.told
        )

    def _nothing(self, change: str, compare: Compare) -> Written:
        self.tip, unchanged = self.old_head.entry, Version([], self.old_world)
        return self.writer.nothing("correct", self._remarks(change) | compare(unchanged, unchanged))

    def _rehearsed(self, start: Point, command: Command) -> tuple[Command, list[Event]]:
        """A command as its entry would keep it, and its events, with nothing written."""
        fold = self.writer.worlds.take(start)
        command = self._bound(command, fold.world)
        events = replace(self.writer, progress=silent).decide(fold, command).events
        return command.as_kept(fold.world), events

    def _changes_nothing(self, edit: _Edit) -> bool:
        if (changes := edit.changes) is None:
            return False
        old, start = (
            self._command_of(edit.parts[-1]),
            Point.after(self.log.entry(edit.parts[0].parent or 0)),
        )
        try:
            world = self.writer.worlds.at(start)
            new = self._bound(old.amended(world, changes), world)
            if isinstance(new, Advance) and new != old and new.target(world) == edit.parts[-1].day:
                # An entry keeps only the date reached, so a flag counts if it stops the clock.
                new = self._rehearsed(start, new)[0]
        except Refused:
            return False
        return new.encoded() == old.encoded()

    def _world(self) -> World:
        return self.writer.worlds.at(Point.after(self.tip))

    def _parts_of(self, number: str | int) -> list[Entry]:
        """The whole of what an entry has become on this line."""
        if not str(number).isdecimal() or len(str(number)) > 30:
            raise Refused(f'Name the entry to correct by its number, not "{number}". See `log`.')
        asked = self.writer.points.numbered(int(number))
        if asked.kind == Corrected.kind:
            asked = self.log.entry(asked.answer["entries"][0])
        if not asked.on_a_line:
            raise Refused(f"Entry {number} ({asked.kind}) is no game command. `undo` may help.")
        if not (successors := self.writer.points.successors(asked, self.old_line)):
            raise Refused(
                f"Entry {number} is not on the timeline {self.writer.timeline}: it was undone, "
                "rewound or made elsewhere. `timeline list` shows the other lines."
            )
        if asked.parent is None:
            raise Refused("The first entry fixes the calendar and the dice, and stays as it is.")
        if parts := [each for each in successors if each.kind != MarkCorrection.kind]:
            return parts
        was = "is the note of" if asked.kind == MarkCorrection.kind else "was dropped by"
        raise Refused(f"Entry {number} {was} a correction. --insert can add a command there.")

    def _insertion_point(self) -> Point:
        at, points, timeline = self.correction.at, self.writer.points, self.writer.timeline
        return points.carried_onto(timeline, points.resolve(at, timeline), at)

    def _plan_later_edits(self, kept_through: int, taken: list[Entry]) -> None:
        asked, edited = self.correction, set(taken)
        for number, changes in (dict.fromkeys(asked.also_drop) | dict(asked.also_amend)).items():
            parts = self._parts_of(number)
            if parts[0].number <= kept_through:
                raise Refused(f"Entry {number} is not after the change. Correct it on its own.")
            if edited & set(parts) or (changes is not None and number in asked.also_drop):
                raise Refused(f"Entry {number} can be dropped or amended, but not both.")
            edited.update(parts)
            self.edits[parts[0].number] = _Edit(parts, changes)

    def _bound(self, command: Command, world: World) -> Command:
        # Later entries keep the ids that they made, so new ones must come after all of those.
        return command.bound(Binding(world, max(world.last_id, self.old_world.last_id)))

    def _insert(self, command: Command) -> str:
        command = self._bound(command, self._world())
        spelt = command.named(self._world()).spelt()
        change = f"`{spelt}` was inserted on {self._world().date}"
        events = self._play(self.writer, command, tell=True)
        self._mark(change, events)
        return change

    def _change(self, edit: _Edit) -> str:
        old, (entry, *rest), changes = self._command_of(edit.parts[-1]), edit.parts, edit.changes
        spans = (part.positions for part in edit.parts)
        events = [logged.event for logged in self.writer.reader.within(spans)]
        was = f"entry {entry.number}, `{self._spelt(old)}`,"
        if changes is None:
            change = f"{was} was dropped"
            self.renumbered[entry.number] = None
            self.later_parts |= dict.fromkeys(part.number for part in rest)
            self._mark(change, events, origin=entry.first_version)
            return change
        new = self._bound(old.amended(self._world(), changes), self._world())
        change = f"{was} now reads `{self._spelt(new)}`"
        if self._spelt(old) == self._spelt(new):
            change = f"{was} now has {listed(f'{flag}={text}' for flag, text in changes)}"
        if rest and isinstance(new, Advance):
            new, *later = new.cut_at(self._world(), [part.day for part in edit.parts[:-1]])
            self.later_parts |= zip((part.number for part in rest), later, strict=True)
        self._mark(change, events + self._decide_again(entry, new, amended=True))
        return change

    def _spelt(self, command: Command) -> str:
        return command.named(self._world()).named(self.old_world).spelt()

    def _decide_again(self, entry: Entry, command: Command, amended: bool = False) -> list[Event]:
        writer = replace(self.writer, author=entry.author, why=entry.why, progress=silent)
        try:
            events = self._play(writer, command, origin=entry.first_version, tell=amended)
        except Refused as cause:
            if isinstance(cause, RollDoesNotFit) and not isinstance(command, SetRoll):
                entry = self._typing_of(cause.key, entry)
            elif amended:
                raise Refused(f"Entry {entry.number} cannot be changed so. {cause}") from cause
            why = cause.by_name(self.old_world.names) if isinstance(cause, UnknownId) else cause
            raise NoLongerPossible(entry, self._spelt(self._command_of(entry)), why) from cause
        self.renumbered[entry.number] = self.tip.number
        if entry.release != self.tip.release:
            self.releases[entry.release] = self.tip.release
        return events

    def _typing_of(self, key: str, before: Entry) -> Entry:
        """The entry in which the GM typed a roll."""
        found = before
        for entry in self.log.entries_of(self.old_line):
            if entry.kind == SetRoll.kind and entry.number < before.number:
                command = self._command_of(entry)
                if isinstance(command, SetRoll) and slug(command.key) == key:
                    found = entry
        return found

    def _mark(self, change: str, events: Iterable[Event], origin: int | None = None) -> None:
        touched = sorted({subject for event in events for subject in event.subjects()})
        self._play(self.writer, MarkCorrection(change=change, touched=tuple(touched)), origin, True)

    def _play(
        self, writer: EntryWriter, command: Command, origin: int | None = None, tell: bool = False
    ) -> list[Event]:
        fold = writer.worlds.take(Point.after(self.tip))
        outcome = writer.decide(fold, command)
        kept = command.as_kept(fold.world)
        self.tip = writer.midway().add(self.tip, kept, fold, outcome, origin=origin)
        self.alarms += (event for event in outcome.events if event.alarming)
        if tell:
            self.told.append(told(self.tip, fold.world, outcome.events))
        return outcome.events

    def _remarks(self, change: str) -> Remarks:
        remarks: Remarks = {
            "change": change,
            "entries": [each.entry for each in self.told],
            "renumbered": {str(old): new for old, new in self.renumbered.items()},
            "head": self.tip.number,
            "left": self.old_head.entry.number,
        }
        if others := sorted(self.releases):
            remarks["warnings"] = [
                f"Entries of release {listed(others)} were decided again by release "
                f"{listed(sorted(set(self.releases.values())))}. "
                "A rule that has been fixed since may give another result."
            ]
        return remarks
