"""A generated world names a region, and at times more, for its faction."""

import pytest


@pytest.fixture
def realm(gm):
    gm.play("""
        faction add Sokcheon --income 7
        region add Sokcheon --owner Sokcheon --income 100 --population 3
    """)
    return gm


def test_a_field_that_only_one_of_them_has_is_its(realm):
    for field, kind, value in (("revenue", "faction", 100), ("population", "region", 3)):
        reason = realm("why Sokcheon", field)
        assert (reason["kind"], reason["value"], reason["namesakes"]) == (kind, value, {})
    assert realm("why Sokcheon stability")["kind"] == "faction"
    assert 'mean "revenue"' in realm.is_refused("why Sokcheon revenu")


def test_for_a_field_that_both_have_the_answer_says_whose_it_is_and_how_to_ask_of_the_other(realm):
    faction = realm("faction show Sokcheon")["id"]
    assert realm.reads("why Sokcheon income").splitlines()[-2:] == [
        "So for the region Sokcheon, income = 100.",
        f"For the faction of that name: why --id {faction} income",
    ]
    assert realm(f"why --id {faction} income")["value"] == 7
