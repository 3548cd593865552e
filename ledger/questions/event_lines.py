"""Events in words, on a out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from ledger import rules
from ledger.events.payday import WagesMissed
from ledger.questions.routine import summed_up
from ledger.rules.layout import Layout
from ledger.values.messages import command_line, joined, say
from ledger.values.wording import counted, men
from projections.narration import Happening

MOST_LINES = 40
_SCREENFUL = 20


def tell_line(out: Layout, happening: Happening, text: str, indent: str = "") -> None:
    mark = "!" if happening.alarming else " "
    out.line(
        joined([indent + happening.date, mark, text]), "alarm" if happening.alarming else "plain"
    )


def tell_by_day(out: Layout, happenings: Iterable[Happening], indent: str = "") -> None:
    for _, day in groupby(happenings, lambda happening: happening.date):
        for happening, text in summed_up(list(day)):
            tell_line(out, happening, text, indent)


def tell_briefly(out: Layout, happenings: Sequence[Happening]) -> None:
    """In order if it fits a out. If not, the alarming comes last, and cannot scroll away."""
    lines = list(summed_up([happening for happening in happenings if not happening.alarming]))
    alarms = [happening for happening in happenings if happening.alarming]
    if len(lines) + len(alarms) <= _SCREENFUL:
        for happening, text in summed_up(happenings):
            tell_line(out, happening, text)
    else:
        _tell_the_first(out, lines, happenings)
        _raise_alarms(out, alarms)
    _count_deserters(out, alarms)


def _tell_the_first(
    out: Layout, lines: Sequence[tuple[Happening, str]], happenings: Sequence[Happening]
) -> None:
    fuller = next(filter(None, (happening.data.told_by for happening in happenings)), None)
    for happening, text in lines[:MOST_LINES]:
        tell_line(out, happening, text)
    if len(lines) > MOST_LINES:
        more = len(lines) - MOST_LINES
        out.line(
            say(
                "... and {count:,} more. {command} and {`log`} have them all.",
                more,
                command_line(fuller),
            )
            if fuller
            else say("... and {count:,} more. {`log`} has them all.", more),
            "faint",
        )


def _raise_alarms(out: Layout, alarms: Sequence[Happening]) -> None:
    if alarms:
        out.line(say("Not to be missed:"), "alarm")
    # So that many of one kind cannot crowd out the only one of another.
    most = MOST_LINES if len(alarms) <= MOST_LINES else MOST_LINES // 4
    seen: Counter[str] = Counter()
    for alarm in alarms:
        seen[alarm.type] += 1
        if seen[alarm.type] <= most or alarm.data.headline:
            tell_line(out, alarm, alarm.text)
    for kind in {alarm.type: None for alarm in alarms if not alarm.data.headline}:
        if seen[kind] > most:
            out.line(
                say(
                    "... and {seen:,} more: see {log}.",
                    *(seen[kind] - most, command_line(f"log --type {kind}")),
                ),
                "alarm",
            )


def _count_deserters(out: Layout, alarms: Sequence[Happening]) -> None:
    desertions = [alarm.data for alarm in alarms if isinstance(alarm.data, WagesMissed)]
    if len(desertions) > 1:
        units = counted(len({desertion.unit for desertion in desertions}), "unit", "units")
        total = men(sum(desertion.deserters for desertion in desertions))
        out.line(say("In all, {total} deserted from {units}.", total, units), "alarm")


def show_situation(out: Layout, situation: "rules.fighting.Situation") -> None:
    for line in ("", *situation.map) if situation.map else ():
        out.line(line)
    for rows in filter(None, situation.tables.values()):
        out.line()
        out.records(rows)
    out.line()
    stage, to_act = situation.stage, situation.to_act
    out.line(say("{stage}: {to_act} to act", stage, to_act) if to_act else stage, "strong")
    for choice in situation.options:
        out.line(joined(["  ", choice], ""))
