import json
import shutil

import pytest

from tests.gm import GM

SHEET = "arm=cavalry status=line level=3 cohesion=4 bases=2 points=10"
SIDES = {"France": ("Hussars", "Lancers", "Dragoons", "Guides"), "Austria": ("Uhlans", "Jagers")}


class Corps(GM):
    def sheet(self, unit, values):
        return self(f"unit sheet {unit} {values} --system empire")

    def begin(self):
        sides = "--attacker Hussars --attacker Lancers --defender Uhlans --defender Jagers"
        return self(f"battle begin Wagram --system empire {sides}")

    def state(self, name):
        rows = self("battle show")["situation"]["tables"]["units"]
        return next(row["state"] for row in rows if row["unit"] == name)

    def modifiers(self, line):
        return [each["modifiers"] for each in self(f"empire modifiers {line}")["units"]]

    def faults(self, line):
        outcome = self.tries(f"empire group {line} --json")
        faults = json.loads(outcome.out)["faults"]
        assert outcome.code == bool(faults)
        return " ".join(faults)


@pytest.fixture(scope="session")
def _mustered(blank_campaign, tmp_path_factory):
    gm = Corps(shutil.copyfile(blank_campaign, tmp_path_factory.mktemp("empire") / "campaign.db"))
    for faction, units in SIDES.items():
        gm(f"faction add {faction} --treasury 100000000")
        for unit in units:
            gm(f"unit raise {unit} --faction {faction} --men 200 --skill 10 --free")
            gm.sheet(unit, SHEET)
    return gm.path


@pytest.fixture
def corps(_mustered, tmp_path):
    """Line cavalry of 200 men, with level 3, cohesion 4 and two bases."""
    return Corps(shutil.copyfile(_mustered, tmp_path / "corps.db"))
