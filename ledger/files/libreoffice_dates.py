"""The date that LibreOffice shows for a cell's day number.

It counts days before 15 October 1582 in the Julian calendar, where openpyxl carries the
Gregorian one backwards. Nor has it the 29 February 1900 that Excel counts.
"""

import datetime
import math

from ledger.values.calendar import Calendar, Date, LeapRule, gregorian

_GREGORIAN = gregorian()
_JULIAN = Calendar(name="Julian", months=_GREGORIAN.months, leap=LeapRule(month=2, every=4))
_FIRST_GREGORIAN_DAY = _GREGORIAN.day(Date(1582, 10, 15))
# The day that the Julian calendar would have called 5 October.
_SAME_DAY_IN_JULIAN = _JULIAN.day(Date(1582, 10, 5))


def date_shown(serial: float, epoch: datetime.date) -> Date:
    day = _GREGORIAN.day(Date(epoch.year, epoch.month, epoch.day)) + math.floor(serial)
    if day >= _FIRST_GREGORIAN_DAY:
        return _GREGORIAN.date(day)
    return _JULIAN.date(day - _FIRST_GREGORIAN_DAY + _SAME_DAY_IN_JULIAN)
