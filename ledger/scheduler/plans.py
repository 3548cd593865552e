"""A schedule's plan as a GM gives it, and as the log stores it."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, ClassVar, Literal

from ledger.engine.schedule_records import ScheduleAdded
from ledger.rules.clock import Advance
from ledger.rules.fields import Declared, added, doc, flag_of
from ledger.scheduler.cron import next_time
from ledger.scheduler.plain_times import PlainTime
from ledger.scheduler.timing import (
    computers_zone,
    interval_seconds,
    interval_text,
    local_time,
    parse_time,
    stamp,
    zone_named,
)
from ledger.values.errors import Refused, blaming, unknown
from ledger.values.messages import say
from ledger.values.model import validated
from ledger.values.names import Name
from ledger.values.numbers import Positive

TIMES, STEPS = ("on", "cron", "every"), ("days", "months", "years")
_INTERVALS = ("every", "grace", "remind")


class SchedulePlan(Declared):
    """Add a schedule to the timeline in use."""

    positional = ("name",)
    labels: ClassVar[Mapping[str, str]] = {
        "on": "Days and time",
        "cron": "Or a cron line",
        "every": "Or how often?",
        "timezone": "Time zone",
        "since": "Starting when?",
        "days": "Game days a tick",
        "months": "Game months a tick",
        "years": "Game years a tick",
        "catch_up": "Missed ticks",
        "webhook_env": "Webhook's variable",
        "remind": "Reminder",
        "when_ready": "Resolve when all are in",
        "publish": "Publish each tick",
        "post_map": "Post the map",
        "grace": "How long to wait?",
    }

    name: Annotated[Name, doc("Its name.")]
    on: Annotated[
        Name | None,
        added('When: "Sunday 20:00", "Tue, Fri 20:00", "daily 20:00" or "1st 09:00".', "WHEN"),
    ] = None
    cron: Annotated[Name | None, doc('Or by cron, as in "0 18 * * sun".', "EXPR")] = None
    every: Annotated[Name | None, doc("Or how often: 90m, 12h, 3d, 1w.", "INTERVAL")] = None
    timezone: Annotated[
        Name | None, doc("Whose clock, as in Europe/Berlin. By default, this computer's.", "ZONE")
    ] = None
    since: Annotated[str | None, doc("Tick after this. By default, now.", "ISO-TIME")] = None
    days: Annotated[Positive | None, doc("Game days for each tick.")] = None
    months: Annotated[Positive | None, doc("Game months for each tick.")] = None
    years: Annotated[Positive | None, doc("Game years for each tick.")] = None
    catch_up: Annotated[Literal["all", "latest", "none"], doc("Which missed ticks to apply.")] = (
        "all"
    )
    stop_on_shortfall: Annotated[bool, doc("Halt before a payday that cannot be met.")] = False
    wait_for_orders: Annotated[bool, doc("Stop at a year's end until every order sheet is in.")] = (
        False
    )
    webhook_env: Annotated[
        str | None, doc("The environment variable with a webhook's address.", "VARIABLE")
    ] = None
    private_summaries: Annotated[bool, doc("Post desertions, shortfalls and rolls too.")] = False
    # Each of these three waits for orders by itself.
    grace: Annotated[
        Name | None, added("Wait only so long. A faction with no sheet then holds.", "INTERVAL")
    ] = None
    remind: Annotated[
        Name | None, added("Post who is missing, so long before the deadline.", "INTERVAL")
    ] = None
    when_ready: Annotated[bool | None, added("Resolve the turn as soon as all sheets are in.")] = (
        None
    )
    publish: Annotated[
        bool | None, added("Show the players each tick. It is the default on their timeline.")
    ] = None
    no_publish: Annotated[bool | None, added("Leave it to the GM to publish each turn.")] = None
    post_map: Annotated[bool | None, added("Post the public map with each summary.")] = None


def step_of(plan: ScheduleAdded) -> Advance:
    return Advance(**plan.model_dump(include=set(Advance.model_fields)))


def _require_consistent(plan: SchedulePlan) -> None:
    if sum(getattr(plan, field) is not None for field in TIMES) != 1:
        raise Refused(say("Say when it ticks with exactly one of {--cron}, {--every} and {--on}."))
    if sum(getattr(plan, field) is not None for field in STEPS) != 1:
        raise Refused(
            say("Say how far a tick goes with exactly one of {--days}, {--months} and {--years}.")
        )
    if plan.publish and plan.no_publish:
        raise Refused(say("Give {--publish} or {--no-publish}, not both."))
    if plan.webhook_env is not None and not re.fullmatch(r"[A-Za-z_]\w{0,99}", plan.webhook_env):
        # It is not repeated here, since it is most likely the secret address itself.
        raise Refused(
            say("{--webhook-env} takes the name of an environment variable, such as WAR_WEBHOOK."),
            say("Put the address in that variable: a campaign never stores it."),
        )


def stored(plan: SchedulePlan, now: datetime, *, publishes_by_default: bool) -> ScheduleAdded:
    _require_consistent(plan)
    fields = plan.model_dump(include=ScheduleAdded.model_fields.keys() & plan.parameters().keys())
    with blaming("timezone"):
        zone = zone_named(plan.timezone) if plan.timezone else computers_zone()
    with blaming("since"):
        since = parse_time(plan.since, zone) if plan.since else now
    with blaming("on" if plan.on else "cron"):
        if cron := PlainTime.parse(plan.on).cron if plan.on else plan.cron:
            next_time(cron, zone, now)
    for field in _INTERVALS:
        with blaming(field):
            text = getattr(plan, field)
            fields[f"{field}_seconds"] = text and interval_seconds(text)
    publish = publishes_by_default if plan.publish is None else plan.publish
    fields |= {
        "cron": cron,
        "timezone": zone.key,
        "since": stamp(since),
        "wait_for_orders": any((plan.wait_for_orders, plan.grace, plan.remind, plan.when_ready)),
        "publish": publish and not plan.no_publish,
    }
    return ScheduleAdded(**fields)


def as_given(record: ScheduleAdded) -> SchedulePlan:
    """The plan that would make this record."""
    fields = record.model_dump(include=set(SchedulePlan.model_fields))
    for field in _INTERVALS:
        seconds = getattr(record, f"{field}_seconds")
        fields[field] = seconds and interval_text(seconds)
    if (plain := PlainTime.of(record.cron)) and plain.cron == record.cron:
        fields |= {"cron": None, "on": str(plain)}
    fields |= {
        "since": local_time(datetime.fromisoformat(record.since), record),
        # With a grace, that says how long it waits.
        "wait_for_orders": record.wait_for_orders and not record.grace_seconds,
        "publish": bool(record.publish),
    }
    return SchedulePlan(**fields)


def amended(plan: SchedulePlan, changes: Mapping[str, object]) -> SchedulePlan:
    """An empty value puts a field back to its default. One of a group replaces the others."""
    known = {flag_of(field): field for field in SchedulePlan.model_fields}
    for name in changes:
        if flag_of(name) not in known:
            raise unknown(say("field"), name, known, say("{`schedule add --help`} lists them."))
    given = {known[flag_of(name)]: value for name, value in changes.items()}
    fields = plan.model_dump()
    for group in (TIMES, STEPS, ("publish", "no_publish")):
        if any(given.get(field) for field in group):
            fields |= dict.fromkeys(group)
    filled = {field: value for field, value in (fields | given).items() if value not in (None, "")}
    return validated(SchedulePlan, filled)
