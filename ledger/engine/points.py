"""Finding timelines, tags and points from what a GM types."""

import re
from bisect import bisect_right

from ledger.engine.reading import LogReader, Point, record_of
from ledger.engine.record import Record
from ledger.engine.records import MAIN, NAMES, NOTE, SWITCHES, Archived, Forked, Switched, Tagged
from ledger.store.lines import Line
from ledger.store.rows import Entry
from ledger.values.calendar import Day
from ledger.values.errors import Damaged, NotFound, Refused, unknown
from ledger.values.messages import say
from ledger.values.names import folded

Where = str | int | None


def _is_number(text: str) -> bool:
    return re.fullmatch(r"[0-9]{1,30}", text) is not None


class Points:
    def __init__(self, reader: LogReader) -> None:
        self._reader = reader
        self._log = reader.log

    def named(self) -> list[tuple[Entry, Tagged | Forked]]:
        """Every tag and every timeline but the first, in the order made."""
        records = ((entry, record_of(entry, Record)) for entry in self._log.on_topic(NAMES))
        return [(entry, record) for entry, record in records if isinstance(record, Tagged | Forked)]

    def timelines(self) -> list[str]:
        return [MAIN, *(record.name for _, record in self.named() if isinstance(record, Forked))]

    def archived(self) -> set[str]:
        """The timelines that are hidden. A switch to one brings it back."""
        hidden: set[str] = set()
        for entry in sorted(self._log.on_topic(NAMES) + self._log.on_topic(SWITCHES)):
            match record_of(entry, Record):
                case Archived(name=name):
                    hidden.add(name)
                case Switched(name=name):
                    hidden.discard(name)
        return hidden

    def tags(self) -> dict[str, Tagged]:
        return {folded(tag.name): tag for _, tag in self.named() if isinstance(tag, Tagged)}

    def timeline(self, name: str | None) -> str:
        """A timeline as it was spelt; with no name, the one last switched to."""
        if name is None:
            switch = self._log.newest_on(SWITCHES)
            return record_of(switch, Switched).name if switch else MAIN
        timelines = self.timelines()
        for timeline in timelines:
            if folded(timeline) == folded(name):
                return timeline
        raise unknown(say("timeline"), name, timelines, say("{`timeline list`} shows them all."))

    def require_free(self, name: str) -> None:
        plain = folded(name)
        if "@" in plain or _is_number(plain) or self._reader.calendar.could_be_date(plain):
            raise Refused(
                say(
                    '"{name}" cannot name a tag or a timeline: '
                    "such a name holds no @, and does not look like a number or a date.",
                    name,
                )
            )
        if plain in {*self.tags(), *map(folded, self.timelines())}:
            raise Refused(
                say('"{name}" names a tag or a timeline already.', name),
                say("Choose another name."),
            )

    def standing(self, timeline: str) -> Entry:
        """The entry that says where a timeline stands."""
        if entry := self._log.newest_of(timeline):
            return entry
        raise Damaged(say("the timeline {timeline} has no entries", timeline))

    def head_after(self, entry: Entry) -> Entry:
        return entry if entry.on_a_line else self._log.entry(entry.head)

    def head(self, timeline: str) -> Entry:
        return self.head_after(self.standing(timeline))

    def numbered(self, number: int) -> Entry:
        if entry := self._log.numbered(number):
            return entry
        last = self._log.newest()
        raise NotFound(
            say("There is no entry {number}.", number),
            say("They run from 1 to {last}.", last and last.number),
        )

    def successors(self, entry: Entry, line: Line) -> list[Entry]:
        """The entry itself if it is on the line, or else what it has become there.

        That is several entries when something was inserted into an advance.
        """
        if line.has(entry):
            return [entry]
        first = entry.first_version
        versions = list(
            filter(line.has, [self._log.entry(first), *self._log.later_versions(first)])
        )
        if not versions and entry.kind == NOTE:
            notes = self._reader.notes(self._log.entry(line.stretches[-1].last_entry))
            return [holder for note, holder in notes if note.first_version == first][:1]
        if entry.origin is None or len(versions) < 2:
            return versions
        # It may itself have been only one of the parts, which all have the same origin.
        days = self._days_of(entry)
        within = [each for each in versions if not days.isdisjoint(self._days_of(each))]
        return within or versions

    def _days_of(self, entry: Entry) -> set[Day]:
        return set(range(self._log.entry(entry.parent or 0).day, entry.day))

    def successor(self, entry: Entry, line: Line) -> Entry | None:
        """The last of its successors."""
        return next(reversed(self.successors(entry, line)), None)

    def newer_version(self, entry: Entry, tip: Entry) -> Entry | None:
        """What a correction or a rewind has put in an entry's place on the line of `tip`."""
        successor = self.successor(entry, self._log.line(tip))
        return successor if successor and successor.number > entry.number else None

    def resolve(self, where: Where, timeline: str) -> Point:
        if where is None:
            return Point.after(self.head(timeline))
        text = str(where).strip()
        name, at_sign, rest = text.partition("@")
        if "@" in rest:
            raise Refused(
                say("A point has one @ at most."),
                say("Write TIMELINE@POINT, as in main@1203-05-01."),
            )
        if at_sign:
            timeline = self.timeline(name)
            return self.carried_onto(timeline, self.resolve(rest, timeline), rest)
        if _is_number(text):
            return Point.after(self.head_after(self.numbered(int(text))))
        if tag := self.tags().get(folded(text)):
            return self.end_of_day(self._log.entry(tag.entry), tag.day)
        if folded(text) in map(folded, self.timelines()):
            return Point.after(self.head(self.timeline(text)))
        if self._reader.calendar.could_be_date(text):
            return self.end_of_day(self.head(timeline), self._reader.calendar.parse(text))
        names = [MAIN, *(record.name for _, record in self.named())]
        raise unknown(
            say("tag or timeline"), text, names, say("A point is one of those, an entry or a date.")
        )

    def corrected_since(self, tag: str, timeline: str) -> bool:
        """Whether a tag names a place that the timeline now has in another version."""
        if not (tagged := self.tags().get(folded(tag))) or tagged.report:
            return False
        return self.newer_version(self._log.entry(tagged.entry), self.head(timeline)) is not None

    def carried_onto(self, timeline: str, point: Point, text: object) -> Point:
        """The same place on a timeline, although corrections may have renumbered it."""
        entry = self.successor(point.entry, self._log.line(self.head(timeline)))
        if entry is None or (point.inside and entry.day < point.day):
            raise NotFound(
                say("{text} is not on the timeline {timeline}.", text, timeline),
                say("{`log`} shows what is."),
            )
        return self.end_of_day(entry, point.day) if point.inside else Point.after(entry)

    def end_of_day(self, tip: Entry, day: Day) -> Point:
        text = self._reader.calendar.text
        if day > tip.day:
            raise Refused(
                say(
                    "{date} has not come yet: the clock stands at {day_date}.",
                    *(text(day), text(tip.day)),
                )
            )
        crossing = self._log.first_after(self._log.line(tip), day)
        if crossing is None:
            return Point.after(tip)
        if crossing.parent is None:
            raise Refused(
                say(
                    "{date} is before the campaign began, on {day_date}.",
                    *(text(day), text(crossing.day)),
                )
            )
        parent = self._log.entry(crossing.parent)
        if parent.day == day:
            return Point.after(parent)
        positions = crossing.positions
        passed = bisect_right(positions, day, key=lambda at: self._reader.event_at(at).day)
        return Point(crossing, positions[passed - 1] if passed else parent.last_position, day)
