"""Mending a name changes nothing but the name."""

import pytest

from tests.corrections.conftest import FORD, LEVY, rolls, winner
from tests.formats.test_formats import unpacked
from tests.gm import GM
from tests.web.table import REALMS


def figures(gm):
    return [(unit["men"], unit["wounded"], unit["morale"]) for unit in gm("status")["units"]]


def mend(gm, entry, *changes):
    """It needs no flag, though all is published."""
    gm("players publish")
    before = rolls(gm), figures(gm)
    answer = gm("correct", entry, *changes)
    assert (answer["changed_outcomes"], answer["conflicts"]) == ([], [])
    assert (rolls(gm), figures(gm)) == before
    assert before[0]


@pytest.mark.parametrize(("entry", "show"), [(FORD, "battle show"), (LEVY, "unit show")])
def test_a_battle_and_a_unit_keep_their_dice_however_often_they_are_mended(ford, entry, show):
    for name in ("Fjord", "The Fjord"):
        mend(ford, entry, f"name={name}")
        assert ford(show, name)["name"] == name
    mend(ford, 2, "treasury=90000001")
    assert ford("verify")["ok"]


def test_a_battle_that_was_kept_stays_kept_under_its_new_name(ford):
    ford(f"correct {LEVY} men=5000 --keep-outcomes")
    mend(ford, FORD, "name=Fjord")
    mend(ford, 2, "treasury=90000001")
    assert (winner(ford), ford.events("BattleRecorded")[0]["text"][:5]) == ("Valdor", "Fjord")


@pytest.mark.parametrize("entry", [4, 8])
def test_a_stepped_battle_and_its_units_keep_their_typed_dice(gm, entry):
    gm.play("""
        faction add Valdor
        faction add Karsk
        unit raise Pikes --faction Valdor --men 500 --skill 12 --free
        unit raise Guard --faction Karsk --men 500 --skill 12 --free
        rule set damage-scale 0.1
        dice set battle/1203-01-01/ford/1/guard/action/2 6
        battle begin Ford --attacker Pikes --defender Guard
        gurps turn --roll Pikes=6,5
        battle fight Ford --side defenders
        battle fight Ford
    """)
    mend(gm, entry, "name=Mended")


def test_a_whole_war_goes_the_same_when_each_kind_of_thing_is_mended():
    gm = GM("realms.db")
    gm("init --start 1203-01-01 --seed four-realms")
    gm("run", REALMS / "play.txt")
    made = ("FactionAdded", "RegionAdded", "ArmyFormed", "CharacterAdded", "UnitRaised")
    entries = [each["entry"] for kind in made for each in gm.events(kind) if each["date"] < "1204"]
    first, *others = dict.fromkeys(entries)
    mend(gm, first, "name=Mended", *(f"{entry}:name=Mended {entry}" for entry in others))


def test_a_row_of_an_import_keeps_its_dice(gm):
    with open("roster.csv", "w") as roster:  # noqa: PTH123
        roster.write("name,faction,men,skill\nPikes,Valdor,500,12\nLevy,Karsk,400,11\n")
    imported = gm("import roster.csv")["entry"]
    gm("battle fight Ford --attacker Pikes --defender Levy")
    mend(gm, imported, "Pikes.name=Spears")
    assert gm.unit("Spears")


@pytest.mark.parametrize("kind", ["UnitRaised", "CharacterAdded"])
def test_a_battles_map_still_finds_those_whose_names_are_mended(kind):
    gm = GM(unpacked(2, "campaign.db"))
    # Rules that have been mended since change it once, whatever is corrected.
    gm("correct 1206-01-01 --insert 'rule set bounty 0'")
    first, *others = {each["entry"] for each in gm.events(kind) if each["date"] >= "1206"}
    mend(gm, first, "name=Mended", *(f"{entry}:name=Mended {entry}" for entry in others))


def test_what_an_order_makes_is_the_same_thing_under_a_mended_name(peace):
    peace("region set Vale population=50")
    order = "raise {}: 200 archers, in Vale, into Second"
    peace.turn(Valdor=order.format("Bowz"))
    peace.turn(Valdor="move Second: Ford")
    peace.play("unit recruit Bowz --men 5 \n players publish")
    answer = peace("correct", peace.events("OrdersSubmitted")[0]["entry"], f"1={order.format('Bows')}")  # fmt: skip
    assert answer["changed_outcomes"] == []
    assert (peace.unit("Bows")["men"], peace("army show Second")["region"]) == (205, "Ford")
