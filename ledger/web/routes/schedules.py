"""Schedules, and the timekeeper that applies their ticks."""

from fastapi import APIRouter, Response

from ledger.scheduler.managing import SchedulePlan
from ledger.values.errors import Refused, blaming
from ledger.values.wording import listed
from ledger.web.context import Visiting, for_the_gm
from ledger.web.fields import command_from, fields_of, rows_sent
from ledger.web.news import News
from ledger.web.places import Place
from ledger.web.rendering import page
from ledger.web.writes import finished, how_of, writing

router = APIRouter(include_in_schema=False)

PLACES = {
    "schedule add": Place("Let the clock run by itself", "/schedules#add"),
    "schedule list": Place("See the schedules", "/schedules"),
    "schedule pause": Place("Pause a schedule", "/schedules"),
    "schedule resume": Place("Resume a schedule", "/schedules"),
    "schedule extend": Place("Put a deadline off", "/schedules"),
    "schedule remove": Place("Remove a schedule", "/schedules"),
    "schedule run": Place("Apply the ticks that are due", "/schedules#run"),
}


@router.get("/schedules")
def schedules(visit: Visiting) -> Response:
    with visit.opened() as context:
        return page(
            context,
            "schedules",
            schedules=for_the_gm(context).schedules(),
            fields=fields_of(context, SchedulePlan, {}),
            keeping_time=visit.served.timekeeper.is_running,
        )


@router.post("/do/schedule/add")
def add(visit: Visiting) -> Response:
    with writing(visit) as context:
        plan = command_from(SchedulePlan, rows_sent(SchedulePlan, visit))
        return finished(context, context.campaign.add_schedule(plan, **how_of(visit.form)))


@router.post("/do/schedule/pause")
def pause(visit: Visiting) -> Response:
    with writing(visit) as context:
        name = visit.form.get("name", "")
        return finished(context, context.campaign.pause_schedule(name, **how_of(visit.form)))


@router.post("/do/schedule/resume")
def resume(visit: Visiting) -> Response:
    with writing(visit) as context:
        name = visit.form.get("name", "")
        return finished(context, context.campaign.resume_schedule(name, **how_of(visit.form)))


@router.post("/do/schedule/remove")
def remove(visit: Visiting) -> Response:
    with writing(visit) as context:
        name = visit.form.get("name", "")
        return finished(context, context.campaign.remove_schedule(name, **how_of(visit.form)))


@router.post("/do/schedule/extend")
def extend(visit: Visiting) -> Response:
    with writing(visit) as context, blaming("by"):
        name, by = visit.form.get("name", ""), visit.form.get("by", "")
        return finished(context, context.campaign.extend_schedule(name, by, **how_of(visit.form)))


@router.post("/do/schedule/run")
def run(visit: Visiting) -> Response:
    # Not as a writer, who would keep the others waiting for as long as Discord takes to answer.
    with visit.opened() as context:
        done = for_the_gm(context).run_schedules()
        if done.error:
            raise Refused(done.error)
        lines = [(each.summary(), bool(each.halted)) for each in done.runs if each.entry]
        headline = "The ticks that were due are applied." if lines else "Nothing is due."
        lines += ((f"{name} has halted, and waits to be resumed.", True) for name in done.waiting)
        lines += ((trouble, True) for trouble in (*done.errors, *done.warnings))
        if done.missing_orders:
            lines.append((f"The turn waits for the orders of {listed(done.missing_orders)}.", True))
        return finished(context, News(headline, lines=tuple(lines)))


@router.post("/schedules/timekeeper")
def keep_time(visit: Visiting) -> Response:
    with visit.opened() as context:
        for_the_gm(context)
        timekeeper = visit.served.timekeeper
        if visit.form.get("on"):
            timekeeper.start()
            return finished(context, News("Ticks are applied for as long as this server runs."))
        timekeeper.stop()
        return finished(context, News("This server no longer applies ticks."))
