"""When a schedule ticks, in real time."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.resources import files
from itertools import count, islice, pairwise
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from tzlocal import get_localzone_name

from ledger.engine.schedule_records import ScheduleAdded
from ledger.scheduler.cron import next_time
from ledger.values import messages
from ledger.values.errors import Refused, unknown
from ledger.values.messages import say

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_INTERVAL = re.compile(
    r"([1-9][0-9]{0,3}) ?(s|m|h|d|w|seconds?|minutes?|hours?|days?|weeks?)", re.IGNORECASE
)
# Enough to meet the shortest month.
_GAPS_COMPARED = 12
YEARS = range(1970, 3000)


@cache
def _zone_names() -> dict[str, str]:
    """The zones of tzdata, by lower-case name. A machine's own list has some that others lack."""
    names = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    return {name.lower(): name for name in names}


def zone_named(name: str) -> ZoneInfo:
    if name.lower() not in _zone_names():
        raise unknown(say("time zone"), name, _zone_names().values(), say("Try Europe/Berlin."))
    return ZoneInfo(_zone_names()[name.lower()])


def computers_zone() -> ZoneInfo:
    try:
        return zone_named(get_localzone_name() or "UTC")
    except (Refused, ZoneInfoNotFoundError):
        raise Refused(
            say("This computer's time zone is not known."),
            say("Name one, as in {--timezone} Europe/Berlin."),
        ) from None


def interval_seconds(text: str) -> int:
    if not (found := _INTERVAL.fullmatch(text.strip())):
        raise Refused(
            say('"{text}" is no interval.', text),
            say("Write a number and a unit, as in 90m, 12h or 1w."),
        )
    return int(found[1]) * _SECONDS[found[2][0].lower()]


def interval_text(seconds: int) -> str:
    unit = next(unit for unit in reversed(_SECONDS) if seconds % _SECONDS[unit] == 0)
    return f"{seconds // _SECONDS[unit]}{unit}"


def is_whole_days(seconds: int | None) -> bool:
    return seconds is not None and seconds % _SECONDS["d"] == 0


def later(moment: datetime, seconds: int, schedule: ScheduleAdded) -> datetime:
    """Whole days keep the time of day, though the clocks change meanwhile."""
    zone = zone_named(schedule.timezone) if is_whole_days(seconds) else UTC
    return (moment.astimezone(zone) + timedelta(seconds=seconds)).astimezone(UTC)


def parse_time(text: str, zone: ZoneInfo) -> datetime:
    """Read an ISO time as UTC. One with no offset is taken to be in this zone."""
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = None
    if moment is None or moment.year not in YEARS:
        raise Refused(
            say('"{text}" is no real-world time.', text), say("Write it as in 2030-01-31T18:00.")
        )
    return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)


def stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds")


def local_time(moment: datetime, schedule: ScheduleAdded) -> str:
    return moment.astimezone(zone_named(schedule.timezone)).isoformat()


def shown_time(stamp: str) -> str:
    return messages.moment(stamp)


def with_weekday(stamp: str) -> str:
    return messages.moment(stamp, with_weekday=True)


def times_after(schedule: ScheduleAdded, moment: datetime) -> Iterator[datetime]:
    """Every tick time after a moment, in UTC and without end. Pauses are ignored."""
    moment = moment.astimezone(UTC).replace(microsecond=0)
    if schedule.cron is not None:
        zone = zone_named(schedule.timezone)
        while True:
            yield (moment := next_time(schedule.cron, zone, moment))
    since, seconds = datetime.fromisoformat(schedule.since), schedule.every_seconds or 0
    passed = (moment - since) // timedelta(seconds=seconds)
    times = (later(since, nth * seconds, schedule) for nth in count(max(1, passed)))
    yield from (each for each in times if each > moment)


def period(schedule: ScheduleAdded, moment: datetime) -> timedelta:
    """The shortest time between two of its ticks. A week with a clock change is still a week."""
    times = islice(times_after(schedule, moment), _GAPS_COMPARED + 1)
    zone = zone_named(schedule.timezone)
    return min(max(b - a, b.astimezone(zone) - a.astimezone(zone)) for a, b in pairwise(times))
