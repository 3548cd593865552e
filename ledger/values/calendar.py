"""Calendars. A date is a day number, counted from the first day of year 0."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from itertools import accumulate
from typing import Annotated, Any, NamedTuple, Self, TypeAlias

from pydantic import Field, model_validator

from ledger.values import limits
from ledger.values.errors import Refused, unknown
from ledger.values.fixed import divide_up
from ledger.values.ids import HoldsNoId
from ledger.values.messages import glossary_of, plural, say
from ledger.values.model import Model
from ledger.values.names import Name, folded
from ledger.values.numbers import Positive, Whole

Day: TypeAlias = Annotated[int, HoldsNoId()]

_DATE_FORMS = (
    re.compile(r"(?P<year>-?[0-9]{1,9})-(?P<month>.+)-(?P<day>[0-9]{1,9})"),
    re.compile(r"(?P<day>[0-9]{1,9}) +(?P<month>\D.*?),? +(?P<year>-?[0-9]{1,9})"),
    re.compile(r"(?P<month>\D.*?) +(?P<day>[0-9]{1,9}),? +(?P<year>-?[0-9]{1,9})"),
)
_SHORTEST_ABBREVIATION = 3
_LONGEST_MONTH = 1_000
_FEW_PAYDAYS = 4
# Left out while it is None, so that the key of an older `init` still matches.
_LATER = Field(exclude_if=lambda value: value is None)


class Date(NamedTuple):
    year: int
    month: int
    day: int

    def __str__(self) -> str:
        return f"{self.year:0{4 + (self.year < 0)}}-{self.month:02}-{self.day:02}"


class Month(Model):
    name: Name
    days: Annotated[Whole, Field(ge=0, le=_LONGEST_MONTH)]
    payday: bool = True
    # The number of its first day, if that is not 1.
    first_day: Annotated[Positive | None, _LATER] = None


class LeapRule(Model):
    """One more day in `month` every so many years, except in some, unless in others."""

    month: Positive
    every: Positive
    except_every: Positive | None = None
    unless_every: Positive | None = None
    # The leap years are those that would be, if they were counted from this year.
    offset: Annotated[Whole | None, _LATER] = None
    # For an uneven cycle: which years of each `every`, counted from 0.
    years: Annotated[tuple[Whole, ...] | None, _LATER] = None
    # If it is not one day. Below 0, the month is shorter in those years.
    days: Annotated[Whole | None, _LATER] = None

    @model_validator(mode="after")
    def _periods_nest(self) -> Self:
        if self.unless_every and not self.except_every:
            raise ValueError(say("needs except_every before it can have unless_every"))
        if (self.except_every or 0) % self.every or (self.unless_every or 0) % (
            self.except_every or 1
        ):
            raise ValueError(say("needs each period to be a multiple of the one before"))
        if (years := self.years) and (
            self.except_every or list(years) != sorted({year % self.every for year in years})
        ):
            raise ValueError(say("needs its years in order, each below every, and no except_every"))
        return self

    def days_before(self, year: int) -> int:
        """How many it adds from year 0 to this one. For an earlier year it is below 0."""
        offset = self.offset or 0
        leaps = self._leaps_before(year - offset) - self._leaps_before(-offset)
        return leaps * (1 if self.days is None else self.days)

    def _leaps_before(self, year: int) -> int:
        if self.years:
            cycles, rest = divmod(year, self.every)
            return cycles * len(self.years) + bisect_left(self.years, rest)
        periods = ((self.every, 1), (self.except_every, -1), (self.unless_every, 1))
        return sum(sign * divide_up(year, period) for period, sign in periods if period)


class Calendar(Model):
    name: Name
    months: Annotated[tuple[Month, ...], Field(min_length=1, max_length=99)]
    leap: LeapRule | None = None
    more_leaps: Annotated[tuple[LeapRule, ...] | None, _LATER, Field(max_length=200)] = None

    @model_validator(mode="before")
    @classmethod
    def _leaps_as_typed(cls, fields: Any) -> Any:
        """`leap` may be a list, and may give its month by name."""
        with suppress(LookupError, TypeError, AttributeError):
            numbers = {folded(month["name"]): n for n, month in enumerate(fields["months"], 1)}
            leaps = fields["leap"] if isinstance(fields["leap"], list) else [fields["leap"]]
            first, *more = [
                each | {"month": numbers.get(folded(str(each["month"])), each["month"])}
                for each in leaps
            ] or [None]
            return fields | {"leap": first} | ({"more_leaps": more} if more else {})
        return fields

    @property
    def leaps(self) -> tuple[LeapRule, ...]:
        return (*filter(None, [self.leap]), *(self.more_leaps or ()))

    @model_validator(mode="after")
    def _months_are_distinct(self) -> Self:
        names = [folded(month.name) for month in self.months]
        for month, name in zip(self.months, names, strict=True):
            if names.count(name) > 1:
                raise ValueError(say('two months are named "{month}"', month.name))
            if name.isdecimal():
                raise ValueError(
                    say('the month name "{month}" would be read as a number', month.name)
                )
        for leap in self.leaps:
            if leap.month > len(self.months):
                raise ValueError(
                    say("the leap month is {month}, of only {count} months", leap.month, len(names))
                )
        return self

    @model_validator(mode="after")
    def _months_have_days(self) -> Self:
        for number, month in enumerate(self.months, 1):
            own = (each for each in self.leaps if each.month == number)
            changes = [1 if each.days is None else each.days for each in own]
            least = month.days + sum(each for each in changes if each < 0)
            most = month.days + sum(each for each in changes if each > 0)
            if least < 0 or not 0 < most <= _LONGEST_MONTH + 1:
                raise ValueError(
                    say(
                        "{month} needs from 1 to {longest_month:,} days in some year",
                        *(month.name, _LONGEST_MONTH),
                    )
                )
            if number == 1 and not least:
                raise ValueError(
                    say("{month} begins the year, so it must be in every year", month.name)
                )
        if self._first_number(1) != 1:
            raise ValueError(
                say("{month} begins the year, so its first day must be 1", self.months[0].name)
            )
        return self

    @cached_property
    def _mean_year(self) -> float:
        return self._month_starts(limits.LAST_YEAR)[0] / limits.LAST_YEAR

    @cached_property
    def _years(self) -> dict[int, list[Day]]:
        return {}

    def _month_starts(self, year: int) -> list[Day]:
        """With the next year's first at the end."""
        if year not in self._years:
            lengths = [month.days for month in self.months]
            first = year * sum(lengths)
            for leap in self.leaps:
                first += (before := leap.days_before(year))
                lengths[leap.month - 1] += leap.days_before(year + 1) - before
            self._years[year] = list(accumulate(lengths, initial=first))
        return self._years[year]

    def _first_number(self, month: int) -> int:
        return self.months[month - 1].first_day or 1

    def month_start(self, date: Date) -> Day:
        """Of the date's month, whatever its day."""
        if date.year > limits.LAST_YEAR:
            raise Refused(
                say(
                    "{date} is after the last year there can be, {limit:,}.", date, limits.LAST_YEAR
                )
            )
        if date.year < -limits.LAST_YEAR:
            raise Refused(
                say(
                    "{date} is before the first year there can be, -{limit:,}.",
                    *(date, limits.LAST_YEAR),
                )
            )
        if not 1 <= date.month <= len(self.months):
            raise Refused(
                say("There is no {date}: a year has {count} months.", date, len(self.months))
            )
        return self._month_starts(date.year)[date.month - 1]

    def day(self, date: Date) -> Day:
        start, first = self.month_start(date), self._first_number(date.month)
        length = self._month_starts(date.year)[date.month] - start
        if not 0 <= date.day - first < length:
            month = say("{month} {year}", self.months[date.month - 1].name, date.year)
            numbered = say(", numbered from {first}", first) if first != 1 else ""
            raise Refused(
                say(
                    "There is no {date}: {month} has {length} days{numbered}.",
                    *(date, month, length, numbered),
                )
            )
        return start + date.day - first

    def date(self, day: Day) -> Date:
        year = int(day // self._mean_year)
        while not (starts := self._month_starts(year))[0] <= day < starts[-1]:
            year += 1 if starts[0] <= day else -1
        month = bisect_right(starts, day)
        return Date(year, month, day - starts[month - 1] + self._first_number(month))

    def text(self, day: Day) -> str:
        return str(self.date(day))

    def month_of(self, day: Day) -> Month:
        return self.months[self.date(day).month - 1]

    def month_title(self, day: Day) -> str:
        return say("{month} {year}", self.month_name(day), self.date(day).year)

    def month_name(self, day: Day) -> str:
        name = self.month_of(day).name
        return _MONTHS[name] if self.is_gregorian else name

    @property
    def is_gregorian(self) -> bool:
        """Any other has the names that a person gave it, which are never translated."""
        return self.name == gregorian().name

    def month_index(self, day: Day) -> int:
        """How many months had passed, since year 0 began, before the month of this day."""
        date = self.date(day)
        return date.year * len(self.months) + date.month - 1

    def add_months(self, day: Day, months: int) -> Day:
        """The same day of a later month, or that month's last day if it is shorter.

        A month that its year lacks is not counted.
        """
        start = day
        for _ in range(months):
            start = self.next_month_start(start)
        return self._same_day_in(start, day)

    def add_years(self, day: Day, years: int) -> Day:
        """From a month that the later year lacks, it is in the month that follows."""
        date = self.date(day)
        return self._same_day_in(self._month_starts(date.year + years)[date.month - 1], day)

    def _same_day_in(self, month: Day, day: Day) -> Day:
        last = self.day(self.date(self.next_month_start(month) - 1))
        return min(last, month + day - self.month_start(self.date(day)))

    def month_starts(self, after: Day, until: Day) -> Iterator[Day]:
        while (after := self.next_month_start(after)) <= until:
            yield after

    def next_month_start(self, day: Day) -> Day:
        date = self.date(day)
        return self._month_starts(date.year)[date.month]

    @property
    def paydays_a_year(self) -> int:
        return sum(month.payday for month in self.months if month.days)

    def warnings(self) -> list[str]:
        if (paydays := self.paydays_a_year) >= _FEW_PAYDAYS:
            return []
        often = plural(paydays, "once a year", "{count} times a year", paydays)
        often = often if paydays else say("never")
        return [
            say(
                "This calendar has few paydays: wages and incomes fall due {often}. "
                "For more, divide its year into more months.",
                often,
            )
        ]

    def payday_after(self, day: Day, nth: int = 1) -> Day:
        """The first payday after a day, or a later one."""
        if not self.paydays_a_year:
            raise Refused(say("This calendar has no payday, so nothing could ever fall due."))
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
        raise unknown(say("month"), text, (month.name for month in self.months))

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
        return self.day(self._typed(text))

    def parse_month(self, text: str) -> Day:
        """The first day of a month that is written as 1203-05 or "May 1203"."""
        text = text.strip()
        date = self._typed(f"{text}-1" if text.lstrip("-")[:1].isdigit() else f"1 {text}")
        return self.day(date._replace(day=self.date(self.month_start(date)).day))

    def _typed(self, text: str) -> Date:
        for form in _DATE_FORMS:
            if found := form.fullmatch(text.strip()):
                return Date(
                    int(found["year"]), self.month_number(found["month"]), int(found["day"])
                )
        raise Refused(
            say('"{text}" is not a date.', text),
            say(
                'Write YEAR-MONTH-DAY, as in 1203-01-05, or "5 {month} 1203".', self.months[0].name
            ),
        )

    def without_payday(self, month_name: str) -> "Calendar":
        number = self.month_number(month_name)
        if not 1 <= number <= len(self.months):
            raise Refused(
                say(
                    "There is no month {number}: a year has {count} months.",
                    *(number, len(self.months)),
                )
            )
        months = list(self.months)
        months[number - 1] = months[number - 1].model_copy(update={"payday": False})
        return Calendar(
            name=self.name, months=tuple(months), leap=self.leap, more_leaps=self.more_leaps
        )


_MONTHS = glossary_of(
    "month",
    "January, February, March, April, May, June, July, August, September, October, November, "
    "December",
)


@cache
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
