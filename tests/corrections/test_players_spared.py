"""Invariant 3: undo takes back the GM's own last act. And a sheet belongs to its turn."""

import pytest

from ledger import Campaign
from ledger.commands import Advance, Credit, Debit, RaiseUnit, WithdrawOrders
from ledger.models import Coverage, Merge

MARCH = "move Host: Ford"


class Seated:
    def __init__(self, campaign):
        self.campaign = campaign
        self.seat = campaign.seat_of(campaign.invite("Valdor").remarks["token"])

    def send(self, text=MARCH, act="sent"):
        self.campaign.keep_sheet(self.seat, text, act)

    def credit(self, amount):
        self.campaign.execute(Credit(faction="Valdor", amount=amount))

    def stands(self):
        """What the player is told, the orders on the desk, and what has been credited."""
        orders = [order for each in self.campaign.turn_status().sheets for order in each.orders]
        credited = self.campaign.faction("Valdor").treasury - 1_000_000_000
        return self.campaign.player_desk(self.seat).state, orders, credited


@pytest.fixture
def table(mapped_campaign, new_location):
    Campaign.restore(mapped_campaign, location := new_location())
    with Campaign.open(location) as campaign:
        yield Seated(campaign)
        assert campaign.verify().ok


def test_undo_takes_the_mistake_and_leaves_the_sheet(table):
    table.credit(999_999)
    mistake = table.campaign.head()
    table.send()
    assert table.campaign.next_steps() == (mistake, None)
    undone = table.campaign.undo()
    assert (undone.remarks["step"], undone.warnings) == (mistake, [])
    assert table.stands() == ("sent", [MARCH], 0)
    assert table.campaign.entry_sheet(table.campaign.head()).author == "player of Valdor"


def test_a_sheet_clears_no_redo_and_the_newest_one_stands_at_every_step(table):
    campaign = table.campaign
    table.credit(1)
    table.send()
    table.credit(10)
    campaign.undo()
    campaign.undo()
    table.send("move Host: Wood")
    for move, credited in ((campaign.redo, 1), (campaign.redo, 11), (campaign.undo, 1)):
        move()
        assert table.stands() == ("sent", ["move Host: Wood"], credited)


def test_a_withdrawal_stays_too(table):
    table.send()
    table.credit(1)
    table.send(act="withdrawn")
    assert table.campaign.undo().warnings == []
    assert table.stands() == ("draft", [], 0)


def test_the_gms_own_withdrawal_of_a_sheet_is_undone(table):
    table.send()
    table.campaign.execute(WithdrawOrders(faction="Valdor"))
    assert table.stands() == ("lost", [], 0)
    table.campaign.undo()
    assert table.stands() == ("sent", [MARCH], 0)


def test_a_line_about_what_was_undone_is_held_for_the_gm(table):
    campaign = table.campaign
    campaign.execute(RaiseUnit(name="Bows", faction="Valdor", men=50, skill=9, free=True))
    campaign.publish_to_players()
    table.send(f"{MARCH}\nrepair Bows")
    campaign.undo()
    assert table.stands() == ("sent", [MARCH], 0)
    assert [line.text for line in campaign.turn_status().sheets[0].held] == ["repair Bows"]
    campaign.execute(Advance(years=1))
    report = campaign.report(Coverage(faction="Valdor", turn=1203)).text
    assert '"repair Bows", was not taken. "Bows" was not understood.' in report


def test_a_line_that_an_undo_makes_possible_takes_its_own_place_on_the_sheet(table):
    table.campaign.execute(Debit(faction="Valdor", amount=1_000_000_000))
    table.send(f"build Vale: granary\n{MARCH}")
    assert table.stands()[1] == [MARCH]
    table.campaign.undo()
    assert table.stands()[1] == ["build Vale: granary", MARCH]


def test_a_sheet_for_a_reopened_turn_comes_back_whenever_that_turn_does(table):
    campaign = table.campaign
    campaign.execute(Advance(years=1))
    campaign.undo()
    table.send()
    campaign.redo()
    campaign.undo()
    assert table.stands()[:2] == ("sent", [MARCH])


def test_a_sheet_for_a_turn_that_is_undone_waits_for_its_redo(table):
    campaign = table.campaign
    campaign.execute(Advance(years=1))
    campaign.publish_to_players()
    table.send()
    assert "sent for 1204 is no longer in effect" in campaign.undo().warnings[0]
    assert table.stands()[:2] == ("lost", [])
    campaign.redo()
    assert table.stands()[:2] == ("sent", [MARCH])


@pytest.mark.parametrize("what_if", ["", "orders hold Karsk"])
def test_a_sheet_that_a_kept_turn_was_played_without_lapses_and_its_report_says_why(peace, what_if):
    table, campaign = Seated(peace.campaign), peace.campaign
    campaign.fork("b")
    table.send()
    for line in filter(None, (what_if, "advance --years 1")):
        peace(f"--timeline b {line}")
    answer = campaign.merge(Merge(source="b", keep_outcomes=True))
    why = "the GM kept this turn as it had been played without that order"
    assert why in " ".join(answer.remarks["consequences"])
    assert why in campaign.report(Coverage(faction="Valdor", turn=1203)).text
    assert campaign.turn_status().sheets == []
    campaign.execute(Advance(years=1))
    assert campaign.army("Host").region == "Vale"


@pytest.mark.parametrize("flag", ["", "--keep-outcomes", "--refight"])
@pytest.mark.parametrize("b_moves_on", [False, True])
def test_two_lines_that_resolved_a_turn_differently_end_equal(war, flag, b_moves_on):
    war.put("Horde", "Moor")
    war("timeline fork b")
    war.turn(Valdor="move Host: Ford > Moor")
    war("timeline switch b")
    war.turn(Karsk="move Horde: Keep")
    war.play("timeline switch main \n timeline merge b --keep-outcomes")
    if b_moves_on:
        war("--timeline b faction credit Valdor 5")
    war(f"--timeline b timeline merge main {flag}")
    war("timeline merge b")
    assert war.world() == war.world("--at", "b")
    assert war("--timeline b timeline merge main")["entry"] is None


def test_two_lines_that_each_keep_their_own_outcomes_come_to_agree(war):
    war("timeline fork b")
    war.turn(Valdor=MARCH)
    war.play("""
        --timeline b advance --years 1
        --timeline b faction credit Valdor 1
        timeline merge b
        --timeline b timeline merge main --keep-outcomes
        timeline merge b --keep-outcomes
    """)
    assert war.world() == war.world("--at", "b")
