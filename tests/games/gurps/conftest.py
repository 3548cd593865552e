import shutil
from pathlib import Path

import pytest

from tests.gm import GM

MUSTER = """
    faction add Valdor --treasury 100000000
    faction add Karsk --treasury 100000000
    unit raise Pikes --faction Valdor --men 500 --skill 12 --weapon 2 --armour 3 --kit-price 300 --free
    unit raise Bows --faction Valdor --men 300 --skill 11 --weapon 2 --type archers --free
    unit raise Guard --faction Karsk --men 500 --skill 12 --weapon 2 --armour 3 --free
    rule set damage-scale 0.1
"""


@pytest.fixture(scope="session")
def _mustered(blank_campaign, tmp_path_factory):
    gm = GM(shutil.copyfile(blank_campaign, tmp_path_factory.mktemp("hosts") / "campaign.db"))
    gm.play(MUSTER)
    return gm.path


@pytest.fixture
def hosts(_mustered, tmp_path):
    return GM(shutil.copyfile(_mustered, tmp_path / "hosts.db"))


@pytest.fixture
def ford(hosts):
    """Pikes stands beside Guard, with two actions in phase 6 of the first turn."""
    Path("ford.map").write_text("....\n....\nPikes: A1\nGuard: B1\n")
    hosts("battle begin Ford --attacker Pikes --defender Guard --map ford.map")
    hosts("gurps turn --roll Pikes=6,6 --roll Guard=3,3")
    return hosts
