"""What the three systems owe the campaign: undo, physical dice and a record of what lasts."""

import pytest

TO_THE_CLASH = """
    chronicle initiative --roll attackers=12 --roll defenders=6
    chronicle order Pikes advance --roll order=18
    chronicle order Guard advance --roll order=18
"""
TO_THE_BOARD = f"""{TO_THE_CLASH}
    chronicle epic
    chronicle place Guard 20,15
    chronicle place Pikes 20,23
"""
LAST_BLOW = "chronicle attack Pikes Guard --roll attack=24 --integrity 0 --roll consequence=5,1"


def begin(gm, system, script):
    gm.play(f"""
        faction add Karsk
        unit raise Guard --faction Karsk --men 100 --skill 10 --free
        tag before
        battle begin Ford --system {system} --attacker Pikes --defender Guard
        {script}
    """)


@pytest.mark.parametrize(
    ("system", "script", "step", "typed"),
    [
        (
            "chronicle",
            "chronicle initiative --roll attackers=18",
            "chronicle order Pikes advance --roll order=7",
            7,
        ),
        ("chronicle", TO_THE_BOARD, "chronicle attack Pikes Guard --roll attack=8", 8),
        (
            "mahar",
            "mahar turn --roll pikes=12 --roll guard=2",
            "mahar melee Pikes Guard --roll attack=9",
            9,
        ),
        ("empire", "", "empire charge Guard Pikes --roll attack=6 --roll defence=1", 6),
    ],
    ids=["map", "board", "mahar", "empire"],
)
def test_a_step_takes_physical_dice_and_undo_takes_it_back(valdor, system, script, step, typed):
    begin(valdor, system, script)
    before = valdor("battle show")["situation"]
    assert "does not fit" in valdor.is_refused(step.replace(f"={typed}", "=99"))
    after = valdor(step)["situation"]
    assert after != before
    assert f"typed in {typed} " in valdor.reads("battle show --rolls")
    valdor("undo")
    assert valdor("battle show")["situation"] == before
    assert valdor(step)["situation"] == after


@pytest.mark.parametrize(
    ("system", "script", "field", "change"),
    [
        ("chronicle", f"{TO_THE_CLASH} chronicle clash", "chronicle.wear", [0, 1]),
        ("chronicle", f"{TO_THE_BOARD} {LAST_BLOW}", "chronicle.training", [1, 2]),
        ("empire", "empire result Pikes --losses 2 \n battle end", "empire.cohesion_lost", [0, 2]),
    ],
    ids=["wear", "training", "cohesion"],
)
def test_lasting_state_shows_in_history_why_and_diff(valdor, system, script, field, change):
    begin(valdor, system, script)
    valdor("tag after")
    assert valdor("history Pikes")["events"][-1]["changes"][field] == change
    (step,) = valdor("why Pikes", field)["steps"]
    assert [step["before"], step["after"], "Ford" in step["text"]] == [*change, True]
    assert valdor("diff before after")["units"][0]["changes"][field] == change
    assert valdor("verify")["ok"]
