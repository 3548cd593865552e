"""Why a treasury, an income or a debt is what it is."""

from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from ledger.engine.engine import Engine
from ledger.engine.reading import Logged, Point
from ledger.events.base import Names, Payment
from ledger.events.books import ObligationEvent
from ledger.events.factions import FactionAdded, IncomeSet
from ledger.events.house import RealmChanged
from ledger.questions.money.treasuries import source_of
from ledger.questions.past.history import (
    corrections_touching,
)
from ledger.questions.past.steps import Reason, Step, as_told, step_of
from ledger.questions.teller import Teller
from ledger.values.fixed import ONE
from ledger.values.messages import joined, say
from projections.register import Thing
from projections.visibility import Viewer

_SETTING: dict[str, Any] = {
    "balance": ObligationEvent,
    "arrears": ObligationEvent,
    "income": FactionAdded | IncomeSet,
}


def _itemised(event: Payment, names: Names) -> str | None:
    lines = event.lines()
    if not any(line.source for line in lines):
        return event.working("treasury")
    parts = (
        say("{source_of} {amount:,}", source_of(event, line, names) or line.heading, line.amount)
        for line in lines
    )
    return say("{a} = {b:,}", joined(parts, " + "), event.amount)


class _Move(NamedTuple):
    logged: Logged
    before: int
    after: int


def _moves(engine: Engine, point: Point, thing: int, field: str) -> Iterator[_Move]:
    """The first event with the value, each that changed it, and each that says why it did not."""
    value: int | None = None
    for logged in engine.reader.about(point, thing):
        event, before = logged.event, value
        if field == "treasury" and isinstance(event, Payment):
            lines = [line for line in event.lines() if line.faction == thing]
            value = (value or 0) + sum(line.amount for line in lines)
            if value != before or any(line.source for line in lines):
                yield _Move(logged, before or 0, value)
        elif isinstance(event, RealmChanged) and (event.thing, event.field) == (thing, field):
            value = int(event.after) // ONE
            yield _Move(logged, before or 0, value)
        elif isinstance(event, _SETTING.get(field, ())):
            value = int(getattr(event, field))
            if value != before:
                yield _Move(logged, before or 0, value)


def of_money(
    engine: Engine, point: Point, thing: Thing, field: str, limit: int | None, viewer: Viewer
) -> Reason:
    """A faction's treasury or income, or the balance or the arrears of a loan or a contract.

    A treasury has a step for every wage, so only those within the limit are kept and worded.
    """
    teller, world = Teller(engine, point), engine.worlds.at(point)
    kept = deque(enumerate(_moves(engine, point, thing.id, field), 1), maxlen=limit)
    steps: list[Step] = []
    for _, (logged, before, after) in kept:
        event, told, entry = logged.event, teller.tell(logged), teller.entry(logged.entry)
        moved: dict[str, Any] = {"before": before, "after": after}
        if field == "treasury" and isinstance(event, Payment):
            moved["arithmetic"] = _itemised(event, teller.narrator.names)
        moved |= {"of": thing.name, "of_id": thing.id}
        step = step_of(told, field, **moved, author=entry.author, why=entry.why)
        steps.append(as_told(step, event, viewer, world))
    return Reason(
        id=thing.id,
        name=thing.name,
        kind=thing.noun,
        field=field,
        value=steps[-1].after if steps else 0,
        formula=None,
        steps=steps,
        omitted=kept[-1][0] - len(kept) if kept else 0,
        inherited=[],
        corrections=corrections_touching(teller, {thing.id}),
    )
