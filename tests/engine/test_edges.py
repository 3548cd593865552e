"""What a program or a GM may ask at the edge of what makes sense."""

from pathlib import Path

import pytest

from ledger.commands import Credit
from ledger.errors import NotFound, Refused
from ledger.event_types import TreasuryAdjusted
from ledger.models import Correction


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


@pytest.mark.parametrize(
    "call",
    [
        lambda campaign, **how: campaign.execute(Credit(faction="Valdor", amount=5), **how),
        lambda campaign, **how: campaign.undo(**how),
        lambda campaign, **how: campaign.tag("here", **how),
        lambda campaign, **how: campaign.batch("nothing", lambda: None, **how),
        lambda campaign, **how: campaign.correct(Correction(at=3, drop=True), **how),
        lambda campaign, **how: campaign.publish("news", **how),
        lambda campaign, **how: campaign.remove_schedule("weekly", **how),
        lambda campaign, **how: campaign.init("other.db", "1203-01-01", **how),
    ],
)
def test_a_misspelt_keyword_raises_and_writes_nothing(valdor, call):
    with valdor.open() as campaign:
        with pytest.raises(TypeError, match="'dryrun'"):
            call(campaign, dryrun=True)
        assert campaign.pulse() == 3
    assert not Path("other.db").exists()


class Omen(TreasuryAdjusted):
    pass


class Unheard(Credit):
    kind = "faction bless"


@pytest.mark.parametrize(
    ("model", "spoil"),
    [
        (Credit, lambda event: Omen(**dict(event))),
        (Credit, lambda event: type("TreasuryAdjusted", (Omen,), {"__module__": __name__})(**dict(event))),
        (Credit, lambda event: event.model_copy(update={"amount": 0.5})),
        (Unheard, lambda event: event),
    ],
    ids=["an unknown event", "a namesake", "a bad value", "an unknown command"],
)  # fmt: skip
@pytest.mark.filterwarnings("ignore:Pydantic serializer")
def test_what_could_not_be_read_back_is_refused_before_the_commit(
    either, monkeypatch, model, spoil
):
    either("faction add Valdor")
    decide = Credit.decide
    monkeypatch.setattr(Credit, "decide", lambda *given: map(spoil, decide(*given)))
    with either.open() as campaign:
        with pytest.raises(Refused, match="be read"):
            campaign.execute(model(faction="Valdor", amount=5))
        assert (campaign.pulse(), campaign.faction("Valdor").treasury) == (2, 0)
    assert either("verify")["ok"]


def test_a_number_too_large_for_sql_is_given_as_its_digits(gm):
    gm.play(f"""
        rule set wage {10**9}
        rule set largest-unit {10**9}
        faction add Valdor
        unit raise Swarm --faction Valdor --men {10**9} --skill 10
    """)
    assert gm("query 'SELECT upkeep FROM units'")["rows"] == [[str(10**19)]]
