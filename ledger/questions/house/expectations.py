"""What the house book's rules would do in a forecast, summed up rule by rule."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ledger.events.base import Event
from ledger.events.house import CoinsMoved, EffectSkipped, ValueChanged
from ledger.rules.layout import Layout
from ledger.values.fixed import ONE, plain
from ledger.values.messages import listed, say
from projections.world import World


@dataclass(frozen=True, kw_only=True)
class Expected:
    rule: str
    # For an effect that would be skipped, its formula.
    field: str
    # How often it would change the field, and of how many things.
    times: int
    things: int
    # The sum of the changes. None for what is no number.
    change: float | None
    first: str
    skipped: bool = False


class Expectations:
    def __init__(self) -> None:
        self._things: defaultdict[tuple[str, str, bool], Counter[int | None]] = defaultdict(Counter)
        self._sums: dict[tuple[str, str, bool], int] = {}
        self._first: dict[tuple[str, str, bool], str] = {}

    def take(self, world: World, event: Event) -> None:
        thing: int | None
        change = None
        match event:
            case ValueChanged(means="rule", before=before, after=after):
                key, thing = (event.source, event.field, False), event.thing
                change = after - before if type(after) is int and type(before) is int else None
            case CoinsMoved():
                key, thing, change = (
                    (event.source, "treasury", False),
                    event.faction,
                    event.amount * ONE,
                )
            case EffectSkipped():
                key, thing = (event.source, event.formula, True), event.thing
            case _:
                return
        self._things[key][thing] += 1
        if key not in self._first:
            self._first[key] = world.date
        if change is not None:
            self._sums[key] = self._sums.get(key, 0) + change

    def rows(self) -> Iterator[Expected]:
        for key, things in self._things.items():
            rule, field, skipped = key
            yield Expected(
                rule=rule,
                field=field,
                times=things.total(),
                things=len(things),
                change=plain(self._sums[key]) if key in self._sums else None,
                first=self._first[key],
                skipped=skipped,
            )


def show_expected(out: Layout, effects: Sequence[Expected], assumed_dice: Sequence[str]) -> None:
    if done := [each for each in effects if not each.skipped]:
        out.line()
        out.table(
            (say("Rule"), say("Changes"), say("In all"), say("Times"), say("Things"), say("From")),
            ((it.rule, it.field, it.change, it.times, it.things, it.first) for it in done),
        )
    for each in (each for each in effects if each.skipped):
        out.line(
            say(
                "! {rule} would skip {formula} on {date}: it cannot be worked out.",
                *(each.rule, each.field, each.first),
            ),
            "alarm",
        )
    if assumed_dice:
        out.line(say("It assumes average dice for {rules}.", listed(assumed_dice)), "faint")
