"""The GM's say in a turn: previews, physical dice and rulings."""

import pytest


@pytest.fixture
def marching(war):
    war.submit(Valdor="move Host: Ford > Moor|plunder Host", Karsk="react Horde")
    return war


def test_a_preview_writes_nothing_and_is_the_turn_that_follows(marching):
    entries = marching("verify")["entries"]
    preview = marching("turn preview")
    assert marching("verify")["entries"] == entries
    marching("advance --years 1")
    turn = marching("turn show 1203")
    assert len(turn["rolls"]) > 6
    assert preview["rolls"] == turn["rolls"]
    assert [e["text"] for e in preview["events"]] == [e["text"] for e in turn["events"]]


def test_a_turn_to_come_cannot_be_shown(marching):
    assert "turn preview" in marching.is_refused("turn show 1203")


def test_any_roll_of_the_turn_can_be_typed_in(marching):
    blow = "battle/1203/moor/1/attackers/centre"
    assert blow in marching.reads("dice list")
    assert "6 sides" in marching.is_refused(f"dice set {blow} 7")
    felled = []
    for die in (1, 6):
        marching(f"dice set {blow} {die}")
        first = marching.preview().of("SectorStruck")[0]
        assert (first.roll.value, first.roll.typed) == (die, True)
        felled.append(first.losses)
    assert felled[0] / felled[1] == pytest.approx(15 / 25, abs=0.01)
    marching("advance --years 1")
    assert f"typed in 6 on a d6, key {blow}" in marching.reads("turn show --rolls")


def test_a_verdict_decides_a_battle_and_its_losses_and_is_spent_with_the_turn(marching):
    marching("ruling battle Moor --winner Karsk --loss Pikes=500 --loss Axes=20")
    assert "Karsk wins" in marching.reads("ruling list")
    story = marching.turn()
    assert (story.of("FieldDecided")[0].overruled, story.of("SectorStruck")) == (True, [])
    assert (marching.army("Host").men, marching.army("Horde").men) == (19_500, 3_980)
    assert (marching.where("Host"), marching("ruling list")["rulings"]) == ("Ford", [])


def test_a_verdict_can_be_taken_back(marching):
    marching.play("ruling battle Moor --stalemate \n ruling battle Moor --stop")
    assert not marching.preview().of("FieldDecided")[0].overruled


@pytest.mark.parametrize(
    ("text", "about"),
    [
        ("The dungeon must be stormed like a stronghold", "--region Ruin"),
        ("The deserters turned bandit", "--unit Pikes"),
        ("A spy started a rumour", "--faction Valdor"),
    ],
)
def test_what_is_left_to_the_master_goes_on_record(peace, text, about):
    peace(f"ruling note {about}", text)
    (noted,) = peace.events("RulingNoted")
    assert noted["text"] == f"The GM's ruling on {about.split()[1]}: {text}"


def test_a_leaders_fate_and_a_regions_scars_can_be_ruled(peace):
    peace.play("ruling fate Marshal captured --by Karsk \n ruling region Moor --ravaged 1")
    assert (peace.army("Host").commander, peace.state("Karsk").captives) == (None, ["Marshal"])
    assert peace.state("Karsk").revenues == {"regions": 30_000}
    peace("ruling fate Marshal safe")
    assert peace.state("Karsk").captives == []


def test_a_modifier_replaces_the_last_and_goes_when_it_has_no_values(peace):
    moves = []
    for values in ("movement=2", "movement=-1", ""):
        peace(f"ruling modifier army=Host {values}")
        moves.append(peace.campaign.orders_template("Valdor").armies[0].moves)
    assert moves == [5, 2, 3]


@pytest.mark.parametrize(
    ("ruling", "cause"),
    [
        ("modifier offence=1", "exactly one"),
        ("modifier unit=Pikes sector=left offence=1", "Only an army has sectors"),
        ("modifier unit=Pikes movement=1", "does nothing for a unit"),
        ("modifier faction=Valdor fate=1", "does nothing for a faction"),
        ("modifier army=Host sector=left gates=1", "does nothing for a sector"),
        ("battle Moor", "exactly one"),
        ("battle Moor --winner Karsk --loss Axes=4001", "only 4,000 men"),
        ("region Moor", "--unrest"),
    ],
)
def test_a_ruling_that_could_do_nothing_is_refused(peace, ruling, cause):
    assert cause in peace.is_refused(f"ruling {ruling}")
