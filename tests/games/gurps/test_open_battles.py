"""A battle at the table, as a part of the campaign."""

import sqlite3
from contextlib import closing

import pytest

from tests.games.gurps.table import HIT, REPLY, duel

EXCHANGE = f"gurps attack Pikes Guard {HIT} {REPLY}"


def standing(gm, *more):
    return gm("battle show", *more)["situation"]


def test_the_reply_says_whose_turn_it_is_and_what_they_may_do(ford):
    now = standing(ford)
    assert (now["stage"], now["to_act"]) == ("Turn 1, phase 6", "Pikes")
    assert [option.split()[1] for option in now["options"]] == ["attack", "move", "rest", "hold"]


def test_undo_takes_back_one_action_and_the_dice_fall_the_same_again(ford):
    before = standing(ford)
    after = ford("gurps attack Pikes Guard")["situation"]
    assert after != before
    ford("undo")
    assert standing(ford) == before
    assert ford("gurps attack Pikes Guard")["situation"] == after


def test_undo_goes_back_into_a_battle_that_is_over(ford):
    before = standing(ford)
    ford("battle fight Ford")
    assert "Ford is over" in ford.is_refused("battle fight Ford")
    ford("undo")
    assert standing(ford) == before
    ford.has("Guard", men=500, wounded=0)


@pytest.mark.parametrize(("flag", "winner"), [("", None), ("--winner defenders", "Karsk")])
def test_ending_a_battle_puts_the_losses_so_far_through_the_aftermath(ford, flag, winner):
    ford(EXCHANGE)
    ford.has("Pikes", men=500)
    ford(f"battle end {flag}")
    story = ford("battle show")
    assert (story["open"], story["winner"]) == (False, winner)
    ford.has("Pikes", men=420, wounded=40, condition=0.96)
    ford("advance --days 1")
    ford.has("Pikes", men=460, wounded=0)


def test_a_units_history_has_the_battle_as_one_line(ford):
    ford("battle fight Ford")
    types = [event["type"] for event in ford("history Pikes")["events"]]
    assert types == ["UnitRaised", "CasualtiesTaken"]


def test_the_automatic_commander_finishes_a_battle_begun_by_hand(ford):
    ford(EXCHANGE)
    ford("battle fight Ford")
    story = ford("battle show")
    assert not story["open"]
    assert min(unit["losses"] for unit in story["units"]) >= 80


def test_it_can_lead_one_side_and_give_it_back(ford):
    assert ford("battle fight Ford --side defenders")["situation"]["to_act"] == "Pikes"
    assert ford("gurps hold Pikes --until 0")["situation"]["stage"] == "Turn 1 is over"
    ford("battle fight Ford --stop")
    assert ford("gurps turn --roll Pikes=1,1 --roll Guard=6,6")["situation"]["to_act"] == "Guard"


def test_a_misspelt_battle_is_not_taken_for_a_new_one(ford):
    assert 'Did you mean "Ford"' in ford.is_refused("battle fight Frod")
    assert "keeps its map" in ford.is_refused("battle fight Ford --map ford.map")


def test_the_units_and_the_clock_wait_for_the_battle(hosts):
    hosts.play("""
        unit split Pikes --men 100 --name Reserve
        region add Vale
        region add Keep --owner Karsk --city 1
        army form Host --faction Valdor --region Keep --unit Pikes
        battle begin Ford --attacker Pikes --defender Guard
    """)
    for line in (
        "unit merge Pikes --into Reserve",
        "unit merge Reserve --into Pikes",
        "unit split Pikes --men 100 --name Half",
        "unit disband Pikes",
        "unit recruit Pikes --men 10 --skill 10",
        "unit set Pikes men=10",
        "unit set Guard faction=Valdor",
        "unit sheet Pikes range=3 --system gurps",
        "army move Host Vale",
        "army remove Host --unit Pikes",
        "siege begin Host",
        "battle record Brawl --loss Pikes=10",
        "battle begin Brawl --attacker Bows --defender Guard",
        "advance --days 1",
    ):
        assert "Ford is still open" in hosts.is_refused(line), line
    hosts.play("unit disband Bows \n battle end \n unit merge Reserve --into Pikes")
    hosts.has("Pikes", men=500)


def test_two_battles_can_be_open_at_once(ford):
    ford("unit raise Raiders --faction Karsk --men 100 --skill 10 --free")
    ford("battle begin Farm --attacker Raiders --defender Bows")
    assert "Name the battle: Ford or Farm" in ford.is_refused("gurps turn")
    assert "Bows is not in Ford" in ford.is_refused("gurps attack Pikes Bows")
    assert ford("gurps turn Farm")["situation"]["stage"].startswith("Turn 1")


def raising_of(gm, name):
    return gm("history", name)["events"][0]["entry"]


def test_a_correction_plays_the_same_actions_with_the_same_dice(ford):
    ford.play(f"{EXCHANGE} \n battle end")
    ford(f"correct {raising_of(ford, 'Guard')} armour=5")
    ford.has("Guard", men=440, wounded=30)
    ford.has("Pikes", men=420, wounded=40)
    assert ford("verify")["ok"]


def test_a_correction_that_makes_an_action_illegal_names_it(ford):
    ford("gurps move Pikes C2 --run")
    refusal = ford.is_refused(f"correct {raising_of(ford, 'Pikes')} strength=3")
    assert "(gurps turn --roll Pikes=6,6 --roll Guard=3,3) would no longer be possible" in refusal


def test_a_battle_goes_on_from_a_snapshot_as_from_its_events(ford, monkeypatch):
    ford("gurps attack Pikes Guard")
    midway, outcome = standing(ford), ford("battle fight Ford --dry-run")["events"]
    monkeypatch.setattr("ledger.engine.worlds.SNAPSHOT_EVERY", 1)
    monkeypatch.setattr("ledger.engine.worlds._EVENTS_FOR_EACH_THING", 0)
    ford("rebuild")
    with closing(sqlite3.connect(ford.path)) as database:
        query = "SELECT (SELECT max(position) FROM snapshots) = (SELECT max(position) FROM events)"
        assert database.execute(query).fetchone() == (1,)
    assert standing(ford) == midway
    assert ford("battle fight Ford --dry-run")["events"] == outcome


def test_the_gm_can_rule_on_a_unit_in_the_field():
    table = duel()
    table("gurps set Guard hex=d4 men=90 fatigue=2")
    guard = table["Guard"]
    assert (guard.hex, guard.men, guard.unit_class, guard.fatigue) == ("D4", 90, 10, 2)
    table("gurps set Guard men=4 standing=routed")
    assert (table.unit("Guard").men, table.unit("Guard").wounded) == (4, 0)


@pytest.mark.parametrize(
    ("ruling", "rule"),
    [
        ("men=501", "came to the battle with 500 men"),
        ("hex=A1", "A hex holds one unit"),
        ("men=9 standing=fighting", "It takes 10 men to fight"),
        ("", "at least one FIELD=VALUE"),
    ],
)
def test_what_no_ruling_can_do(ruling, rule):
    assert rule in duel().refuses(f"gurps set Guard {ruling}")
