"""Setting a schedule on its page, and living to see its deadline."""

from datetime import datetime, timedelta

from ledger.models import RunOptions
from tests.table.moves import move

_QUESTIONS = ("which_day", "wait")


@move(3)
def see_to_the_schedule(table):
    page = table.page("/schedules")
    own = [each for each in page.forms if each.id.startswith(("set", "pause", "resume", "extend"))]
    form = table.chance.choice(own) if own else page.form("add")
    for box in filter(None, map(form.box, _QUESTIONS)):
        box.value = table.chance.choice(box.options)
    table.press(form.type(by="3d") if form.box("by") else form)


@move(3)
def wait_for_the_deadline(table):
    """A minute before it, the turn is still open. At it, no more than that turn is resolved."""
    campaign = table.campaign
    schedules, deadline = campaign.schedules(), campaign.deadline()
    if len(schedules) != 1 or not deadline or deadline.when_ready or not schedules[0].plan.years:
        return
    due, table.step.action = datetime.fromisoformat(deadline.due), "tick"
    for now, turns in ((due - timedelta(minutes=1), 0), (due, schedules[0].plan.years)):
        if now > table.now:
            table.now = now
            done = campaign.run_schedules(now, RunOptions(keep_backups=0))
            table.step.words += [str(now), *(each.summary() for each in done.runs)]
            assert table.year() <= deadline.turn + turns, "A turn was resolved before its deadline"
