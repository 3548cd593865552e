from pathlib import Path

import pytest


@pytest.fixture
def typo(gm):
    """Entry 3 should have said 550 men, whom the treasury could not have paid in May."""
    gm.play("""
        faction add Valdor --treasury 2400000
        unit raise Pikes --faction Valdor --men 55 --skill 12
        advance --to 1203-05-10
    """)
    return gm


def test_a_correction_works_out_the_consequences_and_says_them_in_words(typo):
    sentence = "May 1203's wages now fail for Valdor: 110 men desert from Pikes."
    assert sentence in typo.reads("correct 3 men=550 --dry-run")
    typo.has("Pikes", men=55)
    assert typo("correct 3 men=550")["consequences"] == [sentence]
    typo.has("Pikes", men=440)
    assert typo.treasury() == 2_400_000 - 3 * 660_000


def test_one_undo_takes_it_back_and_the_old_line_reads_as_it_did(typo):
    before = typo.world()
    typo("correct 3 men=550")
    assert typo.world("--at", 4) == before
    typo("undo")
    assert typo.world() == before


def test_the_history_shows_who_corrected_it_and_why(typo, monkeypatch):
    monkeypatch.setenv("WARLEDGER_AUTHOR", "the deputy")
    typo('correct 3 men=550 --why "a lost zero"')
    typo("correct 2 treasury=2400001")
    history = typo("history Pikes")
    assert ("the deputy", "a lost zero") in [
        (n["author"], n["why"]) for n in history["corrections"]
    ]
    assert (history["events"][0]["author"], history["events"][0]["was_entry"]) == ("the GM", 3)
    for command in ("history Pikes", "log", "why Pikes men"):
        assert "the deputy: a lost zero" in typo.reads(command)


def test_old_numbers_lead_to_their_successors(typo):
    typo.play("correct 3 men=550 \n correct 2 treasury=9000000")
    last = typo("correct 3 men=100")
    typo.has("Pikes", men=100)
    assert typo("entry 3")["now_entry"] == last["entries"][0]
    assert typo.unit("Pikes", "--at", "main@3")["men"] == 100
    typo("correct", last["entry"], "men=200")
    typo.has("Pikes", men=200)
    assert "takes that back too" in typo("rewind 3")["warnings"][0]


def test_later_commands_meet_the_house_rules_of_their_own_day(typo):
    typo.play("rule set wage 1 \n advance --months 1 \n correct 3 men=100")
    assert typo.treasury() == 2_400_000 - 4 * 120_000 - 1_200


def test_like_the_unit_follows_the_corrected_unit_through_a_rename(typo):
    typo.play(
        "unit rename Pikes Guard \n unit recruit Guard --men 45 \n correct 3 skill=8 name=Spears"
    )
    typo.has("Guard", men=100, skill=8)


def test_a_forgotten_command_goes_inside_an_advance(typo):
    typo('correct 1203-03-15 --insert "unit raise Bows --faction Valdor --men 10 --skill 10"')
    assert [line["date"] for line in typo("history Bows")["events"]] == [
        "1203-03-15",
        "1203-04-01",
        "1203-05-01",
    ]
    assert typo.date() == "1203-05-10"


def test_an_inserted_thing_takes_no_later_things_id(typo):
    pikes = typo.unit("Pikes")["id"]
    typo('correct 2 --insert "unit raise Bows --faction Valdor --men 10 --skill 10"')
    assert typo.unit("Pikes")["id"] == pikes != typo.unit("Bows")["id"]
    assert typo("faction show Valdor")["pay_order"] == ["Bows", "Pikes"]


def test_an_impossible_later_command_is_named_and_nothing_is_written(valdor):
    valdor("battle record Ford --loss Pikes=200")
    message = valdor.is_refused("correct 3 men=100")
    assert "Entry 4 (battle record Ford --loss Pikes=200)" in message
    assert "only 100 fit men" in message


@pytest.mark.parametrize(
    ("remedy", "men"), [("--also-drop 4", 100), ("--also-amend 4:loss=pikes=20", 80)]
)
def test_the_gm_can_drop_or_amend_it(valdor, remedy, men):
    valdor.play(f"battle record Ford --loss Pikes=200 \n correct 3 men=100 {remedy}")
    valdor.has("Pikes", men=men)


def test_a_dropped_entry_is_gone_and_its_number_says_so(valdor):
    valdor.play("battle record Ford --loss Pikes=200 \n unit repair Pikes \n correct 4 --drop")
    valdor.has("Pikes", men=500, condition=1)
    assert valdor.treasury() == 100_000_000
    assert "was dropped by a correction" in valdor.is_refused("correct 4 loss=Pikes=1")


def test_a_typed_roll_is_kept_and_judged_by_the_new_odds(besieging):
    besieging.play("dice set siege/1203/keep 9 \n advance --years 1")
    answer = besieging("correct 4 mountain=yes")
    (fall,) = [each for each in answer["changed_outcomes"] if each["type"] == "CityFell"]
    assert (fall["date"], fall["now"]) == ("1204-01-01", None)
    assert besieging.events("SiegeRolled")[0]["data"]["roll"]["value"] == 9


@pytest.mark.parametrize("after", [4, 9])
def test_a_typed_roll_that_no_longer_fits_names_the_entry_that_typed_it(besieging, after):
    besieging.play("dice set siege/1203/keep 16 \n advance --years 1")
    message = besieging.is_refused(f'correct {after} --insert "region set Keep granary=no"')
    assert "Entry 9 (dice set siege/1203/keep 16)" in message
    assert "15 sides" in message


def test_one_row_of_an_import_can_be_corrected(gm):
    Path("roster.csv").write_text(
        "name,faction,men,skill\nSt. Vito,Valdor,50,10\nBows,Valdor,20,10\n"
    )
    gm("import roster.csv")
    Path("roster.csv").unlink()
    assert "UNIT.men=500" in gm.is_refused("correct 2 men=500")
    gm('correct 2 "st. vito.men=500" Bows.faction=Karsk')
    gm.has("St. Vito", men=500)
    gm.has("Bows", faction="Karsk")


def test_an_advance_can_be_corrected_and_later_ones_keep_their_dates(typo):
    typo.play("advance --to 1203-08-01 \n correct 4 months=1")
    assert [
        entry["date"] for entry in typo("log")["entries"] if "advance" in entry["command"][:7]
    ] == [
        "1203-02-01",
        "1203-08-01",
    ]


def test_deciding_another_releases_entries_again_is_said(typo, monkeypatch):
    monkeypatch.setattr("ledger.store.log.RELEASE", "9.0")
    assert "decided again by release 9.0" in typo("correct 3 men=60")["warnings"][0]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("correct 3 mne=5", 'Did you mean "men"'),
        ("correct 3 id=9", "no unit raise field"),
        ("correct 3 men=many", "whole number"),
        ("correct 3 men=1.000", "whole number"),
        ("correct 3 men=5", "at least 10"),
        ("correct 3 men", "FIELD=VALUE"),
        ("correct 3", "exactly one"),
        ("correct 3 men=50 --drop", "exactly one"),
        ("correct 1 name=X", "first entry"),
        ("correct 99 --drop", "no entry 99"),
        ("correct 2 --drop", "Entry 3"),
        ("correct 3 men=60 --also-drop 3", "not both"),
        ("correct 3 --insert undo", "game command"),
        ('correct 3 --insert "unit raise"', "Missing"),
    ],
)
def test_a_bad_correction_is_refused_with_the_cause(typo, command, cause):
    assert cause in typo.is_refused(command)


@pytest.fixture
def cut_advance(gm):
    """Entry 4 has become two advances, with a credit between them. Wages are 100,000 a month."""
    gm.play("""
        faction add F --treasury 1000000
        unit raise Pikes --faction F --men 100 --skill 10
        advance --months 3
        correct 1203-02-10 --insert "faction credit F 5"
    """)
    return gm


@pytest.mark.parametrize(
    ("change", "date", "paydays"),
    [
        ("months=3", "1203-04-01", 3),
        ("months=4", "1203-05-01", 4),
        ("months=2", "1203-03-01", 2),
        ("months=1", "1203-02-01", 1),
        ("days=3", "1203-01-04", 0),
        ("--drop", "1203-01-01", 0),
    ],
)
def test_an_old_number_means_the_whole_of_what_it_became(cut_advance, change, date, paydays):
    cut_advance("correct 4", change)
    assert (cut_advance.date(), cut_advance.treasury("F")) == (date, 1_000_005 - paydays * 100_000)
    assert cut_advance("verify")["ok"]


@pytest.mark.parametrize(
    ("flag", "date"), [("--also-drop 4", "1203-01-01"), ("--also-amend 4:months=2", "1203-03-01")]
)
def test_so_does_the_number_of_a_later_entry(cut_advance, flag, date):
    cut_advance(f"correct 3 men=50 {flag}")
    assert cut_advance.date() == date


def test_the_number_of_one_part_means_that_part_even_after_another_correction(cut_advance):
    entries = cut_advance("log")["entries"]
    first_part = next(e["entry"] for e in entries if e["command"] == "advance --to 1203-02-10")
    cut_advance.play(f"correct 3 men=50 \n correct {first_part} days=5")
    assert cut_advance.events("TreasuryAdjusted")[0]["date"] == "1203-01-06"
    assert cut_advance.date() == "1203-04-01"


@pytest.mark.parametrize(
    "correction",
    [
        "3 men=55",
        "3 faction=valdor skill=12.0 weapon=",
        "4 to=1203-05-10",
        "4 stop-on-shortfall=yes",
        "2 treasury=2400000 --also-amend 3:men=55",
        '1203-02-10 --insert "advance --days 0"',
    ],
)
def test_a_correction_that_changes_nothing_writes_nothing(typo, correction):
    assert typo(f"correct {correction}")["entry"] is None
    assert "There is nothing to correct" in typo.reads(f"correct {correction}")
    assert typo("verify")["entries"] == 4


def test_one_real_change_among_idle_ones_is_made(typo):
    typo("correct 2 treasury=2400000 --also-amend 3:men=60")
    typo.has("Pikes", men=60)
