"""When the turn on a schedule's timeline opened to its players. The log alone says so."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import takewhile
from typing import NamedTuple

from ledger.engine import links
from ledger.engine.engine import Engine
from ledger.engine.records import MAIN, PUBLICATIONS
from ledger.engine.schedule_records import ScheduleSet
from ledger.scheduler.schedules import Schedule
from ledger.store.log import Log
from ledger.store.rows import Entry

# Clocks differ by less. An entry dated further ahead means that `now` is a pretended past.
_CLOCKS_DIFFER = timedelta(days=1)


class TurnOpening(NamedTuple):
    entry: Entry
    # Whether the GM has taken back a later turn, or a tick of this one.
    is_reopening: bool
    # Whether the players' links show another turn than this.
    is_unpublished: bool


def time_of(entry: Entry) -> datetime:
    return datetime.fromisoformat(entry.recorded_at)


def has_links(log: Log, schedule: Schedule) -> bool:
    """A what-if that the players were never shown has none."""
    return any(seat.name for seat in links.working_seats(log).values()) and (
        bool(schedule.plan.publish)
        or any(each.timeline == schedule.timeline for each in log.on_topic(PUBLICATIONS))
    )


def players_timeline(log: Log) -> str:
    last = log.newest_on(PUBLICATIONS)
    return last.timeline if last else MAIN


def _arrivals(engine: Engine, schedule: Schedule, standing: Entry) -> Iterator[tuple[Entry, bool]]:
    """Each entry that brought the clock into this year or took a tick back, and if it went back."""
    since: list[Entry] = []
    before, year = schedule.added, engine.reader.calendar.date(standing.day).year
    # What is written midway, as by a correction, never was where the timeline stood.
    for entry in engine.log.back_from(standing, after=schedule.id):
        if not entry.pending and engine.reader.calendar.date(entry.day).year != year:
            before = entry
            break
        if not (entry.pending and since):
            since.append(entry)
    if (left := engine.reader.calendar.date(before.day).year) != year:
        yield since[-1], left > year
    ticked_to = None
    for entry in reversed(since):
        if entry.topic == schedule.topic:
            ticked_to = entry.day
        elif ticked_to is not None and entry.day < ticked_to:
            ticked_to = None
            yield entry, True


def opening_of(engine: Engine, schedule: Schedule, standing: Entry, now: datetime) -> TurnOpening:
    """As of that entry, whatever another worker has written since."""
    year = engine.reader.calendar.date(standing.day).year

    def shows_the_turn(publication: Entry) -> bool:
        shown = publication.timeline, engine.reader.calendar.date(publication.day).year
        return shown == (schedule.timeline, year)

    arrivals, linked = dict(_arrivals(engine, schedule, standing)), has_links(engine.log, schedule)
    publications = engine.log.on_topic(PUBLICATIONS) if linked else []
    shown = list(takewhile(shows_the_turn, reversed(publications)))
    begun_anew = (
        entry
        for entry, change in schedule.changes
        if isinstance(change, ScheduleSet) and not change.deadline
    )
    candidates = (*arrivals, *shown[-1:], *begun_anew)
    past = (each for each in candidates if time_of(each) <= now + _CLOCKS_DIFFER)
    latest = max((schedule.added, *past), key=lambda entry: entry.number)
    return TurnOpening(latest, any(arrivals.values()), linked and not shown)
