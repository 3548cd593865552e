"""`schedule list`."""

from typing import Annotated

from pydantic import Field

from ledger.questions.lookout import CoreQuestion, Lookout
from ledger.rules.fields import doc
from ledger.rules.layout import Layout
from ledger.scheduler.listing import ScheduleSheet, schedule_sheets
from ledger.scheduler.timing import shown_time, with_weekday
from ledger.values import real_time
from ledger.values.messages import joined, say


class ListSchedules(CoreQuestion[list[ScheduleSheet]]):
    """Show the schedules, with their next and past runs."""

    kind = "schedule list"
    dated = False
    listed_as = "schedules"

    runs: Annotated[int, Field(ge=1, le=1000), doc("How many next and past runs.")] = 3

    def answer(self, vantage: Lookout) -> list[ScheduleSheet]:
        return schedule_sheets(vantage.engine, real_time.now(), self.runs)

    def lay_out(self, answer: list[ScheduleSheet], out: Layout) -> None:
        if not answer:
            out.line(say("There are no schedules. {`schedule add`} makes one."))
        for sheet in answer:
            title = say("{sheet} ({state}), on {timeline}", sheet.name, sheet.state, sheet.timeline)
            out.line(title, "alarm" if sheet.warning else "strong")
            out.line(sheet.sentence)
            if sheet.warning:
                out.line(sheet.warning, "warning")
            if sheet.webhook_env or sheet.has_webhook:
                hook = (
                    say("the address in {webhook_env}", sheet.webhook_env)
                    if sheet.webhook_env
                    else "Discord"
                )
                if sheet.private_summaries:
                    out.line(say("It posts private summaries to {hook}.", hook))
                else:
                    out.line(say("It posts public summaries to {hook}.", hook))
            for time in sheet.next_runs:
                out.line(joined(["  ", with_weekday(time)], ""))
            if sheet.deadline:
                out.line(str(sheet.deadline))
            if rows := [
                (shown_time(r.due), shown_time(r.ran_at), r.outcome, r.ticks, r.date, str(r.entry))
                for r in sheet.past_runs[-self.runs :]
            ]:
                out.table(("Was due", "Ran", "Outcome", "Ticks", "Game date", "Entry"), rows)
            for failure in sheet.failed_posts[-self.runs :]:
                out.line(
                    say("{shown_time}: {cause}", shown_time(failure.failed_at), failure.cause),
                    "warning",
                )
