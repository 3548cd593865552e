"""The house book's fields and effects, as rows for SQL and exports."""

from collections.abc import Iterator
from typing import Any

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.events.house import (
    CoinsMoved,
    Effect,
    FieldChanged,
    RealmChanged,
    UnitChanged,
    ValueChanged,
    as_output,
)
from ledger.questions.field_values import fields_seen
from ledger.values.fixed import plain
from projections.visibility import GM

FIELD_COLUMNS = "kind thing_id thing field value"
EFFECT_COLUMNS = "entry date means rule faction thing_id thing field before after change formula"


def field_rows(engine: Engine, point: Point) -> Iterator[dict[str, Any]]:
    world = engine.worlds.at(point)
    for noun in world.book.fields if world.book else ():
        for thing in world.things(noun).present():
            for name, value in fields_seen(world, thing, GM).items():
                row = noun, thing.id, thing.name, name, value
                yield dict(zip(FIELD_COLUMNS.split(), row, strict=True))


def _moved(event: ValueChanged | CoinsMoved) -> tuple[int, str, Any, Any, Any]:
    if isinstance(event, CoinsMoved):
        return event.faction, "treasury", None, None, event.amount
    before, after = event.before, event.after
    change = plain(after - before) if type(before) is int and type(after) is int else None
    return event.thing, event.field, as_output(before), as_output(after), change


def effect_rows(engine: Engine, point: Point) -> Iterator[dict[str, Any]]:
    names, date_of = engine.worlds.at(point).names, engine.reader.date_of
    kinds: list[type[Effect]] = [FieldChanged, UnitChanged, RealmChanged, CoinsMoved]
    kinds += (each.event for game in engine.games if (each := game.statecraft()))
    for _, entry, event in engine.reader.of_types(point, kinds):
        assert isinstance(event, ValueChanged | CoinsMoved)
        thing, *moved = _moved(event)
        rule = event.source if event.means in ("rule", "table", "order") else None
        cause = entry, date_of(event.day), event.means, rule
        row = *cause, names.get(event.faction or 0), thing, names[thing], *moved, event.formula
        yield dict(zip(EFFECT_COLUMNS.split(), row, strict=True))
