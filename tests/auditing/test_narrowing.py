"""A query for one unit reads only that unit's rows, and gets the answer of the whole view."""

import pytest

from ledger.sql.narrowing import narrowed
from tests.docs.pages import ROOT
from tests.gm import GM


@pytest.fixture(scope="module")
def campaign(tmp_path_factory):
    gm = GM(tmp_path_factory.mktemp("narrow") / "war.db")
    gm("init --start 1203-01-01 --seed four-realms")
    gm("run", ROOT / "docs/four-realms/play.txt")
    gm.play("""
        rule set wage 11
        unit split "Royal Pikes" --men 500 --name "King's Own"
        advance --months 2
        faction set Valdor payroll=no
        unit rename "Valley Levy" Levy
        advance --months 2
        unit merge "King's Own" --into "Royal Pikes"
        advance --months 1
    """)
    with gm.open() as opened:
        yield opened


def is_narrowed(campaign, sql, *parameters):
    return bool(narrowed(campaign._engine, campaign._engine.point(), sql, parameters))


@pytest.mark.parametrize("view", ["events", "unit_months"])
def test_each_unit_has_the_rows_that_the_whole_view_gives_it(campaign, view):
    whole = campaign.query(f"SELECT unit_id, * FROM {view}").rows
    for (unit,) in campaign.query("SELECT id FROM all_units").rows:
        sql = f"SELECT unit_id, * FROM {view} WHERE unit_id = ?"
        assert is_narrowed(campaign, sql, unit)
        assert campaign.query(sql, [unit]).rows == [row for row in whole if row[0] == unit]


@pytest.mark.parametrize(
    ("rest", "is_plain"),
    [
        ("unit = 'King''s Own'", True),
        ("(day > 0) AND Unit='Levy' AND text LIKE '% or %' GROUP BY type ORDER BY 1;", True),
        ("unit = 'Levy' OR type = 'ArmyMoved'", False),
        ("NOT unit = 'Levy'", False),
        ("(day > 0 AND unit = 'Levy' AND day > 0) = 0", False),
        ("unit = 'Levy' = 0", False),
        ("unit = 'levy' COLLATE NOCASE", False),
        ("day BETWEEN 0 AND unit = 'Levy'", False),
        ("unit = 'Levy' AND day = (SELECT max(day) FROM events)", False),
        ("1 -- AND unit = 'Levy'", False),
    ],
)
def test_only_a_plain_query_is_narrowed(campaign, rest, is_plain):
    sql = f"SELECT count(*) FROM events WHERE {rest}"
    assert is_narrowed(campaign, sql) == is_plain
    whole = sql.replace("FROM events WHERE", "FROM events AS every WHERE", 1)
    assert not is_narrowed(campaign, whole)
    assert campaign.query(sql).rows == campaign.query(whole).rows


def test_an_audit_by_the_index_agrees_with_the_whole_view(campaign):
    for faction in campaign.status().factions:
        assert campaign.statement(faction.name).rows[-1][4] == faction.treasury
    sql = "SELECT -sum(amount) FROM treasury_lines WHERE unit = 'Levy'"
    assert campaign.lifetime_cost("Levy").rows[-1][2] == campaign.query(sql).rows[0][0]
