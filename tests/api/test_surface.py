"""The Python API has an edge, and what a release offered stays where it was."""

import inspect
import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from typing import get_args, get_type_hints

import pytest

from ledger import Campaign
from ledger.campaign.games import installed_games
from ledger.moved import MOVED
from scripts.reference import PUBLIC_MODULES

HERE = Path(__file__).parent
# What format 1's release offered, as read from that release itself.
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


def test_every_released_class_and_call_is_still_there():
    assert [path for path in RELEASED["classes"] if not inspect.isclass(resolve_name(path))] == []
    for name, parameters in RELEASED["calls"].items():
        now = [
            each for each in inspect.signature(CALLS[name]).parameters if each in parameters.split()
        ]
        assert now == parameters.split(), name


def test_every_released_module_imports_by_its_old_path_even_as_a_programs_first_import():
    program = "import importlib, sys; [importlib.import_module(name) for name in sys.argv[1:]]"
    subprocess.run([sys.executable, "-c", program, *reversed(RELEASED["modules"])], check=True)


@pytest.mark.parametrize("old", [path for path in MOVED if ":" in path])
def test_an_old_name_is_the_very_thing_that_the_new_one_is(old):
    assert resolve_name(old) is resolve_name(MOVED[old])


def test_a_moved_module_is_not_run_twice_and_an_unknown_one_is_still_unknown():
    assert import_module("ledger.rules.gurps.commands") is import_module(
        "ledger.games.gurps.commands"
    )
    with pytest.raises(ModuleNotFoundError):
        import_module("ledger.rules.gurps.nothing")


def test_the_world_still_has_last_wars_state_and_its_sieges(besieging):
    besieging("state set Valdor honour=2")
    with besieging.open() as campaign:
        world = campaign.world()
    assert world.last_war.state(world.factions.named("Valdor").id).honour == 2
    assert len(world.sieges) == 1
    assert not hasattr(world, "first_war")
