"""A world as bytes and back, for snapshots and copies."""

import inspect
from copy import deepcopy
from dataclasses import fields, is_dataclass, replace
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from ledger.values.release import FORMAT, RELEASE
from ledger.values.stored_messages import STORING
from projections.games import Games
from projections.register import Register
from projections.world import World

_ATOMS = frozenset({int, str, bool, type(None)})


@cache
def _adapter() -> TypeAdapter[World]:
    return TypeAdapter(World)


def without_blank_states(world: World) -> World:
    """Merely looking at a game's state makes one, and that must not tell two worlds apart."""
    return replace(world, states={k: s for k, s in world.states.items() if s != type(s)()})


def freeze(world: World) -> bytes:
    return _adapter().dump_json(without_blank_states(world), exclude={"games"}, context=STORING)


def thaw(frozen: bytes, games: Games[Any]) -> World:
    world = _adapter().validate_json(frozen, context=games.state_named)
    world.games = games
    return world


@cache
def _fields_of(kind: Any) -> list[str] | None:
    """Of a dataclass that is not frozen."""
    is_open = is_dataclass(kind) and kind.__setattr__ is object.__setattr__
    return [each.name for each in fields(kind)] if is_open else None


def _copied(value: Any) -> Any:
    kind: Any = type(value)
    if kind is dict:
        return {key: it if type(it) in _ATOMS else _copied(it) for key, it in value.items()}
    if kind is list:
        return [it if type(it) in _ATOMS else _copied(it) for it in value]
    if isinstance(value, Register):
        return Register(value.kind, {id: _copied(thing) for id, thing in value.items()})
    if (names := _fields_of(kind)) is not None:
        made = object.__new__(kind)
        for name in names:
            it = getattr(value, name)
            setattr(made, name, it if type(it) in _ATOMS else _copied(it))
        return made
    try:
        # What has a hash cannot change, such as a frozen model of numbers, and so is shared.
        hash(value)
    except TypeError:
        return deepcopy(value)
    return value


def copy_of(world: World) -> World:
    """As a snapshot of it would thaw, in half the time."""
    copy: World = _copied(without_blank_states(world))
    return copy


def _sources_of(game: object) -> list[Path]:
    module = Path(inspect.getfile(type(game)))
    in_a_package = module.with_name("__init__.py").exists()
    return sorted(module.parent.rglob("*.py")) if in_a_package else [module]


@cache
def fingerprint(games: Games[Any]) -> bytes:
    """Differs whenever the projections may, so nobody has to remember to retire old snapshots."""
    digest = sha256(f"{RELEASE} {FORMAT}".encode())
    _core, *others = games
    for source in (
        *sorted(Path(__file__).parent.glob("*.py")),
        *(s for g in others for s in _sources_of(g)),
    ):
        digest.update(source.read_bytes())
    return digest.digest()
