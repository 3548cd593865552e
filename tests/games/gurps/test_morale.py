"""Morale, fatigue, rest and rout."""

import pytest

from tests.games.gurps.table import HIT, MISS, REPLY, Table, duel, victors


@pytest.mark.parametrize(("fatigue", "penalty"), [(0, 0), (1, 1), (2, 1), (3, 2), (4, 2), (5, 3)])
def test_every_roll_but_damage_loses_half_the_morale_lost_rounded_up(fatigue, penalty):
    table = duel()
    for name in ("Pikes", "Guard"):
        table(f"gurps set {name} fatigue={fatigue}")
    assert table.morale("Pikes") == 6 - fatigue
    blow, reply = table.blows(f"gurps attack Pikes Guard {HIT} {REPLY}")
    assert (blow.levels, reply.levels) == ((12 - penalty, 9 - penalty), (12 - penalty,) * 2)
    assert (blow.unscaled, reply.unscaled) == (8, 8)


def test_lost_morale_takes_no_action_dice():
    table = Table("Pikes A1", "Guard H6")
    table("gurps set Pikes fatigue=5")
    table("gurps turn")
    assert len(table["Pikes"].dice) == 2


@pytest.mark.parametrize(
    ("ours", "theirs", "morale"),
    [(599, 400, 0), (600, 400, 1), (799, 400, 1), (800, 400, 2), (900, 100, 2), (400, 599, 0), (400, 600, -1), (400, 800, -2)],
)  # fmt: skip
@pytest.mark.parametrize("fatigue", [2, 3])
def test_numbers_change_the_attackers_morale_for_one_attack(ours, theirs, morale, fatigue):
    table = duel(f"--men {ours}", f"--men {theirs}")
    table(f"gurps set Pikes fatigue={fatigue}")
    blow, _ = table.blows(f"gurps attack Pikes Guard {MISS}")
    assert blow.levels == (12 - (fatigue - morale + 1) // 2, 9)
    assert table.morale("Pikes") == 6 - fatigue - 1


def test_morale_above_the_permanent_value_is_no_bonus():
    assert duel("--men 900", "--men 100").blows("gurps attack Pikes Guard")[0].levels[0] == 12


@pytest.mark.parametrize("allies", ["--ally Axes", "--ally Axes --ally Clubs"])
def test_joint_attackers_gain_one_morale_however_many_they_are(allies):
    table = Table("Pikes A1; Axes C1; Clubs A2", "Guard B1").turn(
        Pikes="6,6", Axes="6,6", Clubs="6,6"
    )
    table("gurps set Pikes fatigue=1")
    table("gurps set Axes fatigue=2")
    pikes, axes, *_ = table.blows(f"gurps attack Pikes Guard {allies}")
    assert (pikes.levels[0], axes.levels[0]) == (12, 11)


def test_rest_takes_off_a_point_of_fatigue_and_returns_the_morale():
    table = duel()
    table("gurps set Pikes fatigue=1")
    for _ in range(2):
        table("gurps rest Pikes")
        assert (table["Pikes"].fatigue, table.morale("Pikes")) == (0, 6)


@pytest.mark.parametrize(
    "order", ["move Pikes A2", "attack Pikes Guard", "shoot Pikes Guard", "prepare Pikes", "reload Pikes"]
)  # fmt: skip
def test_at_fatigue_equal_to_strength_a_unit_must_rest(order):
    table = duel("--strength 5 --skill 16 --type archers", rows="..\n.r")
    table("gurps set Pikes fatigue=5")
    assert "An exhausted unit must rest" in table.refuses(f"gurps {order}")
    table("gurps rest Pikes")
    assert table("gurps move Pikes A2")[0].path == ("A2",)


def test_at_morale_zero_a_unit_routs_and_leaves_its_wounded():
    table = duel()
    table("gurps set Guard fatigue=5")
    assert victors(table(f"gurps attack Pikes Guard {HIT} {REPLY}")) == "attackers"
    after = [(table.unit(name).men, table.unit(name).wounded) for name in ("Pikes", "Guard")]
    assert after == [(420, 40), (420, 0)]


def test_a_unit_can_run_itself_into_a_rout_and_its_hex_is_then_free():
    table = Table("Pikes A1; Axes A2", "Guard H6").turn(Pikes="6,6", Axes="5,5")
    table("gurps set Pikes fatigue=5")
    table("gurps move Pikes B1 --run")
    assert table["Pikes"].standing == "routed"
    assert table("gurps move Axes B1")[0].path == ("B1",)


def test_morale_is_whole_again_in_the_next_battle():
    table = duel()
    table("gurps set Pikes fatigue=4")
    table("battle end")
    table("battle begin Again --attacker Pikes --defender Guard")
    (table.battle_id,) = table.world.open_battles
    assert table.morale("Pikes") == 6
