"""What a game keeps in the world, and how that goes into a snapshot and comes back."""

from functools import cache
from typing import Annotated, Any, Protocol, Self, cast

from pydantic import PlainSerializer, PlainValidator, TypeAdapter, ValidationInfo


class _Keeper(Protocol):
    states: dict[str, "GameState"]


class GameState:
    """The base of a dataclass that a game keeps: one for the world, or one for an open battle."""

    __slots__ = ()

    @classmethod
    def of(cls, world: _Keeper) -> Self:
        """The world's own. It begins with every field at its default."""
        if cls.__name__ not in world.states:
            world.states[cls.__name__] = cls()
        return cast(Self, world.states[cls.__name__])


@cache
def _adapter(kind: Any) -> TypeAdapter[GameState]:
    return TypeAdapter(kind)


def _frozen(state: GameState) -> tuple[str, Any]:
    kind: Any = type(state)
    return kind.__name__, _adapter(kind).dump_python(state, mode="json")


def _thawed(frozen: Any, info: ValidationInfo) -> GameState:
    """The context finds a type by its name among the installed games, and imports nothing else."""
    name, fields = frozen
    assert info.context
    return _adapter(info.context(name)).validate_python(fields)


AnyState = Annotated[GameState, PlainValidator(_thawed), PlainSerializer(_frozen)]
