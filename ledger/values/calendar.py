"""Calendars. A date is a day number, counted from the first day of year 0."""

import re
from bisect import bisect_right
from contextlib import suppress
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Annotated, Any, NamedTuple, Self, TypeAlias

from pydantic import Field, model_validator

from ledger.values import limits
from ledger.values.errors import Refused, unknown
from ledger.values.fixed import divide_up
from ledger.values.model import Model
from ledger.values.names import Name, folded
from ledger.values.numbers import Positive, Whole

Day: TypeAlias = int

_DATE_FORMS = (
    re.compile(r"(?P<year>[0-9]{1,9})-(?P<month>.+)-(?P<day>[0-9]{1,9})"),
    re.compile(r"(?P<day>[0-9]{1,9}) +(?P<month>\D.*?),? +(?P<year>[0-9]{1,9})"),
    re.compile(r"(?P<month>\D.*?) +(?P<day>[0-9]{1,9}),? +(?P<year>[0-9]{1,9})"),
)
_SHORTEST_ABBREVIATION = 3


class Date(NamedTuple):
    year: int
    month: int
    day: int

    def __str__(self) -> str:
        return f"{self.year:04}-{self.month:02}-{self.day:02}"


class Month(Model):
    name: Name
    days: Annotated[Whole, Field(ge=1, le=1_000)]
    payday: bool = True


class LeapRule(Model):
    """One more day in `month` every so many years, except in some, unless in others."""

    month: Positive
    every: Positive
    except_every: Positive | None = None
    unless_every: Positive | None = None

    @model_validator(mode="after")
    def _periods_nest(self) -> Self:
        if self.unless_every and not self.except_every:
            raise ValueError("needs except_every before it can have unless_every")
        if (self.except_every or 0) % self.every or (self.unless_every or 0) % (
            self.except_every or 1
        ):
            raise ValueError("needs each period to be a multiple of the one before")
        return self

    def days_before(self, year: int) -> int:
        periods = ((self.every, 1), (self.except_every, -1), (self.unless_every, 1))
        return sum(sign * divide_up(year, period) for period, sign in periods if period)


class Calendar(Model):
    name: Name
    months: Annotated[tuple[Month, ...], Field(min_length=1, max_length=99)]
    leap: LeapRule | None = None

    @model_validator(mode="before")
    @classmethod
    def _leap_month_by_name(cls, fields: Any) -> Any:
        with suppress(LookupError, TypeError, ValueError, AttributeError):
            names = [folded(month["name"]) for month in fields["months"]]
            number = names.index(folded(fields["leap"]["month"])) + 1
            return fields | {"leap": fields["leap"] | {"month": number}}
        return fields

    @model_validator(mode="after")
    def _months_are_distinct(self) -> Self:
        names = [folded(month.name) for month in self.months]
        for month, name in zip(self.months, names, strict=True):
            if names.count(name) > 1:
                raise ValueError(f'two months are named "{month.name}"')
            if name.isdecimal():
                raise ValueError(f'the month name "{month.name}" would be read as a number')
        if self.leap and self.leap.month > len(self.months):
            raise ValueError(f"the leap month is {self.leap.month}, of only {len(names)} months")
        return self

    @cached_property
    def _common_year(self) -> int:
        return sum(month.days for month in self.months)

    @cached_property
    def _years(self) -> dict[int, list[Day]]:
        return {}

    def _month_starts(self, year: int) -> list[Day]:
        """With the next year's first at the end."""
        if year not in self._years:
            lengths, leaps = [month.days for month in self.months], 0
            if self.leap:
                leaps = self.leap.days_before(year)
                lengths[self.leap.month - 1] += self.leap.days_before(year + 1) - leaps
            self._years[year] = list(accumulate(lengths, initial=year * self._common_year + leaps))
        return self._years[year]

    def _month_lengths(self, year: int) -> list[int]:
        return [end - start for start, end in pairwise(self._month_starts(year))]

    def day(self, date: Date) -> Day:
        if date.year > limits.LAST_YEAR:
            raise Refused(f"{date} is after the last year there can be, {limits.LAST_YEAR:,}.")
        if not 1 <= date.month <= len(self.months):
            raise Refused(f"There is no {date}: a year has {len(self.months)} months.")
        lengths = self._month_lengths(date.year)
        if not 1 <= date.day <= lengths[date.month - 1]:
            name, length = self.months[date.month - 1].name, lengths[date.month - 1]
            raise Refused(f"There is no {date}: {name} {date.year} has {length} days.")
        return self._month_starts(date.year)[date.month - 1] + date.day - 1

    def date(self, day: Day) -> Date:
        year = day // self._common_year
        while (starts := self._month_starts(year))[0] > day:
            year -= divide_up(starts[0] - day, self._common_year + 1)
        month = bisect_right(starts, day)
        return Date(year, month, day - starts[month - 1] + 1)

    def text(self, day: Day) -> str:
        return str(self.date(day))

    def month_of(self, day: Day) -> Month:
        return self.months[self.date(day).month - 1]

    def month_title(self, day: Day) -> str:
        return f"{self.month_of(day).name} {self.date(day).year}"

    def month_index(self, day: Day) -> int:
        """How many months had passed, since year 0 began, before the month of this day."""
        date = self.date(day)
        return date.year * len(self.months) + date.month - 1

    def add_months(self, day: Day, months: int) -> Day:
        """The same day of a later month, or that month's last day if it is shorter."""
        year, month = divmod(self.month_index(day) + months, len(self.months))
        day_of_month = min(self.date(day).day, self._month_lengths(year)[month])
        return self.day(Date(year, month + 1, day_of_month))

    def next_month_start(self, day: Day) -> Day:
        date = self.date(day)
        return self._month_starts(date.year)[date.month]

    @property
    def paydays_a_year(self) -> int:
        return sum(month.payday for month in self.months)

    def payday_after(self, day: Day, nth: int = 1) -> Day:
        """The first payday after a day, or a later one."""
        if not self.paydays_a_year:
            raise Refused("This calendar has no payday, so nothing could ever fall due.")
        while nth:
            day = self.next_month_start(day)
            nth -= self.month_of(day).payday
        return day

    def month_number(self, text: str) -> int:
        """A month by its number, its name, or a start of its name that no other month has."""
        wanted = folded(text)
        if wanted.isdecimal() and len(wanted) < 10:
            return int(wanted)
        names = [folded(month.name) for month in self.months]
        if wanted in names:
            return names.index(wanted) + 1
        starts = [number for number, name in enumerate(names, 1) if name.startswith(wanted)]
        if len(starts) == 1 and len(wanted) >= _SHORTEST_ABBREVIATION:
            return starts[0]
        raise unknown("month", text, (month.name for month in self.months))

    def could_be_date(self, text: str) -> bool:
        """Whether it has the shape of a date, possible or not. "Turn 3 1203" has not."""
        dashed, *worded = (form.fullmatch(text.strip()) for form in _DATE_FORMS)
        return bool(dashed) or any(
            folded(month.name).startswith(folded(found["month"]))
            for found in worded
            if found
            for month in self.months
        )

    def parse(self, text: str) -> Day:
        for form in _DATE_FORMS:
            if found := form.fullmatch(text.strip()):
                month = self.month_number(found["month"])
                return self.day(Date(int(found["year"]), month, int(found["day"])))
        raise Refused(
            f'"{text}" is not a date. Write YEAR-MONTH-DAY, as in 1203-01-05, '
            f'or "5 {self.months[0].name} 1203".'
        )

    def without_payday(self, month_name: str) -> "Calendar":
        number = self.month_number(month_name)
        if not 1 <= number <= len(self.months):
            raise Refused(f"There is no month {number}: a year has {len(self.months)} months.")
        months = list(self.months)
        months[number - 1] = months[number - 1].model_copy(update={"payday": False})
        return Calendar(name=self.name, months=tuple(months), leap=self.leap)


def gregorian() -> Calendar:
    lengths = {
        "January": 31, "February": 28, "March": 31, "April": 30, "May": 31, "June": 30,
        "July": 31, "August": 31, "September": 30, "October": 31, "November": 30, "December": 31,
    }  # fmt: skip
    return Calendar(
        name="Gregorian",
        months=tuple(Month(name=name, days=days) for name, days in lengths.items()),
        leap=LeapRule(month=2, every=4, except_every=100, unless_every=400),
    )
