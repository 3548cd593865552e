"""What readers have been told: on their links, in a report marked as sent, or by a webhook."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ledger.engine.engine import Engine
from ledger.engine.reading import Point, record_of
from ledger.engine.records import POSTS, PUBLICATIONS, Posted, Published, Tagged
from ledger.engine.schedule_records import SCHEDULES, ScheduleAdded, ScheduleRecord, ticks_of
from ledger.engine.writer import EntryWriter, Written
from ledger.store.log import Log
from ledger.store.rows import Entry
from ledger.values.errors import NotFound
from ledger.values.messages import say

LINKS, WEBHOOK = say("the players' links"), say("the webhook's posts")
_UNRECORDED = ("0.1.", "0.2.")


@dataclass(frozen=True)
class Publication:
    # A report's tag, `LINKS` or `WEBHOOK`.
    name: str
    point: Point
    # For whom and of what span, as a report is asked for. None is all the past, for every link.
    coverage: Mapping[str, Any] | None = None
    # It told nothing up to this position.
    after: int = 0


def publications(engine: Engine) -> list[Publication]:
    """Whoever asks what was published asks here."""
    log, found = engine.log, []
    for _, tag in engine.points.named():
        if isinstance(tag, Tagged) and tag.report is not None:
            point = engine.points.end_of_day(log.entry(tag.entry), tag.day)
            found.append(Publication(tag.name, point, tag.report))
    found += (Publication(LINKS, point_of(log, each)) for each in log.on_topic(PUBLICATIONS))
    for entry, post in _posts(log):
        everything = {"public": not post.private, "until": engine.reader.date_of(entry.day)}
        after = log.entry(post.after).last_position
        found.append(Publication(WEBHOOK, point_of(log, entry), everything, after))
    return found


def _posts(log: Log) -> Iterator[tuple[Entry, Posted]]:
    """Before format 3 no post was recorded, but a schedule with a webhook posted each tick."""
    for added in (each for each in log.on_topic(SCHEDULES) if each.release.startswith(_UNRECORDED)):
        plan = record_of(added, ScheduleRecord)
        if isinstance(plan, ScheduleAdded) and plan.webhook_env:
            for tick in log.on_topic(ticks_of(added.number)):
                advance = log.entry(tick.head)
                if tick.release.startswith(_UNRECORDED) and advance.author == tick.author:
                    yield tick, Posted(after=advance.parent or 1, private=plan.private_summaries)
    yield from ((entry, record_of(entry, Posted)) for entry in log.on_topic(POSTS))


def publish(writer: EntryWriter) -> Written:
    """Nothing else moves what links see."""
    head, last = writer.head(), writer.reader.log.newest_on(PUBLICATIONS)
    remarks = {"published": writer.reader.calendar.text(head.day)}
    if last and (last.head, last.timeline) == (head.number, writer.timeline):
        return writer.nothing(Published.kind, remarks)
    return writer.note(Published(), remarks=remarks, topic=PUBLICATIONS)


def note_post(writer: EntryWriter, after: Entry, *, private: bool) -> None:
    """In the transaction of a tick that began at `after`, and whose summary is to be posted."""
    writer.note(Posted(after=after.number, private=private), topic=POSTS)


def last_publication(log: Log) -> Entry:
    """To the links."""
    if entry := log.newest_on(PUBLICATIONS):
        return entry
    raise NotFound(say("Nothing has been published to the players."))


def point_of(log: Log, publication: Entry) -> Point:
    return Point.after(log.entry(publication.head))
