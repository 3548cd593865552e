"""A schedule, said as a GM would say it."""

from collections.abc import Iterator

from ledger.engine.schedule_records import ScheduleAdded
from ledger.scheduler.plain_times import PlainTime
from ledger.scheduler.timing import interval_text
from ledger.values.messages import joined, plural, say
from ledger.values.wording import figure

_UNITS = {"s": "second", "m": "minute", "h": "hour", "d": "day", "w": "week"}
_NUMBERS = (
    *(say("one"), say("two"), say("three"), say("four"), say("five")),
    *(say("six"), say("seven"), say("eight"), say("nine"), say("ten")),
)


def _number(count: int) -> str:
    return _NUMBERS[count - 1] if count <= len(_NUMBERS) else figure(count)


def _units(count: int, unit: str) -> str:
    return {
        "second": plural(count, "second", "seconds"),
        "minute": plural(count, "minute", "minutes"),
        "hour": plural(count, "hour", "hours"),
        "day": plural(count, "day", "days"),
        "week": plural(count, "week", "weeks"),
        "month": plural(count, "month", "months"),
        "year": plural(count, "year", "years"),
    }[unit]


def _amount(count: int, unit: str) -> str:
    return say("{number} {units}", _number(count), _units(count, unit))


def _length(seconds: int) -> tuple[int, str]:
    text = interval_text(seconds)
    return int(text[:-1]), _UNITS[text[-1]]


def step_size(plan: ScheduleAdded) -> tuple[int, str]:
    """How far a tick goes, as in (3, "month")."""
    spans = {"day": plan.days, "month": plan.months, "year": plan.years}
    return next((count, unit) for unit, count in spans.items() if count)


def _zone(name: str) -> str:
    area, _, city = name.rpartition("/")
    return city if area in ("", "Etc") else say("{city} time", city.replace("_", " "))


def _when(plan: ScheduleAdded) -> str:
    zone = _zone(plan.timezone)
    if plan.every_seconds:
        count, unit = _length(plan.every_seconds)
        span = _units(count, unit) if count == 1 else _amount(count, unit)
        return say("Every {span}, {zone}", span, zone)
    if not (plain := PlainTime.of(plan.cron)):
        return say('At the times of the cron line "{cron}", {zone}', plan.cron, zone)
    if plain.days:
        return say(
            "On the {day_text} of each month at {time_text}, {zone}",
            *(plain.day_text, plain.time_text, zone),
        )
    if plain.weekdays:
        return say("Each {day_text} at {time_text}, {zone}", plain.day_text, plain.time_text, zone)
    return say("Each day at {time_text}, {zone}", plain.time_text, zone)


def _what(plan: ScheduleAdded) -> str:
    count, unit = step_size(plan)
    if (count, unit) == (1, "year"):
        return (
            say("the turn is resolved and published")
            if plan.publish
            else say("the turn is resolved")
        )
    span = _amount(count, unit)
    if plan.publish:
        return plural(
            count,
            "{span} of the game passes and is published",
            "{span} of the game pass and are published",
            span,
        )
    return plural(count, "{span} of the game passes", "{span} of the game pass", span)


def _the_rest(plan: ScheduleAdded) -> Iterator[str]:
    if plan.grace_seconds:
        count, unit = _length(plan.grace_seconds)
        yield say("Late players get {number} more {units}.", _number(count), _units(count, unit))
    elif plan.wait_for_orders:
        yield say("Late players are waited for, however long they take.")
    if plan.when_ready:
        yield say("The turn is resolved early once all sheets are in.")
    if plan.remind_seconds:
        yield say(
            "Those missing are reminded {amount} before.", _amount(*_length(plan.remind_seconds))
        )
    if plan.stop_on_shortfall:
        yield say("It halts before a payday that cannot be met.")
    if plan.catch_up == "latest":
        yield say("Of several missed times, only the last is made up.")
    if plan.catch_up == "none":
        yield say("A time missed by more than an hour is skipped.")


def sentence_of(plan: ScheduleAdded) -> str:
    return joined([say("{when}, {what}.", _when(plan), _what(plan)), *_the_rest(plan)])
