"""What `why` answers with: a reason, and its steps as a reader may be told them."""

import dataclasses
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any

from ledger.events.base import Event, OrderRef
from ledger.questions.past.history import (
    CorrectionNote,
    HistoryLine,
    as_read,
)
from ledger.values.dice import Roll
from ledger.values.messages import say
from projections.narration import Happening
from projections.visibility import Viewer, is_told_all, seen
from projections.world import World


@dataclass(frozen=True, kw_only=True)
class Step:
    entry: int | None
    date: str
    type: str
    text: str
    of: str
    field: str
    before: Any
    after: Any
    arithmetic: str | None
    rule: str
    rolls: tuple[Roll, ...]
    author: str
    why: str | None
    # Tells apart two units that have had one name.
    of_id: int | None = None
    # The GM's words for those it happened to.
    tell: str | None = None
    # The order that it followed from. Only the GM is given it.
    by_order: OrderRef | None = None


@dataclass(frozen=True, kw_only=True)
class Reason:
    id: int
    name: str
    field: str
    value: Any
    # For a value that follows from others. The steps are then those of the others.
    formula: str | None
    steps: list[Step]
    # The steps of units that this one was split from or has taken in.
    inherited: list[Step]
    corrections: list[CorrectionNote]
    # The kind of thing that has the value, such as "unit" or "region".
    kind: str = "unit"
    # How many earlier steps a limit left out.
    omitted: int = 0
    # The ids of other things that have the name and the field too, by their kind.
    namesakes: dict[str, int] = dataclasses.field(default_factory=dict)


def step_of(told: Happening, field: str, before: Any, after: Any, **particulars: Any) -> Step:
    particulars.setdefault("arithmetic", told.data.working(field))
    field, before, after = as_read(told.data, field, before, after)
    particulars.setdefault("rule", told.data.rule)
    return Step(
        before=before,
        after=after,
        entry=told.entry,
        date=told.date,
        type=told.type,
        text=told.text,
        field=field,
        by_order=told.data.by_order,
        rolls=told.data.dice(),
        **particulars,
    )


def as_told(step: Step, event: Event, viewer: Viewer, world: World) -> Step:
    """A player is shown how a figure of theirs moved, and of the cause only what they were told."""
    if viewer.is_gm:
        return step
    step = replace(step, rolls=(), author="", why=None)
    if is_told_all(viewer, world, event):
        return replace(step, text=seen(viewer, world, event) or "") if event.dice() else step
    text = seen(viewer, world, event) or say("You were not told the cause.")
    return replace(step, text=text, type="", arithmetic=None, rule="")


def steps_in(line: HistoryLine, fields: Collection[str], **particulars: Any) -> Iterator[Step]:
    particulars |= {"of": line.unit, "of_id": line.unit_id, "author": line.author, "why": line.why}
    for field, (old, new) in line.changes.items():
        if field in fields:
            yield step_of(line, field, before=old, after=new, **particulars)
