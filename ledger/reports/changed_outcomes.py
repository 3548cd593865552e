"""The battles, marches, sieges and treaties that a correction changes, and who was told of them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ledger.engine.engine import Engine
from ledger.engine.records import Tagged
from ledger.engine.redeciding import Version
from ledger.events.base import Event
from ledger.reports.outlooks import viewer_of
from ledger.reports.spans import Spans
from ledger.rules.outcomes import gist_fields
from projections.visibility import seen


@dataclass(frozen=True, kw_only=True)
class ChangedOutcome:
    date: str
    type: str
    # None for one that is new, and for one that no longer happens.
    was: str | None
    now: str | None
    # The tags of the published reports that told it as it was.
    published: list[str]


def _gist(event: Event) -> tuple[object, ...]:
    """Its first three parts say which outcome it is, and the rest how it went."""
    fields = gist_fields(type(event)) or ()
    return (event.day, event.kind, *(getattr(event, field) for field in fields))


def _only_in(version: Version, other: Version) -> Iterator[Event]:
    there = Counter(map(_gist, other.outcomes))
    for event in version.outcomes:
        there[_gist(event)] -= 1
        if there[_gist(event)] < 0:
            yield event


def _told_in(engine: Engine, tag: Tagged, types: set[type[Event]]) -> set[tuple[object, ...]]:
    asked: dict[str, Any] = tag.report or {}
    point = engine.point(tag.name)
    spans = Spans(engine, point)
    if "turn" in asked:
        span = spans.turn(asked["turn"])
    elif asked.get("since") or asked.get("until"):
        span = spans.days(asked.get("since"), asked.get("until"))
    else:
        span = spans.month(asked.get("month"))
    reader = viewer_of(engine.worlds.at(point), asked.get("faction"), bool(asked.get("public")))
    world = engine.worlds.at(span.end)
    events = engine.reader.of_types(span.end, types, span.after.position if span.after else 0)
    return {_gist(event) for _, _, event in events if seen(reader, world, event)}


def changed_outcomes(engine: Engine, old: Version, new: Version) -> list[ChangedOutcome]:
    gone, come = list(_only_in(old, new)), defaultdict[object, list[Event]](list)
    for event in _only_in(new, old):
        come[_gist(event)[:3]].append(event)
    pairs: list[tuple[Event, Event | None, Event | None]] = []
    for event in gone:
        same = come[_gist(event)[:3]]
        pairs.append((event, event, same.pop(0) if same else None))
    pairs += ((event, None, event) for events in come.values() for event in events)

    date, names = new.world.calendar.text, new.world.names
    tags = [tag for tag in engine.points.tags().values() if tag.report is not None] if gone else []
    told = {tag.name: _told_in(engine, tag, set(map(type, gone))) for tag in tags}
    return [
        ChangedOutcome(
            date=date(event.day),
            type=event.kind,
            was=was.tell(old.world.names) if was else None,
            now=now.tell(names) if now else None,
            published=[name for name, gists in told.items() if was and _gist(was) in gists],
        )
        for event, was, now in sorted(pairs, key=lambda pair: pair[0].day)
    ]
