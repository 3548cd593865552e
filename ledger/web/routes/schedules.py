"""Schedules, and the timekeeper that applies their ticks."""

from fastapi import APIRouter, Response

from ledger.engine.receipts import Receipt
from ledger.scheduler import listing
from ledger.values.errors import Refused, Unavailable, blaming
from ledger.values.messages import listed, say
from ledger.web.context import RequestContext, Visiting, for_the_gm
from ledger.web.news import News
from ledger.web.rendering import page
from ledger.web.schedule_form import answers, new_plan, questions_for
from ledger.web.writes import finished, how_of, previewed, writing

# With whether it is alarming.
Line = tuple[str, bool]
router = APIRouter(include_in_schema=False)


@router.get("/schedules")
def schedules(visit: Visiting) -> Response:
    with visit.opened() as context:
        sheets = for_the_gm(context).schedules()
        return page(
            context,
            "schedules",
            schedules=[(each, questions_for(context, each.plan)) for each in sheets],
            blank=questions_for(context, None),
            keeping_time=visit.served.timekeeper.is_running,
        )


def _answer(context: RequestContext, receipt: Receipt, headline: str, *more: Line) -> Response:
    if not (told := listing.told(receipt.remarks)):
        return finished(context, receipt)
    lines = (*((each, False) for each in told), *((each, True) for each in receipt.warnings), *more)
    if receipt.dry_run:
        return previewed(context, "news", news=News(told[0], lines=lines[1:]))
    return finished(context, News(headline, lines=lines))


def _keep_time(context: RequestContext, on: bool) -> Line:
    """Now, and after a restart."""
    timekeeper = context.visit.served.timekeeper
    (timekeeper.start if on else timekeeper.stop)()
    try:
        context.campaign.keep_time(on)
    except Unavailable as error:
        return say("That holds only until this server stops. {error}", error), True
    return (
        say("This server keeps time, and will after a restart.")
        if on
        else say("This server applies no ticks, now or after a restart."),
        False,
    )


@router.post("/do/schedule/add")
def add(visit: Visiting) -> Response:
    with writing(visit) as context:
        plan = new_plan(visit, (each.name for each in context.campaign.schedules()))
        receipt = context.campaign.add_schedule(plan, **how_of(visit.form))
        more = [] if receipt.dry_run else [_keep_time(context, on=True)]
        return _answer(context, receipt, say("Added the schedule {plan}.", plan.name), *more)


@router.post("/do/schedule/set")
def set_schedule(visit: Visiting) -> Response:
    with writing(visit) as context:
        name, changes = visit.form.get("schedule", ""), answers(visit)
        del changes["since"]
        receipt = context.campaign.set_schedule(name, changes, **how_of(visit.form))
        return _answer(context, receipt, say("Changed {name}.", name))


@router.post("/do/schedule/webhook")
def webhook(visit: Visiting) -> Response:
    with visit.opened() as context:
        campaign, name = for_the_gm(context), visit.form.get("name", "")
        if "test" in visit.form:
            campaign.send_test_post(name)
            return finished(context, News(say("The test was posted. Look for it in the channel.")))
        if "forget" in visit.form:
            campaign.set_webhook(name, None)
            return finished(context, News(say("The webhook's address is forgotten.")))
        with blaming("address"):
            campaign.set_webhook(name, visit.form.get("address", ""))
        return finished(context, News(say("The webhook's address is saved. Now send a test post.")))


@router.post("/do/schedule/resume")
def resume(visit: Visiting) -> Response:
    with writing(visit) as context:
        name = visit.form.get("name", "")
        receipt = context.campaign.resume_schedule(name, **how_of(visit.form))
        return _answer(context, receipt, say("Resumed {name}.", name))


@router.post("/do/schedule/run")
def run(visit: Visiting) -> Response:
    # Not as a writer, who would keep the others waiting for as long as Discord takes to answer.
    with visit.opened() as context:
        done = for_the_gm(context).run_schedules()
        if done.error:
            raise Refused(done.error)
        lines = [(each.summary(), bool(each.halted)) for each in done.runs if each.entry]
        headline = say("The ticks that were due are applied.") if lines else say("Nothing is due.")
        lines += (
            (say("{name} has halted, and waits to be resumed.", name), True)
            for name in done.waiting
        )
        lines += ((trouble, True) for trouble in (*done.errors, *done.warnings, *done.held_up))
        if done.missing_orders:
            lines.append(
                (
                    say(
                        "The turn waits for the orders of {missing_orders}.",
                        listed(done.missing_orders),
                    ),
                    True,
                )
            )
        return finished(context, News(headline, lines=tuple(lines)))


@router.post("/schedules/timekeeper")
def keep_time(visit: Visiting) -> Response:
    with visit.opened() as context:
        for_the_gm(context)
        on = bool(visit.form.get("on"))
        headline = say("Keeping time.") if on else say("No longer keeping time.")
        return finished(context, News(headline, lines=(_keep_time(context, on),)))
