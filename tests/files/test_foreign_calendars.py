"""Other programs' calendars, leap months, and the years before 1."""

import json
from calendar import isleap
from itertools import pairwise
from pathlib import Path

import pytest

from ledger.files.calendars import calendar_and_start
from ledger.values.calendar import Calendar, Date
from tests.gm import GM

LONG_COUNT = """
months = [
    { name = "Bud", days = 100 },
    { name = "Hush", days = 0, payday = false },
    { name = "Ear", days = 100 },
    { name = "Rime", days = 100 },
]
leap = [{ month = "Hush", every = 4, offset = 1 }, { month = "Rime", every = 10, days = 2 }]
"""


def read_calendar(path):
    return calendar_and_start(path, None)[0]


def month(name, days, leap_days=None, festival=False):
    in_leap_years = days if leap_days is None else leap_days
    return {
        "name": name,
        "numberOfDays": days,
        "numberOfLeapYearDays": in_leap_years,
        "intercalary": festival,
    }


SIMPLE = {
    "currentDate": {"year": 1495, "month": 2, "day": 4},
    "leapYear": {"rule": "custom", "customMod": 4, "startingYear": 2},
    "months": [month("Ice", 30), month("Feast", 0, 1, True), month("Sun", 30, 32)],
}
OLDEST = {
    "currentDate": {"year": 1495, "month": 2, "day": 5},
    "leapYearSettings": SIMPLE["leapYear"],
    "monthSettings": [
        each | {"numericRepresentation": number}
        for each, number in zip(SIMPLE["months"], (1, -1, 2), strict=True)
    ],
}
STARS = {
    "id": "weavers",
    "translations": {"en": {"label": "Weavers' Calendar"}},
    "year": {"epoch": 1, "currentYear": 70},
    "leapYear": {"rule": "custom", "interval": 3, "offset": 1, "month": "Weft", "extraDays": 2},
    "months": [{"name": "Warp", "days": 40}, {"name": "Weft", "length": 50}],
    "intercalary": [
        {"name": "Rest", "after": "Weft", "days": 4},
        {"name": "Fair", "after": "Warp"},
        {"name": "Moot", "after": "Warp", "leapYearOnly": True, "days": 7},
        {"name": "Eve", "before": "Warp"},
    ],
}
GCS = {"months": [{"name": "Ice", "days": 30}], "era": "AR"}


def simple(*months):
    return {"calendar": {"currentDate": {"year": 9, "month": 1, "day": 0}, "months": months}}


AS_TEXT = json.loads(
    json.dumps({"calendar": SIMPLE}),
    parse_int=lambda digits: digits if int(digits) > 9 else float(digits),
)


def fantasy(leap_days=(), spans=(), eras=(), **now):
    months = [{"name": "One", "type": "month", "length": 100}, *spans]
    days = [{"name": "Extra", "timespan": 0, "offset": 0} | each for each in leap_days]
    return {
        "name": "Theirs",
        "static_data": {"year_data": {"timespans": months, "leap_days": days}, "eras": eras},
        "dynamic_data": {"year": 5, "timespan": 0, "day": 7} | now,
    }


def saved(document):
    Path("theirs.json").write_text(json.dumps(document), encoding="utf-8")
    return Path("theirs.json")


def lengths(calendar, years):
    return [calendar.day(Date(year + 1, 1, 1)) - calendar.day(Date(year, 1, 1)) for year in years]


@pytest.mark.parametrize(
    "document", [{"calendar": SIMPLE}, {"exportVersion": 2, "calendars": [SIMPLE]}, OLDEST, AS_TEXT]
)
def test_simple_calendar_in_each_of_its_wrappers(document):
    calendar = read_calendar(saved(document))
    assert lengths(calendar, range(1493, 1499)) == [60, 63, 60, 60, 60, 63]
    assert [each.payday for each in calendar.months] == [True, False, True]
    assert GM("war.db")("init --calendar theirs.json")["date"] == "1495-03-05"


def test_a_month_of_simple_calendar_may_number_its_days_from_past_1():
    later = month("Year", 364) | {"numericRepresentationOffset": 1}
    gm = GM("war.db")
    assert gm("init --calendar", saved(simple(month("Holiday", 1), later)))["date"] == "0009-02-02"
    assert gm("advance --days 363")["date"] == "0009-02-365"
    for words in ("report", "report --month 9-2"):
        assert "Year 9" in gm(words)["title"]
    assert "364 days, numbered from 2" in gm.is_refused("status --at 9-2-1")
    dates = [gm(f"advance {step}")["date"] for step in ("--days 1", "--months 1", "--years 1")]
    assert dates == ["0010-01-01", "0010-02-02", "0011-02-02"]


def test_seasons_and_stars_has_its_festivals_in_their_places_and_no_payday_on_them():
    calendar = read_calendar(saved(STARS))
    assert [each.name for each in calendar.months] == [
        "Eve",
        "Warp",
        "Fair",
        "Moot",
        "Weft",
        "Rest",
    ]
    assert [each.name for each in calendar.months if each.payday] == ["Warp", "Weft"]
    assert calendar.name == "Weavers'"
    assert GM("war.db")("init --calendar theirs.json")["date"] == "0070-01-01"


@pytest.mark.parametrize(
    ("leap_year", "more_in"),
    [
        (STARS["leapYear"], lambda year: (2 + 7) * (year % 3 == 1)),
        ({"rule": "custom", "interval": 4}, lambda year: 7 * (year % 4 == 0)),
        ({"rule": "gregorian", "interval": 2, "month": "Warp"}, lambda year: 8 * isleap(year)),
        ({"rule": "gregorian", "month": "Warp", "extraDays": -3}, lambda year: 4 * isleap(year)),
        ({"rule": "none", "month": "Warp"}, lambda year: 0),
        (None, lambda year: 7 * isleap(year)),
    ],
)
def test_seasons_and_stars_leap_years(leap_year, more_in):
    years, calendar = range(-5, 405), read_calendar(saved(STARS | {"leapYear": leap_year}))
    assert lengths(calendar, years) == [1 + 40 + 1 + 50 + 4 + more_in(year) for year in years]


def test_what_seasons_and_stars_leaves_out_is_gregorian():
    calendar = read_calendar(saved({"id": "bare", "translations": {}}))
    assert lengths(calendar, (1900, 1996, 1999, 2000)) == [365, 366, 365, 366]


@pytest.mark.parametrize(
    ("day", "is_leap"),
    [
        ({"interval": "400,!100,4"}, isleap),
        ({"interval": "1"}, lambda year: True),
        ({"interval": "!+6,4", "offset": 2}, lambda year: year % 4 == 2 and year % 6 != 0),
        (
            {"interval": "2,5", "offset": 5, "cyclic_interval": True},
            lambda year: year % 5 in (0, 2),
        ),
    ],
)
def test_fantasy_calendar_s_leap_days(day, is_leap):
    years = range(1, 802)
    expected = [100 + is_leap(year) for year in years]
    assert lengths(read_calendar(saved(fantasy([day]))), years) == expected


def test_a_month_that_skips_years_counts_its_own_appearances():
    fair = {"name": "Fair", "type": "intercalary", "length": 5, "interval": 3, "offset": 1}
    calendar = read_calendar(saved(fantasy([{"interval": "2", "timespan": 1}], [fair])))
    assert lengths(calendar, range(1, 8)) == [105, 100, 100, 106, 100, 100, 105]
    assert not calendar.months[1].payday


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (fantasy(eras=[{"name": "The Fall", "settings": {"ends_year": True}}]), "The Fall cuts"),
        (fantasy(eras=[{"name": "Anew", "settings": {"restart": True}}]), "Anew starts"),
        (fantasy([{"interval": "9973,9967"}]), "Extra does not repeat"),
        (fantasy([{"interval": "0"}]), "Extra does not repeat"),
        (fantasy([{"interval": "2", "offset": 5, "cyclic_interval": True}], epoch=1), "add up"),
        (fantasy(year=-3), "no year 0"),
        (fantasy([{"interval": "4", "removes_day": True}]), '"removes_day"'),
        (fantasy([{"interval": "4", "timespan": 1}]), "timespan of the leap day Extra"),
        (fantasy(spans=[{"name": "Two", "length": 5, "skip": 2}]), 'Two has the key "skip"'),
        (GCS | {"leap": {"month": 1, "every": 4}}, 'key "leap"'),
        (GCS | {"leapyear": {"month": 1, "every": 4, "days": 2}}, 'key "days"'),
        ({"months": [{"name": "Ice", "days": 30, "leapDays": 31}]}, '"leapDays"'),
        (simple(month("Ice", 9) | {"numericRepresentationOffset": 4}), "Ice has a numericRepr"),
        (simple(month("Ice", 9) | {"everyOther": True}), '"everyOther"'),
        ({"calendar": SIMPLE | {"leapYear": {"rule": "custom", "except": 100}}}, '"except"'),
        (STARS | {"leapYears": [4]}, '"leapYears"'),
        (STARS | {"leapYear": {"rule": "custom", "interval": 4, "except": 100}}, '"except"'),
        (STARS | {"leapYear": {"rule": "custom"}}, "no interval"),
        (STARS | {"leapYear": {"rule": "gregorian", "month": "Wrap"}}, '"Wrap"'),
        (STARS | {"intercalary": [{"name": "Lost", "month": 1, "day": 41}]}, "Lost needs"),
        (STARS | {"variants": {"x": {"default": True, "overrides": {"leapYear": 1}}}}, "variant"),
        (STARS | {"baseCalendar": "gregorian"}, "baseCalendar"),
        (STARS | {"months": STARS["months"] * 100}, "more than 200"),
        ({"calendars": [SIMPLE, SIMPLE]}, "several calendars"),
        ({"calendar": {"months": 7}}, "not a calendar"),
    ],
)
def test_what_cannot_be_held_is_refused_by_name(document, cause):
    outcome = GM("war.db").tries("init --calendar", saved(document))
    assert (outcome.code, cause in outcome.err, Path("war.db").exists()) == (1, True, False)


def test_a_calendar_of_gcs_has_no_year_0():
    assert "no year 0" in GM("war.db").tries("init --start 0-1-1 --calendar", saved(GCS)).err


def test_few_paydays_are_warned_of():
    answer = GM("war.db")("init --calendar", saved(fantasy()))
    assert (answer["date"], "once a year" in answer["warnings"][0]) == ("0005-01-07", True)


def test_a_leap_month_is_counted_only_in_its_years():
    Path("long.toml").write_text(LONG_COUNT)
    gm = GM("war.db")
    gm("init --calendar long.toml --start 4-1-1")
    gm("faction add Valdor --income 10")
    dates = [gm("advance --months 1")["date"] for _ in range(4)]
    assert dates == ["0004-03-01", "0004-04-01", "0005-01-01", "0005-02-01"]
    assert (gm.treasury(), gm("advance --years 1")["date"]) == (30, "0006-03-01")
    assert "Hush 6 has 0 days" in gm.is_refused("status --at 6-2-1")
    with gm.open() as campaign:
        assert len(campaign.chapters()) == 3 + 4 + 2


def test_every_day_has_one_date_on_both_sides_of_year_0():
    Path("long.toml").write_text(LONG_COUNT)
    calendar = Calendar.model_validate_json(read_calendar(Path("long.toml")).model_dump_json())
    days = range(-7000, 7000)
    assert all(a < b for a, b in pairwise(map(calendar.date, days)))
    assert [calendar.parse(calendar.text(day)) for day in days] == list(days)
    assert lengths(calendar, (-10, -3, -1, 0, 1)) == [302, 301, 300, 302, 301]


def test_a_war_is_played_across_year_0(new_location):
    gm = GM(new_location())
    gm("init --start -2-01-01")
    gm("import", Path(__file__).parents[2] / "docs/four-realms/scenario.toml")
    for year in (-2, -1, 0):
        Path("sheet.txt").write_text(gm("orders template Karsk")["text"] + "\nrepair Iron Guard")
        assert gm("orders check sheet.txt")["turn"] == year
        gm.play("orders submit sheet.txt \n advance --years 1")
        assert f"turn of {year}" in gm("report --turn", year)["title"]
        assert gm("turn show")["turn"] == year
    assert gm("status --at", "5 March -1")["date"] == "-0001-03-05"
    assert "March -1" in gm("report --month -1-03")["title"]
    gm("correct 2 value=9")
    assert (gm.date(), gm("verify")["ok"]) == ("0001-01-01", True)
