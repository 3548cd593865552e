"""Calendars from a file. Weekdays, seasons and eras are left out: no rule uses them."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ledger.files.foreign_calendars import fantasy_calendar, gcs, seasons_and_stars, simple_calendar
from ledger.files.foreign_calendars.reading import CannotBeHeld, Reading
from ledger.files.json import parse_json
from ledger.files.text import read_text
from ledger.values import limits
from ledger.values.calendar import Calendar
from ledger.values.errors import Refused
from ledger.values.messages import message_of, say
from ledger.values.model import complaints
from ledger.values.names import printable
from ledger.values.toml import parse_toml


def _from_json(document: Any) -> Reading:
    if "static_data" in document:
        return fantasy_calendar.read(document)
    if document.keys() & {"calendar", "calendars", "leapYearSettings"}:
        return simple_calendar.read(document)
    if document.keys() & {"translations", "leapYear", "intercalary"}:
        return seasons_and_stars.read(document)
    return gcs.read(document)


def _read(path: Path) -> tuple[Calendar, Reading]:
    text = read_text(path, limits.TOML_BYTES)
    try:
        is_json = text.lstrip().startswith("{")
        found = _from_json(parse_json(text, path)) if is_json else Reading(parse_toml(text, path))
        return Calendar.model_validate({"name": path.stem} | found.fields), found
    except CannotBeHeld as error:
        cause = printable(str(error))
        raise Refused(
            say("Warledger cannot hold the calendar in {path}: {cause}.", path, cause)
        ) from error
    except ValidationError as error:
        cause = complaints(error)
    except (ValueError, ArithmeticError) as error:
        cause = message_of(error)
    except (LookupError, TypeError, AttributeError):
        cause = say('it needs "months", each with a "name" and its "days"')
    raise Refused(
        say(
            "{path} is not a calendar in TOML or from GCS, Simple Calendar, "
            "Seasons & Stars or Fantasy-Calendar: {cause}.",
            *(path, cause),
        )
    )


def calendar_and_start(path: Path, start: str | None) -> tuple[Calendar, str | None]:
    """With no start it is the file's current date, if it has one."""
    calendar, found = _read(path)
    start = start or (found.today and str(found.today))
    if start and not found.has_year_zero and calendar.date(calendar.parse(start)).year < 1:
        raise Refused(
            say(
                "Warledger cannot hold the calendar in {path} before year 1: it has no year 0.",
                path,
            )
        )
    return calendar, start
