"""A `.calendar` of GURPS Character Sheet."""

from typing import Any

from ledger.files.foreign_calendars.reading import Fields, Reading, require_few, require_known
from ledger.values.messages import say

_KEYS = "months leapyear leap_year name weekdays day_zero_weekday seasons era previous_era"


def read(document: Any) -> Reading:
    require_few(document["months"])
    require_known(document, say("the file"), _KEYS)
    fields: Fields = {"months": []}
    for month in document["months"]:
        require_known(month, say("the month {name}", month["name"]), "name days")
        fields["months"].append({"name": month["name"], "days": month["days"]})
    if leap := document.get("leapyear") or document.get("leap_year"):
        require_known(leap, say("the leap rule"), "month every except unless")
        fields["leap"] = {
            "month": leap["month"],
            "every": leap["every"],
            "except_every": leap.get("except") or None,
            "unless_every": leap.get("unless") or None,
        }
    return Reading(fields, has_year_zero=False)
