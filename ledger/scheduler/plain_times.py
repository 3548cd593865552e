"""Times as a GM says them, such as "Sunday 20:00". They are stored as the cron that they mean."""

import re
from dataclasses import dataclass
from typing import Self

from ledger.scheduler.cron import WEEKDAYS, times_of
from ledger.values.errors import Refused
from ledger.values.messages import glossary_of, listed, say, template

_TIME = re.compile(
    r"(?:^|[\s,])(?P<hour>\d\d?)(?=[:.]|\s?[ap]m)(?:[:.](?P<minute>\d\d))?\s?(?P<half>[ap]m)?$",
    re.ASCII,
)
_DAY_OF_A_MONTH = re.compile(r"([1-9]|[12]\d|3[01])(?:st|nd|rd|th)", re.ASCII)
_FILLERS = {"and", "at", "each", "every", "on", "the", "of", "month"}
_DAYS_IN_EVERY_MONTH = 28
_WEEKDAYS = glossary_of("weekday", "Sunday, Monday, Tuesday, Wednesday, Thursday, Friday, Saturday")
_ORDINALS = {1: template("{day}st"), 2: template("{day}nd"), 3: template("{day}rd")}
_EXAMPLES = say('Write it as in "Sunday 20:00", "Tue, Fri 8pm", "daily 20:00" or "1st 09:00".')


@dataclass(frozen=True)
class PlainTime:
    """On some weekdays, on some days of the month or, with neither, daily."""

    hour: int
    minute: int
    # Sunday is 0.
    weekdays: tuple[int, ...] = ()
    days: tuple[int, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        plain = text.strip().lower()
        found = _TIME.search(plain)
        if not (found and (time := _hour_and_minute(found))):
            raise Refused(say('"{text}" does not end with a time of day.', text), _EXAMPLES)
        words = [
            word for word in re.findall(r"[^\s,&]+", plain[: found.start()]) if word not in _FILLERS
        ]
        if words in (["daily"], ["day"]):
            return cls(*time)
        dated = [_DAY_OF_A_MONTH.fullmatch(word) for word in words]
        days = sorted({int(each[1]) for each in dated if each})
        if not words or (days and not all(dated)):
            raise Refused(
                say('"{text}" needs either weekdays or days of the month.', text), _EXAMPLES
            )
        if days and days[-1] > _DAYS_IN_EVERY_MONTH:
            raise Refused(
                say("Not every month has a {ordinal}.", _ordinal(days[-1])),
                say("Choose up to the 28th."),
            )
        weekdays = () if days else sorted({day for word in words for day in _weekdays(word)})
        return cls(*time, weekdays=tuple(weekdays), days=tuple(days))

    @classmethod
    def of(cls, expression: str | None) -> Self | None:
        """What a cron expression says, if it can be said plainly."""
        cron = times_of(expression) if expression else None
        if not cron or (len(cron.minutes), len(cron.hours), len(cron.months)) != (1, 1, 12):
            return None
        # Cron can also say "the last day" and "the second Friday", which are no plain numbers.
        named = {each % 7 if isinstance(each, int) else -1 for each in cron.weekdays}
        weekdays = tuple(sorted(named)) if len(named) < 7 else ()
        days = tuple(sorted(cron.days)) if len(cron.days) < 31 else ()
        if not cron.day_and or (weekdays and days) or min(*named, *cron.days) < 0:
            return None
        if max(days, default=1) > _DAYS_IN_EVERY_MONTH:
            return None
        return cls(hour=min(cron.hours), minute=min(cron.minutes), weekdays=weekdays, days=days)

    @property
    def cron(self) -> str:
        days = ",".join(map(str, self.days))
        weekdays = ",".join(WEEKDAYS[day][:3].lower() for day in self.weekdays)
        return f"{self.minute} {self.hour} {days or '*'} * {weekdays or '*'}"

    @property
    def days_told(self) -> str:
        from_monday = sorted(self.weekdays, key=lambda day: (day - 1) % 7)
        names = [*(_WEEKDAYS[WEEKDAYS[day]] for day in from_monday), *map(_ordinal, self.days)]
        return listed(names) if names else say("daily")

    @property
    def day_text(self) -> str:
        """As it is typed, which is in English."""
        return f"{self.days_told}"

    @property
    def time_text(self) -> str:
        return f"{self.hour:02}:{self.minute:02}"

    def __str__(self) -> str:
        return f"{self.day_text} {self.time_text}"


def _hour_and_minute(time: re.Match[str]) -> tuple[int, int] | None:
    hour, minute = int(time["hour"]), int(time["minute"] or 0)
    if minute > 59 or hour not in (range(1, 13) if time["half"] else range(24)):
        return None
    return hour % 12 + 12 * (time["half"] == "pm") if time["half"] else hour, minute


def _weekday(word: str) -> int:
    for number, name in enumerate(WEEKDAYS):
        if len(word) >= 3 and f"{name.lower()}s".startswith(word):
            return number
    raise Refused(say('"{word}" is no day.', word), _EXAMPLES)


def _weekdays(word: str) -> list[int]:
    """One, or a range such as fri-sun."""
    first, _, last = word.partition("-")
    start, end = _weekday(first), _weekday(last or first)
    return [(start + nth) % 7 for nth in range((end - start) % 7 + 1)]


def _ordinal(day: int) -> str:
    ordinal = None if 11 <= day <= 13 else _ORDINALS.get(day % 10)
    return say(ordinal, day) if ordinal else say("{day}th", day)
