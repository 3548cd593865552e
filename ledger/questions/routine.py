"""Routine events summed up, so that the rest stand out."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace

from ledger.events.base import Event
from ledger.events.battles import WoundedRecovered
from ledger.events.books import ContractPaid, InstalmentPaid
from ledger.events.factions import IncomeReceived
from ledger.events.house import BookSaid
from ledger.events.payday import WagesPaid
from ledger.questions.effect_sums import TOLD_ONE_BY_ONE, Sum, topic_of
from ledger.values.messages import say
from projections.narration import Happening

_WORTH_SUMMING = 3
# For each routine event: its figure, and the sentence for a count of them and their total.
_ROUTINE: dict[type[Event], tuple[str, Callable[[int, int], str]]] = {
    IncomeReceived: (
        "amount",
        lambda count, total: say("{count:,} incomes brought in {total:,}.", count, total),
    ),
    WagesPaid: (
        "amount",
        lambda count, total: say("{count:,} wage bills were paid: {total:,}.", count, -total),
    ),
    ContractPaid: (
        "coins",
        lambda count, total: say("{count:,} payments under contracts: {total:,}.", count, total),
    ),
    InstalmentPaid: (
        "coins",
        lambda count, total: say("{count:,} instalments were paid: {total:,}.", count, total),
    ),
    WoundedRecovered: (
        "recovered",
        lambda _, total: say("{total:,} wounded returned to their units.", total),
    ),
}


def with_effects_summed(
    happenings: Sequence[Happening], is_told_all: Callable[[Event], bool] = lambda _: True
) -> Sequence[Happening]:
    """A sum stands at the last that it covers. What the book says comes last, since it is long."""
    topics = [topic_of(each.data, is_told_all(each.data)) for each in happenings]
    if len(topics) - topics.count(None) <= TOLD_ONE_BY_ONE:
        return happenings
    sums: dict[Hashable, tuple[Happening, Sum]] = {}
    last = {topic: at for at, topic in enumerate(topics)}
    kept = []
    for at, (happening, topic) in enumerate(zip(happenings, topics, strict=True)):
        if topic is None:
            kept.append(happening)
            continue
        if topic not in sums:
            event = happening.data
            sums[topic] = happening, Sum(event, happening.text, is_told_all(event))
        first, total = sums[topic]
        total.add(happening.data)
        if at == last[topic]:
            text = total.told()
            if first.date != happening.date:
                text = say("Since {date}: {sum}", first.date, text)
            kept.append(replace(happening, text=text))
    return sorted(kept, key=lambda each: isinstance(each.data, BookSaid))


def summed_up(happenings: Sequence[Happening]) -> Iterator[tuple[Happening, str]]:
    """Each line with the happening that it stands at: for a sum, the last that it covers."""
    happenings = with_effects_summed(happenings)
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
            first = alike[0].date
            yield (
                happening,
                text if first == happening.date else say("Since {date}, {sum}", first, text),
            )
