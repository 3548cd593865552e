"""Seasons & Stars, for Foundry. As there, what a file leaves out is Gregorian."""

import re
from collections.abc import Iterator
from typing import Any

from ledger.files.foreign_calendars.reading import (
    GREGORIAN_LEAPS,
    CannotBeHeld,
    Fields,
    Reading,
    date_of,
    require_few,
    require_known,
    whole,
)
from ledger.values.calendar import gregorian
from ledger.values.messages import say

_OF_LOOKS = "year weekdays weeks moons seasons dateFormats canonicalHours"
_KEYS = f"""
    months intercalary leapYear translations variants {_OF_LOOKS} time worldTime events
    solarAnchors compatibility extensions $schema id name label description author version sources
    sourceInfo
"""
_OF_A_NAME = "name abbreviation description translations id"
# Its `month` and `day` are not used there either.
_FESTIVAL_KEYS = f"days after before leapYearOnly countsForWeekdays month day {_OF_A_NAME}"


def _require_plain_variant(document: Any) -> None:
    """The variant that the module would use by default may only rename."""
    for variant in (each for each in document.get("variants", {}).values() if each.get("default")):
        overrides, what = variant.get("overrides", {}), "the default variant"
        require_known(overrides, what, f"months {_OF_LOOKS}")
        for month in overrides.get("months", {}).values():
            require_known(month, say("a month of {what}", what), _OF_A_NAME)


def _leap_years(leap: Any) -> Fields | None:
    require_known(leap, "leapYear", "rule interval offset month extraDays")
    match leap.get("rule", "gregorian"):
        case "none":
            return None
        case "gregorian":
            return GREGORIAN_LEAPS
        case "custom" if leap.get("interval"):
            return {"every": leap["interval"], "offset": leap.get("offset") or None}
        case "custom":
            raise CannotBeHeld(say("its custom leapYear has no interval"))
    raise CannotBeHeld(say('the leap rule "{rule}" is unknown', leap["rule"]))


def _in_order(months: list[Any], festivals: list[Any]) -> Iterator[tuple[Any, bool]]:
    """Each with whether it is a month."""
    names = [month["name"] for month in months]
    for festival in festivals:
        what = say("the intercalary day {name}", festival["name"])
        require_known(festival, what, _FESTIVAL_KEYS)
        beside = [festival[side] for side in ("before", "after") if festival.get(side)]
        if len(beside) != 1 or beside[0] not in names:
            raise CannotBeHeld(
                say('{what} needs the name of a month under "after" or "before"', what)
            )
    for month in months:
        require_known(
            month,
            say("the month {name}", month["name"]),
            f"days length {_OF_A_NAME}",
        )
        yield from ((each, False) for each in festivals if each.get("before") == month["name"])
        yield month, True
        yield from ((each, False) for each in festivals if each.get("after") == month["name"])


def _name(document: Any) -> Fields:
    texts = document.get("translations", {})
    label = next((each.get("label") for each in (texts.get("en"), *texts.values()) if each), None)
    return {"name": re.sub(" calendar$", "", label, flags=re.IGNORECASE)} if label else {}


def read(document: Any) -> Reading:
    if base := document.get("baseCalendar"):
        raise CannotBeHeld(
            say('it only varies its baseCalendar, so give the file of "{base}"', base)
        )
    require_known(document, say("the file"), _KEYS)
    _require_plain_variant(document)
    theirs = document.get(
        "months", [{"name": it.name, "days": it.days} for it in gregorian().months]
    )
    require_few(theirs, festivals := document.get("intercalary") or [])
    rule = _leap_years(leap := document.get("leapYear") or {})
    if rule and leap.get("month") not in (None, *(month["name"] for month in theirs)):
        raise CannotBeHeld(
            say('the month of its leapYear, "{month}", is none of its months', leap["month"])
        )
    months: list[Fields] = []
    leaps: list[Fields] = []
    for part, is_month in _in_order(theirs, festivals):
        if is_month:
            days, more = whole(part.get("days") or part["length"]), 0
            if part["name"] == leap.get("month", "February"):
                # No month there is shortened to nothing.
                more = max(whole(leap.get("extraDays", 1)), 1 - days)
        else:
            length = whole(part.get("days") or 1)
            days, more = (0, length) if part.get("leapYearOnly") else (length, 0)
        if days or rule:
            months.append({"name": part["name"], "days": days, "payday": is_month})
        if more and rule:
            leaps.append(rule | {"month": len(months), "days": None if more == 1 else more})
    year = document.get("year", {}).get("currentYear")
    today = None if year is None else date_of(year, 1, 1)
    return Reading(_name(document) | {"months": months, "leap": leaps}, today)
