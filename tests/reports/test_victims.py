"""Whoever something happens to is told, and is told no more than that."""

import pytest

from ledger import commands
from tests.formats.test_formats import unpacked
from tests.games.last_war.table import Table
from tests.reports.reading import prose, rows, sections


def text(table, faction=None, turn=1203):
    reader = f"--faction {faction}" if faction else "--public"
    return table.reads(f"report --turn {turn} {reader}")


def test_a_campaign_of_the_first_format_tells_karsk_what_was_done_to_it():
    table = Table(unpacked(1, "campaign.db"))
    with table.campaign:
        first, second = text(table, "Karsk"), text(table, "Karsk", 1204)
        outsider = text(table, "Morvane", 1204)
    assert "with its garrison of 2,500 men" in first
    assert "Morvane raided Steppe, taking 125 slaves." in first
    # Karsk lost 2,042 of 7,000 and Valdor 1,204 of 8,000, and both failed their morale once.
    assert (
        "Valdor won because, when both sides gave way at once, Karsk had lost the greater" in first
    )
    assert "Karsk lost 2,042 of 7,000 men (29%)" in first
    assert "| The map, not itemised | 13,800,000 |" in first
    for news in (
        "Ships of Ilmar blockaded the port of Northwatch.",
        "marched into Karskhold.",
        "with its garrison of 7,500 men",
        "There was famine in Karskhold, and its population fell to 10.",
    ):
        assert news in second
        assert news not in outsider
    for secret in ("First Army", "Swan Fleet", "The Risen", "resist ", "surrender "):
        assert secret not in first + second


def test_a_conqueror_is_not_told_what_the_last_ruler_was(war):
    war.do(commands.SetRegion(region="Moor", food=77))
    war.turn(Valdor="move Host: Ford > Moor|conquer Host")
    assert war.region("Moor").owner == "Valdor"
    assert "The GM ruled that Moor has food 77." in text(war, "Karsk")
    assert "ruled that Moor" not in text(war, "Valdor") + text(war)


def test_everyone_hears_of_a_ruling_as_far_as_it_shows_on_the_map(war):
    war.do(commands.SetRegion(region="Moor", owner="Ilmar", food=77))
    assert "The GM ruled that Moor has owner Ilmar." in text(war)
    assert all("food 77" in text(war, faction) for faction in ("Karsk", "Ilmar"))


def test_a_borrower_follows_an_army_for_as_long_as_it_has_it(war):
    war.play("army lend Host --to Ilmar")
    war.turn(Ilmar="move Host: Ford")
    for faction in ("Valdor", "Ilmar"):
        assert "Valdor lent Host to Ilmar." in text(war, faction)
        assert "Host marched from Vale to Ford." in text(war, faction)
    assert rows(sections(war, "Ilmar")["The armies"])[0]["Doing"] == "lent by Valdor to Ilmar"
    war.play("army lend Host")
    war.turn(Valdor="move Host: Moor")
    assert "Host was returned to Valdor." in text(war, "Ilmar", 1204)
    assert "Moor" not in text(war, "Ilmar", 1204).partition("## The map")[0]


def test_a_merge_is_one_sentence_for_its_owner_and_none_for_an_onlooker(war):
    war.muster("Rear", "Valdor", "Wood")
    war.put("Host", "Wood")
    war.turn()
    war.turn(Valdor="merge Rear: Host")
    told = "Rear Men passed from Rear to Host. Rear was broken up."
    assert prose(sections(war, "Valdor", 1204)["In Wood"]) == told
    assert "In Wood" not in sections(war, "Ilmar", 1204)


def test_a_port_hears_when_its_blockaders_sail_away(war):
    war.muster("Fleet", "Valdor", "Sea", kind="ships")
    war.turn(Valdor="blockade Fleet: Haven")
    war.put("Fleet", "Vale")
    assert "The blockade of Haven was lifted." in text(war, "Karsk", 1204)
    assert "blockade" not in text(war, "Ilmar", 1204).partition("## Your sheet")[0]


def met(table, turn=1203):
    listed = rows(sections(table, "Karsk", turn)["Forces met"])
    return [(row["Men"], row["Where"], row["Seen"]) for row in listed]


def test_an_enemy_that_was_seen_to_leave_is_not_shown_as_still_there(war):
    war.turn(Valdor="move Host: Ford > Moor > Ford")
    assert met(war) == [(20_000, "gone from Moor", "1204-01-01")]
    told = "Troops of Valdor, 20,000 strong, marched through Moor and on."
    assert prose(sections(war, "Karsk")["In Moor"]) == told


@pytest.mark.parametrize("loss", ["conquest", "cession", "ruling"])
def test_the_last_count_is_kept_when_the_region_is_lost(war, loss):
    war.play("unit set Pikes men=9000")
    war.turn(Valdor="move Host: Ford > Moor")
    war.play("unit recruit Pikes --men 500")
    if loss == "ruling":
        war.play("region set Moor owner=Valdor")
    peace = {"Valdor": "make peace: Karsk, cede Moor", "Karsk": "make peace: Valdor, cede Moor"}
    war.turn(**{"conquest": {"Valdor": "conquer Host"}, "cession": peace, "ruling": {}}[loss])
    war.play("unit recruit Pikes --men 4000")
    assert met(war, 1205) == [(9_500, "Moor", "1204-01-01" if loss == "ruling" else "1205-01-01")]


def test_an_army_that_comes_back_finds_that_the_enemy_has_gone(peace):
    peace.muster("Scouts", "Valdor", "Waste")
    peace.put("Horde", "Waste")
    peace.put("Horde", "Hills")
    peace.put("Scouts", "Far")
    assert met(peace) == [(1_000, "Waste", "1203-01-01")]
    peace.put("Horde", "Waste")
    assert met(peace) == [(1_000, "gone from Waste", "1203-01-01")]
