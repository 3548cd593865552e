"""Finding the installed games."""

from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points

from ledger.games import IN_ORDER
from ledger.rules.core import Core
from ledger.rules.game import Game
from ledger.rules.rulebook import Rulebook
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.on_demand import load_whole
from ledger.values.release import GAMES_GROUP, is_built_in

_LOADED_ON_DEMAND = (
    *("campaign", "corrections", "engine", "files", "games", "locales", "maps", "plugin"),
    *("questions", "rules", "scheduler", "sql", "stories"),
)


def _place(point: EntryPoint) -> tuple[int, str]:
    return IN_ORDER.index(point.name) if is_built_in(point.module) else len(IN_ORDER), point.name


def _package_of(point: EntryPoint) -> str:
    return f"{point.dist.name} {point.dist.version}" if point.dist else point.module


def _loaded(point: EntryPoint) -> Game:
    try:
        game = point.load()()
        if not isinstance(game, Game) or game.name != point.name:
            raise TypeError(f'{point.value} must be a subclass of Game named "{point.name}"')
    except Exception as error:
        raise Refused(
            say(
                "The game {point}, of the package {package_of}, cannot be loaded ({name}: "
                "{error}).",
                *(point.name, _package_of(point), type(error).__name__, error),
            ),
            say("Upgrade or uninstall that package."),
        ) from error
    return game


@cache
def installed_games() -> Rulebook:
    points = sorted(entry_points(group=GAMES_GROUP), key=_place)
    packages = {point.name: _package_of(point) for point in points if not is_built_in(point.module)}
    return Rulebook([Core(), *map(_loaded, points)], packages)


def load_everything() -> None:
    """Before threads start. Two that import in a circle would each be handed half a module."""
    for name in _LOADED_ON_DEMAND:
        load_whole(import_module(f"ledger.{name}"))
    installed_games().states()
