"""Where in the war room each command of the command line is done."""

import pkgutil
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from ledger.campaign import Campaign
from ledger.rules.command import Command
from ledger.web import routes


class Place(NamedTuple):
    title: str
    address: str


@cache
def route_modules() -> list[ModuleType]:
    found = pkgutil.iter_modules(routes.__path__, f"{routes.__name__}.")
    modules = [import_module(each.name) for each in found]
    # The forms of game commands take whatever address under /do/ is left.
    return sorted(modules, key=lambda module: module.__name__.endswith(".commands"))


def form_address(words: str) -> str:
    return f"/do/{words.replace(' ', '/')}"


@cache
def title_of(model: type[Command]) -> str:
    """The first sentence of its help."""
    return " ".join(model.summary().split()).partition(". ")[0].removesuffix(".") or model.kind


def every_place() -> dict[str, Place]:
    """By a command's words. A game command's is its form, unless a page is made for it."""
    commands = Campaign.commands().items()
    places = {words: Place(title_of(model), form_address(words)) for words, model in commands}
    for module in route_modules():
        places |= getattr(module, "PLACES", {})
    return places
