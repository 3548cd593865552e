import json
from pathlib import Path

import pytest

from ledger.errors import NoLongerPossible
from ledger.models import Correction


@pytest.fixture
def fought(valdor):
    """With 100 men in entry 3, entries 4 and 6 are impossible, and without 6 so is 7."""
    valdor.play("""
        battle record Ford --loss Pikes=200
        battle record Hill --loss Pikes=20
        unit split Pikes --men 150 --name Watch
        unit recruit Watch --men 5
    """)
    return valdor


def test_one_attempt_lists_every_conflict_with_a_way_to_settle_it(fought):
    outcome = fought.tries("correct 3 men=100 --json")
    conflicts = json.loads(outcome.out)["conflicts"]
    assert outcome.code == 1
    assert [(each["entry"], each["reason"]) for each in conflicts] == [
        (4, "Pikes has only 100 fit men, and cannot lose 200"),
        (6, "Pikes has only 80 fit men to give, not 150"),
        (7, 'There is no unit "Watch" at this point'),
    ]
    message = fought.is_refused("correct 3 men=100")
    for entry in (4, 6, 7):
        assert f"--also-drop {entry}, or --also-amend {entry}:FIELD=VALUE" in message
    with fought.open() as campaign, pytest.raises(NoLongerPossible) as raised:
        campaign.correct(Correction(at=3, changes=[("men", "100")]))
    assert [each.entry for each in raised.value.conflicts] == [4, 6, 7]


def test_they_can_all_be_dropped_and_the_answer_says_which(fought):
    before = fought.world()
    assert "Entry 7 (unit recruit Watch --men 5)" in fought.reads(
        "correct 3 men=100 --drop-conflicts --dry-run"
    )
    assert fought("correct 3 men=100 --drop-conflicts")["dropped"] == [4, 6, 7]
    fought.has("Pikes", men=80)
    assert "was dropped by a correction" in fought.is_refused("correct 6 men=10")
    fought("undo")
    assert fought.world() == before


@pytest.mark.parametrize(
    "words",
    [
        "3 men=100 4:loss=Pikes=30 6:men=25",
        "6:men=25 3:men=100 4:loss=Pikes=30",
        "4 loss=Pikes=30 --also-amend 3:men=100 --also-amend 6:men=25",
    ],
)
def test_several_entries_change_in_one_correction_in_any_order(fought, words):
    before = fought.world()
    fought(f"correct {words}")
    fought.has("Pikes", men=100 - 30 - 20 - 25)
    fought.has("Watch", men=30)
    fought("undo")
    assert fought.world() == before


def test_an_insertion_can_follow_an_earlier_change(valdor):
    valdor("advance --months 2")
    valdor(
        'correct 1203-02-10 --insert "unit recruit Pikes --men 50 --free" --also-amend 3:men=100'
    )
    assert valdor.treasury() == 100_000_000 - (100 + 150) * 1_200


@pytest.mark.parametrize("after", [4, 9])
def test_a_typed_roll_that_no_longer_fits_is_dropped_even_from_before_the_change(besieging, after):
    besieging.play("dice set siege/1203/keep 16 \n advance --years 1")
    answer = besieging(f'correct {after} --insert "region set Keep granary=no" --drop-conflicts')
    assert (answer["dropped"], besieging.date()) == ([9], "1204-01-01")
    assert not besieging.events("SiegeRolled")[0]["data"]["roll"].get("typed")
    assert besieging("verify")["ok"]


@pytest.mark.parametrize("entries", [[3], [2, 3]])
def test_the_log_grows_in_step_with_the_corrections_and_loses_no_note(valdor, entries):
    valdor("advance --months 1")
    sizes = []
    with valdor.open() as campaign:
        for nth in range(30):
            entry = entries[nth % len(entries)]
            change = ("men", str(100 + nth)) if entry == 3 else ("income", str(nth + 1))
            campaign.correct(Correction(at=entry, changes=[change]), why=f"slip {nth}")
            if nth % 10 == 9:
                verdict = campaign.verify()
                sizes.append((verdict.entries, verdict.events))
    for first, second, third in zip(*sizes, strict=True):
        assert third - second == second - first <= 10 * 8
    reasons = {f"slip {nth}" for nth in range(30)}
    assert {note["why"] for note in valdor("why Valdor treasury")["corrections"]} == reasons
    assert {each["why"] for each in valdor("log --limit 100")["entries"]} >= reasons


def test_a_tag_on_a_note_is_still_found_when_another_note_stands_for_it(valdor):
    valdor.play("correct 3 men=60 \n tag here \n correct 3 men=70 \n correct 3 men=80")
    assert valdor.unit("Pikes", "--at", "main@here")["men"] == 80


@pytest.fixture
def ordered(gm):
    gm.play("""
        faction add Valdor --treasury 100000000
        region add Home --owner Valdor
        region add Ford --owner Valdor --border Home
        unit raise Pikes --faction Valdor --men 100 --skill 10
        unit raise Bows --faction Valdor --men 100 --skill 10
        army form Host --faction Valdor --region Home --unit Pikes
        army form Watch --faction Valdor --region Home --unit Bows
    """)
    Path("sheet.txt").write_text(
        "faction: Valdor\nturn: 1203\nmove Host: Ford\ndefend Host\ndefend Watch\n"
    )
    gm("orders submit sheet.txt")
    return gm


def test_an_impossible_order_is_skipped_and_reported_and_can_come_back(ordered):
    ordered("advance --years 1")
    answer = ordered("correct 4 border=")
    assert answer["conflicts"] == []
    assert any('"move Host: Ford", was skipped' in each for each in answer["consequences"])
    assert [each["data"]["priority"] for each in ordered.events("OrderSkipped")] == [1, 2]
    assert [each["text"] for each in ordered.events("DefenceTakenUp")] == [
        "Watch is defending the field in Home."
    ]
    ordered("correct 4 border=Home")
    assert ordered("army show Host")["region"] == "Ford"


def test_a_skipped_order_keeps_the_id_of_what_it_would_make(ordered):
    Path("sheet.txt").write_text(
        "faction: Valdor\nturn: 1203\nmove Host: Ford\nraise Levy: 100 militia, in Ford\n"
    )
    ordered.play("""
        faction credit Valdor 9000000
        region set Ford population=5
        orders submit sheet.txt
        correct 4 owner=
        unit raise Late --faction Valdor --men 10 --skill 10
        correct 4 owner=Valdor
        advance --years 1
    """)
    names = [unit["name"] for unit in ordered("status")["units"]]
    assert names == ["Pikes", "Bows", "Late", "Levy"]


def test_so_is_an_order_for_an_army_or_a_region_that_never_was(ordered):
    ordered.play("advance --years 1 \n correct 4 --drop --also-drop 8")
    assert len(ordered.events("OrderSkipped")) == 3


def test_a_struck_order_stays_the_one_that_is_struck(ordered):
    ordered.play("orders strike Valdor 3 \n advance --years 1 \n correct 4 border=")
    assert ordered.events("DefenceTakenUp") == []
