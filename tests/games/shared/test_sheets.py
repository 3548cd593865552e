import pytest

SCENARIO = """
[[faction]]
name = "Karsk"
[[unit]]
name = "Guard"
faction = "Karsk"
men = 100
skill = 10
[unit.chronicle]
training = "veteran"
climbing-gear = true
[unit.mahar]
firepower = "12/10"
[unit.empire]
status = "Guard"
"""


def sheet(gm, unit, system, *fields):
    values = gm(f"unit show {unit} --system {system}")["values"]
    return [values[field] for field in fields]


@pytest.mark.parametrize(
    ("system", "expected"),
    [
        (
            "chronicle",
            {
                "fighting": 4,
                "damage": 4 + 1,
                "endurance": 2 + 1 + 2,
                "armour": 3 + 1,
                "defence": 7,
                "training": 1,
                "range": 0,
            },
        ),
        ("mahar", {"skill": 12 + 2, "threshold": 4 + 2, "protection": 1, "fire_attack": 0}),
        (
            "empire",
            {
                "arm": "infantry",
                "status": "line",
                "level": 4,
                "cohesion": 2 + 2,
                "bases": 2,
                "points": 12,
            },
        ),
    ],
)
def test_a_sheet_follows_from_the_unit_as_its_page_says(valdor, system, expected):
    assert sheet(valdor, "Pikes", system, *expected) == list(expected.values())
    assert "Warledger's own rule" in valdor.reads(f"unit show Pikes --system {system}")


def test_a_field_that_is_set_stays_and_an_emptied_one_follows_the_unit_again(valdor):
    valdor.play("unit sheet Pikes fighting=7 --system chronicle \n unit set Pikes skill=15")
    assert sheet(valdor, "Pikes", "chronicle", "fighting", "marksmanship") == [7, 5]
    valdor("unit sheet Pikes fighting= --system chronicle")
    assert sheet(valdor, "Pikes", "chronicle", "fighting") == [5]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("figthing=3 --system chronicle", 'Did you mean "fighting"'),
        ("level=7 --system empire", "at most 6"),
        ("frontage=5 --system empire", "at most 4"),
        ("skill=1.5 --system mahar", "whole number"),
    ],
)
def test_a_faulty_field_is_refused(valdor, line, cause):
    assert cause in valdor.is_refused(f"unit sheet Pikes {line}")


def test_a_scenario_sets_sheets(gm, tmp_path):
    (tmp_path / "start.toml").write_text(SCENARIO)
    gm("import start.toml")
    assert sheet(gm, "Guard", "chronicle", "training", "climbing_gear", "fighting") == [2, True, 3]
    assert sheet(gm, "Guard", "mahar", "fire_attack", "fire_damage") == [12, 10]
    assert sheet(gm, "Guard", "empire", "status") == ["guard"]
