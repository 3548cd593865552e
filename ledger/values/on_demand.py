"""The one way to put off an import: a package loads each of its modules when it is first used.

Write `from ledger import reports`, and then `reports.charts.chart_svg(...)` where it is needed.
"""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from types import ModuleType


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
