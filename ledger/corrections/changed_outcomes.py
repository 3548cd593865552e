"""The battles, marches, sieges and treaties in which two lines differ."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ledger.engine.reading import LogReader, Point
from ledger.events.base import Event
from ledger.rules.outcomes import gist_fields
from ledger.store.rows import Entry
from ledger.values.ids import with_ids_swapped
from ledger.values.messages import joined, listed, say
from projections.world import World

# Its first three parts say which outcome it is, and the rest how it went.
Gist = tuple[object, ...]


@dataclass(frozen=True, kw_only=True)
class ChangedOutcome:
    date: str
    type: str
    # None for one that is new, and for one that no longer happens.
    was: str | None
    now: str | None
    # Where it was told as it was: the tags of reports, the players' links or the webhook's posts.
    published: list[str]

    def __str__(self) -> str:
        was, now = self.was, self.now
        text = (
            say("{was} Now: {now}", was, now)
            if was and now
            else say("No longer: {was}", was)
            if was
            else say("New: {now}", now)
        )
        if self.published:
            return say(
                "{date} ! {text} Published in {published}.", self.date, text, listed(self.published)
            )
        return joined([self.date, text], "   ")


@dataclass(frozen=True)
class Version:
    """How things went from where two lines part: what stood out, and where it all ended."""

    alarms: list[Event]
    outcomes: list[Event]
    world: World


def notable_since(reader: LogReader, tip: Entry, other: Entry) -> tuple[list[Event], list[Event]]:
    """The alarms and the outcomes that one line has after it parts from another."""
    log, types = reader.log, reader.games.events
    parted = log.entry(log.line(tip).last_shared(log.line(other)))
    notable = [each for each in types if each.alarming or gist_fields(each)]
    found = [e for _, _, e in reader.of_types(Point.after(tip), notable, parted.last_position)]
    return [e for e in found if e.alarming], [e for e in found if gist_fields(type(e))]


def gists_in(world: World) -> Callable[[Event], Gist]:
    """Things go by their keys, which neither a mended name nor a merge changes."""
    things = (thing for register in world.registers() for thing in register.values())
    keys = {thing.id: thing.first_name for thing in things}

    def gist(event: Event) -> Gist:
        keyed = with_ids_swapped(event, lambda id: keys.get(id, id))
        return (event.day, event.kind, *(getattr(keyed, f) for f in gist_fields(type(event)) or ()))

    return gist


def _only_in(
    these: list[tuple[Gist, Event]], those: list[tuple[Gist, Event]]
) -> Iterator[tuple[Gist, Event]]:
    there = Counter(gist for gist, _ in those)
    for gist, event in these:
        there[gist] -= 1
        if there[gist] < 0:
            yield gist, event


def changed_outcomes(
    old: Version, new: Version, told_in: Callable[[dict[Gist, Event]], dict[Gist, list[str]]]
) -> list[ChangedOutcome]:
    """`told_in` is given the outcomes that are gone, and says where each was published."""
    before, after = (
        list(zip(map(gists_in(each.world), each.outcomes), each.outcomes, strict=True))
        for each in (old, new)
    )
    gone, come = list(_only_in(before, after)), defaultdict[Gist, list[Event]](list)
    for gist, event in _only_in(after, before):
        come[gist[:3]].append(event)
    published = told_in(dict(gone)) if gone else {}

    def change(event: Event, was: Event | None, now: Event | None, told: list[str]) -> None:
        outcome = ChangedOutcome(
            date=new.world.calendar.text(event.day),
            type=event.kind,
            was=was.tell(old.world.names) if was else None,
            now=now.tell(new.world.names) if now else None,
            published=told,
        )
        found.append((event.day, outcome))

    found: list[tuple[int, ChangedOutcome]] = []
    for gist, event in gone:
        same = come[gist[:3]]
        change(event, event, same.pop(0) if same else None, published.get(gist, []))
    for event in (event for events in come.values() for event in events):
        change(event, None, event, [])
    return [outcome for _, outcome in sorted(found, key=lambda dated: dated[0])]
