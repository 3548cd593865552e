"""Calendars from a TOML file of our own, or from a GURPS Character Sheet `.calendar` file."""

import json
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ledger.files.text import read_text
from ledger.files.toml import parse_toml
from ledger.values import limits
from ledger.values.calendar import Calendar
from ledger.values.errors import Refused
from ledger.values.model import complaints


def _from_gcs(document: Any) -> dict[str, Any]:
    """Weekdays, seasons and eras are left out: no rule uses them."""
    fields: dict[str, Any] = {
        "months": [{"name": month["name"], "days": month["days"]} for month in document["months"]]
    }
    if leap := document.get("leapyear") or document.get("leap_year"):
        fields["leap"] = {
            "month": leap["month"],
            "every": leap["every"],
            "except_every": leap.get("except") or None,
            "unless_every": leap.get("unless") or None,
        }
    return fields


def read_calendar(path: Path) -> Calendar:
    text = read_text(path, limits.TOML_BYTES)
    try:
        is_json = text.lstrip().startswith("{")
        fields = _from_gcs(json.loads(text)) if is_json else parse_toml(text, path)
        return Calendar.model_validate({"name": path.stem} | fields)
    except ValidationError as error:
        cause = complaints(error)
    except (ValueError, RecursionError) as error:
        cause = str(error)
    except (KeyError, TypeError, AttributeError):
        cause = 'it needs "months", each with a "name" and its "days"'
    raise Refused(f"{path} is not a calendar in TOML or from GCS: {cause}.")
