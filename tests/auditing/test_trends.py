"""A number over time, and the chart of an answer."""

import pytest

from ledger.sql.charting import Plot, plot_of
from ledger.sql.queries import Answer
from tests.games.last_war.conftest import mapped_campaign, peace, war  # noqa: F401

# ruff: noqa: F811


def trend(gm, thing, field, reader=None, limit=None):
    with gm.open() as campaign:
        id = campaign.world().thing_named(thing).id
        viewer = {"viewer": campaign.viewer(reader)} if reader else {}
        found = campaign.trend(campaign.why(id, field, limit=limit, **viewer), **viewer)
    return found and dict(zip(found.dates, found.values, strict=True))


@pytest.fixture
def unpaid(gm):
    gm.play("""
        faction add Valdor --treasury 1500000
        faction add Karsk --treasury 90000000
        region add Vale --owner Valdor --population 7
        unit raise Pikes --faction Valdor --men 500 --skill 12 --free
        army form Host --faction Valdor --region Vale --unit Pikes
        advance --months 4
    """)
    return gm


MEN = [500, 500, 500, 400, 320]
DATES = ["1203-01-31", "1203-02-28", "1203-03-31", "1203-04-30", "1203-05-01"]


@pytest.mark.parametrize("reader", [None, "Valdor"])
def test_a_figure_is_charted_whether_it_is_stored_or_follows_from_others(unpaid, reader):
    for thing, field, values in (
        ("Pikes", "men", MEN),
        ("Host", "men", MEN),
        ("Valdor", "men", MEN),
        ("Pikes", "upkeep", [1_200 * men for men in MEN]),
        ("Valdor", "treasury", [1_500_000, 900_000, 300_000, 300_000, 300_000]),
        ("Vale", "population", [7] * 5),
    ):
        assert trend(unpaid, thing, field, reader, 1) == dict(zip(DATES, values, strict=True))
    assert trend(unpaid, "Pikes", "name", reader) is None
    assert trend(unpaid, "Pikes", "withheld", reader) is None


def test_a_ravaged_regions_income_is_charted_beside_its_formula(war):
    war.put("Host", "Moor")
    war.turn(Valdor="plunder Host")
    assert war.campaign.why("Moor", "income").formula
    charted = list(trend(war, "Moor", "income").values())
    assert (charted[0], charted[-1]) == (60_000, war.region("Moor").income)


def test_a_loan_and_a_games_own_figure_are_charted(unpaid):
    unpaid.play("""
        loan add Debt --borrower Karsk --amount 1200 --rate 0 --months 12
        advance --months 3
    """)
    owed = trend(unpaid, "Debt", "balance", "Karsk", limit=1)
    assert owed == {"1203-05-31": 1200, "1203-06-30": 1100, "1203-07-31": 1000, "1203-08-01": 900}
    assert set(trend(unpaid, "Pikes", "gurps.range").values()) == {0}


def test_a_player_is_shown_nothing_of_the_time_when_it_was_anothers(unpaid):
    unpaid.play("""
        army remove Host --unit Pikes
        unit set Pikes faction=Karsk
        region set Vale population=8
        region set Vale owner=Karsk
        advance --days 2
        unit set Pikes men=300
        region set Vale population=9
        advance --days 1
    """)
    late = ["1203-05-03", "1203-05-04"]
    assert trend(unpaid, "Pikes", "men", "Karsk") == dict.fromkeys(late, 300)
    assert trend(unpaid, "Pikes", "upkeep", "Karsk") == dict.fromkeys(late, 360_000)
    as_taken_over = dict.fromkeys(["1203-05-01", "1203-05-02"], 8)
    assert trend(unpaid, "Vale", "population", "Karsk") == as_taken_over | dict.fromkeys(late, 9)
    assert trend(unpaid, "Pikes", "men")["1203-01-31"] == 500


@pytest.mark.parametrize(
    ("columns", "rows", "plot"),
    [
        ("name id", [["A", 1]], None),
        ("name men", [], None),
        ("name men", [["A", 1e308], ["B", 1]], None),
        ("name men cost", [["A", 5, 9], ["B", None, 8]], (["A", "B"], {"men": [5, None]}, True)),
        (
            "month men cost",
            [["1203-01", 5, 9], ["1203-02", 4, 8]],
            (["1203-01", "1203-02"], {"men": [5, 4], "cost": [9, 8]}, False),
        ),
        (
            "turn who men",
            [[1, "A", 5], [2, "A", 4], [2, "B", 3]],
            (["1", "2"], {"A": [5, 4], "B": [None, 3]}, False),
        ),
    ],
)
def test_an_answer_makes_the_chart_that_its_shape_calls_for(columns, rows, plot):
    assert plot_of(Answer(columns.split(), rows)) == (plot and Plot(*plot, is_partial=False))


def test_a_chart_says_when_it_leaves_something_out():
    plot = plot_of(Answer(["name", "men"], [[f"U{n}", n] for n in range(31)]))
    assert (len(plot.labels), plot.is_partial) == (30, True)
    plot = plot_of(Answer(["turn", "who", "men"], [[n % 2, f"U{n}", n] for n in range(9)]))
    assert (len(plot.series), plot.is_partial) == (8, True)
