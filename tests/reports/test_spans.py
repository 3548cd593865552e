"""Months, turns and spans, and a report that has been published."""

import pytest

BATTLES = ("Thaw", "Eve", "Mayday", "Newyear")
FORMATS = ("markdown", "bbcode", "discord", "html")


@pytest.fixture
def year(valdor):
    valdor.play("""
        advance --to 1203-02-01
        battle record Thaw --loss Pikes=10
        advance --to 1203-04-30
        battle record Eve --loss Pikes=20
        advance --to 1203-05-01
        battle record Mayday --loss Pikes=30
        advance --to 1204-01-01
        battle record Newyear --loss Pikes=40
    """)
    return valdor


def test_each_span_has_its_own_battles(year):
    for flags, title, battles in [
        ("", "January 1204", ["Newyear"]),
        ("--at 1203-05-20", "May 1203", ["Mayday"]),
        ("--month 1203-04", "April 1203", ["Eve"]),
        ("--month 'May 1203'", "May 1203", ["Mayday"]),
        ("--month 1203-3", "March 1203", []),
        ("--turn 1203", "the turn of 1203", ["Thaw", "Eve", "Mayday"]),
        ("--turn 1204", "the turn of 1204", ["Newyear"]),
        ("--from 1203-04-30 --to 1203-05-01", "1203-04-30 to 1203-05-01", ["Eve", "Mayday"]),
        ("--from 1100-01-01 --to 1203-02-01", "1203-01-01 to 1203-02-01", ["Thaw"]),
        ("--from 1203-05-02 --to 1300-01-01", "1203-05-02 to 1204-01-01", ["Newyear"]),
    ]:
        report = year(f"report {flags}")
        told = [name for name in BATTLES if f"## {name}" in report["text"]]
        assert (report["title"], told) == (f"The campaign: {title}", battles)


def test_a_span_that_the_campaign_lacks_is_refused(year):
    for flags, cause in [
        ("--month 1204-02", "runs from 1203-01-01 to 1204-01-01"),
        ("--turn 1202", "nothing of the turn of 1202"),
        ("--turn 1205", "nothing of the turn of 1205"),
        ("--month soon", "Write a month as"),
        ("--from 1203-06-01 --to 1203-05-01", "comes after"),
        ("--turn 1203 --month 1203-01", "Give one of"),
        ("--faction Valdr", 'Did you mean "Valdor"'),
    ]:
        assert cause in year.is_refused(f"report {flags}")


def test_a_published_report_is_the_same_after_a_correction(year):
    asked = "report --faction Valdor --month 1203-04"
    before = [year.reads(f"{asked} --format {form}") for form in FORMATS]
    assert year.reads(f"{asked} --publish april") == before[0]
    eve = next(e["entry"] for e in year.events("BattleRecorded") if e["data"]["name"] == "Eve")
    year(f"correct {eve} loss=Pikes=200 --refight")
    assert "Valdor lost 200 men" in year.reads(asked)
    assert [year.reads(f"report --at april --format {form}") for form in FORMATS] == before
    assert "Valdor lost 20 men" in before[0]


def test_a_report_is_not_published_if_its_file_cannot_be_written(valdor):
    valdor("report --output news.md")
    valdor.is_refused("report --output news.md --publish news")
    assert valdor("report --publish news")["title"] == "The campaign: January 1203"
