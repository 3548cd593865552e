"""Simple Calendar, for Foundry: a preset, a GM's export, or an export of version 1."""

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
from ledger.values.calendar import Date
from ledger.values.messages import say

_KEYS = (
    "id name months leapYear currentDate year weekdays time seasons moons general noteCategories"
)
_MONTH_KEYS = """
    name numberOfDays numberOfLeapYearDays numericRepresentation numericRepresentationOffset
    intercalary intercalaryInclude startingWeekday id abbreviation description showAdvanced
"""


def _leap_years(rule: Any) -> Fields | None:
    require_known(rule, say("the leap rule"), "rule customMod startingYear id name")
    offset = {"offset": rule.get("startingYear") or None}
    match rule.get("rule", "none"):
        case "gregorian":
            return GREGORIAN_LEAPS | offset
        case "custom" if rule.get("customMod"):
            return {"every": rule["customMod"]} | offset
        case "none" | "custom":
            return None
    raise CannotBeHeld(say('the leap rule "{rule}" is unknown', rule["rule"]))


def _month(month: Any, begins_the_year: bool) -> Fields:
    name = month["name"]
    require_known(month, say("the month {name}", name), _MONTH_KEYS)
    offset = whole(month.get("numericRepresentationOffset") or 0)
    if offset < 0 or (offset and begins_the_year):
        raise CannotBeHeld(
            say(
                "{name} has a numericRepresentationOffset of {offset}, "
                "but no day is numbered below 1, and a year begins on day 1",
                *(name, offset),
            )
        )
    return {
        "name": name,
        "days": whole(month["numberOfDays"]),
        "payday": not month.get("intercalary"),
        "first_day": offset + 1 if offset else None,
    }


def _date_by_places(now: Any, months: list[Fields]) -> Date:
    year, month, day = date_of(now["year"], now["month"], now["day"])
    first_day = months[month]["first_day"] if 0 <= month < len(months) else None
    return Date(year, month + 1, day + (first_day or 1))


def _date_as_shown(now: Any, months: list[Any]) -> Date:
    """Version 1 gives the month's own number, which passes over the festivals."""
    date = date_of(now["year"], now["month"], now["day"])
    places = {each.get("numericRepresentation"): nth for nth, each in enumerate(months, 1)}
    return date._replace(month=places.get(date.month, date.month))


def _only_calendar(document: Any) -> Any:
    found = document.get("calendars") or [document["calendar"]]
    if len(found) > 1:
        names = ", ".join(str(each.get("name", "one with no name")) for each in found)
        raise CannotBeHeld(
            say("it has several calendars ({names}), so export only the campaign's", names)
        )
    require_known(found[0], say("the calendar"), _KEYS)
    return found[0]


def read(document: Any) -> Reading:
    is_old = "leapYearSettings" in document
    it = document if is_old else _only_calendar(document)
    require_few(theirs := it["monthSettings" if is_old else "months"])
    rule = _leap_years(it.get("leapYearSettings" if is_old else "leapYear", {}))
    months, leaps = [_month(each, not nth) for nth, each in enumerate(theirs)], []
    for number, (month, own) in enumerate(zip(theirs, months, strict=True), 1):
        if rule and (more := whole(month.get("numberOfLeapYearDays", own["days"])) - own["days"]):
            leaps.append(rule | {"month": number, "days": more})
    today = None
    if now := it.get("currentDate"):
        today = _date_as_shown(now, theirs) if is_old else _date_by_places(now, months)
    name = {"name": it["name"]} if it.get("name") else {}
    return Reading(name | {"months": months, "leap": leaps}, today)
