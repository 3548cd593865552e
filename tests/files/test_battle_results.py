import datetime
import re

import pytest

from tests.files.saving import CLEAN, imported, refusal, repacked, workbook

RESULTS = """Batalha;Data;Unidade;Baixas;Debandou;Vencedor
Hill;20/05/1203;Bows;20;não;
Ford;04/03/1203;Lanças;100;não;Valdor
;;Bows;50;sim;
"""


@pytest.fixture
def armed(gm):
    imported(gm, CLEAN)
    gm("rule set wage 0")
    return gm


def fought(gm):
    return [(event["data"]["name"], event["date"]) for event in gm.events("BattleRecorded")]


def on(date):
    return f"battle;date;unit;losses\nFord;{date};Bows;10\n"


def test_battles_are_recorded_in_order_of_date_and_are_one_undo(armed):
    assert "--advance" in refusal(armed, RESULTS)
    answer = imported(armed, RESULTS, "--advance")
    assert fought(armed) == [("Ford", "1203-03-04"), ("Hill", "1203-05-20")]
    losses = [e["data"] for e in answer["events"] if e["type"] == "CasualtiesTaken"]
    assert [(each["losses"], each["routed"]) for each in losses] == [
        (100, False),
        (50, True),
        (20, False),
    ]
    assert imported(armed, RESULTS, "--advance")["left_alone"] == ["Ford", "Hill"]
    armed("undo")
    assert (armed.date(), fought(armed)) == ("1203-01-01", [])


@pytest.mark.parametrize(
    "date",
    [
        *("1203-03-14", "1203/3/14", "12030314", "14/03/1203", "3/14/1203", "14.03.1203"),
        *("14-Mar-1203", "March 14th, 1203", "Friday, 14 March 1203", "1203-03-14T00:00:00Z"),
        *("14 de março de 1203", "14 marzo 1203", "vendredi 14 mars 1203", "3/14/1203 9:30 AM"),
    ],
)
def test_a_date_in_any_spelling(armed, date):
    imported(armed, on(date), "--advance")
    assert fought(armed) == [("Ford", "1203-03-14")]


@pytest.mark.parametrize(("order", "date"), [("dmy", "1203-05-04"), ("mdy", "1203-04-05")])
def test_an_ambiguous_date_stops_with_the_flag_that_settles_it(armed, order, date):
    message = refusal(armed, on("04/05/1203"), "--advance")
    assert 'line 2: The date "04/05/1203" could be' in message
    assert f"--dates {order}" in message
    imported(armed, on("04/05/1203"), f"--advance --dates {order}")
    assert fought(armed) == [("Ford", date)]


@pytest.mark.parametrize(
    ("date", "cause"),
    [
        ("14/03/03", "year in full"),
        ("1203-02-30", "28"),
        ("soon", "not a date"),
        ("1202-01-01", "past"),
    ],
)
def test_a_date_that_will_not_do(armed, date, cause):
    assert cause in refusal(armed, on(date), "--advance")


def test_a_workbooks_own_dates(gm):
    gm.location = "modern.db"
    gm("init --start 1914-08-01")
    imported(gm, CLEAN)
    rows = [["battle", "date", "unit", "losses"], ["Marne", datetime.date(1914, 9, 6), "Bows", 10]]
    imported(gm, workbook(Results=rows), "--advance", "results.xlsx")
    assert fought(gm) == [("Marne", "1914-09-06")]


@pytest.mark.parametrize("spoiler", ["Nobody;50;sim;", "Bows;some;sim;", "Bows;50;sim;Nobody"])
def test_skip_bad_leaves_out_the_whole_battle_and_its_date(armed, spoiler):
    content = RESULTS.replace("04/03", "14/08").replace("Bows;50;sim;", spoiler)
    answer = imported(armed, content, "--advance --skip-bad")
    assert [row["line"] for row in answer["bad_rows"]] == [4]
    assert (fought(armed), armed.date()) == ([("Hill", "1203-05-20")], "1203-05-20")


def test_a_battle_that_the_rules_refuse_moves_no_clock(armed):
    content = RESULTS.replace("04/03", "14/08").replace("Bows;50;", "Bows;99999;")
    answer = imported(armed, content, "--advance --skip-bad")
    assert [row["line"] for row in answer["bad_rows"]] == [3]
    assert (fought(armed), armed.date()) == ([("Hill", "1203-05-20")], "1203-05-20")
    assert max(event["date"] for event in answer["events"]) == "1203-05-20"
    assert armed("verify")["ok"]


TWICE_AT_FORD = "battle,unit,losses\nFord,Lanças,10\n,Bows,20\nMill,Bows,30\nford,Bows,40\n"


def test_two_battles_of_one_name_with_rows_between_are_two(armed):
    assert imported(armed, TWICE_AT_FORD)["same_name"] == ["ford"]
    battles = armed("query", "SELECT name, losses FROM battles")["rows"]
    assert battles == [["Ford", 30], ["Mill", 30], ["ford", 40]]
    assert imported(armed, TWICE_AT_FORD)["left_alone"] == ["Ford", "Mill", "ford"]


def test_when_only_one_of_the_two_is_in_the_campaign_neither_is_lost_or_doubled(armed):
    imported(armed, TWICE_AT_FORD.replace("ford,Bows,40\n", ""))
    assert "a name or a date of its own" in refusal(armed, TWICE_AT_FORD)
    imported(armed, TWICE_AT_FORD.replace("ford", "Second Ford"))
    assert [name for name, _ in fought(armed)] == ["Ford", "Mill", "Second Ford"]


def dated_workbook(day_number, program):
    rows = [["battle", "date", "unit", "losses"], ["Ford", datetime.date(1900, 3, 1), "Bows", 10]]
    data = repacked(
        workbook(Results=rows), lambda xml: xml.replace(b">61<", f">{day_number}<".encode())
    )
    return repacked(
        data, lambda xml: re.sub(rb"(?<=<Application>)[^<]*", program, xml), "docProps/app.xml"
    )


# The day numbers are those that LibreOffice 7.4 saves for these dates.
@pytest.mark.parametrize(
    ("program", "day_number", "date"),
    [
        (b"LibreOffice/7.4", -693595, "0001-01-01"),
        (b"LibreOffice/7.4", -304318, "1066-10-14"),
        (b"LibreOffice/7.4", -254506, "1203-03-01"),
        (b"LibreOffice/7.4", -254505.25, "1203-03-01"),
        (b"LibreOffice/7.4", -219078, "1300-02-28"),
        (b"LibreOffice/7.4", -219076, "1300-03-01"),
        (b"LibreOffice/7.4", -115859, "1582-10-04"),
        (b"LibreOffice/7.4", -115858, "1582-10-15"),
        (b"LibreOffice/7.4", 16, "1900-01-15"),
        (b"LibreOffice/7.4", 3688955, "12000-01-05"),
        (b"Microsoft Excel", -254506, "1203-03-08"),
        (b"Microsoft Excel", 16, "1900-01-16"),
    ],
)
def test_a_date_is_the_one_that_the_workbooks_program_shows(gm, program, day_number, date):
    gm.location = "then.db"
    gm(f"init --start {date}")
    imported(gm, CLEAN)
    imported(gm, dated_workbook(day_number, program), name="results.xlsx")
    assert fought(gm) == [("Ford", date)]


def test_a_stray_full_stop_does_not_split_a_battle_in_silence(armed):
    (warning,) = imported(armed, TWICE_AT_FORD.replace("\n,Bows", "\nFord.,Bows"))["warnings"]
    assert '"Ford" and "Ford." are taken as two battles' in warning
