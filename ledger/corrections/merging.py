"""Bringing one timeline's commands into another, in order of game date."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from ledger.corrections.conflicts import ImpossibleEntry
from ledger.corrections.correcting import edits_of
from ledger.corrections.published import unsaid
from ledger.corrections.redeciding import CommandToReplay, Redecision, Settling, settled
from ledger.engine.engine import Engine
from ledger.engine.reading import Point, record_of
from ledger.engine.records import NOTE, Forked, Merged
from ledger.engine.writer import EntryWriter, Written
from ledger.rules.clock import Advance
from ledger.rules.command import Changes, Command, Remarks
from ledger.store.rows import Entry
from ledger.values.calendar import Day
from ledger.values.errors import Refused
from ledger.values.messages import say
from projections.world import FIRST_RULE_ID


@dataclass(frozen=True, kw_only=True)
class Merge(Settling):
    """A timeline to bring in, and what to do with the entries of either side that conflict."""

    source: str


def merge(engine: Engine, writer: EntryWriter, asked: Merge, *, previewing: bool) -> Written:
    source = writer.points.timeline(asked.source)
    if source == writer.timeline:
        raise Refused(
            say("{source} is the timeline in use.", source),
            say("Switch to the one that is to take it in, or name that one with {--timeline}."),
        )
    asked = replace(asked, source=source)

    def attempt(known: dict[int, ImpossibleEntry]) -> Written:
        work = Redecision(engine, writer, asked, known, previewing=previewing)
        return _Merging(engine, asked, work).run()

    return settled(writer, attempt)


class _Side:
    """One line. An entry is the same on two lines when it has the same first version."""

    def __init__(self, writer: EntryWriter, head: Entry) -> None:
        log = writer.reader.log
        self.head, self.line = head, log.line(head)
        self.entries = list(log.entries_of(self.line))
        self.advances = [each for each in self.entries if each.kind == Advance.kind]
        # Time is merged by the day, so neither an advance nor the note of a dropped one is here.
        self.versions = {
            each.first_version: each for each in self.entries if each.kind != Advance.kind
        }
        notes = (each.positions for each in self.entries if each.kind == NOTE)
        found = writer.reader.notes_among(writer.reader.within(notes))
        self.notes = {note.first_version for note, _ in found}


class _Merging:
    def __init__(self, engine: Engine, asked: Merge, work: Redecision) -> None:
        writer = work.writer
        self.engine, self.writer, self.log = engine, writer, work.log
        self.asked, self.work = asked, work
        self.ours = _Side(writer, writer.head())
        self.theirs = _Side(writer, writer.points.head(asked.source))
        self.their_world = writer.worlds.take(Point.after(self.theirs.head)).world
        self._read = cache(writer.reader.command_of)
        self.ids: dict[int, int] = {}
        self.brought: list[int] = []

    def run(self) -> Written:
        asked, work, ours, theirs = self.asked, self.work, self.ours, self.theirs
        wanted: list[tuple[str | int, Changes | None]] = [(n, None) for n in asked.also_drop]
        wanted += asked.also_amend.items()
        work.edits = edits_of(self.writer, wanted, ours.line, theirs.line)
        self._find_what_was_shared()
        self._match_ids()
        steps = list(self._with_time(self._commands()))
        record = Merged(source=asked.source, source_head=theirs.head.number)
        remarks: Remarks = {"source": asked.source, "brought": sorted(self.brought), "remapped": {}}
        remarks["keep_outcomes"] = asked.keep_outcomes

        unsettled = wanted or work.conflicts
        if not wanted and self._source_has_the_last_word():
            work.tip, work.conflicts = theirs.head, {}
            return work.close(record, remarks)
        shared = 0
        for step, entry in zip(steps, ours.entries, strict=False):
            if not self._is_as_it_was(step, entry):
                break
            shared += 1
        if shared == len(steps) == len(ours.entries):
            return work.nothing(record.spelt(), remarks)
        whole = len(steps) == len(theirs.entries)
        whole = whole and all(map(self._is_as_it_was, steps, theirs.entries))
        is_plain = not (asked.keep_outcomes or asked.refight)
        if (whole or (is_plain and ours.head.number in self.their_old_heads)) and not unsettled:
            # Only the source has moved on, so its line serves as it is.
            work.tip = theirs.head
            return work.close(record, remarks)
        start, steps = self._start(steps, shared)
        work.run(start, steps)
        remarks["remapped"] = {str(old): new for old, new in self.ids.items()}
        return work.close(record, remarks)

    def _source_has_the_last_word(self) -> bool:
        """Whether it has merged all that we have, so that its line can serve as it is."""
        ours, theirs = self.ours.head, self.theirs
        merges = [
            entry
            for entry, record in self._merges_on(self.asked.source)
            if record.source_head == ours.number and theirs.line.has(self.log.entry(entry.head))
        ]
        if not merges or ours == theirs.head or self.asked.refight:
            return False
        if not self.asked.keep_outcomes:
            return True
        # Were each side to keep its own, they would never agree. So the first choice holds.
        chose_first = merges[-1].answer.get("keep_outcomes", merges[-1].answer.get("kept"))
        return bool(chose_first) and not unsaid(self.engine, ours, theirs.head)

    def _is_as_it_was(self, step: CommandToReplay, entry: Entry) -> bool:
        work = self.work
        if entry.number in work.edits or entry.number in work.conflicts or step.entry != entry:
            return False
        in_both = self.ours.line.has(entry) and self.theirs.line.has(entry)
        keeps = in_both or work.keeper.keeps_as_before(entry, step.sources)
        return keeps and step.command == self._read(entry)

    def _start(
        self, steps: list[CommandToReplay], shared: int
    ) -> tuple[Point, list[CommandToReplay]]:
        """An advance that is only cut short keeps its events, and runs no rule."""
        rest, start = steps[shared:], Point.after(self.ours.entries[shared - 1])
        first = rest[0] if rest else None
        if first and first.entry and isinstance(first.command, Advance):
            untouched = first.entry.number not in (*self.work.edits, *self.work.conflicts)
            untouched = untouched and self.work.keeper.keeps_as_before(first.entry, ())
            if untouched and [first.entry] == self.ours.entries[shared : shared + 1]:
                day = self.their_world.calendar.parse(first.command.to or "")
                return self.writer.points.end_of_day(first.entry, day), rest[1:]
        return start, rest

    def _find_what_was_shared(self) -> None:
        """What both had when the later of the two was forked, and what earlier merges brought."""
        points, names = self.writer.points, (self.writer.timeline, self.asked.source)
        forks = [e.number for e, r in points.named() if isinstance(r, Forked) and r.name in names]
        stood = (self.log.newest_of(name, before=max(forks) + 1) for name in names)
        ours, theirs = (_Side(self.writer, points.head_after(each)) for each in stood if each)
        self.base = {key: each for key, each in ours.versions.items() if key in theirs.versions}
        self.forked_on = min(ours.head.day, theirs.head.day)
        self.shared_days, self.their_old_heads = {self.forked_on}, {theirs.head.number}
        self._merged: list[Entry] = []
        for _, record in self._merges_on(self.writer.timeline):
            if record.source == self.asked.source:
                self._merged.append(head := self.log.entry(record.source_head))
                self.shared_days.add(head.day)
                self.their_old_heads.add(head.number)
        self.last_merged = max(self.their_old_heads)

    def _merges_on(self, timeline: str) -> list[tuple[Entry, Merged]]:
        records = self.log.records_of(timeline)
        return [(each, record_of(each, Merged)) for each in records if each.kind == Merged.kind]

    def _was_once_theirs(self, ours: Entry) -> bool:
        """Whether both had it at the fork, or it began there and an earlier merge found it."""
        if ours.first_version in self.base:
            return True
        first = self.log.entry(ours.origin) if ours.origin else ours
        if first.timeline != self.asked.source:
            return False
        versions = [first, *self.log.later_versions(first.number)]
        since = (head for head in self._merged if head.number >= first.number)
        return any(any(map(self.log.line(head).has, versions)) for head in since)

    def _made(self, side: _Side) -> dict[int, list[int]]:
        """By first version, the ids that each entry is the first to name."""
        seen: set[int] = set()
        made = {}
        for key, entry in side.versions.items():
            named = [] if entry.kind == NOTE else self._read(entry).ids()
            made[key] = [each for each in named if each not in seen and each < FIRST_RULE_ID]
            seen.update(named)
        return made

    def _match_ids(self) -> None:
        """Ours stay. One of theirs stays too, unless we gave it to something else."""
        ours, theirs = self._made(self.ours), self._made(self.theirs)
        taken = {each for made in ours.values() for each in made}
        last = max([0, *taken, *(each for made in theirs.values() for each in made)])
        for key, made in theirs.items():
            known = ours.get(key, [])
            self.ids |= zip(made, known, strict=False)
            # Together, since the rows of an import have ids that follow each other.
            if not taken.isdisjoint(new := made[len(known) :]):
                self.ids |= {old: last + nth for nth, old in enumerate(sorted(new), 1)}
                last += len(new)
        self.ids = {old: new for old, new in self.ids.items() if old != new}
        self.work.last_id = max(last, self.work.last_id)
        their_names = {self.ids.get(k, k): name for k, name in self.their_world.names.items()}
        self.work.names = their_names | self.work.names

    def _our_step(self, entry: Entry) -> CommandToReplay:
        return self.work.step(entry, self._read(entry), self.work.old_world)

    def _their_command(self, entry: Entry) -> Command:
        command = self._read(entry)
        return command.renumbered(lambda id: self.ids.get(id, id)) if self.ids else command

    def _bring(self, entry: Entry) -> CommandToReplay:
        self.brought += [entry.number] * (entry.kind != NOTE)
        return self.work.step(entry, self._their_command(entry), self.their_world, self.ids)

    def _amended_by(self, side: _Side, other: _Side) -> set[int]:
        """A correction writes its note right after the entry that it changes."""
        notes = (self.log.entry(number) for number in side.notes - other.notes)
        return {self.log.entry(n.parent or 0).first_version for n in notes if n.kind == NOTE}

    def _commands(self) -> list[tuple[Day, CommandToReplay]]:
        """Everything but the advances. On one day ours come first, as far as their order allows."""
        ours, theirs = self.ours, self.theirs
        we_changed, they_changed = self._amended_by(ours, theirs), self._amended_by(theirs, ours)
        before: dict[int | None, list[tuple[Day, CommandToReplay]]] = {}
        waiting: list[tuple[Day, CommandToReplay]] = []
        for key, entry in theirs.versions.items():
            if key in ours.versions:
                before[key], waiting = waiting, []
            elif key not in self.base and key not in ours.notes:
                waiting.append((entry.day, self._bring(entry)))

        found: list[tuple[Day, CommandToReplay]] = []
        for key, entry in ours.versions.items():
            found += before.get(key, ())
            other = theirs.versions.get(key)
            if other is None:
                if key in theirs.notes or not self._was_once_theirs(entry):
                    found.append((entry.day, self._our_step(entry)))
                continue
            # A change to an advance moves the commands after it to another day.
            unmoved = key in self.base and entry.day == self.base[key].day
            step = self._choose(entry, other, key in we_changed, key in they_changed)
            found.append((other.day if unmoved else entry.day, step))
        return sorted([*found, *waiting], key=lambda dated: dated[0])

    def _choose(
        self, ours: Entry, theirs: Entry, we_changed: bool, they_changed: bool
    ) -> CommandToReplay:
        """Which of two versions of one entry holds. The note of its dropping is a version too."""
        work, dropped = self.work, theirs.kind == NOTE
        is_news = (they_changed or dropped) and ours.kind != NOTE
        if self._their_command(theirs) == self._read(ours):
            # What a correction of theirs kept stays kept.
            step = self._our_step(ours)
            kept = work.step(theirs, step.command, self.their_world, self.ids).sources
            is_new = theirs.number > self.last_merged
            return replace(step, sources=step.sources or (kept if is_new else ()))
        if not is_news:
            return self._our_step(ours)
        edit = work.edits.get(theirs.number)
        if edit and edit.changes is None:
            del work.edits[theirs.number]
            return self._our_step(ours)
        if not we_changed or edit or dropped:
            self.brought += [theirs.number] * dropped
            return self._bring(theirs)
        reason = say(
            "{timeline} has corrected it too, as entry {number}", self.writer.timeline, ours.number
        )
        work.conflicts[theirs.number] = work.conflict(theirs, self._their_command(theirs), reason)
        return self._our_step(ours)

    def _last_day(self) -> Day:
        """The later of the two, unless one has gone back and the other has stood still."""
        ours, theirs = self.ours.head.day, self.theirs.head.day
        if theirs < ours and ours in self.shared_days:
            return theirs
        return ours if theirs == self.forked_on else max(ours, theirs)

    def _with_time(self, commands: list[tuple[Day, CommandToReplay]]) -> Iterator[CommandToReplay]:
        """Our advances, then theirs for the days beyond, each cut wherever a command falls."""
        work, text = self.work, self.their_world.calendar.text
        for entry in self.ours.advances:
            work.keeper.add_advance(entry, work.old_world, {})
        in_common, last = {each.first_version for each in self.ours.advances}, self.ours.head.day
        for entry in self.theirs.advances:
            after = 0 if entry.first_version in in_common else last
            # What they have kept since we last had their line holds, even on days that we have.
            kept_after = 0 if entry.number > self.last_merged else last
            work.keeper.add_advance(
                entry, self.their_world, self.ids, kept_after=kept_after, own_after=after
            )
        advances = self.ours.advances + [each for each in self.theirs.advances if each.day > last]
        today, nth = commands[0][0], 0
        for day, step in (*commands, (self._last_day(), None)):
            while today < day:
                entry = advances[nth]
                if entry.day > today:
                    today = min(day, entry.day)
                    yield CommandToReplay(entry, Advance(to=text(today)))
                    if not self.ours.line.has(entry) and entry.number not in self.brought:
                        self.brought.append(entry.number)
                nth += entry.day <= today
            if step:
                yield step
