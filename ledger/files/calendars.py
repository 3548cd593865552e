"""Calendars from a file. Weekdays, seasons and eras are left out: no rule uses them."""

import json
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ledger.files import foreign_calendars as foreign
from ledger.files.text import read_text
from ledger.files.toml import parse_toml
from ledger.values import limits
from ledger.values.calendar import Calendar
from ledger.values.errors import Refused
from ledger.values.model import complaints


def _from_json(document: Any) -> foreign.Reading:
    if "static_data" in document:
        return foreign.from_fantasy_calendar(document)
    if document.keys() & {"calendar", "calendars", "leapYearSettings"}:
        return foreign.from_simple_calendar(document)
    return foreign.from_gcs(document)


def _read(path: Path) -> tuple[Calendar, foreign.Reading]:
    text = read_text(path, limits.TOML_BYTES)
    try:
        is_json = text.lstrip().startswith("{")
        found = _from_json(json.loads(text)) if is_json else foreign.Reading(parse_toml(text, path))
        return Calendar.model_validate({"name": path.stem} | found.fields), found
    except foreign.CannotBeHeld as error:
        raise Refused(f"Warledger cannot hold the calendar in {path}: {error}.") from error
    except ValidationError as error:
        cause = complaints(error)
    except (ValueError, RecursionError, ArithmeticError) as error:
        cause = str(error)
    except (LookupError, TypeError, AttributeError):
        cause = 'it needs "months", each with a "name" and its "days"'
    raise Refused(
        f"{path} is not a calendar in TOML or from GCS, Simple Calendar or Fantasy-Calendar: "
        f"{cause}."
    )


def calendar_and_start(path: Path, start: str | None) -> tuple[Calendar, str | None]:
    """With no start it is the file's current date, if it has one."""
    calendar, found = _read(path)
    start = start or (found.today and str(found.today))
    if start and not found.has_year_zero and calendar.date(calendar.parse(start)).year < 1:
        raise Refused(
            f"Warledger cannot hold the calendar in {path} before year 1: it has no year 0."
        )
    return calendar, start
