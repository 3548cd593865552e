"""Changing one value of one thing: rounding it, holding it to its bounds, and the event."""

from collections.abc import Mapping
from typing import Any

from ledger.events.house import (
    CoinsMoved,
    Effect,
    FieldChanged,
    RealmChanged,
    Sign,
    UnitChanged,
    ValueChanged,
)
from ledger.events.units import HEAD_COUNTS
from ledger.rules.command import Events
from ledger.rules.house.vocabulary import (
    OF_THE_STATE,
    Bounds,
    Exact,
    Term,
    as_figure,
    exact,
    owner_of,
    statecraft,
    term_named,
)
from ledger.rules.outcomes import Fit, refit
from ledger.rules.upkeep import bodies, settings
from ledger.values.calendar import Day
from ledger.values.fixed import ONE
from projections.world import Unit, World

_WHOLE = Bounds()
_BLANK = {name: field.default for name, field in FieldChanged.model_fields.items()}


def _most(world: World, thing: Any, name: str, term: Term) -> Exact:
    if isinstance(thing, Unit) and name in HEAD_COUNTS:
        others: int = thing.roll - getattr(thing, name)
        return settings.LARGEST_UNIT(world.house_rules) - others
    # A sea has no city.
    return 0 if name == "city" and thing.land.sea else (term.bounds or _WHOLE).most


def outcome(world: World, thing: Any, name: str, term: Term, sign: Sign, value: Any) -> Any:
    """What a value becomes. One that is past a bound already may stay there, and go no further."""
    if term.kind != "number":
        return value
    bounds, before = term.bounds or _WHOLE, term.read(world, thing)
    if type(value) is not int:
        value = int(value) if bounds.whole else exact(round(value * ONE))
    after = value if sign == "=" else before + value if sign == "+=" else before - value
    if after < before:
        return max(after, min(bounds.least, before))
    return min(after, max(_most(world, thing, name, term), before))


def event_of(
    world: World,
    day: Day,
    thing: Any,
    name: str,
    term: Term,
    before: Any,
    after: Any,
    told: Mapping[str, Any],
) -> Effect:
    """`told` has the fields of `Effect`, which say what caused it, and perhaps the sign."""
    if name == "treasury" and not term.is_the_books:
        cause = {key: value for key, value in told.items() if key != "sign"}
        return CoinsMoved(day=day, faction=thing.id, amount=after - before, **cause)
    kind: type[ValueChanged] = FieldChanged if term.is_the_books else RealmChanged
    if term is OF_THE_STATE.get(name):
        kind = statecraft(world).event
    elif kind is RealmChanged and isinstance(thing, Unit):
        kind, told = UnitChanged, {"unit": thing.id, **told}
    fields = {
        "day": day,
        "thing": thing.id,
        "faction": owner_of(thing),
        "field": name,
        "seen_by": term.seen_by,
        "before": as_figure(before),
        "after": as_figure(after),
        **told,
    }
    # A book may change a field of every unit every month.
    return FieldChanged.unchecked(**_BLANK | fields) if kind is FieldChanged else kind(**fields)


def with_its_sequel(world: World, event: Effect) -> Events:
    yield event
    if isinstance(event, UnitChanged):
        yield from bodies.destroy_if_empty(world.units[event.unit], event.day)


@refit.register
def _change_again(event: ValueChanged, fit: Fit) -> Events:
    """What was added or taken is added or taken again, and what was set is set."""
    now = fit.now
    thing = next(each[event.thing] for each in now.registers() if event.thing in each)
    term = term_named(now, thing, event.field)
    is_alike = term and type(as_figure(term.read(now, thing))) is type(event.after)
    if not (term and is_alike and term.is_the_books == isinstance(event, FieldChanged)):
        yield from fit.cut(thing.id)
        return
    if isinstance(thing, Unit) and not thing.roll:
        return
    value: Any = event.after
    if term.kind == "number":
        value = exact(value if event.sign == "=" else value - int(event.before))
    before = as_figure(term.read(now, thing))
    sign: Sign = "=" if event.sign == "=" else "+="
    after = as_figure(outcome(now, thing, event.field, term, sign, value))
    figures = event.figures if (before, after) == (event.before, event.after) else None
    told = {"before": before, "after": after, "figures": figures, "faction": owner_of(thing)}
    yield from with_its_sequel(now, event.model_copy(update=told | {"seen_by": term.seen_by}))
