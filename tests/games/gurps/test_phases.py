"""Action dice, the six phases, and acting early or late."""

import pytest

from tests.games.gurps.table import Table


def apart(pikes="", guard=""):
    return Table(f"Pikes A1 {pikes}", f"Guard H6 {guard}")


def order_of_play(table):
    order = []
    while name := table.now.to_act:
        order.append((table(f"gurps rest {name}")[0].phase, name))
    return order


@pytest.mark.parametrize(("strength", "count"), [(3, 1), (10, 2), (11, 2), (15, 3), (23, 4)])
def test_a_die_for_every_two_points_of_movement(strength, count):
    table = apart(f"--strength {strength}")
    table("gurps turn")
    assert len(table["Pikes"].dice) == count


def test_movement_five_with_a_two_and_a_four_acts_in_phase_four_then_two():
    table = apart("--strength 11").turn(Pikes="2,4", Guard="3,3")
    assert order_of_play(table) == [(4, "Pikes"), (3, "Guard"), (3, "Guard"), (2, "Pikes")]


def test_within_a_phase_the_higher_movement_acts_first():
    table = apart(guard="--strength 11").turn(Pikes="5,1", Guard="5,1")
    assert "then the higher Movement: Guard" in table.refuses("gurps rest Pikes")
    assert order_of_play(table) == [(5, "Guard"), (5, "Pikes"), (1, "Guard"), (1, "Pikes")]


@pytest.mark.parametrize(("toss", "first"), [(1, "Pikes"), (2, "Guard")])
def test_a_toss_picks_the_side_among_equals(toss, first):
    table = apart()
    table(f"gurps turn --roll action=5,1,5,1 --roll first={toss}")
    assert table.now.to_act == first


def test_one_three_and_four_buy_phase_six_with_the_four_and_the_three():
    table = apart("--strength 15").turn(Pikes="1,3,4")
    assert table("gurps rest Pikes --phase 6")[0].phase == 6
    assert table["Pikes"].dice == (1,)


def test_a_two_and_a_four_buy_phase_five_but_not_six():
    table = apart().turn(Pikes="2,4")
    assert "sum exceeds the phase" in table.refuses("gurps rest Pikes --phase 6")
    table("gurps rest Pikes --phase 5")
    assert table["Pikes"].dice == ()


def test_the_player_can_choose_the_dice():
    table = apart("--strength 15").turn(Pikes="2,3,4")
    assert "only the dice 4, 3 and 2" in table.refuses("gurps rest Pikes --spend 4 --spend 4")
    table("gurps rest Pikes --spend 2 --spend 3")
    assert table["Pikes"].dice == (4,)


def test_a_chosen_die_pays_for_the_phase_that_is_due():
    assert apart().turn(Pikes="4,2")("gurps rest Pikes --spend 4")[0].phase == 4


def test_a_die_is_held_for_a_later_phase_at_no_cost():
    table = apart().turn(Pikes="6,5", Guard="4,1")
    table("gurps hold Pikes --until 2")
    assert order_of_play(table) == [(4, "Guard"), (2, "Pikes"), (2, "Pikes"), (1, "Guard")]


def test_holding_is_for_the_next_phase_unless_told_otherwise():
    table = apart().turn(Pikes="6,1")
    table("gurps hold Pikes")
    assert table.now.stage == "Turn 1, phase 5"


def test_unspent_dice_lapse():
    assert apart().turn(Pikes="6,6").next_turn(Pikes="2,1")["Pikes"].dice == (2, 1)


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("gurps turn", "Guard has yet to act"),
        ("gurps rest Pikes", "only on an action die, and Pikes has none left"),
        ("gurps rest Pikes --phase 4", "only on an action die, and Pikes has none left"),
        ("gurps rest Guard --phase 6", "Phases count down"),
        ("gurps hold Guard --until 4", "held for a later phase"),
    ],
)
def test_what_the_phases_forbid(line, rule):
    table = apart().turn(Pikes="5,5", Guard="4,4")
    table("gurps rest Pikes")
    table("gurps rest Pikes")
    assert rule in table.refuses(line)


def test_nobody_acts_before_the_dice_are_rolled():
    assert "`gurps turn`" in apart().refuses("gurps move Pikes B1")


@pytest.mark.parametrize(("guard", "phase"), [("", 5), ("--strength 11", 4)])
def test_the_hint_on_acting_early_names_a_phase_that_is_allowed(guard, phase):
    table = apart(guard=guard).turn(Pikes="4,1", Guard="3,3")
    assert table.now.options[-1] == f"With --phase {phase}, Guard could act early."
    assert table(f"gurps rest Guard --phase {phase}")[0].phase == phase


def test_nobody_gets_in_before_the_first_of_phase_six():
    assert "early" not in apart().turn(Pikes="6,1", Guard="5,5").now.options[-1]


@pytest.mark.parametrize(("rules", "turns"), [({}, 40), ({"hex-turns": 2}, 2)])
def test_at_the_turn_limit_the_battle_is_a_draw(rules, turns):
    # Movement 1 rolls no dice.
    inert = "--skill 3 --strength 3"
    events = Table(f"Pikes A1 {inert}", f"Guard H6 {inert}", rules=rules)("battle fight Trial")
    assert [e.turn for e in events if e.kind == "HexTurnBegan"] == list(range(1, turns + 1))
    assert [e.victors for e in events if e.kind == "BattleRecorded"] == ["nobody"]


def test_the_last_turn_is_played_out_by_hand_too():
    table = Table("Pikes A1", "Guard H6", rules={"hex-turns": 1}).turn(Pikes="6,6")
    for name in ("Pikes", "Pikes", "Guard", "Guard"):
        assert table.is_open
        table(f"gurps rest {name}")
    assert not table.is_open
