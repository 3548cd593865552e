"""`--tell` reaches those a command happens to, `--why` nobody, and `narrate` whoever it names."""

import pytest

from ledger import Campaign
from ledger.models import Viewer

FINE = 'faction debit Valdor 250000 --tell "For the ferry." --why "a frame"'


@pytest.fixture
def two(valdor):
    valdor.play("""
        faction add Karsk --treasury 5000000
        unit raise Axes --faction Karsk --men 300 --skill 10 --free
        region add Keep --owner Karsk
        army form Host --faction Valdor --region Keep --unit Pikes
        advance --days 3
    """)
    return valdor


def readers_of(gm, words, span=""):
    readers = {"Valdor": "--faction Valdor", "Karsk": "--faction Karsk", "public": "--public"}
    return [name for name, flag in readers.items() if words in gm.reads(f"report {flag} {span}")]


def test_a_fine_is_told_with_its_words_and_without_its_reason(two):
    two(FINE)
    report = two.reads("report --faction Valdor")
    assert "On 1203-01-04: Valdor was debited 250,000. For the ferry." in report
    assert (readers_of(two, "ferry"), readers_of(two, "frame")) == (["Valdor"], [])
    assert "The GM says: For the ferry." in two.reads("why Valdor treasury")
    with two.open() as campaign:
        id, why = campaign.faction("Valdor").id, Campaign.questions()["why"]
        *earlier, step = campaign.ask(why(id=id, field="treasury"), viewer=Viewer(id)).steps
    assert (step.tell, step.why, step.entry) == ("For the ferry.", None, None)
    assert {each.tell for each in earlier} == {None}


@pytest.mark.parametrize(
    ("command", "hearers"),
    [
        ("unit set Pikes morale=1", ["Valdor"]),
        ("faction pay Valdor Karsk 5", ["Valdor", "Karsk"]),
        ("battle record Ford --loss Pikes=10 --loss Axes=5", ["Valdor", "Karsk"]),
        ("state casus-belli Valdor Karsk", ["Valdor"]),
        ("region set Keep food=3", ["Karsk"]),
        ("rule set wage 3", ["Valdor", "Karsk", "public"]),
        ("advance --days 1", ["Valdor", "Karsk", "public"]),
    ],
)
def test_the_words_go_to_those_it_happens_to(two, command, hearers):
    two(command, "--tell", "Omens.")
    assert readers_of(two, "Omens.") == hearers


def test_words_that_reach_nobody_are_warned_of(two):
    assert "nobody is given" in two("ruling note Hm. --tell Omens.")["warnings"][-1]


def test_every_game_command_takes_words():
    assert {list(each.parameters())[-1] for each in Campaign.commands().values()} == {"tell"}


@pytest.mark.parametrize("way", ["--refight", "--keep-outcomes"])
@pytest.mark.parametrize(
    "command",
    [
        "faction debit Valdor 9",
        "advance --days 2",
        "battle record Ford --loss Pikes=10",
        "orders submit sheet.txt --faction Valdor",
    ],
)
def test_words_outlast_a_correction_and_are_mended_by_one(two, tmp_path, command, way):
    (tmp_path / "sheet.txt").write_text("defend Host", encoding="utf-8")
    entry = two(command, "--tell", "Omens.")["entry"]
    two("correct 3 men=400", way)
    assert two.reads("report --faction Valdor").count("Omens.") == 1
    two("correct", entry, "tell=Portents.", way)
    assert [each["text"][-9:] for each in two.events("WordsTold")] == ["Portents."]
    two("correct", entry, "tell=", way)
    assert two.events("WordsTold") == []


def test_words_come_with_a_merge_and_go_with_an_undo(two):
    two.play(f"timeline fork fines \n --timeline fines {FINE} \n faction add Ilmar")
    two("timeline merge fines")
    assert readers_of(two, "ferry") == ["Valdor"]
    two("undo")
    assert readers_of(two, "ferry") == []


def test_a_paragraph_is_in_one_report_or_in_all(two):
    two("narrate", "A comet.")
    two("narrate --faction Karsk", "A dream.")
    assert readers_of(two, "## From the GM\n\nA comet.") == ["Valdor", "Karsk", "public"]
    assert readers_of(two, "A dream.") == ["Karsk"]


def test_a_paragraph_after_the_resolution_is_in_that_turns_report_alone(two):
    two("advance --to 1204-01-01")
    two("narrate --faction Karsk", "A hard year.")
    assert readers_of(two, "A hard year.", "--turn 1203") == ["Karsk"]
    two("advance --years 1")
    assert readers_of(two, "A hard year.", "--turn 1203") == ["Karsk"]
    assert readers_of(two, "A hard year.", "--turn 1204") == []


def test_the_commands_of_an_answer_have_words_of_their_own(two, tmp_path):
    (tmp_path / "sheet.txt").write_text("special: rob Karsk", encoding="utf-8")
    two("orders submit sheet.txt --faction Valdor")
    two("orders answer Valdor 1 Done. --do", "faction debit Karsk 9 --tell Thieves.")
    assert readers_of(two, "Thieves.") == []
    two.play("advance --to 1204-01-01 \n correct 3 men=400 --keep-outcomes")
    assert readers_of(two, "Thieves.") == ["Karsk"]
    told = [each for each in two("why Karsk treasury")["steps"] if each["tell"]]
    assert [each["after"] - each["before"] for each in told] == [-9]


@pytest.mark.parametrize("later", [False, True])
@pytest.mark.parametrize(
    ("command", "hearer"),
    [("region set Keep city=0", "Karsk"), ("battle record Ford --loss Pikes=500", "Valdor")],
)
def test_a_kept_consequence_brings_the_words_to_nobody_else(two, command, hearer, later):
    two.play("region set Keep city=1 \n rule set siege-cordon 0 \n siege begin Host")
    receipt = two(command) if later else two(command, "--tell", "Omens.")
    assert {"CityFell", "SiegeLeft"} & {each["type"] for each in receipt["events"]}
    change = f"{receipt['entry']} tell=Omens." if later else "2 treasury=9000000"
    two(f"correct {change} --keep-outcomes")
    assert readers_of(two, "Omens.") == [hearer]


def test_each_figure_of_an_answer_has_its_own_command_s_words(two, tmp_path):
    (tmp_path / "sheet.txt").write_text("special: rob Karsk", encoding="utf-8")
    two("orders submit sheet.txt --faction Valdor")
    first, second = "faction debit Karsk 9 --tell Thieves.", "faction debit Karsk 4 --tell Rats."
    two("orders answer Valdor 1 Done. --tell Hush. --do", first, "--do", second)
    assert two("log")["entries"][-1]["command"].endswith(" --tell Hush.")
    two("advance --to 1204-01-01")
    told = [each for each in two("why Karsk treasury")["steps"] if each["tell"]]
    words = [(each["before"] - each["after"], each["tell"]) for each in told]
    assert words == [(9, "Thieves."), (4, "Rats.")]
