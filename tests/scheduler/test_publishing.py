"""A tick and what readers have been told."""

import pytest

from tests.scheduler.club import SUNDAYS, Club

DICE = "siege/1203/keep"


@pytest.fixture
def siege(besieging, monkeypatch):
    """The city falls in the turn of 1203."""
    besieging(f"dice set {DICE} 16")
    return Club(besieging, monkeypatch)


@pytest.fixture
def taken_back(siege):
    siege.invite()
    siege(SUNDAYS)
    assert siege.at("01-06 18:00").look() == "1204-01-01"
    siege.at("01-07 09:00")("undo")
    return siege


def test_a_tick_never_publishes_over_a_published_outcome(taken_back):
    club = taken_back
    assert club.looks("01-13 18:00", "01-20 18:00") == ["1203-01-01"] * 2
    assert (club.desk().turn, club.sheet["state"]) == (1204, "waiting for the GM")
    for command in ("schedule run --once", "status"):
        outcome = club.gm.tries(command)
        assert "would change an outcome that has been published" in outcome.out + outcome.err


@pytest.mark.parametrize(("way_out", "date"), [("redo", "1205"), ("players publish", "1204")])
def test_it_goes_on_once_the_gm_has_chosen(taken_back, way_out, date):
    taken_back.at("01-13 18:00").look()
    taken_back.at("01-14 09:00")(way_out)
    before = taken_back.gm.date()
    assert taken_back.looks("01-20 17:59", "01-20 18:00") == [before, f"{date}-01-01"]


def test_nor_does_upkeep_within_the_year(siege):
    siege("advance --years 1")
    siege.invite()
    siege('schedule add upkeep --on "daily 18:00" --months 1')
    siege("undo")
    assert siege.at("01-03 09:00").look() == "1203-01-01"
    assert siege.answer["campaigns"][0]["held_up"]


@pytest.mark.parametrize(("variable", "code"), [("WAR_HOOK", 1), ("UNSET", 0)])
def test_what_a_summary_has_told_is_published(siege, hook, variable, code):
    rolled = siege("status")["head"]
    siege(f"{SUNDAYS} --webhook-env {variable}")
    siege.at("01-06 18:00").look()
    outcome = siege.gm.tries(f"correct {rolled} --insert 'siege lift Host'")
    assert (outcome.code, "published outcome" in outcome.err) == (code, bool(code))
