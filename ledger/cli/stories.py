"""Events in words, with the routine ones summed up so that the rest stand out."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from ledger.cli.screen import Screen
from ledger.events.base import Event
from ledger.events.battles import WoundedRecovered
from ledger.events.books import ContractPaid, InstalmentPaid
from ledger.events.factions import IncomeReceived
from ledger.events.payday import WagesMissed, WagesPaid
from ledger.values.wording import counted, men
from projections.narration import Happening

MOST_LINES = 40
_SCREENFUL = 20
_WORTH_SUMMING = 3

# For each routine event: its figure, and the sentence for a count of them and their total.
_ROUTINE: dict[type[Event], tuple[str, Callable[[int, int], str]]] = {
    IncomeReceived: ("amount", lambda count, total: f"{count:,} incomes brought in {total:,}."),
    WagesPaid: ("amount", lambda count, total: f"{count:,} wage bills were paid: {-total:,}."),
    ContractPaid: ("coins", lambda count, total: f"{count:,} payments under contracts: {total:,}."),
    InstalmentPaid: ("coins", lambda count, total: f"{count:,} instalments were paid: {total:,}."),
    WoundedRecovered: ("recovered", lambda _, total: f"{total:,} wounded returned to their units."),
}


def summed_up(happenings: Sequence[Happening]) -> Iterator[tuple[Happening, str]]:
    """Each line with the happening that it stands at: for a sum, the last that it covers."""
    routine: defaultdict[type[Event], list[Happening]] = defaultdict(list)
    for happening in happenings:
        if type(happening.data) in _ROUTINE:
            routine[type(happening.data)].append(happening)
    for happening in happenings:
        alike = routine.get(type(happening.data), [])
        if len(alike) < _WORTH_SUMMING:
            if not happening.data.detail:
                yield happening, happening.text
        elif happening is alike[-1]:
            figure, sentence = _ROUTINE[type(happening.data)]
            text = sentence(len(alike), sum(getattr(each.data, figure) for each in alike))
            since = "" if alike[0].date == happening.date else f"Since {alike[0].date}, "
            yield happening, since + text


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
