import csv
import io
from pathlib import Path

import pytest


@pytest.fixture
def veteran(valdor):
    valdor.play("""
        unit withhold Pikes
        advance --months 1
        unit withhold Pikes --stop
        battle record Ford --loss Pikes=160 --winner Valdor
        advance --to 1203-03-10
        unit repair Pikes
    """)
    return valdor


def test_history_gives_values_before_and_after(veteran):
    changes = [
        line["changes"] for line in veteran("history Pikes")["events"] if "men" in line["changes"]
    ]
    assert [each["men"] for each in changes] == [[0, 500], [500, 400], [400, 240], [240, 320]]
    assert changes[2] == {"men": [400, 240], "wounded": [0, 80], "condition": [1, 0.9]}


def test_history_follows_a_unit_through_renames_splits_and_merges(valdor):
    valdor.play("""
        unit raise Levy --faction Valdor --men 50 --skill 8
        unit split Pikes --men 100 --name Van
        battle record Elsewhere --loss Pikes=10
        unit rename Van Guard
        unit merge Levy --into Guard
    """)
    story = [(line["unit"], line["type"]) for line in valdor("history Guard")["events"]]
    assert story == [
        ("Pikes", "UnitRaised"),
        ("Levy", "UnitRaised"),
        ("Van", "UnitDetached"),
        ("Guard", "UnitRenamed"),
        ("Levy", "UnitMerged"),
        ("Guard", "UnitAbsorbed"),
    ]
    assert len(valdor("history Guard --own")["events"]) == 3
    assert valdor("history Van")["name"] == "Guard"
    assert valdor("history Levy")["events"][-1]["text"] == "Levy was merged into Guard."


def test_a_part_that_rejoins_its_unit_is_told_once(valdor):
    valdor.play("unit split Pikes --men 100 --name Van \n unit merge Van --into Pikes")
    types = [line["type"] for line in valdor("history Pikes")["events"]]
    assert types == ["UnitRaised", "UnitDetached", "UnitSplit", "UnitMerged", "UnitAbsorbed"]


def test_a_reused_name_does_not_mix_histories(valdor):
    old = valdor.unit("Pikes")["id"]
    valdor.play("unit disband Pikes \n unit raise PIKES --faction Valdor --men 10 --skill 9")
    assert len(valdor("history Pikes")["events"]) == 1
    assert valdor("history --id", old)["events"][-1]["type"] == "UnitDisbanded"
    assert valdor("unit show --id", old)["state"] == "disbanded"


def test_the_log_filters_by_unit_faction_type_and_dates(veteran):
    veteran.play("faction add Karsk \n unit raise Bows --faction Karsk --men 10 --skill 9")

    def types(flags):
        return [event["type"] for event in veteran(f"log {flags}")["events"]]

    assert types("--faction Karsk") == ["FactionAdded", "UnitRaised"]
    assert types("--unit Bows") == ["UnitRaised"]
    assert types("--unit Bows --faction Valdor") == []
    assert types("--type wages") == ["WagesMissed", "WagesPaid"]
    assert types("--unit Pikes --since 1203-02-02 --until 1203-03-01") == [
        "WoundedRecovered",
        "WagesPaid",
    ]
    assert types("--limit 1") == ["UnitRaised"]
    assert 'Did you mean "WagesPaid"' in veteran.is_refused("log --type WagesPayed")


def test_why_gives_each_step_with_its_arithmetic_and_rule(veteran):
    reason = veteran("why Pikes men")
    assert reason["value"] == 320
    assert [step["arithmetic"] for step in reason["steps"]] == [
        None,
        "20% of 500, rounded down, is 100; 500 − 100 = 400",
        "400 − 160 = 240",
        "240 + 80 = 320",
    ]
    assert reason["steps"][1]["rule"] == "an unpaid unit loses men and Morale"


def test_why_gives_a_derived_values_formula_and_the_steps_of_its_parts(veteran):
    reason = veteran("why Pikes attack --at 1203-02-01")
    assert (reason["value"], reason["formula"]) == (11.8, "Strength 10 + weapon 2 × condition 0.9")
    assert reason["steps"][-1]["arithmetic"] == "1 × (1 − 0.25 × 160 / 400) = 0.9"


@pytest.mark.parametrize(
    "field",
    [
        "men",
        "wounded",
        "class",
        "quantity",
        "skill",
        "strength",
        "attack",
        "defence",
        "resistance",
        "movement",
        "speed",
        "morale",
        "condition",
        "upkeep",
    ],
)
def test_why_answers_for_every_value_on_the_sheet(veteran, field):
    reason = veteran("why Pikes", field)
    assert reason["value"] == veteran.unit("Pikes")[field]
    assert reason["steps"]


def test_why_shows_the_roll_that_cost_a_unit_its_men(besieging):
    besieging.play("""
        unit raise Watch --faction Karsk --men 100 --skill 10
        army form Defenders --faction Karsk --region Keep --unit Watch
        dice set siege/1203/keep 16
        advance --years 1
    """)
    assert "Roll: typed in 16 on a d16, key siege/1203/keep" in besieging.reads("why Watch men")


def test_why_of_a_treasury_adds_up(veteran):
    reason = veteran("why Valdor treasury")
    assert [step["after"] for step in reason["steps"]] == [100_000_000, 99_616_000, 99_606_400]
    assert reason["steps"][1]["arithmetic"] == "Skill 12 × 100 × 320 men = 384,000"
    assert 'Did you mean "morale"' in veteran.is_refused("why Pikes moral")


def test_a_forecast_says_who_runs_out_when_and_who_would_desert(valdor):
    valdor("faction set Valdor treasury=1300000")
    before = valdor.path.read_bytes()
    forecast = valdor("forecast --months 4")
    (outlook,) = forecast["factions"]
    assert (outlook["runs_out"], outlook["short"], outlook["deserters"]) == (
        "1203-04-01",
        500_000,
        180,
    )
    assert [each["men_left"] for each in forecast["desertions"]] == [400, 320]
    assert valdor.path.read_bytes() == before


def test_a_forecast_is_the_same_whatever_the_dice_will_say(besieging):
    besieging.play("""
        unit raise Watch --faction Karsk --men 100 --skill 10
        army form Defenders --faction Karsk --region Keep --unit Watch
        dice set siege/1203/keep 1
    """)
    if_it_holds = besieging("forecast --months 30")
    besieging("dice set siege/1203/keep 16")
    assert besieging("forecast --months 30") == if_it_holds


def test_replay_folds_from_the_first_event_and_tells_the_story(veteran):
    replayed = veteran("replay --from 1203-02-01 --to 1203-03-01")
    assert [event["type"] for event in replayed["events"]] == ["WoundedRecovered", "WagesPaid"]
    assert replayed["units"] == veteran("status --at 1203-03-01")["units"]
    assert "100 men deserted" in veteran.reads("replay")
    assert "deserted" not in veteran.reads("replay --quiet")
    veteran.is_refused("replay --from 1203-03-01 --to 1203-02-01")


def test_replay_steps_forwards_and_back(veteran, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("b\n\nn\nn\nb\n1203-01-05\nwhat\nq\nn\n"))
    shown = veteran.reads("replay --step")
    months = [line.split()[1] for line in shown.splitlines() if line.startswith("==")]
    assert months == ["January", "February", "March", "February", "January"]
    assert "first month" in shown
    assert "last month" in shown


@pytest.mark.parametrize(
    ("sql", "rows"),
    [
        ("SELECT name, men, class FROM units", [["Pikes", 320, 100]]),
        ("SELECT count(*) FROM events WHERE unit = 'Pikes' AND type LIKE 'Wages%'", [[2]]),
        ("SELECT data ->> 'deserters' FROM events WHERE type = 'WagesMissed'", [[100]]),
        (
            "SELECT month, men, wages, deserters, losses FROM unit_months",
            [
                ["1203-01", 500, 0, 0, 0],
                ["1203-02", 320, 0, 100, 160],
                ["1203-03", 320, 384_000, 0, 0],
            ],
        ),
        ("SELECT sum(amount), min(balance) FROM treasury_lines", [[99_606_400, 99_606_400]]),
        ("SELECT name, winner, losses, dead FROM battles", [["Ford", "Valdor", 160, 80]]),
        ("WITH one AS (SELECT treasury FROM Factions) SELECT * FROM one", [[99_606_400]]),
        ("SELECT value FROM json_each('[1]')", [[1]]),
        ("SELECT command FROM entries WHERE entry = 4", [["unit withhold Pikes"]]),
    ],
)
def test_sql_reads_the_views(veteran, sql, rows):
    assert veteran("query", sql)["rows"] == rows


def test_sql_reads_the_chosen_timeline_and_point(veteran):
    veteran.play("timeline fork other --at 3 \n --timeline other unit recruit Pikes --men 1")
    assert veteran("query --at 1203-01-31", "SELECT men FROM units")["rows"] == [[500]]
    assert veteran("--timeline other query", "SELECT count(*) FROM events")["rows"] == [[4]]


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("DELETE FROM units", "read-only"),
        ("WITH x AS (SELECT 1) INSERT INTO factions(id) SELECT * FROM x", "read-only"),
        ("CREATE TABLE x (y)", "read-only"),
        ("PRAGMA writable_schema = 1", "read-only"),
        ("ATTACH 'other.db' AS other", "attach"),
        ("VACUUM INTO 'other.db'", "read-only"),
        ("VACUUM INTO (SELECT 'other.db')", "read-only"),
        ("SELECT 1; DROP TABLE units", "one statement"),
        ("SELECT seed FROM campaign", 'no view "campaign"'),
        ("SELECT mne FROM units", 'Did you mean "men"'),
        ('SELECT sum("mem") FROM units', 'no column "mem". Did you mean "men"'),
        ('SELECT name FROM units WHERE "moral" > 500', 'Did you mean "morale"'),
        ('SELECT men /* it\'s */ FROM units WHERE name = "Pikes"', "single quotes"),
        ("SELEKT", "syntax error"),
        ("SELECT zeroblob(1000000000)", "too big"),
        (
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n",
            "time limit",
        ),
    ],
)
def test_sql_that_does_anything_but_read_is_refused(valdor, sql, cause):
    assert cause in valdor.is_refused("query --seconds 0.2", sql)
    assert not Path("other.db").exists()


def test_double_quotes_still_name_a_column_and_may_stand_in_text(valdor):
    answer = valdor(
        "query", """SELECT count("men") > 0, '"x' AS "a ""b"" `c`" FROM "units" -- "y\n"""
    )
    assert (answer["columns"], answer["rows"]) == (['count("men") > 0', 'a "b" `c`'], [[1, '"x']])


def test_csv_keeps_a_name_that_looks_like_a_formula_as_text(valdor):
    valdor.play("""unit rename Pikes '=SUM(A1), "x"' \n timeline fork other""")
    text = valdor.reads(
        "--timeline other query --format csv", "SELECT name, -men AS men FROM units"
    )
    assert list(csv.reader(io.StringIO(text))) == [["name", "men"], ['\'=SUM(A1), "x"', "-500"]]


def test_the_ready_made_reports(veteran):
    assert [row[1:5] for row in veteran("audit statement valdor")["rows"]] == [
        ["opening treasury", 1, 100_000_000, 100_000_000],
        ["wages", 1, -384_000, 99_616_000],
        ["repairs", 1, -9_600, 99_606_400],
    ]
    assert veteran("audit cost Pikes")["rows"][-1] == ["total", 2, 393_600]
    assert veteran("audit casualties")["rows"] == [
        ["1203-02-01", "Ford", "Valdor", "Valdor", 400, 160, 80, 80, 0, 0, 0]
    ]


@pytest.mark.parametrize("join", ["JOIN all_units USING (id)", "NATURAL JOIN all_units"])
def test_a_view_that_serves_only_for_a_join_has_its_rows(valdor, join):
    assert valdor("query", f"SELECT count(*) FROM (SELECT id FROM units) {join}")["rows"] == [[1]]
