"""The book's fields: set by hand, through later books, and through merges and splits."""

import pytest

from tests.house.books import WORKED


def test_a_field_is_set_as_a_built_in_value_is(worked):
    worked("unit set Pikes supplies=5 men=300")
    worked("unit set Pikes Supplies-=1")
    worked("faction set Valdor field=grain+=5")
    assert worked.values("Pikes", "supplies men") == (4, 300)
    assert worked.value("Valdor", "grain") == 15
    assert "unit set Pikes supplies-=1" in worked.reads("log")


def test_regions_armies_and_characters_have_fields_too(company):
    company.imports("""
        [fields.region.flooded]
        start = false
        [fields.army.banner]
        start = "none"
        [fields.character.loyalty]
        start = 0.5
    """)
    company.play("""
        region add Vale --owner Valdor
        character add Ada --faction Valdor
        army form Host --faction Valdor --region Vale --unit Pikes
        region set Vale flooded=yes
        army set Host "banner=Red = dead"
        character set Ada loyalty+=1 riding=3
    """)
    assert company.value("Vale", "flooded") is True
    assert company.value("Host", "banner") == "Red = dead"
    assert company.value("Ada", "loyalty") == 1.5
    assert company("character show Ada")["skills"] == {"riding": 3}


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("suplies=3", 'mean "supplies"'),
        ("supplies=7", "from 0 to 6"),
        ("supplies=1.5", "whole number"),
        ("supplies=", "empty"),
    ],
)
def test_a_bad_value_is_refused(worked, typed, told):
    assert told in worked.is_refused("unit set Pikes", typed)


def test_a_later_book_keeps_the_values_within_its_own_bounds(worked):
    worked("unit set Pikes supplies=6")
    worked.imports("[fields.unit.supplies]\nstart = 1\nmax = 4")
    worked("unit raise New --faction Valdor --men 50 --skill 9")
    assert [worked.value(unit, "supplies") for unit in ("Pikes", "Bows", "New")] == [4, 2, 1]
    assert "grain" in worked.tries("why Valdor grain").err
    worked.imports(WORKED.replace("start = 10", "start = 3"))
    assert worked.value("Valdor", "grain") == 3


def test_a_merge_averages_or_sums_and_a_split_copies_or_shares(company):
    company.imports(
        '[fields.unit.zeal]\nstart = 1.0\n[fields.unit.carts]\nstart = 10\nmerge = "sum"'
    )
    company.play("unit set Pikes zeal=3 \n unit split Pikes --men 100 --name Part")
    assert company.values("Part", "zeal carts") == (3, 2)
    assert company.values("Pikes", "zeal carts") == (3, 8)
    company.play("unit set Part zeal=1 \n unit merge Part --into Pikes")
    assert company.values("Pikes", "zeal carts") == (2.5, 10)
