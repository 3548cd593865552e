"""Routine events summed up, so that the rest stand out."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from ledger.events.base import Event
from ledger.events.battles import WoundedRecovered
from ledger.events.books import ContractPaid, InstalmentPaid
from ledger.events.factions import IncomeReceived
from ledger.events.payday import WagesPaid
from projections.narration import Happening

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
