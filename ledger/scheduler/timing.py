"""When a schedule ticks, in real time."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from apscheduler.triggers.interval import IntervalTrigger

from ledger.engine.records import ScheduleAdded
from ledger.scheduler.cron import Cron
from ledger.values.errors import Refused, unknown

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_INTERVAL = re.compile(
    r"([1-9][0-9]{0,3}) ?(s|m|h|d|w|seconds?|minutes?|hours?|days?|weeks?)", re.IGNORECASE
)
_YEARS = range(1970, 3000)


@cache
def _zone_names() -> dict[str, str]:
    """The zones of tzdata, by lower-case name. A machine's own list has some that others lack."""
    names = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    return {name.lower(): name for name in names}


def zone_named(name: str) -> ZoneInfo:
    if name.lower() not in _zone_names():
        raise unknown("time zone", name, _zone_names().values(), "Try Europe/Berlin.")
    return ZoneInfo(_zone_names()[name.lower()])


def interval_seconds(text: str) -> int:
    if not (found := _INTERVAL.fullmatch(text.strip())):
        raise Refused(f'"{text}" is no interval. Write a number and a unit, as in 90m, 12h or 1w.')
    return int(found[1]) * _SECONDS[found[2][0].lower()]


def interval_text(seconds: int) -> str:
    unit = next(unit for unit in reversed(_SECONDS) if seconds % _SECONDS[unit] == 0)
    return f"{seconds // _SECONDS[unit]}{unit}"


def parse_time(text: str, zone: ZoneInfo) -> datetime:
    """Read an ISO time as UTC. One with no offset is taken to be in this zone."""
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = None
    if moment is None or moment.year not in _YEARS:
        raise Refused(f'"{text}" is no real-world time. Write it as in 2030-01-31T18:00.')
    return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)


def stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds")


def local_time(moment: datetime, schedule: ScheduleAdded) -> str:
    return moment.astimezone(zone_named(schedule.timezone)).isoformat()


def shown_time(stamp: str) -> str:
    time = datetime.fromisoformat(stamp)
    return f"{time:%Y-%m-%d %H:%M}{f':{time:%S}' if time.second else ''} {time.tzname()}"


def _instants(wall: datetime, zone: ZoneInfo) -> list[datetime]:
    """When the zone's clock shows this time: never, once, or twice."""
    readings = {wall.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1)}
    return sorted(at for at in readings if at.astimezone(zone).replace(tzinfo=None) == wall)


def _firings(cron: Cron, wall: datetime, zone: ZoneInfo) -> list[datetime]:
    if cron.follows_real_time:
        return _instants(wall, zone)
    # A skipped time fires when the clock has jumped; a repeated one fires only the first time.
    while not (instants := _instants(wall, zone)):
        wall += timedelta(minutes=1)
    return instants[:1]


def _next_by_cron(cron: Cron, zone: ZoneInfo, moment: datetime) -> datetime:
    # If the clock is about to go back, wall times that have passed will come again.
    soon = (moment, moment + timedelta(hours=3))
    offset = min(at.astimezone(zone).utcoffset() or timedelta() for at in soon)
    wall = (moment + offset).replace(tzinfo=None)
    later: list[datetime] = []
    while True:
        wall = cron.after(wall)
        firings = _firings(cron, wall, zone)
        later += (firing for firing in firings if firing > moment)
        if firings and firings[0] > moment:
            return min(later)


def times_after(schedule: ScheduleAdded, moment: datetime) -> Iterator[datetime]:
    """Every tick time after a moment, in UTC and without end. Pauses are ignored."""
    moment = moment.astimezone(UTC).replace(microsecond=0)
    if schedule.cron is not None:
        cron, zone = Cron(schedule.cron), zone_named(schedule.timezone)
        while True:
            yield (moment := _next_by_cron(cron, zone, moment))
    since = datetime.fromisoformat(schedule.since)
    trigger = IntervalTrigger(seconds=schedule.every_seconds, start_date=since, timezone=UTC)
    while True:
        yield (moment := trigger.get_next_fire_time(None, moment + timedelta(seconds=1)))
