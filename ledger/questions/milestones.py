"""The days that a time slider marks: battles, sieges and missed paydays."""

from dataclasses import dataclass

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.questions.teller import Teller
from projections.visibility import Viewer, seen

# Marks of one kind that lie closer than this share of the campaign become one.
_RESOLUTION = 150


@dataclass(kw_only=True)
class Mark:
    kind: str
    day: int
    date: str
    text: str
    # How many more events it stands for.
    more: int = 0


@dataclass(frozen=True, kw_only=True)
class Milestones:
    first_day: int
    last_day: int
    first_date: str
    last_date: str
    marks: list[Mark]


def milestones_of(engine: Engine, head: Point, viewer: Viewer) -> Milestones:
    teller, first = Teller(engine, head), engine.reader.start.day
    world, marks = engine.worlds.at(head), dict[tuple[str, int], Mark]()
    marked = [model for model in engine.games.events if model.mark]
    for position, _, event in engine.reader.of_types(head, marked):
        if text := seen(viewer, world, event, teller.reach(position).names):
            kind, date = event.mark or "", teller.narrator.date(event.day)
            slot = kind, (event.day - first) * _RESOLUTION // max(1, head.day - first)
            if slot in marks:
                marks[slot].more += 1
            else:
                marks[slot] = Mark(kind=kind, day=event.day, date=date, text=text)
    return Milestones(
        first_day=first,
        last_day=head.day,
        first_date=world.calendar.text(first),
        last_date=world.date,
        marks=list(marks.values()),
    )
