"""Fixing the past: change some entries, then decide all the later ones again on a new line."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ledger.corrections.conflicts import ImpossibleEntry
from ledger.corrections.redeciding import CommandToReplay, Edit, Redecision, Settling, settled
from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.engine.records import NOTE, Corrected
from ledger.engine.writer import EntryWriter, Written
from ledger.events.base import Event
from ledger.rules.clock import Advance
from ledger.rules.command import Changes, Command, amended, as_kept
from ledger.store.lines import Line
from ledger.store.rows import Entry
from ledger.values.errors import Refused
from ledger.values.messages import joined, say, whole_command
from ledger.values.progress import silent


@dataclass(frozen=True, kw_only=True)
class Correction(Settling):
    """Changes to the past, and what to do with later entries that they make impossible."""

    # The entry to change or drop, or the point after which to insert.
    at: str | int
    changes: Changes = ()
    drop: bool = False
    insert: Command | None = None


def correct(engine: Engine, writer: EntryWriter, asked: Correction, *, previewing: bool) -> Written:
    ways = bool(asked.changes) + asked.drop + (asked.insert is not None)
    if ways != 1 and (ways or not asked.refight):
        raise Refused(
            say("Give exactly one of: FIELD=VALUE changes, {--drop}, or {--insert COMMAND}.")
        )

    def attempt(known: dict[int, ImpossibleEntry]) -> Written:
        work = Redecision(engine, writer, asked, known, previewing=previewing)
        return _Correcting(asked, work).run()

    return settled(writer, attempt)


def parts_of(writer: EntryWriter, number: str | int, *lines: Line) -> list[Entry]:
    """The whole of what an entry has become, on the first of these lines that has it."""
    if not str(number).isdecimal() or len(str(number)) > 30:
        raise Refused(
            say('Name the entry to correct by its number, not "{number}".', number),
            say("See {`log`}."),
        )
    asked = writer.points.numbered(int(number))
    if asked.kind == Corrected.kind:
        asked = writer.reader.log.entry(asked.answer["entries"][0])
    if not asked.on_a_line:
        raise Refused(
            say("Entry {number} ({kind}) is no game command.", number, asked.kind),
            say("{`undo`} may help."),
        )
    holding = sorted(lines, key=lambda line: not line.has(asked))
    found = (writer.points.successors(asked, line) for line in holding)
    if not (successors := next(filter(None, found), None)):
        raise Refused(
            say(
                "Entry {number} is not on the timeline {timeline}: "
                "it was undone, rewound or made elsewhere.",
                *(number, writer.timeline),
            ),
            say("{`timeline list`} shows the other lines."),
        )
    if asked.parent is None:
        raise Refused(say("The first entry fixes the calendar and the dice, and stays as it is."))
    if parts := [each for each in successors if each.kind != NOTE]:
        return parts
    advice = say("{--insert} can add a command there.")
    if asked.kind == NOTE:
        raise Refused(say("Entry {number} is the note of a correction.", number), advice)
    raise Refused(say("Entry {number} was dropped by a correction.", number), advice)


def edits_of(
    writer: EntryWriter, asked: list[tuple[str | int, Changes | None]], *lines: Line
) -> dict[int, Edit]:
    """By the number of each one's first part. Changes to one entry add up."""
    edits: dict[int, Edit] = {}
    for number, changes in asked:
        parts = parts_of(writer, number, *lines)
        for other in (each for each in edits.values() if set(each.parts) & set(parts)):
            if other.parts != parts or (changes is None) != (other.changes is None):
                raise Refused(
                    say("Entry {number} can be dropped or amended, but not both.", number)
                )
            changes = changes and [*(other.changes or ()), *changes]
        edits[parts[0].number] = Edit(parts, changes)
    return edits


class _Correcting:
    def __init__(self, correction: Correction, work: Redecision) -> None:
        self.writer, self.asked, self.log, self.work = work.writer, correction, work.log, work

    def run(self) -> Written:
        asked, work = self.asked, self.work
        wanted: list[tuple[str | int, Changes | None]] = []
        wanted += [] if asked.insert else [(asked.at, None if asked.drop else asked.changes)]
        wanted += [*((number, None) for number in asked.also_drop), *asked.also_amend.items()]
        work.edits = edits_of(self.writer, wanted, work.old_line)
        place = self._insertion_point() if asked.insert else None
        idle = self._idleness(place)
        if idle and not asked.refight and all(map(self._changes_nothing, work.edits.values())):
            return work.nothing("correct", {"change": idle})

        starts = [self._before(self.log.entry(n)) for n in (*work.edits, *work.conflicts)]
        start = min([*starts, *filter(None, [place])], key=lambda at: (at.position, at.day))
        work.run(start, list(self._steps(start, place)))
        change = joined(work.changes, "; ")
        return work.close(Corrected(change=change), {"change": change})

    def _before(self, entry: Entry) -> Point:
        return Point.after(self.log.entry(entry.parent or 0))

    def _steps(self, start: Point, place: Point | None) -> Iterator[CommandToReplay]:
        work, new = (
            self.work,
            CommandToReplay(None, self.asked.insert) if self.asked.insert else None,
        )
        if new and place == start:
            yield new
        for entry in self.log.entries_of(work.old_line, after=start.entry.number - start.inside):
            command = self.writer.reader.command_of(entry)
            if isinstance(command, Advance):
                work.keeper.add_advance(entry, work.old_world, {})
            step = work.step(entry, command, work.old_world)
            if not (new and place and place != start and place.entry == entry):
                yield step
            elif not place.inside:
                yield from (step, new)
            elif any(entry in edit.parts for edit in work.edits.values()):
                raise Refused(
                    say("Entry {number} can be changed or cut in two, but not both.", entry.number)
                )
            else:
                yield CommandToReplay(entry, Advance(to=work.old_world.calendar.text(place.day)))
                yield from (new, step)

    def _insertion_point(self) -> Point:
        at, points, timeline = self.asked.at, self.writer.points, self.writer.timeline
        return points.carried_onto(timeline, points.resolve(at, timeline), at)

    def _idleness(self, place: Point | None) -> str | None:
        """What to say if no edit changes anything either."""
        if not (place and self.asked.insert):
            return say("entry {entry} reads so already", next(iter(self.work.edits)))
        # After an earlier change, it may do what it could not do as things stand.
        if any(number <= place.entry.number for number in self.work.edits):
            return None
        idle = not self._rehearsed(place, self.asked.insert)[1]
        command = whole_command(self.asked.insert.spelt())
        return say("{command} would do nothing there", command) if idle else None

    def _rehearsed(self, start: Point, command: Command) -> tuple[Command, list[Event]]:
        """A command as its entry would keep it, and its events, with nothing written."""
        fold = self.writer.worlds.take(start)
        command = self.work.bound(command, fold.world)
        events = replace(self.writer, progress=silent).decide(fold, command).events
        return as_kept(command, fold.world), events

    def _changes_nothing(self, edit: Edit) -> bool:
        if (changes := edit.changes) is None:
            return False
        old, start = self.writer.reader.command_of(edit.parts[-1]), self._before(edit.parts[0])
        try:
            world = self.writer.worlds.at(start)
            new = self.work.bound(amended(old, world, changes), world)
            if isinstance(new, Advance) and new != old and new.target(world) == edit.parts[-1].day:
                # An entry keeps only the date reached, so a flag counts if it stops the clock.
                new = self._rehearsed(start, new)[0]
        except Refused:
            return False
        return new.encoded() == old.encoded()
