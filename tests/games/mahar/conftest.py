import shutil

import pytest

from tests.gm import GM

SHEET = "skill=10 speed=8 morale=20 threshold=6 protection=2"
SIDES = {"Valdor": ("Pikes",), "Karsk": ("Guard", "Levy", "Watch")}


class Field(GM):
    def sheet(self, unit, values):
        return self(f"unit sheet {unit} {values} --system mahar")

    def begin(self, enemies="Guard"):
        defenders = " ".join(f"--defender {unit}" for unit in enemies.split())
        self(f"battle begin Ford --system mahar --attacker Pikes {defenders}")
        return self.turn()

    def turn(self, pikes=12):
        """Unless told otherwise, Pikes has the initiative."""
        return self(f"mahar turn --roll pikes={pikes} --roll guard=7")

    def hit(self, margin, unit="Pikes", target="Guard"):
        return self(f"mahar melee {unit} {target} --result attack=success --result damage={margin}")

    def stands(self, name, **values):
        (row,) = (
            r for r in self("battle show")["situation"]["tables"]["units"] if r["unit"] == name
        )
        assert {field: row[field] for field in values} == values


@pytest.fixture(scope="session")
def _mustered(blank_campaign, tmp_path_factory):
    gm = Field(shutil.copyfile(blank_campaign, tmp_path_factory.mktemp("mahar") / "campaign.db"))
    for faction, units in SIDES.items():
        gm(f"faction add {faction}")
        for unit in units:
            gm(f"unit raise {unit} --faction {faction} --men 210 --skill 10 --free")
            # Levy and Watch are too slow ever to act before the others.
            gm.sheet(unit, SHEET + " speed=0" * (unit in ("Levy", "Watch")))
    return gm.path


@pytest.fixture
def field(_mustered, tmp_path):
    """Units of 210 men, with Skill 10, Morale 20, Threshold 6 and Protection 2."""
    return Field(shutil.copyfile(_mustered, tmp_path / "field.db"))
