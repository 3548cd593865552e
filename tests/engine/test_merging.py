import json
from pathlib import Path

import pytest

from ledger.corrections.merging import Merge


@pytest.fixture
def forked(valdor):
    """Entry 4 is the fork. The Pikes cost 600,000 a month."""
    valdor("timeline fork plan")
    return valdor


def on_plan(gm, script):
    return gm.play("\n".join(f"--timeline plan {x}" for x in script.splitlines() if x.strip()))


@pytest.mark.parametrize(
    "script",
    [
        "unit raise Bows --faction Valdor --men 10 --skill 10 \n advance --months 2",
        "advance --months 2 \n correct 3 men=50",
        "correct 3 --drop",
        "rewind 2 \n unit raise Bows --faction Valdor --men 10 --skill 10",
        'advance --days 9 \n correct 2 --insert "unit raise Bows --faction Valdor --men 10 --skill 9"',
    ],
)
def test_when_only_the_source_has_moved_on_the_result_equals_it(forked, script):
    before = forked.world()
    on_plan(forked, script)
    forked("timeline merge plan --dry-run")
    assert forked.world() == before
    forked("timeline merge plan")
    assert forked.world() == forked.world("--at", "plan") != before
    assert forked("timeline merge plan")["entry"] is None
    forked("undo")
    assert forked.world() == before


def test_commands_interleave_by_date_ids_are_remapped_and_time_passes_once(either):
    either.play("""
        faction add Valdor --treasury 1000000
        timeline fork plan
        unit raise Pikes --faction Valdor --men 100 --skill 10
        advance --months 3
    """)
    on_plan(
        either,
        """
        advance --to 1203-02-10
        unit raise Bows --faction Valdor --men 10 --skill 10
        advance --to 1203-05-01
        unit recruit Bows --men 5
        """,
    )
    assert either("timeline merge plan")["remapped"] == {"2": 3}
    assert (either.date(), either.treasury()) == ("1203-05-01", 1_000_000 - 400_000 - 30_000)
    either.has("Pikes", id=2, men=100)
    either.has("Bows", id=3, men=15)

    on_plan(either, "unit recruit Bows --men 1")
    assert len(either("timeline merge plan")["brought"]) == 1
    either.has("Bows", men=16)
    either.play("undo \n undo \n timeline merge plan")
    either.has("Bows", men=16)
    assert either("verify")["ok"]


def test_it_can_be_merged_back_the_other_way(forked):
    forked("unit raise Guard --faction Valdor --men 20 --skill 10")
    on_plan(forked, "unit raise Bows --faction Valdor --men 10 --skill 10")
    forked.play("timeline merge plan \n unit recruit Bows --men 1 \n unit recruit Guard --men 2")
    on_plan(forked, "timeline merge main")
    units = forked("status --at plan")["units"]
    assert {each["name"]: each["men"] for each in units} == {"Pikes": 500, "Bows": 11, "Guard": 22}


def test_an_import_and_an_order_sheet_are_remapped_too(forked):
    forked.play("faction add Karsk \n region add Hill \n region add Dale")
    Path("roster.csv").write_text("name,faction,men,skill\nOars,Ilmar,50,10\nBows,Ilmar,20,10\n")
    Path("sheet.txt").write_text("faction: Ilmar\nturn: 1203\nmove Host: Ford\n")
    on_plan(
        forked,
        """
        import roster.csv
        faction credit Ilmar 90000000
        region add Home --owner Ilmar
        region add Ford --owner Ilmar --border Home
        army form Host --faction Ilmar --region Home --unit Bows
        orders submit sheet.txt
        advance --years 1
        """,
    )
    for flag in ("", "--keep-outcomes"):
        forked(f"timeline merge plan {flag}")
        forked.has("Bows", faction="Ilmar", men=20, army="Host")
        assert forked("army show Host")["region"] == "Ford"
        forked("undo")


def test_conflicts_are_listed_and_settled_as_in_a_correction(forked):
    forked("battle record Ford --loss Pikes=400")
    on_plan(forked, "battle record Hill --loss Pikes=300 \n unit split Pikes --men 150 --name Few")
    conflicts = json.loads(forked.tries("timeline merge plan --json").out)["conflicts"]
    assert [each["entry"] for each in conflicts] == [6, 7]
    forked("timeline merge plan --also-amend 6:loss=Pikes=30 --also-drop 7")
    forked.has("Pikes", men=70)
    assert forked("timeline merge plan")["entry"] is None
    forked("undo")
    assert forked("timeline merge plan --drop-conflicts")["dropped"] == [6, 7]
    assert forked("timeline merge plan")["entry"] is None


@pytest.mark.parametrize("game", ["gurps", "last-war", "chronicle", "mahar", "empire"])
def test_the_sources_battles_can_be_kept_under_their_new_ids(forked, game):
    forked.play("unit raise Guard --faction Valdor --men 20 --skill 10 \n unit set Pikes skill=3")
    on_plan(
        forked,
        f"""
        faction add Karsk
        unit raise Levy --faction Karsk --men 400 --skill 8
        battle fight Ford --attacker Pikes --defender Levy --system {game}
        """,
    )

    def battle(at):
        return [each["text"] for each in forked("battle show Ford --at", at)["events"]]

    with forked.open() as campaign:
        campaign.merge(Merge(source="plan", keep_outcomes=True))
    assert battle("main") == battle("plan")
    forked("correct 3 skill=9")
    assert battle("main") == battle("plan")
    forked.has("Guard", men=20)


@pytest.mark.parametrize("moved_on", [False, True])
def test_what_a_correction_of_the_source_kept_stays_kept(besieging, moved_on):
    besieging.play("""
        dice set siege/1203/keep 9
        advance --years 1
        timeline fork plan
        --timeline plan correct 4 mountain=yes --keep-outcomes
    """)
    if moved_on:
        besieging("faction credit Karsk 1")
    besieging("timeline merge plan")
    region = besieging("region show Keep")
    assert (region["mountain"], region["holder"]) == (True, "Valdor")


def test_each_sides_corrections_hold_and_two_of_one_entry_conflict(forked):
    forked("correct 2 treasury=7")
    on_plan(forked, "correct 3 men=50")
    forked("timeline merge plan")
    assert (forked.treasury(), forked.unit("Pikes")["men"]) == (7, 50)
    forked("correct 3 men=60")
    theirs = on_plan(forked, "correct 3 men=70")["entries"][0]
    assert "main has corrected it too" in forked.is_refused("timeline merge plan")
    forked("timeline merge plan --also-drop", theirs)
    forked.has("Pikes", men=60)
    forked("undo")
    forked(f"timeline merge plan --also-amend {theirs}:men=70")
    forked.has("Pikes", men=70)


def test_what_was_taken_back_here_is_not_brought_back(forked):
    on_plan(forked, "faction credit Valdor 5")
    forked.play("undo \n timeline merge plan")
    assert (forked.treasury(), forked("status")["units"]) == (100_000_005, [])


def test_an_archived_timeline_is_hidden_until_it_is_switched_to(forked):
    forked.play("--timeline plan timeline fork child \n timeline archive plan")
    listed = forked("timeline list")["timelines"]
    assert [(each["name"], each["parent"]) for each in listed] == [
        ("main", None),
        ("child", "main"),
    ]
    assert "archived" in forked.reads("timeline list --all")
    assert forked.world("--at", "plan") == forked.world()
    forked.play("timeline switch plan \n timeline switch main")
    assert "plan" in forked.reads("timeline list")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("timeline merge main", "in use"),
        ("timeline merge pan", 'Did you mean "plan"'),
        ("timeline merge plan --also-drop 99", "no entry 99"),
        ("timeline archive main", "first timeline"),
    ],
)
def test_a_bad_merge_is_refused_with_the_cause(forked, command, cause):
    assert cause in forked.is_refused(command)
