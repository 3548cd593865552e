import pytest

from tests.scheduler.test_deadlines import WEEKLY
from tests.scheduler.test_ticking import day, run


@pytest.fixture
def besieging(war):
    war.put("Host", "Keep")
    war.submit(Valdor="besiege Host")
    war.play("dice set siege/1203/keep 1 \n advance --years 1")
    assert war("region show Keep")["besieged_by"] == "Valdor"
    return war


def test_a_faction_with_no_sheet_defends_and_keeps_up_its_siege(besieging):
    besieging(f"{WEEKLY} --grace 2d")
    assert "due by 2026-01-08 00:00" in besieging.reads("turn status")
    run(besieging, day(7))
    assert besieging("turn status")["deadline"]["grace_ends"] == "2026-01-10T00:00:00+00:00"
    (ended,) = run(besieging, day(9)).runs
    assert (besieging.date(), ended.held) == ("1205-01-01", ["Valdor", "Karsk", "Ilmar"])
    assert {"DefenceTakenUp", "SiegeRolled"} <= {event.type for event in ended.events}


def test_without_holding_the_same_siege_lapses(besieging):
    assert not besieging.turn().of("SiegeRolled")


def test_holding_does_not_replace_a_sheet(war):
    war.submit(Valdor="move Host: Ford")
    assert "has given its orders" in war.is_refused("orders hold Valdor")
