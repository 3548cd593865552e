"""Cron expressions, which cronsim reads and walks as Debian's cron does, clock changes included."""

import re
from datetime import UTC, datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError

from ledger.values.errors import Refused
from ledger.values.messages import say

WEEKDAYS = ("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
_SHORTHANDS = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}
# "fri-sun" ends on the Sunday that is 7.
_UP_TO_SUNDAY = re.compile(r"(?<!sun)(?<!0)-sun")
_ANY_TIME = datetime(2000, 1, 1, tzinfo=UTC)


def times_of(expression: str, after: datetime = _ANY_TIME) -> CronSim:
    """It also has the values of each field."""
    plain = expression.strip().lower()
    fields = _UP_TO_SUNDAY.sub("-7", _SHORTHANDS.get(plain, plain))
    if len(fields.split()) != 5:
        raise Refused(
            say('"{expression}" is no cron expression.', expression),
            say('It has five fields, minute, hour, day, month and weekday, as in "0 18 * * sun".'),
        )
    try:
        return CronSim(fields, after)
    except (CronSimError, ValueError) as error:
        raise Refused(
            say(
                '"{expression}" is no cron expression, or can never fire ({error}).',
                *(expression, error),
            ),
            say("Each field is a number, a list, a rising range, a step or *."),
        ) from None


# Each look at a deadline, as on a player's page, walks the same times again.
@lru_cache(maxsize=4_096)
def next_time(expression: str, zone: ZoneInfo, moment: datetime) -> datetime:
    # In an hour that the clock repeats, its first time may lie before the moment.
    times = (each.astimezone(UTC) for each in times_of(expression, moment.astimezone(zone)))
    if found := next((each for each in times if each > moment), None):
        return found
    raise Refused(say('"{expression}" can never fire: those months have no such day.', expression))
