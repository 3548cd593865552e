"""A schedule, said as a GM would say it."""

from collections.abc import Iterator

from ledger.engine.schedule_records import ScheduleAdded
from ledger.scheduler.plain_times import PlainTime
from ledger.scheduler.timing import interval_text
from ledger.values.messages import joined, plural, say
from ledger.values.wording import counted

_UNITS = {"s": "second", "m": "minute", "h": "hour", "d": "day", "w": "week"}


def amount_of(count: int, unit: str) -> str:
    """Such as "3 months"."""
    return {
        "second": counted(count, "second", "seconds"),
        "minute": counted(count, "minute", "minutes"),
        "hour": counted(count, "hour", "hours"),
        "day": counted(count, "day", "days"),
        "week": counted(count, "week", "weeks"),
        "month": counted(count, "month", "months"),
        "year": counted(count, "year", "years"),
    }[unit]


def _every(count: int, unit: str) -> str:
    return {
        "second": plural(count, "Every second", "Every {count:,} seconds", count),
        "minute": plural(count, "Every minute", "Every {count:,} minutes", count),
        "hour": plural(count, "Every hour", "Every {count:,} hours", count),
        "day": plural(count, "Every day", "Every {count:,} days", count),
        "week": plural(count, "Every week", "Every {count:,} weeks", count),
    }[unit]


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
        return joined([_every(*_length(plan.every_seconds)), zone], ", ")
    if not (plain := PlainTime.of(plan.cron)):
        return say('At the times of the cron line "{cron}", {zone}', plan.cron, zone)
    if plain.days:
        return say(
            "On the {days} of each month at {time}, {zone}",
            *(plain.days_told, plain.time_text, zone),
        )
    if plain.weekdays:
        return say("Each {weekdays} at {time}, {zone}", plain.days_told, plain.time_text, zone)
    return say("Each day at {time}, {zone}", plain.time_text, zone)


def _what(plan: ScheduleAdded) -> str:
    count, unit = step_size(plan)
    if (count, unit) == (1, "year"):
        return (
            say("the turn is resolved and published")
            if plan.publish
            else say("the turn is resolved")
        )
    span = amount_of(count, unit)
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
        yield say("Late players get {span} more.", amount_of(*_length(plan.grace_seconds)))
    elif plan.wait_for_orders:
        yield say("Late players are waited for, however long they take.")
    if plan.when_ready:
        yield say("The turn is resolved early once all sheets are in.")
    if plan.remind_seconds:
        yield say(
            "Those missing are reminded {amount} before.", amount_of(*_length(plan.remind_seconds))
        )
    if plan.stop_on_shortfall:
        yield say("It halts before a payday that cannot be met.")
    if plan.catch_up == "latest":
        yield say("Of several missed times, only the last is made up.")
    if plan.catch_up == "none":
        yield say("A time missed by more than an hour is skipped.")


def sentence_of(plan: ScheduleAdded) -> str:
    return joined([say("{when}, {what}.", _when(plan), _what(plan)), *_the_rest(plan)])
