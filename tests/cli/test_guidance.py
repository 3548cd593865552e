"""An answer says what happened, and a refusal says what to type instead."""

from pathlib import Path

import pytest

from tests.gm import warledger


def test_undo_and_redo_name_their_step_whatever_was_noted_since(valdor):
    valdor.play("unit recruit Pikes --men 5 \n tag later")
    step = "entry 4 by the GM, unit recruit Pikes --men 5."
    assert valdor.reads("undo").startswith(f"Undone: {step}")
    assert valdor.reads("redo").startswith(f"Redone: {step}")
    valdor("correct 4 men=6")
    assert "correct: entry 4" in valdor.reads("undo")
    assert valdor.reads("undo").startswith(f"Undone: {step}")


def test_a_tag_from_before_a_correction_says_so(valdor):
    valdor("tag then")
    assert valdor.tries("status --at then").err == ""
    valdor("correct 3 men=400")
    assert "--at main@then" in valdor.tries("status --at then").err
    assert [valdor.unit("Pikes", "--at", at)["men"] for at in ("then", "main@then")] == [500, 400]


def test_a_correction_names_what_a_later_entry_would_lack(valdor):
    valdor("unit recruit Pikes --men 5")
    assert 'There is no unit "Pikes" at this point' in valdor.is_refused("correct 3 --drop")


def test_a_short_advance_is_told_in_order_and_a_long_one_ends_with_its_alarms(valdor):
    valdor.play("faction set Valdor treasury=0 income=1 \n unit withhold Pikes")
    short = valdor.reads("advance --months 2").splitlines()
    assert [line[11] for line in short[:4]] == [" ", "!", " ", "!"]
    long = valdor.reads("advance --months 21").partition("Not to be missed:")
    assert ("!" in long[0], "!" in long[2]) == (False, True)


def test_status_names_an_open_battle(valdor):
    valdor.play("""
        unit raise Bows --faction Valdor --men 100 --skill 10
        battle begin "Dyke Road" --attacker Pikes --defender Bows
    """)
    assert "! Dyke Road is being fought" in valdor.reads("status")
    assert '`battle fight "Dyke Road"`' in valdor.is_refused("advance --days 1")


def test_a_units_battles_are_found_by_that_word(valdor):
    valdor("battle record Ford --loss Pikes=10")
    assert "Pikes lost 10 men at Ford" in valdor.reads("log --unit Pikes --type battle")


def test_a_report_takes_its_format_from_its_file(valdor):
    valdor("report --output news.html")
    assert Path("news.html").read_text(encoding="utf-8").lower().startswith("<!doctype html")


def test_units_can_be_listed_by_faction(valdor):
    valdor.play("faction add Karsk \n unit raise Guard --faction Karsk --men 10 --skill 10 --free")
    assert [unit["name"] for unit in valdor("unit list --faction karsk")["units"]] == ["Guard"]
    assert len(valdor("unit list")["units"]) == 2


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("why Valdor morale", "Ask about treasury, income"),
        ("history Valdor", "is a faction"),
        ("status --campaign other.db", "before the command"),
        ("init --start 1203-01-01", "--campaign PATH"),
    ],
)
def test_a_newcomers_mistake_is_answered_with_the_way_out(valdor, line, advice):
    assert advice in valdor.tries(line).err


def test_a_terminal_gets_whole_words_and_tables_that_fit(valdor, terminal):
    valdor("unit raise Bows --faction Valdor --men 100 --skill 10")
    terminal(columns=50)
    begin = "battle begin Ford --system mahar --attacker Pikes --defender Bows"
    shown = warledger(*begin.split()).out
    assert max(map(len, shown.splitlines())) <= 50
    assert {"Threshold", "Initiative", "defenders", "rules:"} <= set(shown.split())
