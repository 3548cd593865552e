import pytest

from ledger import commands


def everything(table):
    """What a turn can change, as the GM sees it."""
    campaign = table.campaign
    return (
        table.world(),
        campaign.turn_status(),
        campaign.rulings(),
        [table.region(each.name) for each in campaign.status().regions],
        [table.state(each) for each in ("Valdor", "Karsk")],
        [campaign.character(each) for each in ("Marshal", "Hetman")],
    )


@pytest.fixture
def storming(war, first_edition):
    war.rule("walls-hold", 0)
    war.put("Horde", "Keep")
    war.enlist("Host", "Bows", kind="archers")
    war.do(commands.SetModifier(army="Host", offence=8, this_turn=True))
    war.submit(
        Karsk="defend Horde",
        Valdor="split Host: Rear = Bows|move Host: Ford > Moor > Keep|assault Host|sack Host|conquer Host",
    )
    return war


def test_rewinding_past_a_turn_restores_everything_and_it_then_plays_the_same(storming):
    storming("tag eve")
    before = everything(storming)
    story, after = storming.turn(), everything(storming)
    keep = storming.region("Keep")
    assert (keep.owner, keep.garrison, storming.state().captives) == ("Valdor", 0, ["Hetman"])
    storming("rewind eve")
    assert everything(storming) == before
    assert storming.region("Keep").garrison == 7_500
    assert [each.data for each in storming.turn()] == [each.data for each in story]
    assert everything(storming) == after
    assert storming("verify")["ok"]


def test_correcting_an_order_replays_the_turn_and_keeps_the_new_armys_later_orders(storming):
    sheet = storming("verify")["entries"]
    storming.turn()
    storming.submit(Valdor="move Rear: Ford")
    storming(f"correct {sheet}", "3=plunder Host", "4=", "5=")
    assert (storming.region("Keep").holder, storming.region("Keep").ravaged) == ("Karsk", 2)
    storming.turn()
    assert storming.where("Rear") == "Ford"
    assert storming("verify")["ok"]


def test_a_correction_that_would_spoil_a_sheet_is_refused(storming):
    sheet = storming("verify")["entries"]
    assert "is barred" in storming.is_refused(f"correct {sheet}", "2=move Host: Sea")


def test_a_ruling_put_in_before_a_turn_changes_its_outcome(storming):
    sheet = storming("verify")["entries"]
    storming.turn()
    storming(f"correct {sheet} --insert", "ruling battle Keep --winner Karsk")
    assert (storming.region("Keep").owner, storming.where("Host")) == ("Karsk", "Ford")
    assert storming.campaign.character("Hetman").state == "fit"
