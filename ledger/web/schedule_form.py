"""The four questions that a GM is asked about a schedule, and the plan that the answers make."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from ledger.scheduler.cron import WEEKDAYS
from ledger.scheduler.plain_times import PlainTime
from ledger.scheduler.plans import STEPS, TIMES, SchedulePlan
from ledger.values.messages import in_context, say
from ledger.values.model import validated
from ledger.values.names import folded
from ledger.web.context import RequestContext, Visit
from ledger.web.fields import FormField, Rows, fields_of, rows_in

_FOREVER, _BELOW = "forever", say("As under More choices")
_MOVES = {"years": say("A turn"), "months": say("A month's upkeep")}
_DAYS = {day: in_context("weekday", day) for day in (*WEEKDAYS[1:], WEEKDAYS[0])} | {
    "daily": say("Every day"),
    "1st": say("The 1st of the month"),
    "15th": say("The 15th of the month"),
}
_WAITS = {
    "": say("Not at all"),
    "1h": say("An hour"),
    "12h": say("Twelve hours"),
    "1d": say("A day"),
    "2d": say("Two days"),
    "3d": say("Three days"),
    "1w": say("A week"),
    _FOREVER: say("As long as it takes"),
}
_ASKED_OTHERWISE = ("grace", "wait_for_orders", "no_publish")
_USUAL = SchedulePlan.model_construct(name="", on="Sunday 20:00", years=1, grace="2d")


@dataclass(frozen=True)
class ScheduleQuestion:
    options: list[tuple[str, str]]
    answer: str


@dataclass(frozen=True, kw_only=True)
class Questions:
    moves: ScheduleQuestion
    day: ScheduleQuestion
    time: str
    wait: ScheduleQuestion
    folded: list[FormField]


def _question(options: dict[str, str], answer: str) -> ScheduleQuestion:
    return ScheduleQuestion(
        list((options | {answer: options.get(answer, answer or _BELOW)}).items()), answer
    )


def questions_for(context: RequestContext, stored: SchedulePlan | None) -> Questions:
    """For a new schedule, or filled in with a stored one."""
    plan = stored or _USUAL
    on = PlainTime.parse(plan.on) if plan.on else None
    moves = next((step for step in _MOVES if getattr(plan, step) == 1), "")
    left_out = (*_ASKED_OTHERWISE, "since") if stored else _ASKED_OTHERWISE
    values = stored.model_dump(exclude={"on", moves}, exclude_defaults=True) if stored else {}
    rows: dict[str, Rows] = {
        name: [(("yes" if value else "no") if isinstance(value, bool) else str(value),)]
        for name, value in values.items()
    }
    only = [name for name in SchedulePlan.model_fields if name not in left_out]
    return Questions(
        moves=_question(_MOVES, moves),
        day=_question(_DAYS, on.day_text if on else ""),
        time=on.time_text if on else "20:00",
        wait=_question(_WAITS, plan.grace or (_FOREVER if plan.wait_for_orders else "")),
        folded=fields_of(context, SchedulePlan, rows, only=only),
    )


def answers(visit: Visit) -> dict[str, object]:
    """Every field of the plan. What is filled in under the fold overrules the questions."""
    form = visit.form
    rows = rows_in(SchedulePlan, form)
    fields: dict[str, object] = {name: each[-1][0] if each else None for name, each in rows.items()}
    if not any(map(fields.get, STEPS)) and form.get("moves") in _MOVES:
        fields[form["moves"]] = 1
    if not any(map(fields.get, TIMES)) and form.get("which_day"):
        fields["on"] = f"{form['which_day']} {form.get('time', '')}"
    if wait := form.get("wait"):
        fields |= {"wait_for_orders": True} if wait == _FOREVER else {"grace": wait}
    return fields


def new_plan(visit: Visit, taken: Iterable[str]) -> SchedulePlan:
    """One that is given no name is called after what it moves."""
    fields = {name: value for name, value in answers(visit).items() if value}
    word, used = "turn" if "years" in fields else "upkeep", set(map(folded, taken))
    names = (f"{word} {nth}" if nth > 1 else word for nth in count(1))
    return validated(SchedulePlan, {"name": next(n for n in names if n not in used)} | fields)
