from tests.games.gurps.table import HIT, MISS, REPLY, Table, duel

KEY = "battle/1203-01-01/ford/1/pikes/1"


def men(reply):
    return [unit["men"] for unit in reply["situation"]["tables"]["units"]]


def test_every_roll_of_an_attack_can_be_typed_in(ford):
    assert men(ford(f"gurps attack Pikes Guard {HIT} {REPLY}")) == [420, 420]
    typed = {roll["key"]: roll["value"] for roll in ford("battle show")["rolls"] if roll["typed"]}
    assert (typed[f"{KEY}/attack"], typed[f"{KEY}/counter-damage"]) == (31, 7)
    assert f"typed in 31 on 12d6, key {KEY}/attack" in ford.reads("battle show --rolls")


def test_a_name_given_twice_is_two_rolls(hosts):
    hosts("battle begin Ford --attacker Pikes --defender Guard")
    reply = hosts("gurps turn --roll Pikes=6 --roll Guard=2,1 --roll pikes=5")
    assert [unit["dice"] for unit in reply["situation"]["tables"]["units"]] == [[6, 5], [2, 1]]


def test_a_dry_run_shows_the_keys_that_dice_set_takes(ford):
    assert f"{KEY}/defence" in ford.reads("gurps attack Pikes Guard --dry-run")
    for name, value in (("attack", 40), ("defence", 30), ("damage", 7)):
        ford(f"dice set {KEY}/{name} {value}")
    assert men(ford("gurps attack Pikes Guard"))[1] == 370


def test_dice_set_reaches_into_an_automatic_battle(hosts):
    key = "battle/1203-01-01/ford/1/guard/action/2"
    hosts(f"dice set {key} 6")
    hosts("battle fight Ford --attacker Pikes --defender Guard")
    assert [(r["key"], r["value"]) for r in hosts("battle show")["rolls"] if r["typed"]] == [
        (key, 6)
    ]


def test_a_total_that_the_dice_cannot_show_is_refused():
    assert "12 to 72" in duel().refuses("gurps attack Pikes Guard --roll attack=73")
    assert "6 sides" in Table("Pikes A1", "Guard B1").refuses("gurps turn --roll Pikes=7")


def test_a_roll_that_is_not_a_number_or_has_no_name_is_refused(ford):
    assert "attack=NUMBER" in ford.is_refused("gurps attack Pikes Guard --roll attack=high")
    assert "--roll NAME=TOTAL" in ford.is_refused("gurps attack Pikes Guard --roll 44")


def test_a_die_left_over_does_not_go_to_the_automatic_enemy():
    table = Table("Pikes A1", "Guard B1 --skill 18")
    table("battle fight Trial --side defenders")
    table.turn(Pikes="6,1", Guard="5,5")
    refusal = table.refuses(f"gurps attack Pikes Guard {MISS} --roll damage=7")
    assert "No roll took damage=7" in refusal
