"""The stretch of a line that a report covers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.values.calendar import Date, Day
from ledger.values.errors import Refused
from ledger.values.messages import say


@dataclass(frozen=True)
class Span:
    title: str
    # None from the campaign's start.
    after: Point | None
    end: Point
    # The New Year's Day on which a turn's orders were carried out.
    year_end: str | None = None
    # The end of that day, up to which the GM's paragraphs belong to the turn.
    afterword: Point | None = None


class Spans:
    def __init__(self, engine: Engine, head: Point) -> None:
        self._engine, self._head, self._calendar = engine, head, engine.reader.calendar

    def _end_of(self, day: Day) -> Point | None:
        if day < self._engine.reader.start.day:
            return None
        return (
            self._head
            if day >= self._head.day
            else self._engine.points.end_of_day(self._head.entry, day)
        )

    def _span(self, title: str, first: Day, after: Point | None, end: Point | None) -> Span:
        if first > self._head.day or end is None:
            began, today = map(self._calendar.text, (self._engine.reader.start.day, self._head.day))
            raise Refused(
                say(
                    "The campaign runs from {began} to {today}, and has nothing of {title}.",
                    *(began, today, title),
                )
            )
        return Span(title, after, end)

    def covering(self, asked: Mapping[str, Any]) -> Span:
        """By a report's `turn`, its `since` and `until`, or its `month`."""
        if asked.get("turn") is not None:
            return self.turn(asked["turn"])
        if asked.get("since") or asked.get("until"):
            return self.days(asked.get("since"), asked.get("until"))
        return self.month(asked.get("month"))

    def days(self, since: str | None, until: str | None) -> Span:
        calendar = self._calendar
        first = calendar.parse(since) if since else self._engine.reader.start.day
        last = calendar.parse(until) if until else self._head.day
        if since and until and last < first:
            raise Refused(say("{since} comes after {until}.", since, until))
        began = self._engine.reader.start.day
        covered = max(first, began), min(last, self._head.day)
        since, until = map(calendar.text, covered if covered[0] <= covered[1] else (first, last))
        title = say("{since} to {until}", since, until)
        return self._span(title, first, self._end_of(first - 1), self._end_of(last))

    def month(self, text: str | None) -> Span:
        """As 1203-05 or "May 1203". By default, the latest."""
        calendar = self._calendar
        if text is None:
            first = calendar.month_start(calendar.date(self._head.day))
        elif re.fullmatch(r"-?[0-9]+-[^-]+|\D.* -?[0-9]+", text.strip()):
            first = calendar.parse_month(text)
        else:
            raise Refused(say('Write a month as 1203-05, not "{text}".', text))
        end = self._end_of(calendar.next_month_start(first) - 1)
        return self._span(calendar.month_title(first), first, self._end_of(first - 1), end)

    def _resolution(self, new_year: Day) -> Point | None:
        """A turn ends with the clock's work on New Year's Day, before that day's commands."""
        if new_year <= self._engine.reader.start.day or new_year > self._head.day:
            return None if new_year <= self._head.day else self._head
        crossing = self._engine.log.first_after(
            self._engine.log.line(self._head.entry), new_year - 1
        )
        assert crossing
        return self._engine.points.end_of_day(crossing, new_year)

    def this_year(self) -> Span:
        """From New Year's Day, on which the last turn was resolved."""
        return self.days(str(Date(self._calendar.date(self._head.day).year, 1, 1)), None)

    def turn(self, year: int) -> Span:
        first, next_year = (self._calendar.day(Date(year + n, 1, 1)) for n in (0, 1))
        span = self._span(
            say("the turn of {year}", year),
            first,
            self._resolution(first),
            self._resolution(next_year),
        )
        return replace(
            span, year_end=self._calendar.text(next_year), afterword=self._end_of(next_year)
        )
