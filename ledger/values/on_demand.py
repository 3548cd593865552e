"""The one way to put off an import: a package loads each of its modules when it is first used.

Write `from ledger import stories`, and then `stories.charts.chart_svg(...)` where it is needed.
"""

import threading
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules, walk_packages
from types import ModuleType

# Held while anything that threads share is filled on demand. One lock, so none can deadlock.
LOADING = threading.RLock()


def modules_of(package: str, **homes: str) -> Callable[[str], object]:
    """For a package's `__getattr__`. `homes` has the module of any other name that it offers."""

    def load(name: str) -> object:
        if name in homes:
            return getattr(import_module(homes[name]), name)
        if name.startswith("_") or find_spec(f"{package}.{name}") is None:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return import_module(f"{package}.{name}")

    return load


def every_module(package: ModuleType) -> list[ModuleType]:
    """Load them all, in the order of their names."""
    return [
        import_module(f"{package.__name__}.{each.name}") for each in iter_modules(package.__path__)
    ]


def load_whole(package: ModuleType) -> None:
    for each in walk_packages(package.__path__, f"{package.__name__}."):
        import_module(each.name)
