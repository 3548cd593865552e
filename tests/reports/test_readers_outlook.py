"""What is worked out or exported for a faction depends on nothing that it may not know."""

from pathlib import Path

import pytest

from ledger.models import Viewer


@pytest.fixture
def creditor(gm):
    """Valdor's wages are 120,000, which it can pay only if Karsk pays it. Karsk cannot."""
    gm.play("""
        faction add Valdor
        faction add Karsk
        unit raise Pikes --faction Valdor --men 100 --skill 12 --free --why Quixotic
        contract add Subsidy --from Karsk --to Valdor --amount 150000
    """)
    return gm


def test_a_faction_supposes_that_others_pay_and_the_gm_knows_better(creditor):
    with creditor.open() as campaign:
        valdor = Viewer(campaign.faction("Valdor").id)
        assert campaign.shortfall_warnings(valdor) == {}
        assert campaign.outlook(valdor).factions[0].short == 0
        assert campaign.prospects(viewer=valdor).factions[0].treasury == 12 * 30_000
        assert "120,000 short" in campaign.shortfall_warnings()[valdor.faction]
    assert "short" not in creditor.reads("report --faction Valdor")


@pytest.mark.parametrize("what", ["t.csv --what treasury", "h.csv --what history", "b.journal"])
def test_an_export_for_a_faction_holds_no_reason_of_the_gms(creditor, what):
    creditor("faction credit Valdor 5 --why Quixotic")
    file = Path(what.split()[0])
    creditor(f"export {what}")
    assert "Quixotic" in file.read_text()
    file.unlink()
    creditor(f"export {what} --faction Valdor")
    assert "Quixotic" not in file.read_text()
    assert "Valdor" in file.read_text()


def followed(gm, after=0, timeline=None, faction="Valdor"):
    with gm.open(timeline=timeline) as campaign:
        updates = list(campaign.follow(after, once=True, faction=faction))
    totals = [
        sign * own.get("treasury", 0)
        for update in updates
        for sign, key in ((-1, "retracted"), (1, "events"))
        for event in update[key]
        for own in event["changes"].values()
    ]
    return [each for each in totals if each], updates[-1]["position"] if updates else after


def test_a_readers_follow_is_of_main_until_anything_is_published_and_then_stops_there(creditor):
    creditor.play("""
        faction credit Valdor 1
        timeline fork b
        timeline switch b
        faction credit Valdor 20
    """)
    assert followed(creditor, timeline="b")[0] == [1]
    totals, position = followed(creditor)
    assert totals == [1]
    creditor.play("""
        timeline switch main
        faction credit Valdor 300
        undo
        faction credit Valdor 4000
        players publish
        faction credit Valdor 50000
    """)
    assert followed(creditor)[0] == [1, 4000]
    totals, position = followed(creditor, after=position)
    assert totals == [4000]
    creditor.play("undo \n undo \n players publish")
    assert followed(creditor, after=position)[0] == [-4000]


def test_a_readers_follow_goes_with_its_faction_through_a_mended_name(creditor):
    creditor.play("faction credit Valdor 5 \n players publish \n correct 2 name=Waldor")
    totals, position = followed(creditor)
    assert totals == [5]
    creditor("players publish")
    assert followed(creditor, after=position, faction="Waldor")[0] == [-5, 5]
