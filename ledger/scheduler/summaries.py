"""A run's summary for the players, as one Discord message."""

from ledger.engine.records import MAIN
from ledger.scheduler.ticking import ScheduleRun
from ledger.values.markup import LONGEST_MESSAGE, in_markdown, message_length
from ledger.values.wording import counted
from projections.narration import Happening
from projections.visibility import PUBLIC, seen
from projections.world import World


def _private_fact(happening: Happening) -> str | None:
    event = happening.data
    return happening.text if event.alarming or (event.dice() and not event.detail) else None


def summary_of(run: ScheduleRun, world: World) -> str:
    timeline = "" if run.timeline == MAIN else f" (timeline {run.timeline})"
    lines = [f"{world.name}{timeline} has reached {run.date}."]
    if run.halted:
        lines.append("The clock waits for the GM.")
    lines += run.about_orders()
    if run.private_summaries:
        lines += map(str, run.shortfalls)
    for happening in run.events:
        fact = (
            _private_fact(happening)
            if run.private_summaries
            else seen(PUBLIC, world, happening.data)
        )
        if fact:
            lines.append(f"{happening.date} {fact}")

    message = ""
    for told, line in enumerate(map(in_markdown, lines)):
        rest = f"And {counted(len(lines) - told, 'more line')}."
        if message_length(message + line + rest) + 1 > LONGEST_MESSAGE:
            return message + rest
        message += line + "\n"
    return message.rstrip()
