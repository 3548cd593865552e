"""Errata: how a published report would read today.

Two reports for one reader are compared, so errata can tell nothing that a report may not.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from ledger.corrections.changed_sentences import changes_between
from ledger.corrections.errata_opening import opening
from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.questions.comparing.counterparts import same_origin, same_reader
from ledger.stories.composing import story_of
from ledger.stories.parts import Section, Story, Table
from ledger.stories.spans import Span, Spans
from ledger.values.errors import Refused
from ledger.values.messages import in_context, joined, message_of, say
from ledger.values.wording import figure
from projections.visibility import Viewer

T = TypeVar("T")
Row = dict[str, object]
_HEADINGS = say("What"), say("Column"), say("It said"), say("It should say")
_LISTED = in_context("whether a table has this row", "listed")
_OUT_OF_DATE = say("It is out of date. Ask the GM for a new one.")


def _same_place(engine: Engine, published: Point, head: Point) -> Point:
    """Where the report would be published on this line. What was played after it is no erratum."""
    successor = engine.points.successor(published.entry, engine.log.line(head.entry))
    if successor and successor.day == published.day and successor.last_position <= head.position:
        return Point.after(successor)
    return engine.points.end_of_day(head.entry, min(published.day, head.day))


def _numbered(named: Iterable[tuple[str, T]]) -> dict[tuple[str, int], T]:
    """Two battles, or two units, may have one name."""
    so_far, found = Counter[str](), {}
    for name, each in named:
        so_far[name] += 1
        found[name, so_far[name]] = each
    return found


def _rows(table: Table | None) -> dict[tuple[str, int], Row]:
    if table is None:
        return {}
    return _numbered(
        (message_of(row[0]), dict(zip(table.headings, row, strict=True))) for row in table.rows
    )


def _rest(row: Row) -> Row:
    return {heading: cell for heading, cell in list(row.items())[1:] if cell is not None}


def _cells(old: Table | None, new: Table | None) -> Iterator[Sequence[object]]:
    was, now = _rows(old), _rows(new)
    for key in [key for key in was if key not in now]:
        # A row that differs in nothing but its name is one row.
        renamed = (each for each in now if each not in was and _rest(now[each]) == _rest(was[key]))
        if other := next(renamed, None):
            was[other] = was.pop(key)
    for key in {**now, **was}:
        before, after = was.get(key, {}), now.get(key, {})
        if not after:
            yield key[0], _LISTED, figure(True), figure(False)
            continue
        if not before:
            yield key[0], _LISTED, figure(False), figure(True)
            after = _rest(after)
        for heading in {**after, **before}:
            if before.get(heading) != after.get(heading):
                yield key[0], heading, figure(before.get(heading)), figure(after.get(heading))


def _sections(old: Story, new: Story) -> Iterator[Section]:
    was, now = (_numbered((s.title, s) for s in story.sections) for story in (old, new))
    for key in {**now, **was}:
        before, after = (side.get(key, Section(key[0])) for side in (was, now))
        changes = changes_between(before.paragraphs, after.paragraphs)
        if key not in now:
            yield Section(before.title, [say("This section is withdrawn.")], changes=changes)
            continue
        if key not in was:
            yield Section(
                after.title, [say("This section is new."), *after.paragraphs], after.table
            )
            continue
        paragraphs = [_OUT_OF_DATE] if after.verbatim != before.verbatim else []
        cells = list(_cells(before.table, after.table))
        if paragraphs or changes or cells:
            table = Table(_HEADINGS, cells) if cells else None
            yield Section(after.title, paragraphs, table, changes=changes)


def _covered_now(covered: Span, span_at: Callable[[Point], Span], point: Point) -> Span | None:
    """None if the clock has gone back to before it began."""
    try:
        span = span_at(point)
    except Refused:
        return None
    # "The latest month" is then an earlier one.
    starts = {each.after.day if each.after else None for each in (covered, span)}
    return span if len(starts) == 1 else None


def errata_of(
    engine: Engine, published: Point, head: Point, span_at: Callable[[Point], Span], viewer: Viewer
) -> Story:
    """`span_at` gives what the report covers if it is made at a point."""
    covered, point = span_at(published), _same_place(engine, published, head)
    old = story_of(engine, covered, viewer)
    title, for_whom = say("Errata to {title}", old.title), say("For {reader}.", old.reader)
    if (span := _covered_now(covered, span_at, point)) is None:
        date = engine.reader.calendar.text(point.day)
        lead = say(
            "{opening} The whole report is withdrawn: the campaign has gone back to {date}.",
            *(for_whom, date),
        )
        return Story(title, lead, [], old.reader)
    then, now = (engine.worlds.take(each).world for each in (published, point))
    reader = same_reader(viewer, then, now, same_origin(engine, published, point))
    new = story_of(engine, span, reader)
    sections = list(_sections(old, new))
    if old.lead != new.lead:
        sections.insert(
            0, Section(say("In short"), changes=changes_between([old.lead], [new.lead]))
        )
    if sections:
        sections[:0] = opening(engine, published, viewer, point, reader)
    news = (
        say("Only what has changed follows. The rest stands.")
        if sections
        else say("Nothing has changed.")
    )
    return Story(title, joined([for_whom, news]), sections, old.reader)


def since_they_parted(engine: Engine, then: Point, now: Point, viewer: Viewer) -> Story | None:
    """Errata to all that a reader was told up to `then`, if another line tells it otherwise."""
    log, text = engine.log, engine.reader.calendar.text
    parted = log.entry(log.line(then.entry).last_shared(log.line(now.entry)))

    def span_at(point: Point) -> Span:
        return Spans(engine, point).days(text(parted.day), text(then.day))

    story = errata_of(engine, then, now, span_at, viewer)
    # Whoever has a link writes orders on their page, and not on a report's blank sheet.
    sections = [each for each in story.sections if each.paragraphs != [_OUT_OF_DATE]]
    return replace(story, sections=sections) if sections or now.day < then.day else None
