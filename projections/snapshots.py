"""A world as bytes and back, for snapshots and copies."""

import inspect
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from ledger.values.release import FORMAT, RELEASE
from ledger.values.stored_messages import STORING
from projections.games import Games
from projections.world import World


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


def copy_of(world: World) -> World:
    return thaw(freeze(world), world.games)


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
