"""The calendars of other programs, as the fields of ours, each with its own current date."""

import math
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from ledger.values.calendar import Calendar, Date

Fields = dict[str, Any]
_LONGEST_CYCLE = 10_000


class CannotBeHeld(ValueError):
    pass


class Reading(NamedTuple):
    fields: Fields
    today: Date | None = None
    # A count that goes from -1 to 1 is ours only from year 1 on.
    has_year_zero: bool = True


def _whole(value: object) -> int:
    """Also as 30.0 or "30", but never rounded."""
    return TypeAdapter(int).validate_python(value)


def _date(*parts: object) -> Date:
    return Date(*map(_whole, parts))


def from_gcs(document: Any) -> Reading:
    fields: Fields = {
        "months": [{"name": month["name"], "days": month["days"]} for month in document["months"]]
    }
    if leap := document.get("leapyear") or document.get("leap_year"):
        fields["leap"] = {
            "month": leap["month"],
            "every": leap["every"],
            "except_every": leap.get("except") or None,
            "unless_every": leap.get("unless") or None,
        }
    return Reading(fields)


def _leap_years_of_simple_calendar(rule: Any) -> Fields | None:
    offset = {"offset": rule.get("startingYear") or None}
    match rule.get("rule", "none"):
        case "gregorian":
            return {"every": 4, "except_every": 100, "unless_every": 400} | offset
        case "custom" if rule.get("customMod"):
            return {"every": rule["customMod"]} | offset
        case "none" | "custom":
            return None
    raise CannotBeHeld(f'the leap rule "{rule["rule"]}" is unknown')


def from_simple_calendar(document: Any) -> Reading:
    """A preset, a GM's export, or an export of version 1, which counts days and months from 1."""
    is_old = "leapYearSettings" in document
    found = [document] if is_old else document.get("calendars") or [document["calendar"]]
    if len(found) > 1:
        names = ", ".join(str(each.get("name", "one with no name")) for each in found)
        raise CannotBeHeld(f"it has several calendars ({names}), so export only the campaign's")
    (it,) = found
    rule = _leap_years_of_simple_calendar(it.get("leapYearSettings" if is_old else "leapYear", {}))
    months, leaps = [], []
    for number, month in enumerate(it["monthSettings" if is_old else "months"], 1):
        days = _whole(month["numberOfDays"])
        months.append({"name": month["name"], "days": days, "payday": not month.get("intercalary")})
        if rule and (more := _whole(month.get("numberOfLeapYearDays", days)) - days):
            leaps.append(rule | {"month": number, "days": more})
    now, first = it.get("currentDate"), 0 if is_old else 1
    today = (
        _date(now["year"], _whole(now["month"]) + first, _whole(now["day"]) + first)
        if now
        else None
    )
    name = {"name": it["name"]} if it.get("name") else {}
    return Reading(name | {"months": months, "leap": leaps}, today)


def _leap_years(name: str, cycle: int, is_leap: Callable[[int], bool]) -> list[Fields]:
    if not 0 < cycle <= _LONGEST_CYCLE:
        raise CannotBeHeld(f"{name} does not repeat within {_LONGEST_CYCLE:,} years")
    years = [year for year in range(cycle) if is_leap(year)]
    return [{"every": cycle, "years": years}] if years else []


def _test_of(day: Any) -> tuple[int, Callable[[int], bool]]:
    """How often a leap day's years repeat, and which they are. The first term that fits decides."""
    offset, terms = int(day.get("offset") or 0), []
    for text in str(day["interval"]).replace(" ", "").split(","):
        if not (term := re.fullmatch(r"([!+]*)([0-9]{1,9})", text)):
            raise CannotBeHeld(f'{day["name"]} has the interval "{day["interval"]}"')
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


def from_fantasy_calendar(document: Any) -> Reading:
    """A day that stands outside the weeks lengthens its month, as it does in the file's dates."""
    static, now = document["static_data"], document.get("dynamic_data")
    for era in static.get("eras") or ():
        flags = era | (era.get("settings") or {})
        if flags.get("ends_year") or flags.get("restart"):
            does = "cuts its year short" if flags.get("ends_year") else "starts the years afresh"
            raise CannotBeHeld(f"the era {era['name']} {does}")
    has_year_zero = bool((static.get("settings") or {}).get("year_zero_exists"))
    spans, days = static["year_data"]["timespans"], static["year_data"].get("leap_days") or ()
    if len(spans) + len(days) > 200:
        raise CannotBeHeld("it has more than 200 months and leap days")
    months, leaps, is_intricate = [], [], False
    for number, span in enumerate(spans, 1):
        every, offset = int(span.get("interval") or 1), int(span.get("offset") or 0)
        length, payday = _whole(span["length"]), span.get("type") != "intercalary"
        months.append({"name": span["name"], "days": length * (every == 1), "payday": payday})
        if every != 1:
            leaps.append({"month": number, "every": every, "offset": offset, "days": length})
        for day in (each for each in days if int(each["timespan"]) == number - 1):
            is_intricate |= every != 1 or bool(day.get("cyclic_interval"))
            for rule in _leap_day(day, every, offset, int(not has_year_zero)):
                if rule["every"] == 1:
                    months[-1]["days"] += 1
                else:
                    leaps.append(rule | {"month": number})
    name = re.sub(" calendar$", "", document["name"], flags=re.IGNORECASE)
    fields = {"name": name, "months": months, "leap": leaps}
    today = _date(now["year"], _whole(now["timespan"]) + 1, now["day"]) if now else None
    if is_intricate and today and "epoch" in now:
        calendar = Calendar.model_validate(fields)
        if calendar.day(today) - calendar.day(Date(int(not has_year_zero), 1, 1)) != now["epoch"]:
            raise CannotBeHeld("its leap days do not add up to its own count of days")
    return Reading(fields, today, has_year_zero)
