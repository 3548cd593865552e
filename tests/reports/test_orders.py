"""Each order, with what came of it."""

from dataclasses import replace

import pytest

from ledger.events.battles import BattleRecorded
from ledger.events.realm import ArmyMoved
from ledger.games.last_war.views import order_outcomes
from tests.games.last_war.test_random_turns import FACTIONS, GAMES
from tests.reports.reading import orders, prose, random_sheets, sections


def test_each_order_is_told_with_its_own_outcome(war):
    war.turn(Valdor="move Host: Ford > Moor|plunder Host|conquer Host|grant passage: Ilmar")
    march, plunder, conquest, passage = orders(war)
    assert march == 'Order 1, "move Host: Ford > Moor", was carried out. Host reached Moor.'
    assert "Host plundered Moor, taking" in plunder
    assert "took Moor" not in plunder
    assert "was carried out. Host took Moor from Karsk for Valdor." in conquest
    assert passage.endswith("Valdor lets the armies of Ilmar cross its land.")


def test_orders_that_share_a_region_a_unit_or_a_faction_keep_their_own_outcomes(peace):
    peace.play("region set Vale population=40 \n rule set actions 20 \n unit set Pikes men=9000")
    given = {
        "recruit Pikes: 300": "Pikes recruited 300 men",
        "raise Bows: 200 archers, in Vale, into Host": "Bows mustered in Vale",
        "build Vale: granary": "Vale now has a granary.",
        "detach Pikes: 500 as Picket": "Picket was formed from 500 men",
        "send Ilmar: 5000": "Valdor paid Ilmar 5,000",
        "move Host: Ford": "Host reached Ford.",
        "declare war: Karsk": "Valdor went to war with Karsk",
    }
    peace.turn(Valdor="|".join(given))
    for told, own in zip(orders(peace), given.values(), strict=True):
        assert [news for news in given.values() if news in told] == [own]
    assert "300 light infantry" not in " ".join(orders(peace)[1:])


def test_a_failed_order_says_why(war):
    war.verdict("Moor", "Karsk")
    war.put("Horde", "Moor")
    war.turn(Valdor="move Host: Ford > Moor > Keep|assault Host|make peace: Karsk")
    march, assault, peace = orders(war)
    assert "was cut short: Host met the enemy in Moor, and went no further." in march
    assert "and Karsk won" in march
    assert "Host fell back to Ford." in march
    assert assault == 'Order 2, "assault Host", failed: Host has been beaten this turn.'
    assert peace.endswith("failed: Karsk did not order the same.")


def test_a_siege_that_is_kept_up_has_its_roll_and_takes_no_other_orders_outcome(war):
    war.put("Host", "Keep")
    war.rule("siege-resist", 1_000)
    for _ in (1203, 1204):
        war.turn(Valdor="besiege Host|plunder Host")
    siege, plunder = orders(war, turn=1204)
    assert (
        "kept up the siege. Keep still held out after 2 years of siege, helped by its walls"
        in siege
    )
    assert "plundered" not in siege
    assert "Host plundered Keep" in plunder
    assert "held out" not in plunder


@pytest.mark.parametrize(
    ("ours", "theirs", "verdict"),
    [
        ("react Horde: Moor", "move Host: Ford > Moor", "fired. Horde set out to meet an invader in Moor."),
        ("react Horde: Moor, Keep", "defend Host", "never fired: no enemy was seen to enter Moor or Keep."),
        ("react Horde: Moor", "move Host: Ford > Moor > Keep", "never fired: troops of Valdor only passed through."),
        ("react Horde", "move Host: Ford > Ruin", "in Ruin, but they were out of its reach"),
    ],
)  # fmt: skip
def test_a_reaction_says_whether_it_fired_and_if_not_why(war, ours, theirs, verdict):
    war.turn(Karsk=ours, Valdor=theirs)
    assert verdict in orders(war, "Karsk")[-1]


def test_a_turn_that_is_not_resolved_says_so(war):
    war.submit(Valdor="move Host: Ford")
    assert "This turn is not yet resolved: that comes on 1204-01-01." in war.reads(
        "report --turn 1203"
    )
    assert orders(war)[1:] == ['Order 1: "move Host: Ford".']
    assert "Your sheet for 1203" not in sections(war, "Valdor")
    assert "move Host" not in war.reads("report --turn 1203 --faction Karsk")
    war.turn()
    assert "not yet resolved" not in war.reads("report --turn 1203")


def test_the_blank_sheet_can_be_filled_in_and_handed_back(war):
    war.turn(Valdor="move Host: Ford")
    blank = sections(war, "Valdor")["Your sheet for 1204"].verbatim
    assert "Host: 20,000 men in Ford" in blank
    war.campaign.submit_orders(war.write(f"{blank}\nmove Host: Moor"))
    assert war.campaign.turn_status().submitted == ["Valdor"]


def test_the_gm_reads_every_sheet_and_the_public_none(war):
    war.turn(Valdor="move Host: Ford", Karsk="defend Horde")
    assert "Host reached Ford." in prose(sections(war)["The orders of Valdor for 1203"])
    assert "The orders of Karsk for 1203" in sections(war)
    assert "rders" not in war.reads("report --turn 1203 --public")


@pytest.mark.parametrize("seed", range(GAMES))
def test_in_an_older_turn_an_outcome_begins_with_an_event_of_its_order(war, seed, monkeypatch):
    """The inference is held against what the events themselves now say."""
    begun = []

    class Sheet(order_outcomes._Sheet):
        def __init__(self, world, resolved, faction, sheet):
            super().__init__(world, replace(resolved, names_orders=False), faction, sheet)
            for nth, order in enumerate(sheet, 1):
                if order.army and order.action != "react":
                    start = self._starts.get(nth)
                    caused = [deed.event for deed in resolved.deeds if self._number(deed) == nth]
                    begun.append((None if start is None else resolved.deeds[start].event, caused))

    monkeypatch.setattr(order_outcomes, "_Sheet", Sheet)
    sheets = random_sheets(war, seed)
    for year in (1203, 1204, 1205):
        war.turn(**next(sheets))
        for faction in FACTIONS:
            sections(war, faction, year)
    assert sum(bool(event) for event, _ in begun) > 5
    for event, caused in begun:
        assert event is None or event in caused
        by_others = any(isinstance(each, BattleRecorded) for each in caused)
        assert event or by_others or not any(isinstance(each, ArmyMoved) for each in caused)
