"""What the house book did, summed up once there is too much of it to read line by line."""

from collections import Counter
from collections.abc import Hashable

from ledger.events.base import Event, Names
from ledger.events.house import (
    BookRolled,
    BookSaid,
    CoinsMoved,
    Effect,
    EffectSkipped,
    Figure,
    Means,
    UnitChanged,
    ValueChanged,
    as_text,
)
from ledger.values.fixed import ONE, plain
from ledger.values.messages import joined, listed, say, template
from ledger.values.terms import field_term
from ledger.values.wording import counted, figure, men

# Up to so many, each keeps its own line and its date.
TOLD_ONE_BY_ONE = 24
_THINGS_NAMED = 8
_BY: dict[Means, str] = {
    "rule": template('By the rule "{source}", {changes}.'),
    "table": template('By the table "{source}", {changes}.'),
    "hand": template("By the GM's word, {changes}."),
    "book": template("To fit the new house book, {changes}."),
}


def topic_of(event: Event, whole: bool) -> Hashable:
    """What is summed together, or None. A cause that the reader is not told parts nothing."""
    match event:
        case Effect() if event.means in _BY and not event.detail:
            cause = (event.means, event.source) if whole else None
            return type(event), cause, getattr(event, "field", None)
        case BookRolled(total=None):
            return BookRolled, event.source
        case EffectSkipped():
            return EffectSkipped, event.source, event.formula
        case BookSaid():
            return BookSaid, event.text
    return None


def _signed(change: int) -> str:
    size = figure(plain(change), None)
    return say("+{size}", size) if change > 0 else size


class Sum:
    """The events of one topic. `text` is the first one's, as its reader is told it."""

    def __init__(self, first: Event, text: str, whole: bool) -> None:
        self.first, self._text, self._whole = first, text, whole
        self._times = 0
        # By thing: how far a number has moved, or what any other value has become.
        self._moved: Counter[int] = Counter()
        self._became: dict[int, Figure] = {}

    def add(self, event: Event) -> None:
        self._times += 1
        match event:
            case CoinsMoved():
                self._moved[event.faction] += event.amount * ONE
            case ValueChanged(after=bool() | str()):
                self._became[event.thing] = event.after
            case ValueChanged():
                self._moved[event.thing] += int(event.after) - int(event.before)

    def told(self, names: Names | None = None) -> str:
        """With `names`, it tells of the things that changed most."""
        first, times = self.first, self._times
        if times == 1:
            return self._text
        if isinstance(first, BookRolled):
            return say("{source}: {times:,} rolls.", first.source, times)
        if not isinstance(first, Effect):
            return joined([self._text, say("({times:,} times)", times)])
        changes = self._itemised(names) if names else self._in_all()
        if not self._whole:
            return say("All told, {changes}.", changes)
        return first.say(_BY[first.means], {}, changes=changes)

    @property
    def _field(self) -> str:
        first = self.first
        return first.field_name if isinstance(first, ValueChanged) else field_term("treasury")

    @property
    def _counts_men(self) -> bool:
        return isinstance(self.first, UnitChanged) and self.first.field == "men"

    def _move(self, who: str, by: int) -> str:
        if self._counts_men and by < 0:
            return say("{who} lost {men}", who, men(-by // ONE))
        if self._counts_men:
            return say("{who} gained {men}", who, men(by // ONE))
        return say("the {field} of {who} changed by {by}", self._field, who, _signed(by))

    def _in_all(self) -> str:
        if self._became:
            return say("{field} changed {times:,} times", self._field, self._times)
        if self._counts_men:
            return self._move(counted(len(self._moved), "unit", "units"), self._moved.total())
        return say(
            "{field} changed {times:,} times, by {by} in all",
            *(self._field, self._times, _signed(self._moved.total())),
        )

    def _itemised(self, names: Names) -> str:
        most_first = sorted(self._moved.items(), key=lambda each: -abs(each[1]))
        changes = [self._move(names[thing], by) for thing, by in most_first]
        changes += (
            say("the {field} of {who} became {value}", self._field, names[thing], as_text(value))
            for thing, value in self._became.items()
        )
        if len(changes) <= _THINGS_NAMED:
            return listed(changes)
        return say("{in_all}; among them, {some}", self._in_all(), listed(changes[:3]))
