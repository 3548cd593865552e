"""The rows of `unit_months` that are kept change no answer."""

import shutil

import pytest

from ledger.sql import months
from tests.store.test_contract import sql

OPENING = """
    faction add Valdor --treasury 1500000
    unit raise Pikes --faction Valdor --men 500 --skill 12 --free
    advance --months 4
"""
# The treasury meets two paydays of 600,000, and then a fifth deserts at each.
MEN = [500, 500, 500, 400, 320]


def rows(campaign, at=None):
    engine = campaign._engine
    return list(months.unit_months(engine, engine.point(at)))


def men(gm, at=None):
    with gm.open() as campaign:
        return [row["men"] for row in rows(campaign, at)]


@pytest.fixture
def asked(either):
    either.play(OPENING)
    assert men(either) == MEN
    assert sql(either, "SELECT count(*) FROM kept_rows") == [(4,)]
    return either


def test_only_the_months_that_were_not_kept_are_worked_out(asked, monkeypatch):
    asked.play("unit rename Pikes Spears \n advance --months 1")
    worked, ending = [], months._UnitMonths._ending
    monkeypatch.setattr(
        months._UnitMonths, "_ending", lambda it, day: worked.append(day) or ending(it, day)
    )
    with asked.open() as campaign:
        kept = rows(campaign)
        assert list(map(campaign.date_of, worked)) == ["1203-05-31", "1203-06-01"]
        assert [(row["unit"], row["men"]) for row in kept] == [("Spears", n) for n in (*MEN, 256)]
        campaign.rebuild()
        assert rows(campaign) == kept
        assert len(worked) == 2 + 6


def test_they_follow_an_undo_a_correction_a_point_and_another_timeline(asked):
    assert men(asked, "1203-03-15") == MEN[:3]
    asked.play("undo \n unit set Pikes men=100 \n advance --months 2")
    assert men(asked) == [100] * 3
    asked.play("undo \n undo \n advance --months 4")
    assert men(asked) == MEN
    asked("timeline fork other --at 1203-02-10")
    asked.play("--timeline other unit set Pikes men=50 \n --timeline other advance --months 2")
    assert (men(asked, "other"), men(asked)) == ([500, 50, 50, 50], MEN)
    asked("correct 2 treasury=900000")
    assert men(asked) == [500, 500, 400, 320, 256]


@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM kept_rows WHERE position = (SELECT min(position) FROM kept_rows)",
        "UPDATE kept_rows SET packed = seal WHERE position = (SELECT max(position) FROM kept_rows)",
        "UPDATE kept_rows SET packed = (SELECT packed FROM kept_rows ORDER BY position LIMIT 1)",
        "DROP TABLE kept_rows",
    ],
)
def test_missing_or_damaged_ones_are_made_again(asked, harm):
    sql(asked, harm)
    assert men(asked) == men(asked) == MEN
    assert sql(asked, "SELECT count(DISTINCT packed) FROM kept_rows") == [(4,)]


def test_those_of_a_file_that_was_replaced_are_not_used(gm, tmp_path):
    other = type(gm)(shutil.copyfile(gm.path, tmp_path / "other.db"))
    gm.play(OPENING)
    other.play(OPENING.replace("1500000", "900000"))
    with gm.open() as campaign:
        assert [row["men"] for row in rows(campaign)] == MEN
        # Even if they were to come along with it.
        sql(
            other, f"ATTACH '{gm.path}' AS old", "INSERT INTO kept_rows SELECT * FROM old.kept_rows"
        )
        other.path.replace(gm.path)
        answer = campaign.query("SELECT men FROM unit_months").rows
    assert answer == [[500], [500], [400], [320], [256]]
