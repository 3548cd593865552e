"""An export of Fantasy-Calendar."""

import math
import re
from collections.abc import Callable
from typing import Any

from ledger.files.foreign_calendars.reading import (
    CannotBeHeld,
    Fields,
    Reading,
    date_of,
    require_few,
    require_known,
    whole,
)
from ledger.values.calendar import Calendar, Date
from ledger.values.messages import say

_LONGEST_CYCLE = 10_000
_MOST_TERMS = 200
_MONTH_KEYS = "name type length interval offset week id index"
_LEAP_DAY_KEYS = """
    name timespan interval offset cyclic_interval intercalary day not_numbered show_text
    adds_week_day removes_week_day week_day reference id index
"""


def _leap_years(name: str, cycle: int, is_leap: Callable[[int], bool]) -> list[Fields]:
    if not 0 < cycle <= _LONGEST_CYCLE:
        raise CannotBeHeld(
            say("{name} does not repeat within {longest_cycle:,} years", name, _LONGEST_CYCLE)
        )
    years = [year for year in range(cycle) if is_leap(year)]
    return [{"every": cycle, "years": years}] if years else []


def _test_of(day: Any) -> tuple[int, Callable[[int], bool]]:
    """How often a leap day's years repeat, and which they are. The first term that fits decides."""
    offset, terms = whole(day.get("offset") or 0), []
    for text in str(day["interval"]).replace(" ", "").split(",", _MOST_TERMS - 1):
        if not (term := re.fullmatch(r"([!+]*)([0-9]{1,9})", text)):
            raise CannotBeHeld(
                say('{name} has the interval "{interval}"', day["name"], str(day["interval"])[:60])
            )
        terms.append((int(term[2]), 0 if "+" in term[1] else offset, "!" not in term[1]))
    if day.get("cyclic_interval"):
        return offset, lambda year: any((year - place) % offset == 0 for place, _, _ in terms)
    return math.lcm(*(every for every, _, _ in terms)), lambda year: next(
        (adds for every, shift, adds in terms if (year - shift) % every == 0), False
    )


def _leap_day(day: Any, every: int, offset: int, first_year: int) -> list[Fields]:
    cycle, test = _test_of(day)
    if every == 1:
        return _leap_years(day["name"], cycle, test)

    def in_one_of_its_months(year: int) -> bool:
        """In a month that skips years, it is the month's appearances that are counted."""
        appearance = (year - offset) // every - (first_year - 1 - offset) // every
        return (year - offset) % every == 0 and test(appearance % cycle)

    return _leap_years(day["name"], cycle * every, in_one_of_its_months)


def _require_known_keys(year: Any, spans: Any, days: Any) -> None:
    require_few(spans, days)
    require_known(year, "year_data", "timespans leap_days first_day overflow global_week")
    for span in spans:
        require_known(span, say("the month {name}", span["name"]), _MONTH_KEYS)
    for day in days:
        require_known(day, say("the leap day {name}", day["name"]), _LEAP_DAY_KEYS)
        if not 0 <= whole(day["timespan"]) < len(spans):
            raise CannotBeHeld(
                say("the timespan of the leap day {name} is none of its months", day["name"])
            )


def read(document: Any) -> Reading:
    """A day that stands outside the weeks lengthens its month, as it does in the file's dates."""
    static, now = document["static_data"], document.get("dynamic_data")
    for era in static.get("eras") or ():
        flags = era | (era.get("settings") or {})
        if flags.get("ends_year") or flags.get("restart"):
            does = (
                say("cuts its year short")
                if flags.get("ends_year")
                else say("starts the years afresh")
            )
            raise CannotBeHeld(say("the era {name} {does}", era["name"], does))
    has_year_zero = bool((static.get("settings") or {}).get("year_zero_exists"))
    spans, days = static["year_data"]["timespans"], static["year_data"].get("leap_days") or ()
    _require_known_keys(static["year_data"], spans, days)
    months, leaps, is_intricate = [], [], False
    for number, span in enumerate(spans, 1):
        every, offset = whole(span.get("interval") or 1), whole(span.get("offset") or 0)
        length, payday = whole(span["length"]), span.get("type") != "intercalary"
        months.append({"name": span["name"], "days": length * (every == 1), "payday": payday})
        if every != 1:
            leaps.append({"month": number, "every": every, "offset": offset, "days": length})
        for day in (each for each in days if whole(each["timespan"]) == number - 1):
            is_intricate |= every != 1 or bool(day.get("cyclic_interval"))
            for rule in _leap_day(day, every, offset, int(not has_year_zero)):
                if rule["every"] == 1:
                    months[-1]["days"] += 1
                else:
                    leaps.append(rule | {"month": number})
    name = re.sub(" calendar$", "", document["name"], flags=re.IGNORECASE)
    fields = {"name": name, "months": months, "leap": leaps}
    today = date_of(now["year"], whole(now["timespan"]) + 1, now["day"]) if now else None
    if is_intricate and today and "epoch" in now:
        calendar = Calendar.model_validate(fields)
        if calendar.day(today) - calendar.day(Date(int(not has_year_zero), 1, 1)) != now["epoch"]:
            raise CannotBeHeld(say("its leap days do not add up to its own count of days"))
    return Reading(fields, today, has_year_zero)
