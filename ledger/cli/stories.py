"""Events in words, on a screen."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from ledger.cli.screen import Screen
from ledger.events.payday import WagesMissed
from ledger.reports.routine import summed_up
from ledger.values.wording import counted, men
from projections.narration import Happening

MOST_LINES = 40
_SCREENFUL = 20


def tell_line(screen: Screen, happening: Happening, text: str, indent: str = "") -> None:
    mark = "!" if happening.alarming else " "
    screen.line(
        f"{indent}{happening.date} {mark} {text}", "alarm" if happening.alarming else "plain"
    )


def tell_by_day(screen: Screen, happenings: Iterable[Happening], indent: str = "") -> None:
    for _, day in groupby(happenings, lambda happening: happening.date):
        for happening, text in summed_up(list(day)):
            tell_line(screen, happening, text, indent)


def tell_all(
    screen: Screen, happenings: Iterable[Happening], *, details: bool, rolls: bool = False
) -> None:
    """Things of one day, in the order in which they happened."""
    for happening in happenings:
        if happening.alarming:
            screen.line(f"! {happening.text}", "alarm")
        elif not happening.data.detail:
            screen.line(f"  {happening.text}")
        elif details:
            screen.line(f"    {happening.text}")
        for roll in happening.data.dice() if rolls else ():
            if roll.key not in happening.text:
                faces = f" ({' '.join(map(str, roll.faces))})" if roll.faces else ""
                screen.line(f"        {roll}{faces}", "faint")


def tell_briefly(screen: Screen, happenings: Sequence[Happening]) -> None:
    """In order if it fits a screen. If not, the alarming comes last, and cannot scroll away."""
    lines = list(summed_up([happening for happening in happenings if not happening.alarming]))
    alarms = [happening for happening in happenings if happening.alarming]
    if len(lines) + len(alarms) <= _SCREENFUL:
        for happening, text in summed_up(happenings):
            tell_line(screen, happening, text)
    else:
        _tell_the_first(screen, lines, happenings)
        _raise_alarms(screen, alarms)
    _count_deserters(screen, alarms)


def _tell_the_first(
    screen: Screen, lines: Sequence[tuple[Happening, str]], happenings: Sequence[Happening]
) -> None:
    turns = any(happening.type == "TurnBegan" for happening in happenings)
    for happening, text in lines[:MOST_LINES]:
        tell_line(screen, happening, text)
    if len(lines) > MOST_LINES:
        where = "`turn show` and `log` have" if turns else "`log` has"
        screen.line(f"... and {len(lines) - MOST_LINES:,} more. {where} them all.", "faint")


def _raise_alarms(screen: Screen, alarms: Sequence[Happening]) -> None:
    if alarms:
        screen.line("Not to be missed:", "alarm")
    # So that many of one kind cannot crowd out the only one of another.
    most = MOST_LINES if len(alarms) <= MOST_LINES else MOST_LINES // 4
    seen: Counter[str] = Counter()
    for alarm in alarms:
        seen[alarm.type] += 1
        if seen[alarm.type] <= most or alarm.data.headline:
            tell_line(screen, alarm, alarm.text)
    for kind in {alarm.type: None for alarm in alarms if not alarm.data.headline}:
        if seen[kind] > most:
            screen.line(f"... and {seen[kind] - most:,} more: see `log --type {kind}`.", "alarm")


def _count_deserters(screen: Screen, alarms: Sequence[Happening]) -> None:
    desertions = [alarm.data for alarm in alarms if isinstance(alarm.data, WagesMissed)]
    if len(desertions) > 1:
        units = counted(len({desertion.unit for desertion in desertions}), "unit")
        total = men(sum(desertion.deserters for desertion in desertions))
        screen.line(f"In all, {total} deserted from {units}.", "alarm")
