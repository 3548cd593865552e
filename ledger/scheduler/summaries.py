"""A run's summary for the players, as one Discord message."""

from dataclasses import replace
from functools import partial

from ledger.engine.records import MAIN
from ledger.questions.routine import with_effects_summed
from ledger.scheduler.runs import ScheduleRun
from ledger.values.languages import ENGLISH, Language
from ledger.values.markup import LONGEST_MESSAGE, in_markdown, message_length
from ledger.values.messages import joined, plural, say
from projections.narration import Happening
from projections.visibility import PUBLIC, is_told_all, seen
from projections.world import World


def _is_worth_telling_privately(happening: Happening) -> bool:
    event = happening.data
    return bool(event.alarming or (event.dice() and not event.detail))


def summary_of(run: ScheduleRun, world: World, language: Language = ENGLISH) -> str:
    timeline = "" if run.timeline == MAIN else say(" (timeline {timeline})", run.timeline)
    lines = [say("{name}{timeline} has reached {date}.", world.name, timeline, run.date)]
    if run.halted:
        lines.append(say("The clock waits for the GM."))
    lines += run.about_orders()
    public = [(each, seen(PUBLIC, world, each.data)) for each in run.events]
    news = [replace(happening, text=fact) for happening, fact in public if fact]
    summed = with_effects_summed(news, partial(is_told_all, PUBLIC, world))
    lines += (joined([happening.date, happening.text]) for happening in summed)
    if run.private_summaries:
        # Last, so that they crowd no public fact out of the message.
        lines += map(str, run.shortfalls)
        private = [it for it, fact in public if _is_worth_telling_privately(it) and it.text != fact]
        lines += (joined([each.date, each.text]) for each in with_effects_summed(private))

    message = ""
    for told, line in enumerate(map(in_markdown, map(language.word, lines))):
        more = len(lines) - told
        rest = language.word(
            plural(more, "And {count:,} more line.", "And {count:,} more lines.", more)
        )
        if message_length(message + line + rest) + 1 > LONGEST_MESSAGE:
            return message + rest
        message += line + "\n"
    return message.rstrip()
