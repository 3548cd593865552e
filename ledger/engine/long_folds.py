"""Folding stored events as fast as can be. It comes to the same world as `apply` on each would.

Most of a log is wages and a house book's fields. A long fold reads them as bare fields, in a fifth
of the time of models.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import groupby, repeat
from operator import itemgetter, length_hint
from types import GenericAlias, NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from ledger.engine.reading import Logged, LogReader
from ledger.events.base import Event
from ledger.values.errors import Damaged
from ledger.values.ids import HoldsId, HoldsNoId
from ledger.values.messages import say
from projections.projection import need_only_fields
from projections.world import World

# What a projection raises when an event does not fit the world.
MISFITS = (LookupError, TypeError, ValueError, AssertionError)
_LONG_FOLD = 5_000
_SHAPE, _BODY = itemgetter(0, 1), itemgetter(2)


def _is_plain(hint: Any) -> bool:
    """Whether msgspec takes no value of this type that Pydantic would refuse."""
    origin, inner = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _is_plain(inner[0]) and all(isinstance(it, HoldsId | HoldsNoId) for it in inner[1:])
    if origin in (Union, UnionType):
        return all(map(_is_plain, inner))
    return origin is Literal or hint in (int, str, bool, NoneType)


@cache
def _reader(model: type[Event]) -> Callable[[str], list[Any]] | None:
    """For an event of plain numbers and texts. It refuses all that the model would."""
    # Only long work gains more than the import costs.
    import msgspec  # noqa: PLC0415

    model.model_rebuild()
    checks, shape = model.__pydantic_decorators__, list[Any]()
    if checks.field_validators or checks.model_validators:
        return None
    if model.model_config != Event.model_config:
        return None
    for name, field in model.model_fields.items():
        if _is_plain(hint := field.rebuild_annotation()) and not field.default_factory:
            shape.append((name, hint) if field.is_required() else (name, hint, field.default))
        elif field.default is None:
            # Such as its rolls. An event that has any is left to the model.
            shape.append((name, None, None))
        else:
            return None
    bare = msgspec.defstruct(model.kind, shape, kw_only=True, forbid_unknown_fields=True, gc=False)
    with suppress(TypeError):
        return msgspec.json.Decoder(GenericAlias(list, bare)).decode
    return None


def bare_run(model: type[Event], version: int, texts: Sequence[str]) -> list[Any] | None:
    """None if they must be read as models, which also say what is wrong with one."""
    read = _reader(model) if version == model.stored_version else None
    with suppress(ValueError, TypeError):
        if read and len(run := read(f"[{','.join(texts)}]")) == len(texts):
            return run
    return None


def does_not_follow(logged: Logged) -> Damaged:
    return Damaged(say("entry {entry} does not follow from those before it", logged.entry))


def _runs(reader: LogReader, page: range, *, bare: bool) -> Iterator[tuple[type[Event], list[Any]]]:
    games = reader.games
    for (kind, version), alike in groupby(reader.log.bodies(page), _SHAPE):
        texts = list(map(_BODY, alike))
        model = games.events.get(kind) if bare and len(texts) > 1 else None
        is_fit = model and need_only_fields(games.handlers[model])
        if model and is_fit and (run := bare_run(model, version, texts)):
            yield model, run
        else:
            run = reader.run(kind, version, texts)
            yield type(run[0]), run


def fold_stored(reader: LogReader, world: World, page: range, in_all: int) -> None:
    """One page of a fold of so many events. The hottest loop there is, so it calls little."""
    for model, run in _runs(reader, page, bare=in_all > _LONG_FOLD):
        handlers, events = world.games.handlers[model], iter(run)
        try:
            if len(handlers) == 1 and type(run[0]) is not model:
                deque(map(handlers[0], repeat(world), events), maxlen=0)
                world.day = run[-1].day
            for event in events:
                world.day = event.day
                for handler in handlers:
                    handler(world, event)
        except MISFITS as error:
            at = page[len(run) - length_hint(events) - 1]
            raise does_not_follow(next(reader.within([range(at, at + 1)]))) from error
        page = page[len(run) :]
