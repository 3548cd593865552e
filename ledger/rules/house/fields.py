"""The book's fields: their first values, the GM's word on them, and units that merge or split."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from pydantic import TypeAdapter, ValidationError

from ledger.events.house import BookField, FieldBegan, Means
from ledger.rules.command import Events
from ledger.rules.house.changes import event_of, outcome
from ledger.rules.house.vocabulary import Bounds, Term, living, owner_of, term_of
from ledger.values.adjustments import adjusted, is_adjustment
from ledger.values.calendar import Day
from ledger.values.errors import Refused, blaming, unknown
from ledger.values.messages import say
from ledger.values.names import field_name
from ledger.values.wording import figure
from projections.world import Unit, World


def beginnings(world: World, day: Day) -> Events:
    """So that a later book with another `start` leaves every thing its value."""
    for noun, fields in world.book.fields.items() if world.book else ():
        for thing in living(world, noun):
            own = world.field_values.get(thing.id, {})
            for field in [] if len(own) == len(fields) else fields.values():
                if field.name not in own:
                    yield FieldBegan(
                        day=day,
                        means="book",
                        is_open=True,
                        thing=thing.id,
                        faction=owner_of(thing),
                        field=field.name,
                        # A start is no news, and would tell everyone that the thing is there.
                        seen_by="gm" if field.seen_by == "gm" else "owner",
                        before=field.start,
                        after=field.start,
                    )


def _set(
    world: World, thing: Any, field: BookField, after: Any, means: Means, other: str = ""
) -> Events:
    term = term_of(field)
    before = term.read(world, thing)
    if before != after or means == "hand":
        told = {"means": means, "source": other, "is_open": True}
        yield event_of(world, world.day, thing, field.name, term, before, after, told)


def _held(field: BookField, value: Any) -> Any:
    term = term_of(field)
    if term.kind != "number":
        return value
    bounds = term.bounds or Bounds()
    return max(bounds.least, min(int(value) if bounds.whole else value, bounds.most))


def fitted_to(world: World, fields: Sequence[BookField]) -> Events:
    """The values that an earlier book left, within a new one's bounds."""
    for field in fields:
        for thing in living(world, field.noun):
            value = _held(field, term_of(field).read(world, thing))
            yield from _set(world, thing, field, value, "book")


def _typed(name: str, term: Term, now: Any, text: str) -> Any:
    bounds = term.bounds or Bounds()
    if term.kind == "number":
        # A figure that is set is read as a change from nothing.
        change = (
            text if is_adjustment(text) else f"-={text[1:]}" if text[:1] == "-" else f"+={text}"
        )
        start = float(now) if isinstance(now, Fraction) else now
        value = Fraction(adjusted(name, start if change is text else 0, change, whole=bounds.whole))
        if not bounds.least <= value <= bounds.most:
            least, most = (figure(float(each), 6) for each in (bounds.least, bounds.most))
            raise Refused(
                say("{field} goes from {least} to {most}.", name.capitalize(), least, most),
                say("That would make it {value}.", figure(float(value), 6)),
            )
        return value
    if is_adjustment(text):
        raise Refused(
            say("{field} is no number, so give its new value in full.", name.capitalize())
        )
    try:
        return TypeAdapter(bool).validate_python(text) if term.kind == "truth" else text
    except ValidationError as error:
        raise Refused(
            say('{field} must be yes or no, not "{text}".', name.capitalize(), text)
        ) from error


def ruled(world: World, thing: Any, values: Sequence[tuple[str, str]]) -> Events:
    """The GM's word."""
    fields = world.fields_of(thing.noun)
    for name, text in values:
        if not (field := fields.get(field_name(name))):
            raise unknown(say("field of the house book"), name, fields)
        term = term_of(field)
        with blaming("field"):
            value = _typed(field.name, term, term.read(world, thing), text)
        yield from _set(world, thing, field, value, "hand")


def _numbers(world: World) -> Iterator[tuple[BookField, Term]]:
    terms = ((field, term_of(field)) for field in world.fields_of("unit").values())
    return ((field, term) for field, term in terms if term.kind == "number")


def merged(world: World, host: Unit, other: Unit) -> Events:
    """Before their men join. What is no number stays the host's."""
    for field, term in _numbers(world):
        own, theirs = term.read(world, host), term.read(world, other)
        average = Fraction(own * host.roll + theirs * other.roll) / (host.roll + other.roll)
        value = own + theirs if field.summed else average
        value = outcome(world, host, field.name, term, "=", value)
        yield from _set(world, host, field, value, "merge", other.name)


def split(world: World, rest: Unit, part: Unit) -> Events:
    """After their men have parted."""
    for field in world.fields_of("unit").values():
        term = term_of(field)
        whole = share = term.read(world, rest)
        if field.summed:
            share = Fraction(whole * part.roll) / (rest.roll + part.roll)
            share = outcome(world, part, field.name, term, "=", share)
            yield from _set(world, rest, field, _held(field, whole - share), "split", rest.name)
        yield from _set(world, part, field, share, "split", rest.name)
