"""What one pass did for one schedule, and how that is told."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ledger.engine.records import MAIN
from ledger.rules.upkeep.payday import Shortfall
from ledger.scheduler.timing import shown_time
from ledger.values.messages import joined, listed, say
from ledger.values.wording import counted
from projections.narration import Happening


@dataclass(kw_only=True)
class ScheduleRun:
    """What one pass did for one schedule."""

    schedule: str
    timeline: str
    webhook_env: str | None
    private_summaries: bool
    ticks: int = 0
    skipped: int = 0
    halted: bool = False
    entry: int | None = None
    date: str | None = None
    shortfalls: list[Shortfall] = field(default_factory=list)
    waiting_for: list[str] = field(default_factory=list)
    # Who was reminded that the turn is due, and who had to hold for want of a sheet.
    reminded: list[str] = field(default_factory=list)
    held: list[str] = field(default_factory=list)
    # Whether it has opened a turn.
    opened: bool = False
    # When the open turn is due, or when the wait for it ends.
    until: str | None = None
    events: list[Happening] = field(default_factory=list)
    error: str | None = None
    # Whether the tick that met the error may have been written all the same.
    unconfirmed: bool = False

    def summary(self) -> str:
        timeline = "" if self.timeline == MAIN else say(" on {timeline}", self.timeline)
        ticks = counted(self.ticks, "tick", "ticks")
        done = (
            say(
                "{schedule} applied {ticks} and skipped {skipped:,}{timeline}.",
                self.schedule,
                ticks,
                self.skipped,
                timeline,
            )
            if self.skipped
            else say("{schedule} applied {ticks}{timeline}.", self.schedule, ticks, timeline)
        )
        date = say("The date is {date}.", self.date)
        waits = say("It has halted until {`schedule resume`}.") if self.halted else ""
        return joined([done, date, *map(str, self.shortfalls), waits, *self.about_orders()])

    def has_news(self) -> bool:
        return bool(self.events or self.halted or any(self.about_orders()))

    def about_orders(self) -> Iterator[str]:
        if self.held:
            yield say("No orders came from {held}, whose armies held.", listed(self.held))
        if self.waiting_for:
            until = say(", until {shown_time}", shown_time(self.until)) if self.until else ""
            yield say(
                "The turn waits for the orders of {waiting_for}{until}.",
                *(listed(self.waiting_for), until),
            )
        elif self.reminded and self.until:
            due = shown_time(self.until)
            yield say(
                "Orders are due by {due}. Still missing: {reminded}.", due, listed(self.reminded)
            )
        elif self.opened and self.until:
            yield say("The next orders are due by {shown_time}.", shown_time(self.until))
