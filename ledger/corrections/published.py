"""Invariant 19: which outcomes readers were told, and what would unsay them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from ledger.corrections.changed_outcomes import (
    ChangedOutcome,
    Gist,
    Version,
    changed_outcomes,
    gists_in,
    notable_since,
)
from ledger.corrections.conflicts import Unsettled
from ledger.engine import links
from ledger.engine.engine import Engine
from ledger.engine.publications import LINKS, Publication, point_of, publications
from ledger.engine.reading import Point
from ledger.engine.records import PUBLICATIONS
from ledger.engine.worlds import fold_in
from ledger.engine.writer import Written
from ledger.events.base import Event
from ledger.questions.outlooks import every_viewer, viewer_of
from ledger.rules.outcomes import gist_fields
from ledger.store.lines import Line
from ledger.store.rows import Entry
from ledger.stories.spans import Spans
from ledger.values.calendar import Day
from ledger.values.messages import say
from ledger.values.wording import counted
from projections.visibility import PUBLIC, Viewer, is_told
from projections.world import World


class ChangesPublished(Unsettled):
    """A correction or a merge would change published outcomes, and the GM has yet to choose."""

    def __init__(self, changed: Sequence[ChangedOutcome]) -> None:
        self.changed_outcomes = [each for each in changed if each.published]
        super().__init__(
            say(
                "This would change {outcomes}.",
                counted(len(self.changed_outcomes), "published outcome", "published outcomes"),
            ),
            say("Choose {--keep-outcomes}, which leaves the war as it was told, or {--refight}."),
        )

    def details(self) -> list[str]:
        return list(map(str, self.changed_outcomes))

    def document(self) -> dict[str, Any]:
        return super().document() | {"changed_outcomes": list(map(asdict, self.changed_outcomes))}


def _link_holders(engine: Engine, point: Point) -> list[Viewer]:
    """With no link yet, whoever is invited next will see it."""
    if not (seats := links.seats_in(engine.log, ended_too=True).values()):
        return [each for each in every_viewer(engine.worlds.at(point)).values() if not each.is_gm]
    factions = (links.faction_at(engine, point, seat) for seat in seats)
    return list({Viewer(faction.id) if faction else PUBLIC for faction in factions})


def _told_by(engine: Engine, publication: Publication, days: range) -> Iterator[Gist]:
    """The outcomes of some days that its readers learnt of, if only by looking on."""
    point, asked, after = publication.point, publication.coverage, publication.after
    if asked is not None:
        span = Spans(engine, point).covering(asked)
        point, after = span.end, max(after, span.after.position if span.after else 0)
    if point.day < days.start:
        return
    start = engine.points.end_of_day(point.entry, max(days.start - 1, engine.reader.start.day))
    if start.day >= days.start:
        start = Point.after(engine.log.entry(1))
    end = engine.points.end_of_day(point.entry, min(days[-1], point.day))
    if after >= (through := min(end.position, point.position)):
        return
    if asked is None:
        readers = _link_holders(engine, point)
    else:
        whole = engine.worlds.at(publication.point)
        readers = [viewer_of(whole, asked.get("faction"), bool(asked.get("public")))]
    gist, world = gists_in(engine.worlds.at(point)), engine.worlds.take(start).world
    for logged in engine.reader.up_to(replace(point, position=through), start.position):
        event = logged.event
        matters = logged.position > after and gist_fields(type(event))
        was_seen = matters and _is_seen(readers, world, event)
        fold_in(world, logged)
        if matters and (was_seen or _is_seen(readers, world, event)):
            yield gist(event)


def _is_seen(readers: Sequence[Viewer], world: World, event: Event) -> bool:
    return any(is_told(reader, world, event) for reader in readers)


def _worth_reading(engine: Engine, every: Sequence[Publication], since: Day) -> list[Publication]:
    """Links are shown all the past, so a publication adds nothing to a later one of its line."""
    found: list[Publication] = []
    lines: list[Line] = []
    for each in reversed([each for each in every if each.point.day >= since]):
        if each.coverage is not None:
            found.append(each)
        elif not any(line.has(each.point.entry) for line in lines):
            found.append(each)
            lines.append(engine.log.line(each.point.entry))
    return found[::-1]


def told_in(
    engine: Engine, every: Sequence[Publication], gone: Mapping[Gist, Event]
) -> dict[Gist, list[str]]:
    days = range(min(e.day for e in gone.values()), max(e.day for e in gone.values()) + 1)
    names: defaultdict[Gist, dict[str, None]] = defaultdict(dict)
    for publication in _worth_reading(engine, every, days.start):
        for gist in gone.keys() & set(_told_by(engine, publication, days)):
            names[gist][publication.name] = None
    return {gist: list(where) for gist, where in names.items()}


def unsaid(
    engine: Engine, old: Entry, new: Entry, every: Sequence[Publication] | None = None
) -> list[ChangedOutcome]:
    """The published outcomes that one line has, and another lacks."""
    every = publications(engine) if every is None else every
    if not (every and (left := notable_since(engine.reader, old, new))[1]):
        return []
    was, now = (
        Version(*notable, engine.worlds.take(Point.after(tip)).world)
        for tip, notable in ((old, left), (new, notable_since(engine.reader, new, old)))
    )
    changed = changed_outcomes(was, now, partial(told_in, engine, every))
    return [each for each in changed if each.published]


def unsaid_by_publishing(engine: Engine, timeline: str) -> list[ChangedOutcome]:
    """What the links show now, and would no longer show if a timeline's head were published."""
    if not (last := engine.log.newest_on(PUBLICATIONS)):
        return []
    shown = Publication(LINKS, point_of(engine.log, last))
    return unsaid(engine, shown.point.entry, engine.points.head(timeline), [shown])


def owned_up(written: Written, changed: Sequence[ChangedOutcome]) -> Written:
    """The answer of an undo, a rewind or a publication, with the outcomes that it unsays."""
    unsays = {"changed_outcomes": list(map(asdict, changed))} if changed else {}
    return replace(written, remarks=written.remarks | unsays)
