import datetime
import json
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.values.calendar import Calendar, LeapRule, Month, gregorian
from ledger.values.fixed import divide
from tests.gm import GM

TOML = """
name = "Reckoning"
leap = { month = "Midwinter", every = 3 }
months = [
    { name = "Thaw", days = 30 },
    { name = "Midwinter", days = 5, payday = false },
    { name = "Long Night", days = 40 },
]
"""


@given(st.dates())
def test_the_gregorian_calendar_agrees_with_pythons(date):
    calendar = gregorian()
    day = calendar.parse(date.isoformat())
    assert day - calendar.parse("0001-01-01") == (date - datetime.date.min).days
    assert calendar.text(day) == date.isoformat()


@given(
    st.lists(st.integers(1, 40), min_size=1, max_size=5), st.integers(1, 5), st.integers(0, 90_000)
)
def test_any_calendar_counts_its_days_without_a_gap(lengths, every, day):
    months = tuple(Month(name=f"M{nth}", days=days) for nth, days in enumerate(lengths))
    calendar = Calendar(name="Any", months=months, leap=LeapRule(month=1, every=every))
    assert calendar.day(calendar.date(day)) == day
    assert calendar.date(calendar.next_month_start(day)).day == 1
    assert calendar.month_index(calendar.add_months(day, 7)) == calendar.month_index(day) + 7


@given(st.integers(-(10**20), 10**20), st.sampled_from([2, 8, 10, 150, 10**6]))
def test_division_rounds_half_to_even(dividend, divisor):
    assert divide(dividend, divisor) == round(Fraction(dividend, divisor))


@pytest.fixture
def reckoning():
    Path("reckoning.toml").write_text(TOML)
    gm = GM("reckoning.db")
    gm('init --start "1 Thaw 591" --calendar reckoning.toml')
    Path("reckoning.toml").unlink()
    return gm


@pytest.mark.parametrize(
    "typed", ["591-3-40", "591-long night-40", "40 Long Night 591", "Lon 40, 591"]
)
def test_dates_may_be_typed_with_month_names(reckoning, typed):
    assert reckoning("advance --to", typed)["date"] == "0591-03-40"


def test_leap_years_have_one_more_day(reckoning):
    assert reckoning("advance --to 591-2-6")["date"] == "0591-02-06"
    assert "Midwinter 592 has 5 days" in reckoning.is_refused("advance --to 592-2-6")


def test_a_month_without_a_payday_skips_pay_but_settles_training(reckoning):
    reckoning.play("""
        faction add Valdor --income 7
        character add Sergeant --faction Valdor --skill weapon=13 --skill leadership=10
        unit raise Levy --faction Valdor --men 100 --skill 10
        unit train Levy --trainer Sergeant
        advance --months 1 --stop-on-shortfall
    """)
    reckoning.has("Levy", men=100, skill=11)
    assert reckoning.treasury() == 0
    reckoning("advance --months 1")
    reckoning.has("Levy", men=80)


def test_a_gcs_calendar_with_a_festival_and_a_leap_rule():
    months = [
        {"name": "Feast", "days": 7},
        {"name": "Seed", "days": 28},
        {"name": "Crop", "days": 28},
    ]
    document = {
        "weekdays": ["One"],
        "months": months,
        "leapyear": {"month": 2, "every": 4, "except": 8},
    }
    Path("own.calendar").write_text(json.dumps(document), encoding="utf-16")
    gm = GM("own.db")
    gm("init --start 4-Seed-29 --calendar own.calendar --no-payday feast")
    gm.play("faction add Valdor --income 1 \n advance --years 2")
    assert (gm.date(), gm.treasury()) == ("0006-02-28", 4)
    gm.is_refused("advance --to 8-Seed-29")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("months = [", "not a calendar"),
        ("months = []", "months needs at least 1"),
        ('months = [{name = "A", days = 0}]', "A needs from 1 to"),
        ('months = [{name = "A", days = 3}, {name = "a", days = 3}]', "two months"),
        ('months = [{name = "A", days = 3, pay = false}]', "pay is not a known field"),
        ('months = [{name = "A", days = 3}]\nleap = {month = 2, every = 4}', "leap month"),
        ('{"months": 5}', '"months"'),
    ],
)
def test_a_bad_calendar_starts_no_campaign(text, cause):
    Path("bad.toml").write_text(text)
    outcome = GM("new.db").tries("init --start 1-1-1 --calendar bad.toml")
    assert (outcome.code, Path("new.db").exists()) == (1, False)
    assert cause in outcome.err
