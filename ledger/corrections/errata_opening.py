"""How errata begin: what was corrected, as far as their reader may know, and what it cost them."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from ledger.corrections.changed_sentences import changes_between
from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.engine.records import NOTE
from ledger.engine.worlds import fold_in
from ledger.events.base import Event, Payment
from ledger.events.factions import FactionAdded
from ledger.events.units import Founded
from ledger.rules.clock import Advance
from ledger.store.rows import Entry
from ledger.stories.parts import Change, Section
from ledger.values.messages import joined, plural, say
from projections.visibility import Viewer, seen_happening
from projections.world import World

# Of the sentences of one entry, and of all that were corrected.
_MOST_OF_AN_ENTRY, _MOST_CHANGES = 3, 8


class _Told(NamedTuple):
    text: str
    # If the reader may know all of it.
    event: Event | None


class _Line:
    """One line, from where it parts from the other, as one reader is told it."""

    def __init__(self, engine: Engine, end: Point, viewer: Viewer, parted: Entry) -> None:
        self._engine, self._end, self._viewer, self._parted = engine, end, viewer, parted
        # The last entry that was told, with the world after it, which the next may go on from.
        self._folded: tuple[int, World] | None = None
        since = engine.log.entries_of(engine.log.line(end.entry), after=parted.number)
        # What the clock brought is a consequence, and never what was corrected.
        self.entries = {it.first_version: it for it in since if it.kind not in (Advance.kind, NOTE)}

    def told(self, entry: Entry | None) -> list[_Told]:
        """As a report has it: by how things stood then, and not by what the reader has since."""
        if entry is None:
            return []
        engine, found = self._engine, []
        reached, world = self._folded or (None, None)
        if world is None or reached != entry.parent:
            world = engine.worlds.take(Point.after(engine.log.entry(entry.parent or 0))).world
        for logged in engine.reader.within([entry.positions]):
            event = logged.event.without_dice()
            told = seen_happening(self._viewer, world, event, partial(fold_in, world, logged))
            if told and not event.detail:
                found.append(_Told(told.text, event if told.whole else None))
        self._folded = entry.number, world
        return found

    def money(self) -> Counter[tuple[str, bool]]:
        """The reader's coins, by heading and by whether they came in."""
        sums, own = Counter[tuple[str, bool]](), self._viewer.faction or 0
        for _, _, event in self._engine.reader.about(self._end, own, self._parted.last_position):
            for line in event.lines() if isinstance(event, Payment) else ():
                if line.faction == own and not isinstance(event, FactionAdded):
                    sums[line.heading, line.amount > 0] += abs(line.amount)
        return sums

    def men(self) -> int:
        units = self._engine.worlds.pin(self._end).active_units()
        return sum(unit.men for unit in units if unit.faction == self._viewer.faction)


def _plainly(old: Event | None, new: Event | None) -> str | None:
    """The commonest slips have a sentence of their own."""
    if isinstance(old, Founded) and isinstance(new, Founded) and old.body.men != new.body.men:
        is_all = old.body.model_copy(update={"men": new.body.men}) == new.body
        if is_all and (old.name, old.type) == (new.name, new.type):
            return plural(
                new.body.men,
                "{unit} began with one man, not {before:,}.",
                "{unit} began with {men:,} men, not {before:,}.",
                *(new.name, new.body.men, old.body.men),
            )
    return None


def _corrected(then: _Line, now: _Line) -> Iterator[str | Change]:
    for origin in sorted({*then.entries, *now.entries}):
        old, new = then.entries.get(origin), now.entries.get(origin)
        if old and new and old.command == new.command:
            continue
        was, right = then.told(old), now.told(new)
        events = dict([*was, *right])
        changes = changes_between((it.text for it in was), (it.text for it in right))
        for change in changes[:_MOST_OF_AN_ENTRY]:
            yield _plainly(events.get(change.was), events.get(change.now)) or change


def _effects(then: _Line, now: _Line) -> Iterator[str]:
    before, after = then.money(), now.money()
    moved = {key: after[key] - before[key] for key in {**before, **after}}
    for (heading, came_in), by in sorted(moved.items(), key=lambda each: -abs(each[1])):
        if by > 0 and came_in:
            yield say("You have received {coins:,} more in {heading}.", by, heading)
        elif by < 0 and came_in:
            yield say("You have received {coins:,} less in {heading}.", -by, heading)
        elif by > 0:
            yield say("You have paid {coins:,} more in {heading}.", by, heading)
        elif by < 0:
            yield say("You have paid {coins:,} less in {heading}.", -by, heading)
    if (men := now.men()) != (counted := then.men()):
        yield plural(
            men,
            "That leaves you one fit man, not {before:,}.",
            "That leaves you {men:,} fit men, not {before:,}.",
            *(men, counted),
        )


def opening(
    engine: Engine, published: Point, viewer: Viewer, point: Point, reader: Viewer
) -> Iterator[Section]:
    """`viewer` read the campaign as it was published, and is `reader` at the point it has now."""
    log = engine.log
    parted = log.entry(log.line(published.entry).last_shared(log.line(point.entry)))
    then, now = _Line(engine, published, viewer, parted), _Line(engine, point, reader, parted)
    if found := list(islice(_corrected(then, now), _MOST_CHANGES)):
        yield Section(
            say("What was corrected"),
            [each for each in found if isinstance(each, str)],
            changes=[each for each in found if isinstance(each, Change)],
        )
    if viewer.faction and reader.faction and (effects := list(_effects(then, now))):
        yield Section(say("What it means for you"), [joined(effects)])
