"""The tree of timelines, the lines left behind, and the tags."""

from dataclasses import dataclass
from functools import cache

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.engine.records import MAIN, Forked, Tagged
from ledger.questions.log.journal import entry_sheet
from ledger.store.rows import Entry


@dataclass(frozen=True, kw_only=True)
class TimelineSheet:
    name: str
    current: bool
    head: int
    date: str
    parent: str | None
    forked_at: int | None
    archived: bool = False


@dataclass(frozen=True, kw_only=True)
class LeftLine:
    """`rewind HEAD` returns to it, and `timeline fork NAME --at HEAD` gives it a name."""

    head: int
    date: str
    timeline: str
    last_command: str
    parted_after: int
    # What left it behind: an undo, a rewind, a correction or a merge.
    left_by: str
    left_in_entry: int | None


@dataclass(frozen=True, kw_only=True)
class TagSheet:
    name: str
    entry: int
    date: str
    timeline: str
    # Whether it is that of a published report.
    report: bool = False


@dataclass(frozen=True, kw_only=True)
class Timelines:
    timelines: list[TimelineSheet]
    left_behind: list[LeftLine]
    tags: list[TagSheet]


def _departures(engine: Engine, timelines: list[str]) -> dict[int, Entry]:
    """For each head that was moved away from, the last record that did it."""
    moves = (entry for name in timelines for entry in engine.log.records_of(name))
    return {left: entry for entry in sorted(moves) if (left := entry.answer.get("left"))}


def timelines_of(engine: Engine, with_archived: bool = False) -> Timelines:
    log, points, date = engine.log, engine.points, engine.reader.calendar.text
    named, current = points.named(), engine.timeline
    forks = {
        fork.name: (fork.source, entry.head) for entry, fork in named if isinstance(fork, Forked)
    }
    heads = {name: points.head(name) for name in (MAIN, *forks)}
    departures = _departures(engine, list(heads))

    archived = points.archived()
    hidden = set() if with_archived else archived - {current}

    def shown_parent(name: str) -> str | None:
        parent = forks[name][0] if name in forks else None
        while parent is not None and parent in hidden:
            parent = forks[parent][0]
        return parent

    line_of = cache(lambda timeline: log.line(heads[timeline]))

    def left_line(tip: Entry) -> LeftLine:
        move = departures.get(tip.number)
        timeline = move.timeline if move else tip.timeline
        line = line_of(timeline)
        parent = log.entry(tip.parent or tip.number)
        # Most are one undone entry, whose names the timeline's own past has.
        before = line.ending_at(parent)
        world = (
            engine.worlds.at(Point.after(parent), before)
            if before
            else engine.worlds.at(Point.after(tip))
        )
        return LeftLine(
            head=tip.number,
            date=date(tip.day),
            timeline=timeline,
            last_command=entry_sheet(engine, tip, world).command,
            parted_after=parent.number
            if before and not line.has(tip)
            else log.line(tip).last_shared(line),
            left_by=move.kind if move else "rewind",
            left_in_entry=move.number if move else None,
        )

    left = [left_line(tip) for tip in log.tips() if tip not in heads.values()]
    return Timelines(
        timelines=[
            TimelineSheet(
                name=name,
                current=name == current,
                head=head.number,
                date=date(head.day),
                parent=shown_parent(name),
                forked_at=forks[name][1] if name in forks else None,
                archived=name in archived,
            )
            for name, head in heads.items()
            if name not in hidden
        ],
        left_behind=[line for line in left if line.timeline not in hidden],
        tags=tags_of(engine),
    )


def tags_of(engine: Engine) -> list[TagSheet]:
    return [
        TagSheet(
            name=tag.name,
            entry=tag.entry,
            date=engine.reader.calendar.text(tag.day),
            timeline=entry.timeline,
            report=tag.report is not None,
        )
        for entry, tag in engine.points.named()
        if isinstance(tag, Tagged)
    ]
