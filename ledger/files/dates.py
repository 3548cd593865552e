"""Dates as spreadsheets write them, in the campaign's calendar."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal

from ledger.files.vocabulary import MONTHS, WEEKDAYS, word_key
from ledger.values.calendar import Calendar, Date, Day
from ledger.values.errors import Refused
from ledger.values.messages import joined, say

Order = Literal["dmy", "mdy"]

_LONGEST = 300
_TIME = re.compile(
    r"(?:T|,?\s+)[0-9]{1,2}:[0-9]{2}(?::[0-9.]+)?\s*(?:[AP]M|Z|[+-][0-9:]{4,5})?$", re.I
)
_ORDINAL = re.compile(r"(?<=[0-9])(?:st|nd|rd|th|er|º|°)(?!\w)|\b(?:de|of|the|le|il)\b", re.I)
_NUMBERS = re.compile(r"([0-9]{1,6})\s*[-/. ]\s*([0-9]{1,2})\s*[-/. ]\s*([0-9]{1,6})\.?")
_COMPACT = re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})")
_WORDED = re.compile(
    r"(?:([0-9]{1,6})[-/., ]*)?([^\W\d][^\d]*?)[-/., ]*([0-9]{1,6})(?:[-/., ]+([0-9]{1,6}))?"
)


def _month(word: str, calendar: Calendar) -> int:
    with suppress(Refused):
        return calendar.month_number(word)
    key = word_key(word)
    meant = {
        month for spelling, month in MONTHS.items() if len(key) > 2 and spelling.startswith(key)
    }
    return calendar.month_number(meant.pop() if len(meant) == 1 else word)


def _without_weekday(text: str, calendar: Calendar) -> str:
    """Drop a leading weekday, unless it could be a month here, as "Sun" is of Sunsebb."""
    first, _, rest = text.partition(" ")
    key = word_key(first)
    if key in WEEKDAYS and not any(word_key(m.name).startswith(key) for m in calendar.months):
        return rest.strip()
    return text


def _readings(cell: str, calendar: Calendar) -> dict[str, Date]:
    """The cell under each order of its parts that could be meant."""
    if len(cell) > _LONGEST:
        raise Refused(say("The date is too long."), say("Write YEAR-MONTH-DAY, as in 1203-01-05."))
    text = _without_weekday(_TIME.sub("", cell.strip()), calendar)
    if found := _NUMBERS.fullmatch(text) or _COMPACT.fullmatch(text):
        first, second, third = map(int, found.groups())
        if len(found[1]) > 2 or (len(found[3]) <= 2 and "-" in text and first > 31):
            return {"ymd": Date(first, second, third)}
        if len(found[3]) > 2:
            return {"dmy": Date(third, second, first), "mdy": Date(third, first, second)}
        raise Refused(say('The date "{cell}" needs its year in full, as in 1203-01-05.', cell))
    with suppress(Refused):
        return {"ymd": calendar.date(calendar.parse(text))}
    if found := _WORDED.fullmatch(" ".join(_ORDINAL.sub("", text).split())):
        numbers = [number for number in (found[1], found[3], found[4]) if number]
        if len(numbers) == 2 and max(map(len, numbers)) > 2:
            day, year = map(int, sorted(numbers, key=len))
            return {"ymd": Date(year, _month(found[2], calendar), day)}
    raise Refused(
        say('"{cell}" is not a date.', cell), say("Write YEAR-MONTH-DAY, as in 1203-01-05.")
    )


def _days(cell: str, calendar: Calendar) -> dict[str, Day]:
    days, faults = {}, []
    for order, date in _readings(cell, calendar).items():
        try:
            days[order] = calendar.day(date)
        except Refused as fault:
            faults.append(fault)
    if not days:
        raise faults[0]
    return days


def order_of(cells: Iterable[str], calendar: Calendar) -> str | None:
    """Tell dmy from mdy, if some cells fit only one order and none fits only the other."""
    shown: set[str] = set()
    for cell in set(cells):
        with suppress(Refused):
            days = _days(cell, calendar)
            shown |= set(days) - {"ymd"} if len(days) == 1 else set()
    return shown.pop() if len(shown) == 1 else None


def day_of(cell: str, calendar: Calendar, order: str | None) -> Day:
    days = _days(cell, calendar)
    if order and order not in days and "ymd" not in days:
        raise Refused(say('The date "{cell}" cannot be read in the order {order}.', cell, order))
    if order in days or len(set(days.values())) == 1:
        return days.get(order or "", next(iter(days.values())))
    either = joined(map(calendar.text, days.values()), say(" or "))
    raise Refused(
        say('The date "{cell}" could be {either}.', cell, either),
        say("Say which with {--dates} dmy or {--dates} mdy."),
    )
