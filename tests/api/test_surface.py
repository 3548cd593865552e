"""The Python API has an edge, and what a release offered stays where it was."""

import inspect
import json
from importlib import import_module
from pathlib import Path
from typing import get_args, get_type_hints

from ledger import Campaign
from ledger.campaign.games import installed_games
from scripts.reference import PUBLIC_MODULES

HERE = Path(__file__).parent
# The calls of format 1's release, as read from that release itself.
RELEASED = json.loads((HERE / "released-1.json").read_text(encoding="utf-8"))
CALLS = {name: call for name, call in inspect.getmembers(Campaign) if not name.startswith("_")}
MODULES = {name: import_module(f"ledger.{name}") for name in PUBLIC_MODULES}
PUBLIC = [getattr(module, name) for module in MODULES.values() for name in module.__all__]


def test_the_surface_is_the_one_that_is_pinned():
    """Add a line to surface.txt with each new public name. Never take one out after its release."""
    names = [f"Campaign.{name}" for name in CALLS]
    names += (f"{name}.{each}" for name, module in MODULES.items() for each in module.__all__)
    assert sorted(names) == (HERE / "surface.txt").read_text(encoding="utf-8").split()


def test_every_public_call_has_a_docstring():
    functions = [each for each in PUBLIC if inspect.isfunction(each)]
    assert [each for each in (*CALLS.values(), *functions) if not each.__doc__] == []


def classes_in(hint):
    if inspect.isclass(hint) and hint.__module__.startswith(("ledger", "projections")):
        yield hint
    for inner in hint if isinstance(hint, list) else get_args(hint):
        yield from classes_in(inner)


def test_a_program_needs_no_other_module():
    calls = [call for call in CALLS.values() if callable(call)]
    hints = [hint for call in calls for hint in get_type_hints(call).values()]
    needed = {*classes_in(hints), *installed_games().events, *Campaign.commands().values()}
    assert [each for each in needed if each not in PUBLIC] == []


def test_every_released_call_keeps_its_parameters_in_their_order():
    for name, parameters in RELEASED.items():
        now = [
            each for each in inspect.signature(CALLS[name]).parameters if each in parameters.split()
        ]
        assert now == parameters.split(), name
