"""What a program or a GM may ask at the edge of what makes sense."""

import pytest

from ledger.values.errors import NotFound, Refused


def test_events_of_takes_a_name_as_other_calls_do(valdor):
    with valdor.open() as campaign:
        assert [event.kind for event in campaign.events_of("pikes")] == ["UnitRaised"]
        assert campaign.events_of("Valdor")[0].kind == "FactionAdded"
        with pytest.raises(NotFound, match='Did you mean "Pikes"'):
            campaign.events_of("Pike")


def test_a_name_that_two_kinds_of_thing_have_is_refused_with_both_ids(valdor):
    valdor("region add Pikes")
    with (
        valdor.open() as campaign,
        pytest.raises(Refused, match="2 for the unit or 3 for the region"),
    ):
        campaign.events_of("Pikes")


def test_a_point_has_one_at_sign(valdor):
    assert "one @ at most" in valdor.is_refused("status --at", "main@" * 5_000 + "2")


def test_income_cannot_take_a_treasury_past_what_sql_holds(gm):
    gm(f"faction add Croesus --income {10**15}")
    gm("advance --months 1000")
    assert gm("query 'SELECT treasury FROM factions'")["rows"] == [[10**18]]
    for command in ("advance --months 1", "faction credit Croesus 1"):
        assert "a treasury holds 1,000,000,000,000,000,000 at most" in gm.is_refused(command)
