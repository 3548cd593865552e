"""Fields that hold an id, and giving a model's things other ids, as a merge must."""

from collections.abc import Callable, Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, TypeAlias, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel

M = TypeVar("M", bound=BaseModel)


class HoldsId:
    """Marks a type whose whole numbers are ids."""


class HoldsNoId:
    """Marks a type whose whole numbers are counts, coins, days or the like."""


Id: TypeAlias = Annotated[int, HoldsId()]
Swap = Callable[[int], Any]


class _Visitor(NamedTuple):
    swap: Swap
    # Is shown each plain `int` of an installed game, which may or may not be an id, and its field.
    doubt: Callable[[str, int], object]


_Step = Callable[[Any, _Visitor], Any]


def _untouched(value: Any, visitor: _Visitor) -> Any:
    return value


def _an_id(value: Any, visitor: _Visitor) -> Any:
    return visitor.swap(value) if type(value) is int else value


def _a_model(value: Any, visitor: _Visitor) -> Any:
    if not isinstance(value, BaseModel):
        return value
    steps = _steps(type(value)).items()
    return value.model_copy(update={f: step(getattr(value, f), visitor) for f, step in steps})


def _doubted(field: str) -> _Step:
    def step(value: Any, visitor: _Visitor) -> Any:
        if type(value) is int:
            visitor.doubt(field, value)
        return value

    return step


def _of_container(origin: Any, steps: Sequence[_Step]) -> _Step:
    def step(value: Any, visitor: _Visitor) -> Any:
        if origin in (Union, UnionType):
            # Each alternative leaves alone what is not of its own shape.
            for each in steps:
                value = each(value, visitor)
        elif isinstance(value, dict):
            return {steps[0](key, visitor): steps[-1](each, visitor) for key, each in value.items()}
        elif isinstance(value, tuple | list | set | frozenset):
            places = enumerate(value)
            return type(value)(steps[nth % len(steps)](each, visitor) for nth, each in places)
        return value

    return step


def _step_for(hint: Any, plain: _Step) -> _Step:
    origin, inner = get_origin(hint), get_args(hint)
    if origin is Annotated:
        if any(isinstance(mark, HoldsId) for mark in inner[1:]):
            return _an_id
        is_a_number = any(isinstance(mark, HoldsNoId) for mark in inner[1:])
        return _untouched if is_a_number else _step_for(inner[0], plain)
    if hint is int:
        return plain
    if origin is None:
        return _a_model if isinstance(hint, type) and issubclass(hint, BaseModel) else _untouched
    steps = [_step_for(each, plain) for each in inner if each not in (..., NoneType)]
    return _untouched if set(steps) <= {_untouched} else _of_container(origin, steps)


@cache
def _steps(model: type[BaseModel]) -> dict[str, _Step]:
    """For each field that may hold an id. Our own plain numbers are none, as a test holds."""
    model.model_rebuild()
    steps = {}
    for name, field in model.model_fields.items():
        home = next(each for each in model.__mro__ if name in vars(each).get("__annotations__", ()))
        is_ours = home.__module__.startswith("ledger.")
        plain = _untouched if is_ours else _doubted(f"{home.__name__}.{name}")
        steps[name] = _step_for(field.rebuild_annotation(), plain)
    return {name: step for name, step in steps.items() if step is not _untouched}


@cache
def id_fields(model: type[BaseModel]) -> frozenset[str]:
    """The fields that hold one id."""
    fields = model.model_fields.items()
    return frozenset(name for name, each in fields if each.rebuild_annotation() in (Id, Id | None))


def with_ids_swapped(model: M, swap: Swap) -> M:
    """A copy, with each id as `swap` gives it."""
    swapped: M = _a_model(model, _Visitor(swap, lambda field, value: None))
    return swapped


def doubtful_numbers(model: BaseModel) -> list[tuple[str, int]]:
    """The numbers whose types do not say whether they are ids, each with its class and field."""
    found: list[tuple[str, int]] = []
    _a_model(model, _Visitor(lambda id: id, lambda *place: found.append(place)))
    return found


def noting(found: list[int]) -> Swap:
    """A swap that changes nothing, and adds each id that it is asked about to a list."""

    def note(id: int) -> int:
        found.append(id)
        return id

    return note


def ids_in(model: BaseModel) -> list[int]:
    """Every id that a model holds, at any depth."""
    found: list[int] = []
    with_ids_swapped(model, noting(found))
    return found
