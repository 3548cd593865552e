"""Finding the installed games."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from ledger.rules.core import Core
from ledger.rules.game import Game
from ledger.rules.rulebook import Rulebook
from ledger.values.errors import Refused
from ledger.values.release import GAMES_GROUP, is_built_in

# In the order in which they play. Any others follow, by name.
_BUILT_IN = ("gurps", "last-war", "chronicle", "mahar", "empire")


def _place(point: EntryPoint) -> tuple[int, str]:
    return _BUILT_IN.index(point.name) if is_built_in(point.module) else len(_BUILT_IN), point.name


def _package_of(point: EntryPoint) -> str:
    return f"{point.dist.name} {point.dist.version}" if point.dist else point.module


def _loaded(point: EntryPoint) -> Game:
    try:
        game = point.load()()
        if not isinstance(game, Game) or game.name != point.name:
            raise TypeError(f'{point.value} must be a subclass of Game named "{point.name}"')
    except Exception as error:
        raise Refused(
            f"The game {point.name}, of the package {_package_of(point)}, cannot be loaded "
            f"({type(error).__name__}: {error}). Upgrade or uninstall that package."
        ) from error
    return game


@cache
def installed_games() -> Rulebook:
    points = sorted(entry_points(group=GAMES_GROUP), key=_place)
    packages = {point.name: _package_of(point) for point in points if not is_built_in(point.module)}
    return Rulebook([Core(), *map(_loaded, points)], packages)
